package sitewide

import (
	"cmp"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/document"
	"github.com/playsite/playsite/site/tools/markdown"
	"github.com/playsite/playsite/site/tools/view"
)

type homeParams struct {
	Page view.Page
	Text map[string]string // the author's file for each language, if there is one
}

func publishHome(b *site.Build, shelves []view.Shelf, lang string, hasFeed bool) {
	page := view.Page{
		Template:    "home.html",
		Lang:        lang,
		Description: b.Theme.Site.Description.In(lang),
		Feed:        hasFeed,
		Data:        view.Home(view.InLanguage(shelves, lang)),
	}
	task.Do(b.Runner, "page", b.Theme.Site.Root(lang), homeParams{page, b.HomeText}, writeHome)
}

func writeHome(t *task.Task, p homeParams) {
	page := p.Page
	if p.Text != nil {
		front := document.Document{Files: p.Text}.FrontMatter(t, page.Lang)
		rendered := document.Render(t, p.Text[page.Lang], page, markdown.Options{Inset: true})
		page.Description = cmp.Or(front.Description, page.Description, rendered.Summary)
		page.Intro, page.Draft = rendered.HTML, front.Draft
		document.KeepAliases(t, page, front.Aliases)
	}
	view.Render(t, page)
}
