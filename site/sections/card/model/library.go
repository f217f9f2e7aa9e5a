package model

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/sections/card/memo"
	"github.com/playsite/playsite/site/sections/card/plugins"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/textfile"
)

// The names of a portal's folders and files.
const (
	Folder          = "cards"
	TemplatesFolder = "templates"
	PluginsFolder   = "plugins"
	CardFile        = "card.json"
	SetFile         = "set.json"
	SheetFile       = "cards.csv"
	pluginFile      = "plugin.json"

	builtin = "built-in:" // starts the name of a file of the plugins package
)

// Library reads cards, and gathers their problems. A file's name is relative to the
// portal or, if the library may read outside it, absolute. It is for one goroutine.
type Library struct {
	Portal *source.Reader
	// Root is the portal's own absolute path. If it is set, files anywhere can be read, through Outside.
	Root    string
	Outside func(dir string) *source.Reader
	// Unsaved is text to use in place of the files of these names.
	Unsaved  map[string]string
	Problems []diag.Problem
}

func (l *Library) report(problem diag.Problem) { l.Problems = append(l.Problems, problem) }

func isAbsolute(name string) bool { return path.IsAbs(name) || len(name) > 2 && name[1:3] == ":/" }

// reader gives what reads a file, and the file's name there.
func (l *Library) reader(name string) (*source.Reader, string) {
	if l.Root == "" || !isAbsolute(name) {
		return l.Portal, name
	}
	if real, err := filepath.EvalSymlinks(name); err == nil {
		name = real
	}
	return l.Outside(filepath.Dir(name)), filepath.Base(name)
}

// Kind says what a name stands for.
func (l *Library) Kind(name string) source.Kind {
	if _, unsaved := l.Unsaved[name]; unsaved {
		return source.File
	}
	if own, is := strings.CutPrefix(name, builtin); is {
		if info, err := fs.Stat(plugins.FS, own); err != nil || info.IsDir() {
			return source.Missing
		}
		return source.File
	}
	r, name := l.reader(name)
	return r.Kind(name)
}

// findFile gives the full name of a folder's file, whatever its letter case, or "".
func (l *Library) findFile(dir, name string) string {
	if exact := path.Join(dir, name); l.Kind(exact) == source.File {
		return exact
	}
	r, inner := l.reader(dir)
	if found := r.Find(inner, name); found != "" {
		return path.Join(dir, path.Base(found))
	}
	return ""
}

// list gives what is not private in a folder.
func (l *Library) list(dir string) (entries []source.Entry) {
	if own, is := strings.CutPrefix(dir, builtin); is {
		found, _ := plugins.FS.ReadDir(path.Clean(own))
		for _, entry := range found {
			entries = append(entries, source.Entry{Name: entry.Name(), Kind: map[bool]source.Kind{true: source.Folder, false: source.File}[entry.IsDir()]})
		}
		return entries
	}
	r, inner := l.reader(dir)
	entries, err := r.List(inner)
	if err != nil {
		l.report(diag.From(dir, err))
	}
	return slices.DeleteFunc(slices.Clone(entries), func(entry source.Entry) bool { return filename.IsPrivate(entry.Name) })
}

// Sum identifies a file's content, and gives its size.
func (l *Library) Sum(name string) (digest.Sum, int64, error) {
	if _, unsaved := l.Unsaved[name]; unsaved || IsBuiltin(name) {
		data, err := l.ReadFile(name)
		return digest.Of(data), int64(len(data)), err
	}
	r, name := l.reader(name)
	return r.Sum(name)
}

// ReadFile reads a whole file. Unlike the other methods, it is safe for concurrent use.
func (l *Library) ReadFile(name string) ([]byte, error) {
	if text, unsaved := l.Unsaved[name]; unsaved {
		return []byte(text), nil
	}
	if own, is := strings.CutPrefix(name, builtin); is {
		return plugins.FS.ReadFile(own)
	}
	r, name := l.reader(name)
	return r.ReadFile(name)
}

// Text reads a file that a person wrote.
func (l *Library) Text(name string) (string, error) {
	if _, size, _ := l.Sum(name); size > MaxFileSize {
		return "", diag.File(name).Errorf("limit", "This file is larger than the limit of %d MB", MaxFileSize>>20)
	}
	data, err := l.ReadFile(name)
	if err != nil {
		return "", err
	}
	return textfile.Decode(name, data)
}

type documentKey struct {
	name, format string
	sum          digest.Sum
}

type document struct {
	root     *Value
	problems []diag.Problem
}

var documents = memo.Table[documentKey, document]{Budget: 8 << 20}

// read gives a JSON file's valid members, or nil if it cannot be read.
func (l *Library) read(name string, f format) *Value {
	sum, size, _ := l.Sum(name) // Text fails in the same way
	doc, err := documents.Get(documentKey{name, f.name, sum}, int(size), func() (doc document, err error) {
		text, err := l.Text(name)
		if err != nil {
			return doc, err
		}
		root, err := jsondoc.Parse(name, text)
		if err != nil {
			return doc, err
		}
		if root.Kind != jsondoc.Object {
			return doc, root.Pos().Errorf("invalid-value", "The document must be an object, not %s", root.Describe())
		}
		if crowded := findCrowded(root); crowded != nil {
			return doc, crowded.Pos().Errorf("limit", "This has more members than the limit of %d", MaxMembers)
		}
		doc.root = checker(func(p diag.Problem) { doc.problems = append(doc.problems, p) }).record(fromNode(root, name), f.params, f.hint)
		return doc, nil
	})
	if err != nil {
		l.report(diag.From(name, err))
	}
	l.Problems = append(l.Problems, doc.problems...)
	return doc.root
}

func findCrowded(n *jsondoc.Node) *jsondoc.Node {
	if len(n.Children) > MaxMembers {
		return n
	}
	for _, child := range n.Children {
		if crowded := findCrowded(child); crowded != nil {
			return crowded
		}
	}
	return nil
}

// locate gives the name of the file that a path stands for, relative to the file
// that wrote it. It fails for one outside the portal, unless those can be read.
func (l *Library) locate(v *Value) (name string, allowed bool) {
	name = strings.ReplaceAll(strings.TrimSpace(v.text), `\`, "/")
	if !isAbsolute(name) {
		name = path.Join(path.Dir(v.File), name)
	}
	if filename.Contains("..", name) && l.Root != "" {
		name = path.Join(filepath.ToSlash(l.Root), name)
	}
	return l.Portal.Actual(path.Clean(name)), l.Root != "" || !isAbsolute(name) && !filename.Contains("..", name)
}

// above lists the folders whose templates/ and plugins/ a file can use, nearest first.
func above(file string) []string {
	var dirs []string
	for dir := path.Dir(file); dir != path.Dir(dir) && dir != Folder && !IsBuiltin(dir); dir = path.Dir(dir) {
		dirs = append(dirs, dir)
	}
	return append(dirs, Folder)
}
