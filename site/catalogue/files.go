package catalogue

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/bundle"
	"github.com/playsite/playsite/site/diag"
	"github.com/playsite/playsite/site/links"
	"github.com/playsite/playsite/site/source"
	"github.com/playsite/playsite/site/task"
)

const libFolder = "lib"

// sharedCode is the TypeScript that an entry reaches outside its own folder.
type sharedCode struct {
	Sources   []string `json:",omitempty"`
	ImportMap []string `json:",omitempty"`
}

// publisher copies authors' files and compiles the TypeScript that they ask for.
type publisher struct {
	task      *task.Task
	folder    string
	loose     bool     // files are published only when named, as beside a one-file tool
	originals []string // thumbnails, held back until a file names them
	renamed   map[string]string

	queue  []string
	seen   map[string]bool
	roots  []string
	size   int64
	shared sharedCode
}

func publishFiles(t *task.Task, place Place, declared declaredCode) *publisher {
	p := &publisher{task: t, folder: place.Folder, loose: place.oneFile(), seen: map[string]bool{}, renamed: map[string]string{place.Page: place.address()}}
	if p.loose {
		p.add(place.Page, place.Manifest)
		for _, name := range place.rulesFiles(t) {
			p.add(name)
		}
		slices.Sort(p.queue)
		if name := findThumbnail(t, place); name != "" {
			p.originals = []string{name}
		}
	} else {
		for _, name := range t.Walk(p.folder, source.Private) {
			if isThumbnail(place, name) {
				p.originals = append(p.originals, name)
			} else {
				p.add(name)
			}
		}
	}
	for _, name := range declared.files {
		p.want(name)
	}
	result := p.finish(func(name string) bool {
		return source.Contains(p.folder, name) && (!p.loose || isLoose(t.Reader, name))
	})
	if declared.missingEntry != nil && result.Modules == 0 {
		t.Report(*declared.missingEntry)
	}
	if p.shared.Sources = result.Foreign; len(result.Foreign) == 0 {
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
	task.Do(r, "shared", libFolder, all, func(t *task.Task, all sharedCode) {
		p := &publisher{task: t, folder: libFolder, seen: map[string]bool{}, roots: slices.Clone(all.Sources), shared: sharedCode{ImportMap: slices.Clone(all.ImportMap)}}
		p.add(t.Walk(libFolder, source.Private)...)
		p.finish(func(string) bool { return true })
	})
}

func (p *publisher) add(names ...string) {
	for _, name := range names {
		if !p.seen[name] {
			p.seen[name] = true
			p.queue = append(p.queue, name)
		}
	}
}

// want notes a file that the entry's own code names, and reports whether it is published.
func (p *publisher) want(name string) bool {
	if name = preferSource(p.task.Reader, name); !p.task.IsFile(name) {
		return false
	}
	ok := p.admit(name)
	if ok && bundle.IsSource(p.task.Reader, name) {
		p.roots = append(p.roots, name)
	}
	return ok
}

func preferSource(r *source.Reader, name string) string {
	if found := bundle.SourceOf(r, name); found != "" {
		return found
	}
	return name
}

func (p *publisher) admit(name string) bool {
	if slices.Contains(p.originals, name) || p.loose && isLoose(p.task.Reader, name) {
		p.add(name)
		return true
	}
	_, owned := ownerOf(p.task.Reader, name)
	return !source.Private(name) && (owned || source.Contains(libFolder, name))
}

func (p *publisher) finish(owns func(string) bool) bundle.Result {
	p.drain()
	result := bundle.Compile(p.task, p.roots, bundle.Options{Folder: p.folder, ImportMap: p.shared.ImportMap, Owns: owns, Reach: p.admit})
	p.drain()
	p.size += result.Size
	return result
}

func (p *publisher) drain() {
	for ; len(p.queue) > 0; p.queue = p.queue[1:] {
		p.publish(p.queue[0])
	}
}

// maxScanned is the size past which a file is taken for data, and not searched for names.
const maxScanned = 16 << 20

func (p *publisher) publish(name string) {
	t := p.task
	// Compiled files left on disk never win over their source.
	if stale := bundle.SourceOf(t.Reader, strings.TrimSuffix(name, ".map")); stale != "" {
		p.roots = append(p.roots, stale)
		return
	}
	published := name
	if renamed, ok := p.renamed[name]; ok {
		published = renamed
	}
	ext := source.Ext(name)
	var content []byte
	if _, size, _ := t.Sum(name); size <= maxScanned && slices.Contains([]string{".html", ".htm", ".js", ".mjs", ".css", ".json", ".webmanifest", ".ts"}, ext) {
		content, _ = t.ReadFile(name) // Copy reports a failure
	}
	for _, original := range p.originals {
		if bytes.Contains(content, []byte(path.Base(original))) {
			p.add(original)
		}
	}
	if bundle.IsSource(t.Reader, name) {
		return
	}
	for _, address := range bundle.CompiledNames(content) {
		p.wantAddress(name, address)
		p.wantAddress(p.folder+"/", address) // a worker's address, say, starts from the page
	}
	switch {
	case ext == ".html" || ext == ".htm":
		if changed := p.page(name, content); changed != nil {
			t.Write(published, changed)
			p.size += int64(len(changed))
			return
		}
	case p.loose && (ext == ".js" || ext == ".mjs"):
		for _, imported := range bundle.Imports(string(content)) {
			p.wantAddress(name, imported.Address)
		}
	case (ext == ".gz" || ext == ".br") && slices.Contains([]string{".js", ".wasm", ".data"}, source.Ext(source.Stem(name))) && !t.IsFile(source.Stem(name)):
		t.Report(diag.File(name).Warnf("precompressed", "This file needs a Content-Encoding header, which most static hosts cannot set; "+
			"in Unity, turn on Decompression Fallback or set Compression Format to Disabled"))
	}
	p.size += t.Copy(published, name)
}

func (p *publisher) wantAddress(from, address string) {
	if name, _, local := links.Local(address); local {
		p.want(links.Resolve(from, name))
	}
}
