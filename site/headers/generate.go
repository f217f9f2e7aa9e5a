package headers

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/diag"
	"github.com/playsite/playsite/site/links"
	"github.com/playsite/playsite/site/source"
	"github.com/playsite/playsite/site/task"
)

// Revalidate is the Cache-Control of every file whose name holds no hash.
const Revalidate = "public, max-age=0, must-revalidate"

const immutable = "public, max-age=31536000, immutable"

// Site is what decides the headers. Its paths are from the site's root, and sorted.
type Site struct {
	BasePath string
	Script   string   // the one inline script of the generated pages
	Pages    []string // the generated pages
	Others   []string // all other files
	Isolated []string // files, and folders with a final slash, that need cross-origin isolation
}

// setting is one header for a file, for a folder's page ("a/"), or for a whole folder ("a/*").
type setting struct {
	path        string
	tree        bool
	name, value string
}

// Generate gives the text of _headers: our rules, then the portal's own, which
// are the text of the file called name. No header of ours is set twice for an
// address, because hosts disagree on what that means.
func Generate(site Site, name, own string) (string, []diag.Problem) {
	theirs, problems := Parse(name, own)
	base, _ := url.PathUnescape(site.BasePath)
	files := slices.Sorted(slices.Values(slices.Concat(site.Pages, site.Others)))
	lines := map[string]string{}
	for _, s := range site.settings(files) {
		rival, partly := s.rival(theirs, base, files)
		if rival == nil {
			lines[s.pattern(base)] += fmt.Sprintf("  %s: %s\n", s.name, s.value)
		} else if partly && s.value != Revalidate { // which hosts send unasked
			problems = append(problems, rival.At.Warnf("headers-overlap",
				"This rule sets %s for a part of '%s', so the rest loses the built-in value; set it for all of '%[2]s'", s.name, s.pattern(base)))
		}
	}
	var text strings.Builder
	for _, pattern := range slices.Sorted(maps.Keys(lines)) {
		text.WriteString(pattern + "\n" + lines[pattern])
	}
	if own = strings.TrimSpace(own); own != "" {
		text.WriteString("\n# From " + name + "\n" + own + "\n")
	}
	return text.String(), problems
}

func (site Site) settings(files []string) []setting {
	settings := []setting{{"", true, "X-Content-Type-Options", "nosniff"}}
	// A rule for "/*" would overlap that of the hashed files, so each top-level name has its own.
	for top := range children("", files) {
		switch top {
		case task.AssetFolder + "/":
			settings = append(settings, setting{top, true, "Cache-Control", immutable})
		case File, ".nojekyll":
		default:
			settings = append(settings, settingsFor(top, "Cache-Control", Revalidate)...)
		}
	}
	for _, path := range cover("", site.Pages, slices.DeleteFunc(slices.Clone(site.Others), ignoresPolicy)) {
		settings = append(settings, settingsFor(path, "Content-Security-Policy", policy(site.Script))...)
	}
	for _, path := range site.Isolated {
		settings = slices.Concat(settings,
			settingsFor(path, "Cross-Origin-Opener-Policy", "same-origin"),
			settingsFor(path, "Cross-Origin-Embedder-Policy", "require-corp"))
	}
	return settings
}

// settingsFor sets a header for a folder, or for each address of a file.
func settingsFor(path, name, value string) []setting {
	settings := []setting{{path, strings.HasSuffix(path, "/"), name, value}}
	if dir, ok := folderOf(path); ok {
		settings = append(settings, setting{dir, false, name, value})
	}
	return settings
}

// folderOf gives the folder whose address shows a file, if that is an index.html.
func folderOf(file string) (string, bool) {
	dir, ok := strings.CutSuffix(file, "index.html")
	return dir, ok && (dir == "" || strings.HasSuffix(dir, "/"))
}

// policy lets a page run only the site's own code. Frames are freer, since the
// policy of the player's page also decides where its game may go and what it may download.
func policy(script string) string {
	hash := sha256.Sum256([]byte(script))
	return "default-src 'self'; script-src 'self' 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'; " +
		"img-src 'self' data: blob:; frame-src 'self' https: blob:; object-src 'none'; base-uri 'none'; form-action 'self'"
}

// ignoresPolicy reports whether a file can be neither an author's page nor a worker.
func ignoresPolicy(file string) bool {
	return !slices.Contains([]string{".html", ".htm", ".xhtml", ".js", ".mjs"}, source.Ext(file))
}

// cover finds, under dir, the fewest folders and files that hold all of wanted and none of spared.
func cover(dir string, wanted, spared []string) []string {
	var paths []string
	for child, inside := range children(dir, wanted) {
		if others := under(child, spared); strings.HasSuffix(child, "/") && len(others) > 0 {
			paths = append(paths, cover(child, inside, others)...)
		} else {
			paths = append(paths, child)
		}
	}
	return paths
}

// children yields each file and folder in dir, with its share of the files under dir.
func children(dir string, files []string) func(func(string, []string) bool) {
	return func(yield func(string, []string) bool) {
		for len(files) > 0 {
			child, inside := files[0], files[:1]
			if i := strings.IndexByte(child[len(dir):], '/'); i >= 0 {
				child = child[:len(dir)+i+1]
				inside = under(child, files)
			}
			if files = files[len(inside):]; !yield(child, inside) {
				return
			}
		}
	}
}

func under(dir string, files []string) []string {
	start, _ := slices.BinarySearch(files, dir)
	end := start
	for end < len(files) && strings.HasPrefix(files[end], dir) {
		end++
	}
	return files[start:end]
}

// pattern is escaped, so that no file's name can be read as a wildcard or as another line.
func (s setting) pattern(base string) string {
	if s.tree {
		return links.Escape(base+s.path) + "*"
	}
	return links.Escape(base + s.path)
}

// rival finds one of the portal's rules that sets the same header for one of our
// addresses, and reports whether such rules leave any of our files without it.
func (s setting) rival(rules Rules, base string, files []string) (rival *Rule, partly bool) {
	rules = slices.DeleteFunc(slices.Clone(rules), func(rule Rule) bool { return rule.Set[s.name] == nil })
	if len(rules) == 0 {
		return nil, false
	}
	paths := []string{s.path}
	if s.tree {
		paths = under(s.path, files)
	}
	for _, path := range paths {
		dir, isIndex := folderOf(path)
		i := slices.IndexFunc(rules, func(rule Rule) bool { return rule.Matches(base+path) || s.tree && isIndex && rule.Matches(base+dir) })
		if i < 0 {
			partly = true
		} else if rival == nil {
			rival = &rules[i]
		}
	}
	return rival, partly
}
