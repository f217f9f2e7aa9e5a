package site

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"slices"
	"strings"

	"github.com/playsite/playsite/schemas"
	"github.com/playsite/playsite/site/holdback"
	"github.com/playsite/playsite/site/hosts"
	"github.com/playsite/playsite/site/task"
	"github.com/playsite/playsite/site/view"
)

const staticFolder = "static"

// staticScope lets through all dotfiles but Git's, since sites need some such as .well-known.
var staticScope = holdback.Scope{Folder: staticFolder, Address: ".", Development: func(name string) bool { return strings.HasPrefix(name, ".git") }}

// sitewide makes what belongs to no section, once the sections are done.
func (b *Build) sitewide(shelves []view.Shelf, searchFrom *Result) {
	own := task.Run(b.Runner, "copy", staticFolder, task.None{}, copyStatic)
	task.Do(b.Runner, "copy", "schemas", task.None{}, publishSchemas)
	for _, lang := range b.Languages {
		site := b.Theme.Site
		b.Page(view.Page{Template: "home.html", Lang: lang, Description: site.Description.In(lang),
			Data: slices.DeleteFunc(view.Home(slices.Clone(shelves)), func(shelf view.Shelf) bool { return shelf.Lang != lang })})
	}

	outputs := b.Outputs()
	if searchFrom != nil {
		b.Add(searchFrom.searchOutput())
	} else {
		task.Each(b.Runner, b.Languages, func(lang string) { b.publishSearch(lang, outputs) })
	}

	var pages []string
	for _, output := range outputs {
		for _, file := range output.Files {
			if file.Page {
				pages = append(pages, strings.TrimSuffix(file.Path, "index.html"))
			}
		}
	}
	slices.Sort(pages)
	task.Do(b.Runner, "crawlers", settingsFile, crawlerParams{b.Theme.Site.BaseURL, pages, own}, writeCrawlerFiles)
	if !slices.Contains(own, "404.html") {
		b.Page(view.Page{Template: "404.html", Lang: b.Languages[0], Path: "404.html", Title: b.Theme.Strings[b.Languages[0]]["missing"], Anywhere: true})
	}
	b.releaseNamed()
	task.Do(b.Runner, "redirects", staticFolder, task.None{}, writeRedirects)
	task.Do(b.Runner, "headers", staticFolder+"/"+hosts.HeadersFile, b.headerNeeds(), writeHeaders)
}

// replaceable are the generated files that a portal may supply itself, in static/.
var replaceable = []string{"404.html", "robots.txt", ".nojekyll"}

// copyStatic publishes static/ at the root, and says which replaceable files it holds.
func copyStatic(t *task.Task, _ task.None) (own []string) {
	selection := holdback.Select(t, staticScope)
	defer selection.Close()
	selection.Each(func(name string) {
		if isHostFile(name) {
			return
		}
		path := selection.PathOf(name)
		t.Copy(path, name)
		if slices.Contains(replaceable, path) {
			own = append(own, path)
		}
	})
	return own
}

func publishSchemas(t *task.Task, _ task.None) {
	names, _ := fs.Glob(schemas.FS, "*.json")
	for _, name := range names {
		data, _ := schemas.FS.ReadFile(name)
		var compact bytes.Buffer
		if err := json.Compact(&compact, data); err != nil {
			panic(err)
		}
		t.Write("schemas/"+name, compact.Bytes())
	}
}
