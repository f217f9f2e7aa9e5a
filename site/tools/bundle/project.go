package bundle

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/npm"
)

// PublicFolder holds a project's files that are published as they are, at its root.
const PublicFolder = "public"

// assetFolder holds, in a project's output, all whose name has a hash.
const assetFolder = "assets/"

// Project is an npm project that is laid out as for Vite.
type Project struct {
	Layout  Layout
	Folder  string // of its package.json
	Page    string
	Address string // of the site's folder where it is published
	// ScopeOf finds the entry, or lib/, with which one of the portal's files is published, if any.
	ScopeOf func(name string) (holdback.Scope, bool)
	Maps    bool // to write a source map beside each script
}

// Bundle is what a project was built to. Its pages and its public folder are left for the caller to publish.
type Bundle struct {
	Pages   []Page
	Sources []string // the author's own code that is in it
	Scripts [][]byte
	Size    int64
}

// Build publishes all that a project's page reaches.
func Build(t *task.Task, project Project) Bundle {
	b := &builder{
		Project: project, task: t, resolver: npm.NewResolver(t.Reader),
		outputs: map[string]output{}, sources: map[string]bool{}, pages: map[string]bool{},
		selections: map[string]*holdback.Selection{},
	}
	b.translator = newTranslator(project.Layout, project.Maps, b.report)
	b.translator.jsx = api.JSXAutomatic
	b.checkSettings()

	var bundle Bundle
	b.wantPage(project.Page)
	for name := b.nextPage(); name != ""; name = b.nextPage() {
		bundle.Pages = append(bundle.Pages, b.page(name))
	}
	b.publish(&bundle)
	bundle.Sources = slices.Sorted(maps.Keys(b.sources))
	t.Report(diag.Sorted(b.problems)...)
	return bundle
}

// builder is what the runs of esbuild for one project share. They call it from many goroutines.
type builder struct {
	Project
	task       *task.Task
	resolver   *npm.Resolver
	translator *translator

	mu       sync.Mutex
	problems []diag.Problem
	outputs  map[string]output // by their paths from Address
	sources  map[string]bool
	pages    map[string]bool // whether each has been taken

	guard      sync.Mutex
	selections map[string]*holdback.Selection
	linked     []string // the folders of packages that are in the portal, and linked from node_modules
}

// output is a file to publish: some bytes, or a copy of a source.
type output struct {
	data      []byte
	source    string
	sourceMap []byte
	mark      string // what an address of it must contain; "" if it is published anyway
}

func (b *builder) report(problems ...diag.Problem) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.problems = append(b.problems, problems...)
}

func (b *builder) add(address string, o output) string {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.outputs[address] = o
	return address
}

// addAsset gives a file its address, under a name that holds its hash.
func (b *builder) addAsset(name string) string {
	sum, _, _ := b.task.Sum(name) // Copy reports a failure
	return b.add(task.Hashed(assetFolder+path.Base(name), sum), output{source: name, mark: sum.String()})
}

// addInPlace publishes a file of the project at its own path, for what names it cannot be changed.
func (b *builder) addInPlace(name string) {
	if IsPage(name) {
		b.wantPage(name)
	} else {
		b.add(b.local(name), output{source: name})
	}
}

func (b *builder) wantPage(name string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if _, known := b.pages[name]; !known {
		b.pages[name] = false
	}
}

func (b *builder) nextPage() string {
	for _, name := range slices.Sorted(maps.Keys(b.pages)) {
		if !b.pages[name] {
			b.pages[name] = true
			return name
		}
	}
	return ""
}

func (b *builder) noteSource(name string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.sources[name] = true
}

// local is the path of one of the project's files from its root.
func (b *builder) local(name string) string { return strings.TrimPrefix(name, b.Folder+"/") }

// public is the name of what the public folder has at a path from the root.
func (b *builder) public(address string) string {
	return b.task.Actual(path.Join(b.Folder, PublicFolder, path.Clean("/"+address)))
}

// publish writes the outputs that the pages lead to, and so none that only dead code asked for.
func (b *builder) publish(bundle *Bundle) {
	var texts [][]byte
	for _, page := range bundle.Pages {
		for _, edit := range page.Edits {
			texts = append(texts, []byte(edit.Text))
		}
	}
	waiting := slices.Sorted(maps.Keys(b.outputs))
	for ; len(texts) > 0; texts = texts[1:] {
		waiting = slices.DeleteFunc(waiting, func(address string) bool {
			o := b.outputs[address]
			if !bytes.Contains(texts[0], []byte(o.mark)) {
				return false
			}
			bundle.Size += b.write(path.Join(b.Address, address), o)
			if o.source == "" {
				texts = append(texts, o.data)
			}
			if o.source == "" && IsScript(address) {
				bundle.Scripts = append(bundle.Scripts, o.data)
			}
			return true
		})
	}
}

func (b *builder) write(published string, o output) (size int64) {
	if o.source != "" {
		return b.task.Copy(published, o.source)
	}
	b.task.Write(published, o.data)
	if o.sourceMap != nil {
		b.task.Write(published+".map", o.sourceMap)
	}
	return int64(len(o.data))
}

// IsPage recognises HTML by its extension.
func IsPage(name string) bool {
	ext := filename.Ext(name)
	return ext == ".html" || ext == ".htm"
}
