package catalogue

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/bundle"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/hosts"
	"github.com/playsite/playsite/site/tools/links"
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

// sharedCode is the TypeScript that an entry reaches outside its own folder.
type sharedCode struct {
	Sources   []string `json:",omitempty"`
	ImportMap []string `json:",omitempty"`
}

// publisher copies authors' files and compiles the TypeScript that they ask for.
type publisher struct {
	task      *task.Task
	selection *holdback.Selection
	place     Place           // none for lib/
	loose     bool            // files are published only when named, as beside a one-file tool
	originals map[string]bool // thumbnails, held back until a file names them

	queue  []string
	seen   map[string]bool
	roots  []string
	pages  []bundle.Page
	shared sharedCode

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
	if len(result.Foreign) == 0 {
		p.shared.ImportMap = nil
	}
	return p
}

// publishShared publishes lib/, and compiles once whatever entries reach outside their folders.
func publishShared(r *task.Runner, entries []*Entry) {
	var all sharedCode
	for _, entry := range entries {
		all.Sources = append(all.Sources, entry.Shared.Sources...)
		all.ImportMap = append(all.ImportMap, entry.Shared.ImportMap...)
	}
	for _, names := range []*[]string{&all.Sources, &all.ImportMap} {
		slices.Sort(*names)
		*names = slices.Compact(*names)
	}
	task.Do(r, "shared", libFolder, all, writeShared)
}

func writeShared(t *task.Task, all sharedCode) {
	p := newPublisher(t, libScope)
	p.roots, p.shared.ImportMap = slices.Clone(all.Sources), slices.Clone(all.ImportMap)
	p.finish(func(string) bool { return true })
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

// followNames asks for what a file names and the folder's walk does not bring: thumbnails,
// compiled scripts, and the files beside a one-file tool. It gives the content that it read.
func (p *publisher) followNames(name string) []byte {
	_, size, _ := p.task.Sum(name)
	isCode := holdback.NamesFiles(name) || bundle.IsSource(p.task.Reader, name)
	if !isCode || size > holdback.MaxScanned && !p.loose {
		return nil
	}
	content, _ := p.task.ReadFile(name) // Copy reports a failure
	if name != p.place.Manifest {
		p.code = append(p.code, content)
	}
	p.noteUses(name, content)
	for _, original := range slices.Sorted(maps.Keys(p.originals)) {
		if bytes.Contains(content, []byte(path.Base(original))) {
			p.want(original)
		}
	}
	addresses := bundle.CompiledNames(content)
	if p.loose && name != p.place.Manifest {
		addresses = append(addresses, p.looseNames(content)...)
		p.selection.Scan(name)
	}
	for _, address := range addresses {
		p.wantAddress(name, address)
		p.wantAddress(p.selection.Folder+"/", address) // a worker's address, say, starts from the page
	}
	return content
}

// looseNames picks the words in a file that end in the name of one beside the tool, other than a source.
func (p *publisher) looseNames(content []byte) (names []string) {
	beside := map[string]bool{}
	for _, dir := range []string{".", "src", "dist"} {
		entries, _ := p.task.List(path.Join(p.place.Folder, dir))
		for _, entry := range entries {
			beside[entry.Name] = !bundle.IsSource(p.task.Reader, path.Join(p.place.Folder, dir, entry.Name))
		}
	}
	for _, word := range holdback.Words(content) {
		if name, _, local := links.Local(string(word)); local && beside[path.Base(name)] {
			names = append(names, string(word))
		}
	}
	for _, imported := range bundle.Inspect(content, false).Imports {
		names = append(names, imported.Address)
	}
	return names
}

func (p *publisher) wantAddress(from, address string) {
	if name, _, local := links.Local(address); local {
		p.want(p.nameAt(links.Resolve(p.pathOf(from), name)))
	}
}
