package catalogue

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/bundle"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/hosts"
)

const libFolder = "lib"

// layoutOf knows that an entry, or the folder that it publishes, may be called src or dist.
func layoutOf(r *source.Reader) bundle.Layout {
	return bundle.Layout{Reader: r, Root: func(name string) string {
		if place, owned := ownerOf(r, name); owned && filename.Contains(place.Root, name) {
			return place.Root
		}
		top, _, _ := strings.Cut(name, "/")
		return top
	}}
}

// publisher copies authors' files and compiles the TypeScript that they ask for.
type publisher struct {
	task      *task.Task
	selection *holdback.Selection
	place     Place           // none for lib/
	loose     bool            // files are published only when named, as beside a one-file tool
	originals map[string]bool // thumbnails, held back until a file names them

	queue   []string
	seen    map[string]bool
	roots   []string
	pages   []bundle.Page
	shared  sharedCode
	workers []string // where, beyond its extent, the entry may start one

	uses     Uses
	noted    map[string]bool  // the scripts in lib/ whose uses are known
	checked  map[string]bool  // the scripts that have been parsed
	code     [][]byte         // all that may load a file
	anchors  map[string]int   // how many links a visitor has to each file
	sizes    map[string]int64 // of the author's files
	codeSize int64            // of what is compiled
}

func newPublisher(t *task.Task, scope holdback.Scope) *publisher {
	return &publisher{
		task: t, selection: holdback.Select(t, scope), originals: map[string]bool{}, seen: map[string]bool{},
		shared:  sharedCode{Scripts: map[string]bool{}},
		checked: map[string]bool{}, noted: map[string]bool{}, anchors: map[string]int{}, sizes: map[string]int64{},
	}
}

func publishFiles(t *task.Task, place Place, declared declaredCode) *publisher {
	place = place.asBuilt(t.Reader)
	p := newPublisher(t, place.scope(t.Reader))
	p.place, p.loose = place, place.oneFile()
	for _, name := range place.thumbnails(t) {
		p.originals[name] = true
	}
	if place.Project != "" {
		p.bundleProject()
		declared = declaredCode{} // a bundle has what its page reaches, and no more
	} else if place.Playable() {
		p.want(place.Page)
	}
	if p.loose {
		p.want(place.Manifest)
		for _, name := range slices.Sorted(maps.Values(place.rulesFiles(t.Reader))) {
			p.want(name)
		}
	}
	for _, name := range declared.files {
		if p.want(name) {
			p.checkScript(name, false)
		}
	}

	result := p.finish(func(name string) bool {
		return filename.Contains(place.Root, name) && (!p.loose || isLoose(t.Reader, name))
	})
	if declared.missingEntry != nil && len(result.Compiled) == 0 {
		t.Report(*declared.missingEntry)
	}
	p.shared.Sources = result.Foreign
	p.workers = p.codeBeyondExtent(result.Compiled)
	if len(result.Foreign) == 0 {
		p.shared.ImportMap = nil
	}
	return p
}

// pathOf is where a name in any entry, or in lib/, is published.
func (p *publisher) pathOf(name string) string {
	if name == p.place.Page {
		return p.place.address()
	}
	if place, owned := p.ownerOf(name); owned && filename.Contains(cmp.Or(place.Project, place.Root), name) {
		return place.pathOf(name)
	}
	return name
}

// nameAt undoes pathOf.
func (p *publisher) nameAt(published string) string {
	if place, owned := p.ownerOf(published); owned {
		return place.nameAt(published)
	}
	return published
}

func (p *publisher) ownerOf(name string) (Place, bool) {
	if !p.loose && p.place.Name != "" && filename.Contains(p.place.Folder, name) {
		return p.place, true
	}
	return ownerOf(p.task.Reader, name)
}

func (p *publisher) add(name string) {
	if !p.seen[name] {
		p.seen[name] = true
		p.queue = append(p.queue, name)
	}
}

// want notes a file that the entry's own code names, and reports whether it is published.
func (p *publisher) want(name string) bool {
	name = preferSource(p.task.Reader, name)
	if !p.task.IsFile(name) || p.refusal(name) != "" {
		return false
	}
	if bundle.IsSource(p.task.Reader, name) {
		p.roots = append(p.roots, name)
	}
	return true
}

func preferSource(r *source.Reader, name string) string {
	if found := layoutOf(r).SourceOf(name); found != "" {
		return found
	}
	return name
}

// refusal asks for a file to be published, and gives the reason why it is not, or "".
func (p *publisher) refusal(name string) string {
	selection := p.selection
	brought := p.loose && isLoose(p.task.Reader, name)
	if own := !p.loose && filename.Contains(selection.Folder, name); !own && !brought {
		scope, published := scopeOf(p.task.Reader, name)
		if !published && scope.Manifest != "" {
			return "it is outside the folder that its entry publishes"
		}
		if !published {
			return "it is in no entry; shared code goes in lib/"
		}
		selection = holdback.Select(p.task, scope)
		p.task.Mention(scope.PathOf(name))
	}
	if held := selection.Ask(name); held != nil {
		p.task.HoldBack(*held)
		return held.Why
	}
	if brought || p.originals[name] {
		p.add(name)
	}
	return ""
}

// refusalOfImport is refusal for a file that TypeScript names.
func (p *publisher) refusalOfImport(name string) string {
	why := p.refusal(name)
	if why == "" {
		p.checkScript(name, false)
	}
	return why
}

func (p *publisher) finish(owns func(string) bool) bundle.Result {
	p.drain()
	options := bundle.Options{
		Layout:    layoutOf(p.task.Reader),
		Folder:    p.selection.Folder,
		ImportMap: p.shared.ImportMap,
		Owns:      owns,
		Refusal:   p.refusalOfImport,
		PathOf:    p.pathOf,
		Maps:      len(p.roots) > 0 && previewing.Get(p.task),
	}
	result := bundle.Compile(p.task, p.roots, options)
	for _, name := range result.Compiled {
		p.followNames(name)
		p.selection.Scan(name)
	}
	p.drain()
	p.selection.Close()
	p.writePages()
	p.codeSize += result.Size
	return result
}

// drain publishes all that has been asked for so far.
func (p *publisher) drain() {
	for {
		if !p.loose {
			p.selection.Each(p.addUnlessThumbnail)
		}
		if len(p.queue) == 0 {
			return
		}
		for ; len(p.queue) > 0; p.queue = p.queue[1:] {
			p.publish(p.queue[0])
		}
	}
}

func (p *publisher) addUnlessThumbnail(name string) {
	if !p.originals[name] {
		p.add(name)
	}
}

func (p *publisher) publish(name string) {
	t := p.task
	// Compiled files left on disk never win over their source.
	if stale := layoutOf(t.Reader).SourceOf(strings.TrimSuffix(name, ".map")); stale != "" {
		p.want(stale)
		return
	}
	if bundle.IsSource(t.Reader, name) {
		return
	}
	content := p.followNames(name)
	if bundle.IsPage(name) {
		p.pages = append(p.pages, p.readPage(name, content))
		return
	}
	if hosts.Encoding(name) != "" && !t.IsFile(filename.Stem(name)) {
		t.Report(diag.File(name).Warnf("precompressed",
			"This file needs a Content-Encoding header, which most static hosts cannot set; "+
				"in Unity, turn on Decompression Fallback or set Compression Format to Disabled"))
	}
	p.sizes[name] = t.Copy(p.pathOf(name), name)
}
