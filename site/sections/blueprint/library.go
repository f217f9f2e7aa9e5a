package blueprint

import (
	"maps"
	"path"
	"slices"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// entry is a blueprint's file.
type entry struct {
	_    struct{} `cbor:",toarray"`
	File string
	ID   string // its short name without the extension, such as arms/heron-bow
}

func entriesOf(shortNames map[string]string) (entries []entry) {
	for _, file := range slices.Sorted(maps.Keys(shortNames)) {
		entries = append(entries, entry{File: file, ID: filename.Stem(shortNames[file])})
	}
	return entries
}

// name is what other blueprints call it.
func (e entry) name() string { return path.Base(e.ID) }

// index is the blueprints by name. Of several with one name, it has the first.
type index map[string]entry

func indexOf(entries []entry) index {
	byName := index{}
	for _, e := range slices.Backward(entries) {
		byName[e.name()] = e
	}
	return byName
}

// Only a blueprint that names another gets the index, so adding a file leaves the rest as they are.
const currentIndex task.Shared[index] = "blueprints by name"

// library is the rules.Library of some files.
type library struct {
	index func() index
	text  func(file string) (string, error)
}

func libraryOf(t *task.Task) library {
	return library{func() index { return currentIndex.Get(t) }, t.Text}
}

func (l library) Names() []string { return slices.Sorted(maps.Keys(l.index())) }

func (l library) Read(name string) (root *jsondoc.Node, found bool) {
	e, found := l.index()[name]
	if !found {
		return nil, false
	}
	if text, err := l.text(e.File); err == nil {
		root, _ = rules.Parse(e.File, text) // its own check says what is wrong with it
	}
	return root, true
}

// Files lists a portal's blueprints, drafts included.
func Files(r *task.Runner) []string { return task.Run(r, "blueprints", folder, folder, listFiles) }

func listFiles(t *task.Task, _ string) []string {
	return slices.Sorted(maps.Keys(itemSources(t.Reader).find(t)))
}

// NewLibrary lets blueprints name some files, which are read by a function.
func NewLibrary(files []string, text func(file string) (string, error)) rules.Library {
	var entries []entry
	for _, file := range files {
		entries = append(entries, entry{File: file, ID: filename.Stem(file)})
	}
	byName := indexOf(entries)
	return library{func() index { return byName }, text}
}

// checkTitles is the task that reports the titles which the overlay gives to no blueprint.
func checkTitles(t *task.Task, entries []entry) {
	known := map[string]bool{}
	for _, e := range entries {
		known[e.ID], known[e.name()] = true, true
	}
	for _, title := range gameOf(t).Overlay("titles").Items() {
		if !known[title.Key] {
			hint := diag.DidYouMean(title.Key, slices.Sorted(maps.Keys(known)))
			t.Report(title.KeyPos().Warnf("unused-overlay", "No blueprint is called '%s'%s", title.Key, hint))
		}
	}
}
