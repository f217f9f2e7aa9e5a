// Package sitewide makes what belongs to no section, once the sections are done: the home page,
// static/, the search index, and the files for crawlers and hosts.
package sitewide

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"slices"

	"github.com/playsite/playsite/schemas"
	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/hosts"
	"github.com/playsite/playsite/site/tools/view"
)

// Build runs the site-wide tasks. If it is given an earlier search index, it keeps that one.
func Build(b *site.Build, shelves []view.Shelf, oldSearch *task.Output) {
	own := task.Run(b.Runner, "copy", staticFolder, task.None{}, copyStatic)
	task.Do(b.Runner, "copy", "schemas", task.None{}, publishSchemas)
	for _, lang := range b.Languages {
		hasFeed := publishFeed(b, lang, own)
		publishHome(b, shelves, lang, hasFeed)
	}

	outputs := b.Outputs()
	index := func() { task.Each(b.Runner, b.Languages, func(lang string) { publishSearch(b, lang, outputs) }) }
	if oldSearch != nil {
		index = func() { b.Add(oldSearch) }
	}
	task.Together(b.Runner, index, func() {
		task.Do(b.Runner, "crawlers", "site.json", crawlerParams{b.Theme.Site.BaseURL, pagesOf(outputs), own}, writeCrawlerFiles)
	})
	if !slices.Contains(own, missingPage) {
		publishMissing(b)
	}

	releaseNamed(b.Runner)
	task.Do(b.Runner, "redirects", staticFolder, task.None{}, writeRedirects)
	task.Do(b.Runner, "headers", staticFolder+"/"+hosts.HeadersFile, headerNeeds(b), writeHeaders)
}

const missingPage = "404.html"

// publishMissing makes a page for each language. Most hosts know only the first, whose script leads to the others.
func publishMissing(b *site.Build) {
	for _, lang := range b.Languages {
		title := b.Theme.Words[lang].Say("missing")
		b.Page(view.Page{Template: missingPage, Lang: lang, Path: missingPage, Title: title, Anywhere: true})
	}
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
