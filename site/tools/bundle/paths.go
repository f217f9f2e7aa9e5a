package bundle

import (
	"bytes"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/tools/filename"
)

var sourceExtensions = []string{".ts", ".mts", ".tsx"}

// IsScript recognises JavaScript and TypeScript by their extensions.
func IsScript(name string) bool {
	ext := filename.Ext(name)
	return ext == ".js" || ext == ".mjs" || ext == ".cjs" || ext == ".jsx" || isTypeScript(name)
}

func isTypeScript(name string) bool {
	ext := filename.Ext(name)
	return slices.Contains(sourceExtensions, ext) || ext == ".cts"
}

// IsSource reports whether a file is TypeScript. The extension is not enough:
// Tiled's tilesets end in .tsx, and video segments in .ts.
func IsSource(r *source.Reader, name string) bool {
	if !isTypeScript(name) || !r.IsFile(name) {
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

// Layout finds sources and their outputs in a portal.
type Layout struct {
	*source.Reader
	// Root gives the folder with which a file is published. Only under it do src and dist mean anything.
	Root func(name string) string
}

// Output is where a source is compiled to: src/ becomes dist/, and a file that is
// under no src/ goes to a dist/ beside it.
func (l Layout) Output(name string) string {
	root := l.Root(name)
	if filename.Ext(name) != ".json" {
		name = filename.Stem(name)
	}
	folders := strings.Split(name+".js", "/")
	for i := len(folders) - 2; i > strings.Count(root, "/"); i-- {
		if folders[i] == "src" {
			folders[i] = "dist"
			return path.Join(folders...)
		}
	}
	return path.Join(slices.Insert(folders, len(folders)-1, "dist")...)
}

// SourceOf finds the source that compiles to a file, or gives "".
func (l Layout) SourceOf(output string) string {
	if !strings.Contains(output, "/dist/") || filename.Ext(output) != ".js" {
		return ""
	}
	root := l.Root(output)
	between, after, found := strings.Cut(strings.TrimPrefix(output, root), "/dist/")
	if !found {
		return ""
	}
	before := root + between
	for _, stem := range []string{before + "/src/" + filename.Stem(after), before + "/" + filename.Stem(after)} {
		if name := l.sourceAt(stem); name != "" && l.Output(name) == output {
			return name
		}
	}
	return ""
}

func (l Layout) sourceAt(stem string) string {
	for _, ext := range sourceExtensions {
		if name := l.Actual(stem + ext); IsSource(l.Reader, name) && !filename.IsPrivate(name) {
			return name
		}
	}
	return ""
}

// Find gives the file that a name in an import or a manifest stands for, or "".
// As in TypeScript, x.js may mean x.ts, and the extension may be left out.
func (l Layout) Find(name string) string {
	name = l.Actual(strings.TrimSuffix(name, "/"))
	if found := l.SourceOf(name); found != "" {
		return found
	}
	stems := []string{name, name + "/index"}
	if ext := filename.Ext(name); ext == ".js" || ext == ".mjs" {
		stems = []string{filename.Stem(name)}
	} else if l.IsFile(name) {
		return name
	}
	for _, stem := range stems {
		if found := l.sourceAt(stem); found != "" {
			return found
		}
		for _, script := range []string{name, stem + ".js", stem + declarationsExtension} {
			if l.IsFile(script) {
				return script
			}
		}
	}
	return ""
}
