// Package pages is the section of free pages, such as About: each Markdown file
// in pages/ is published at /<name>/, and index.md on the home page.
package pages

import (
	"path"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/document"
	"github.com/playsite/playsite/site/tools/markdown"
	"github.com/playsite/playsite/site/tools/picture"
	"github.com/playsite/playsite/site/tools/view"
)

const (
	folder   = "pages"
	homeSlug = "index"
)

// Section plugs free pages into the pipeline.
var Section = site.Section{Name: folder, Folders: []string{folder}, Survey: survey, Build: build, Locate: locate}

func pathOf(slug string) string {
	if slug == homeSlug {
		return ""
	}
	return slug + "/"
}

// survey puts the top-level pages in the menu, under their titles.
func survey(t *task.Task, edition site.Edition) site.Survey {
	docs, drafts := document.Find(t, folder, edition, pathOf)
	s := site.Survey{Found: len(docs) > 0, Drafts: drafts}
	for _, doc := range docs {
		s.OwnPages = append(s.OwnPages, pathOf(doc.Slug))
		if doc.Slug == homeSlug {
			s.HomeText = doc.Files
		} else if !strings.Contains(doc.Slug, "/") {
			s.Menu = append(s.Menu, view.MenuItem{Path: pathOf(doc.Slug), Label: doc.Title(t, doc.Slug)})
		}
	}
	return s
}

// illustrated is a document with the picture for links to it.
type illustrated struct {
	Document document.Document
	Image    picture.Original
	Poster   string
}

func build(b *site.Build) []view.Shelf {
	docs := task.Run(b.Runner, "list", folder, b.Edition, list)
	task.Each(b.Runner, docs, func(doc illustrated) {
		doc.Poster = b.Poster(doc.Image, folder+"/"+doc.Document.Slug)
		task.Do(b.Runner, "document", doc.Document.Files[b.Languages[0]], doc, writePages)
	})
	return nil
}

func list(t *task.Task, edition site.Edition) (found []illustrated) {
	docs, _ := document.Find(t, folder, edition, pathOf)
	for _, doc := range docs {
		if doc.Slug != homeSlug {
			image := doc.FrontMatter(t, edition.Languages[0]).Image
			found = append(found, illustrated{Document: doc, Image: document.Image(t, image)})
		}
	}
	return found
}

func writePages(t *task.Task, p illustrated) {
	doc := p.Document
	for _, lang := range view.Languages(t) {
		front := doc.FrontMatter(t, lang)
		page := view.Page{Template: "page.html", Lang: lang, Path: pathOf(doc.Slug), Title: path.Base(doc.Slug)}
		page.Poster, page.Date = p.Poster, front.Date
		page, rendered := document.OnPage(t, doc.Files[lang], page, markdown.Options{})
		view.Render(t, page)
		document.KeepAliases(t, page, front.Aliases)
		t.Index(page.Findable("kind.page", rendered.Text))
	}
}

func locate(r *source.Reader, name string) (site.Location, bool) {
	return document.Locate(r, folder, name, pathOf)
}
