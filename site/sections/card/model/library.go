package model

import (
	"path"
	"regexp"
	"strings"

	"github.com/playsite/playsite/site/sections/card/memo"
	"github.com/playsite/playsite/site/sections/card/plugins"
	"github.com/playsite/playsite/site/sections/card/vfs"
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
	pluginFile      = "plugin.json"

	builtin = "built-in:" // starts the name of a file of the plugins package
)

// Library reads cards, and gathers their problems. A file's name is relative to the
// portal or, if its files reach outside it, absolute. It is for one goroutine.
type Library struct {
	Files    vfs.FS
	Problems []diag.Problem

	memory *Memory
}

// Memory is what libraries have worked out, and may share. It is safe for concurrent use.
type Memory struct {
	documents memo.Table[documentKey, document]
	patterns  memo.Table[string, *regexp.Regexp]
	tables    memo.Table[tableKey, table]

	readWorkbook ReadWorkbook
}

// NewMemory starts with nothing remembered. It takes the codec for XLSX files, or nil.
func NewMemory(readWorkbook ReadWorkbook) *Memory {
	m := &Memory{readWorkbook: readWorkbook}
	m.tables.Budget = 2 * MaxFileSize
	m.documents.Budget = 8 << 20 // bytes of JSON
	m.patterns.Budget = 1000
	return m
}

// NewLibrary reads a portal's files, and the built-in plugins.
func NewLibrary(portal vfs.FS, memory *Memory) *Library {
	return &Library{Files: vfs.Mount(portal, builtin, vfs.From(plugins.FS)), memory: memory}
}

func (l *Library) report(problem diag.Problem) { l.Problems = append(l.Problems, problem) }

// quiet is the same library, whose problems are dropped.
func (l *Library) quiet() *Library { return &Library{Files: l.Files, memory: l.memory} }

// findFile gives the full name of a folder's file, whatever its letter case, or "".
func (l *Library) findFile(dir, base string) string {
	if exact := path.Join(dir, base); l.Files.Kind(exact) == vfs.File {
		return exact
	}
	if found := l.Files.Find(dir, base); found != "" {
		return path.Join(dir, found)
	}
	return ""
}

// list gives what is not private in a folder.
func (l *Library) list(dir string) (entries []vfs.Entry) {
	all, err := l.Files.List(dir)
	if err != nil {
		l.report(diag.From(dir, err))
	}
	for _, entry := range all {
		if !filename.IsPrivate(entry.Name) {
			entries = append(entries, entry)
		}
	}
	return entries
}

func (l *Library) folders(dir string) (names []string) {
	for _, entry := range l.list(dir) {
		if entry.Kind == vfs.Folder {
			names = append(names, entry.Name)
		}
	}
	return names
}

// ReadFile reads a whole file.
func (l *Library) ReadFile(name string) ([]byte, error) {
	content, err := l.Files.Open(name)
	if err != nil {
		return nil, err
	}
	return content.Read()
}

// Text reads a file that a person wrote.
func (l *Library) Text(name string) (string, error) {
	content, err := l.Files.Open(name)
	if err != nil {
		return "", err
	}
	return textOf(name, content)
}

func textOf(name string, content vfs.Content) (string, error) {
	if content.Size > MaxFileSize {
		return "", diag.File(name).Errorf("limit", "This file is larger than the limit of %d MB", MaxFileSize>>20)
	}
	data, err := content.Read()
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

// read gives a JSON file's valid members, or nil if it cannot be read.
func (l *Library) read(name string, f format) *Value {
	content, err := l.Files.Open(name)
	if err != nil {
		l.report(diag.From(name, err))
		return nil
	}
	parse := func() (document, error) { return parseDocument(name, content, f) }
	doc, err := l.memory.documents.Get(documentKey{name, f.name, content.Sum}, int(content.Size), parse)
	if err != nil {
		l.report(diag.From(name, err))
		return nil
	}
	l.Problems = append(l.Problems, doc.problems...)
	return doc.root
}

func parseDocument(name string, content vfs.Content, f format) (doc document, err error) {
	text, err := textOf(name, content)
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
	check := checker{report: func(p diag.Problem) { doc.problems = append(doc.problems, p) }}
	written := fromNode(root, name)
	doc.root = check.record(written, f.params, f.hintFor(written))
	return doc, nil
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

// locate gives the name of the file that a path stands for, relative to the file that wrote it.
func (l *Library) locate(v *Value) (name string, reachable bool) {
	name = slashed(v.text)
	if !vfs.IsAbsolute(name) {
		name = path.Join(path.Dir(v.File), name)
	}
	return l.Files.Resolve(path.Clean(name))
}

// slashed is a path that was written on any system, with forward slashes.
func slashed(written string) string { return strings.ReplaceAll(strings.TrimSpace(written), `\`, "/") }

const outsidePortal = "'%s' is outside the portal, which only the 'site card' commands can read"

// above lists the folders whose templates/ and plugins/ a file can use, nearest first.
func above(file string) []string {
	var dirs []string
	for dir := path.Dir(file); dir != path.Dir(dir) && dir != Folder && !IsBuiltin(dir); dir = path.Dir(dir) {
		dirs = append(dirs, dir)
	}
	return append(dirs, Folder)
}
