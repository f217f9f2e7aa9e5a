package bundle

import (
	"bytes"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/source"
)

var sourceExtensions = []string{".ts", ".mts", ".tsx"}

func isScript(name string) bool {
	ext := source.Ext(name)
	return ext == ".js" || ext == ".mjs" || ext == ".cjs" || slices.Contains(sourceExtensions, ext)
}

// IsSource reports whether a file is TypeScript. The extension is not enough:
// Tiled's tilesets end in .tsx, and video segments in .ts.
func IsSource(r *source.Reader, name string) bool {
	if ext := source.Ext(name); !slices.Contains(sourceExtensions, ext) && ext != ".cts" || !r.IsFile(name) {
		return false
	}
	file, err := r.Open(name)
	if err != nil {
		return true
	}
	defer file.Close()
	const packet, sync = 188, 0x47 // of an MPEG transport stream
	head, _ := io.ReadAll(io.LimitReader(file, 2*packet+1))
	isVideo := len(head) > 2*packet && head[0] == sync && head[packet] == sync && head[2*packet] == sync
	head = bytes.TrimLeft(head, "\ufeff \t\r\n")
	return !isVideo && !bytes.HasPrefix(head, []byte("<?xml")) && !bytes.HasPrefix(head, []byte("<tileset"))
}

// Output is where a source is compiled to: src/ becomes dist/, and a file that is
// under no src/ goes to a dist/ beside it.
func Output(name string) string {
	if source.Ext(name) != ".json" {
		name = source.Stem(name)
	}
	folders := strings.Split(name+".js", "/")
	// Look from the end, and never at the entry's own name: a game may be called "src".
	for i := len(folders) - 2; i > 0; i-- {
		if folders[i] == "src" && (i > 1 || folders[0] != "games") {
			folders[i] = "dist"
			return path.Join(folders...)
		}
	}
	return path.Join(slices.Insert(folders, len(folders)-1, "dist")...)
}

// SourceOf finds the source that compiles to a file, or gives "".
func SourceOf(r *source.Reader, output string) string {
	before, after, found := strings.Cut(output, "/dist/")
	if !found || source.Ext(output) != ".js" {
		return ""
	}
	for _, stem := range []string{before + "/src/" + source.Stem(after), before + "/" + source.Stem(after)} {
		if name := sourceAt(r, stem); name != "" && Output(name) == output {
			return name
		}
	}
	return ""
}

func sourceAt(r *source.Reader, stem string) string {
	for _, ext := range sourceExtensions {
		if name := r.Actual(stem + ext); IsSource(r, name) && !source.Private(name) {
			return name
		}
	}
	return ""
}

// Find gives the file that a name in an import or a manifest stands for, or "".
// As in TypeScript, x.js may mean x.ts, and the extension may be left out.
func Find(r *source.Reader, name string) string {
	name = r.Actual(strings.TrimSuffix(name, "/"))
	if found := SourceOf(r, name); found != "" {
		return found
	}
	stems := []string{name, name + "/index"}
	if ext := source.Ext(name); ext == ".js" || ext == ".mjs" {
		stems = []string{source.Stem(name)}
	} else if r.IsFile(name) {
		return name
	}
	for _, stem := range stems {
		if found := sourceAt(r, stem); found != "" {
			return found
		}
		for _, script := range []string{name, stem + ".js"} {
			if r.IsFile(script) {
				return script
			}
		}
	}
	return ""
}
