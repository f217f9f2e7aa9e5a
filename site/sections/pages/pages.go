// Package pages is the section of free pages, such as About: each Markdown file
// in pages/ is published at /<name>/.
package pages

import (
	"cmp"
	"path"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/document"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/markdown"
	"github.com/playsite/playsite/site/tools/view"
)

const folder = "pages"

// Section plugs free pages into the pipeline.
var Section = site.Section{Name: folder, Folders: []string{folder}, Survey: survey, Build: build, Locate: locate}

func pathOf(slug string) string { return slug + "/" }

// survey puts the top-level pages in the menu, under their titles.
func survey(t *task.Task, o site.Edition) site.Survey {
	docs, drafts := document.Find(t, folder, o, pathOf)
	s := site.Survey{Found: len(docs) > 0, Drafts: drafts}
	for _, doc := range docs {
		if strings.Contains(doc.Slug, "/") {
			continue
		}
		label := i18n.Text{}
		for lang, file := range doc.Files {
			text, _ := t.Text(file) // the page's own task reports what is wrong with it
			rendered, _ := markdown.Render(file, text, markdown.Options{})
			label[lang] = cmp.Or(rendered.Title, document.FrontMatter(t, file).Title, doc.Slug)
		}
		s.Menu = append(s.Menu, view.MenuItem{Path: pathOf(doc.Slug), Label: label})
	}
	return s
}

func build(b *site.Build) []view.Shelf {
	docs := task.Run(b.Runner, "list", folder, b.Edition, list)
	task.Each(b.Runner, docs, func(doc document.Document) {
		task.Do(b.Runner, "document", doc.Files[b.Languages[0]], doc, writePages)
	})
	return nil
}

func writePages(t *task.Task, doc document.Document) {
	for _, lang := range view.Languages(t) {
		page := view.Page{Template: "page.html", Lang: lang, Path: pathOf(doc.Slug), Title: path.Base(doc.Slug)}
		page, rendered := document.OnPage(t, doc.Files[lang], page, markdown.Options{})
		view.Render(t, page)
		t.Index(page.Findable("kind.page", rendered.Text))
	}
}

func list(t *task.Task, o site.Edition) []document.Document {
	docs, _ := document.Find(t, folder, o, pathOf)
	return docs
}

func locate(r *source.Reader, name string) (site.Location, bool) {
	return document.Locate(r, folder, name, pathOf)
}
