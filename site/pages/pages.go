// Package pages is the section of free pages, such as About: each Markdown file
// in pages/ is published at /<name>/.
package pages

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/markdown"
	"github.com/playsite/playsite/site/search"
	"github.com/playsite/playsite/site/source"
	"github.com/playsite/playsite/site/task"
	"github.com/playsite/playsite/site/view"
)

const folder = "pages"

// Section plugs free pages into the pipeline.
var Section = site.Section{Name: folder, Folders: []string{folder}, Survey: survey, Build: build, Locate: locate}

// survey puts the top-level pages in the menu, under their titles.
func survey(t *task.Task, o site.SurveyOptions) site.Survey {
	docs := site.Documents(t, folder, o.Languages)
	s := site.Survey{Found: len(docs) > 0}
	for _, doc := range slices.DeleteFunc(docs, func(doc site.Document) bool { return strings.Contains(doc.Slug, "/") }) {
		label := view.Text{}
		for lang, file := range doc.Files {
			text, _ := t.Text(file) // the page's own task reports what is wrong with it
			rendered, _ := markdown.Render(file, text, markdown.Options{})
			label[lang] = cmp.Or(rendered.Title, doc.Slug)
		}
		s.Menu = append(s.Menu, view.MenuItem{Path: doc.Slug + "/", Label: label})
	}
	return s
}

func build(b *site.Build) []view.Shelf {
	docs := task.Run(b.Runner, "list", folder, b.Languages, func(t *task.Task, languages []string) []site.Document {
		return site.Documents(t, folder, languages)
	})
	task.Each(b.Runner, docs, func(doc site.Document) {
		task.Do(b.Runner, "document", doc.Files[b.Languages[0]], doc, func(t *task.Task, doc site.Document) {
			for _, lang := range b.Languages {
				page := view.Page{Template: "page.html", Lang: lang, Path: doc.Slug + "/"}
				rendered := b.Markdown(t, doc.Files[lang], page, markdown.Options{})
				page.Title, page.Description, page.Data = cmp.Or(rendered.Title, path.Base(doc.Slug)), rendered.Summary, rendered
				b.Theme.Render(t, page)
				t.Index(search.Entry{Lang: lang, Path: page.Path, Kind: "kind.page", Title: page.Title, Summary: rendered.Summary, Body: search.Words(rendered.Text)})
			}
		})
	})
	return nil
}

// locate publishes a page's images and downloads when something links to them.
func locate(t *task.Task, name string) (site.Location, bool) {
	if !t.IsFile(name) {
		return site.Location{}, false
	}
	if source.Ext(name) == ".md" {
		return site.Location{Path: site.DocumentSlug(folder, name) + "/", Page: true}, true
	}
	t.Copy(name, name)
	return site.Location{Path: name}, true
}
