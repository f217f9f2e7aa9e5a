// Package pages is the section of free pages, such as About: each Markdown file
// in pages/ is published at /<name>/.
package pages

import (
	"cmp"
	"path"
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

func pathOf(slug string) string { return slug + "/" }

// survey puts the top-level pages in the menu, under their titles.
func survey(t *task.Task, o site.SurveyOptions) site.Survey {
	docs, drafts := site.Documents(t, folder, o, pathOf)
	s := site.Survey{Found: len(docs) > 0, Drafts: drafts}
	for _, doc := range docs {
		if strings.Contains(doc.Slug, "/") {
			continue
		}
		label := view.Text{}
		for lang, file := range doc.Files {
			text, _ := t.Text(file) // the page's own task reports what is wrong with it
			rendered, _ := markdown.Render(file, text, markdown.Options{})
			label[lang] = cmp.Or(rendered.Title, site.FrontMatter(t, file).Title, doc.Slug)
		}
		s.Menu = append(s.Menu, view.MenuItem{Path: pathOf(doc.Slug), Label: label})
	}
	return s
}

func build(b *site.Build) []view.Shelf {
	docs := task.Run(b.Runner, "list", folder, site.SurveyOptions{Languages: b.Languages, Preview: b.Preview}, list)
	task.Each(b.Runner, docs, func(doc site.Document) {
		task.Do(b.Runner, "document", doc.Files[b.Languages[0]], doc, func(t *task.Task, doc site.Document) {
			for _, lang := range b.Languages {
				page := view.Page{Template: "page.html", Lang: lang, Path: pathOf(doc.Slug), Title: path.Base(doc.Slug)}
				page, rendered := b.Document(t, doc.Files[lang], page, markdown.Options{})
				b.Theme.Render(t, page)
				t.Index(search.Entry{Lang: lang, Path: page.Path, Kind: "kind.page", Title: page.Title, Summary: page.Description, Body: search.Words(rendered.Text)})
			}
		})
	})
	return nil
}

func list(t *task.Task, o site.SurveyOptions) []site.Document {
	docs, _ := site.Documents(t, folder, o, pathOf)
	return docs
}

func locate(r *source.Reader, name string) (site.Location, bool) {
	return site.LocateAmongDocuments(r, folder, name, pathOf)
}
