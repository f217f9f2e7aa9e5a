package catalogue

import (
	"bytes"
	"maps"
	"path"
	"slices"

	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/tools/bundle"
	"github.com/playsite/playsite/site/tools/links"
)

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
