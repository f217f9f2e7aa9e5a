package serve

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/go-sourcemap/sourcemap"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/links"
	"github.com/playsite/playsite/site/tools/textfile"
)

// ourScripts matches what a build and the server put first in an author's page.
var ourScripts = regexp.MustCompile(`<script data-playsite\b.*?</script>`)

// withErrorScript adds the script that shows a page's errors. It adds no line, so theirs keep their numbers.
func withErrorScript(page []byte, now *snapshot) []byte {
	start, found := links.Opening(page)
	if !found || !links.RunsCode(page) {
		return page
	}
	tag := fmt.Appendf(nil, `<script data-playsite src="%s%s/errors.js"></script>`, links.Escape(now.base), liveFolder)
	return slices.Concat(page[:start], tag, page[start:])
}

// serveLocation turns a place in a served file, as a browser gives it, into one in the author's source.
func (s *server) serveLocation(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	var shown shownError
	if address, err := url.Parse(query.Get("address")); err == nil && address.Host == r.Host {
		line, _ := strconv.Atoi(query.Get("line"))
		column, _ := strconv.Atoi(query.Get("column"))
		shown = s.locate(address.Path, diag.Position{Line: max(line, 1), Column: max(column, 1)}, query.Get("near"))
	}
	if !isLocal(r) {
		shown.Source = ""
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(shown)
}

func (s *server) locate(address string, at diag.Position, near string) shownError {
	file, content := s.read(address)
	if content == nil {
		return shownError{}
	}
	reader := file.now.tree.NewReader()
	if isHTML(file.Path) {
		content = withErrorScript(content, file.now)
	}
	text, _ := textfile.Decode(file.Path, content) // in another encoding its lines are still right
	if near != "" {
		at = diag.At("", text, strings.Index(text, near))
	}
	lines := strings.Split(text, "\n")
	if mapped, found := s.throughMap(address, at); found {
		at = mapped
		text, _ = reader.Text(at.File) // a package's source may be missing
		lines = strings.Split(text, "\n")
	} else {
		at.File = cmp.Or(file.Source, sourceOf(reader, file.Path))
	}
	if at.Line <= len(lines) {
		lines[at.Line-1], at.Column = asWritten(lines[at.Line-1], at.Column)
	}
	excerpt, caret := diag.Excerpt(lines, at)
	return shownError{diag.Problem{Position: at}, excerpt, caret}
}

// read gives nil for a file that is missing, or too large to quote.
func (s *server) read(address string) (opened, []byte) {
	file, err := s.openNow(address)
	if err != nil {
		return file, nil
	}
	defer file.Close()
	if file.Size > maxPageSize {
		return file, nil
	}
	content, _ := io.ReadAll(file)
	return file, content
}

// throughMap follows the source map beside a script. Those of a preview name the portal's files.
// An author's own start from where the map is.
func (s *server) throughMap(address string, at diag.Position) (diag.Position, bool) {
	file, content := s.read(address + ".map")
	consumer, err := sourcemap.Parse("", content)
	if err != nil {
		return at, false
	}
	name, _, line, column, found := consumer.Source(at.Line, at.Column-1)
	name = strings.TrimPrefix(name, "source:")
	if file.Source != "" {
		name = path.Join(path.Dir(file.Source), name)
	}
	return diag.Position{File: name, Line: line, Column: column + 1}, found && file.now.tree.NewReader().IsFile(name)
}

// sourceOf finds the page that a build has changed. An entry may publish it from a sub-folder of its own.
func sourceOf(r *source.Reader, published string) string {
	parts := strings.SplitN(published, "/", 3)
	if len(parts) < 3 {
		return published
	}
	for folders := []string{path.Join(parts[:2]...)}; len(folders) > 0; folders = folders[1:] {
		if name := path.Join(folders[0], parts[2]); r.IsFile(name) {
			return name
		}
		entries, _ := r.List(folders[0]) // the build has reported a failure
		for _, entry := range entries {
			if entry.Kind == source.Folder && !entry.Link && !filename.IsPrivate(entry.Name) {
				folders = append(folders, path.Join(folders[0], entry.Name))
			}
		}
	}
	return published
}

// asWritten takes our scripts out of a line, and counts its column in characters, where a browser counts in UTF-16.
func asWritten(line string, column int) (string, int) {
	units := utf16.Encode([]rune(line))
	before := string(utf16.Decode(units[:min(column-1, len(units))]))
	return ourScripts.ReplaceAllString(line, ""), len([]rune(ourScripts.ReplaceAllString(before, ""))) + 1
}
