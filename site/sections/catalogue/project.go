package catalogue

import (
	"path"

	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/bundle"
	"github.com/playsite/playsite/site/tools/filename"
)

// previewing is true under site serve, where scripts have source maps.
const previewing task.Shared[bool] = "previewing"

// asBuilt recognises an npm project, of whose folders only the public one is published as it is.
func (p Place) asBuilt(r *source.Reader) Place {
	if p.Playable() && !p.oneFile() && bundle.NeedsBundler(layoutOf(r), p.Root, p.Page) {
		p.Project, p.Root = p.Root, path.Join(p.Root, bundle.PublicFolder)
	}
	return p
}

// bundleProject publishes what the page of an npm project reaches.
func (p *publisher) bundleProject() {
	t, whole := p.task, p.place
	whole.Root = whole.Project
	own := whole.scope(t.Reader)
	built := bundle.Build(t, bundle.Project{
		Layout: layoutOf(t.Reader), Folder: p.place.Project, Page: p.place.Page, Address: p.place.Folder, Maps: previewing.Get(t),
		ScopeOf: func(name string) (holdback.Scope, bool) {
			if filename.Contains(own.Folder, name) {
				return own, true
			}
			return scopeOf(t.Reader, name)
		},
	})
	p.codeSize += built.Size
	p.pages = append(p.pages, built.Pages...)
	for _, page := range built.Pages {
		built.Scripts = append(built.Scripts, page.Content)
	}
	for _, script := range built.Scripts {
		p.uses.note(script)
		p.code = append(p.code, script)
	}

	p.drain()
	for _, name := range built.Sources {
		p.selection.Scan(name) // for what the public folder holds back until it is named
	}
}
