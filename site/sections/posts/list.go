package posts

import (
	"slices"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/date"
	"github.com/playsite/playsite/site/tools/document"
	"github.com/playsite/playsite/site/tools/markdown"
	"github.com/playsite/playsite/site/tools/view"
)

const (
	pageSize  = 24
	shelfSize = 4
)

// ListPage is the data of posts/list.html.
type ListPage struct {
	Cards []view.Tile
	Pager view.Pager
}

type listParams struct {
	Page view.Page
	Text string // the author's file for the top of the page
}

func publishList(b *site.Build, lang string, posts []tiles, text map[string]string) view.Shelf {
	all := make([]view.Tile, len(posts))
	for i, post := range posts {
		all[i] = post[lang]
	}
	slices.SortStableFunc(all, func(a, b view.Tile) int { return date.NewestFirst(a.Date, b.Date) })
	title := b.Theme.Words[lang].Say("menu." + folder)
	for pager, shown := range view.Paginate(all, pageSize, listPath, "lists/"+listPath) {
		shown = slices.Clone(shown)
		shown[0].Eager = true
		page := view.Page{Template: "posts/list.html", Lang: lang, Path: pager.Path, Title: title, Menu: listPath}
		page.Feed = all[0].Date != ""
		page.Data = ListPage{shown, pager}
		if pager.Number > 1 || text == nil {
			b.Page(page)
		} else {
			task.Do(b.Runner, "page", b.Theme.Site.Root(lang)+listPath, listParams{page, text[lang]}, writeListWithText)
		}
	}
	return view.Shelf{Lang: lang, Name: folder, Total: len(all), Unit: "post", Cards: all[:min(len(all), shelfSize)]}
}

func writeListWithText(t *task.Task, p listParams) {
	page, rendered := document.OnPage(t, p.Text, p.Page, markdown.Options{Report: t.Report})
	page.Intro, page.Data = rendered.HTML, p.Page.Data
	view.Render(t, page)
}
