package card

import (
	"slices"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/search"
	"github.com/playsite/playsite/site/tools/view"
)

// galleryPage is the data of card/set.html.
type galleryPage struct {
	Above  []crumb
	Draft  bool
	Cards  []galleryCard
	Sets   []view.Tile
	Prints []volume
}

type galleryCard struct {
	Path, Title, Thumb, Words string
	Width, Height             int
	DoubleFaced               bool
}

// cardPage is the data of card/card.html.
type cardPage struct {
	Above          []crumb
	Draft          bool
	Card           shownCard
	Previous, Next crumb
}

func buildPages(b *site.Build, s shownSet) {
	gallery := galleryPage{Above: s.Above, Draft: s.Draft, Prints: s.Prints}
	var pages []cardPage
	for i, card := range s.Cards {
		front := card.Faces[0]
		gallery.Cards = append(gallery.Cards, galleryCard{card.Path, card.Title, front.Thumb, card.Words, front.Width, front.Height, len(card.Faces) > 1})
		neighbour := func(i int) crumb {
			if i < 0 || i >= len(s.Cards) {
				return crumb{}
			}
			return crumb{s.Cards[i].Path, i18n.Text{"": s.Cards[i].Title}}
		}
		pages = append(pages, cardPage{append(slices.Clip(s.Above), crumb{s.Path, s.Title}), s.Draft, card, neighbour(i - 1), neighbour(i + 1)})
	}
	task.Each(b.Runner, pages, func(data cardPage) {
		task.Do(b.Runner, "card-page", data.Card.Path, data, func(t *task.Task, data cardPage) {
			card, set := data.Card, data.Above[len(data.Above)-1]
			for _, lang := range b.Languages {
				view.Render(t, view.Page{Template: "card/card.html", Lang: lang, Path: card.Path, Title: card.Title, Description: card.Summary, Image: card.Faces[0].Image, Data: data})
				t.Index(search.Entry{Lang: lang, Path: card.Path, Kind: "kind.card", Title: card.Title, Summary: card.Summary, Tags: search.Words(set.Title.In(lang)), Body: card.Words})
			}
		})
	})
	for _, lang := range b.Languages {
		gallery.Sets = nil
		for _, inner := range s.Sets {
			gallery.Sets = append(gallery.Sets, inner.tile(b, lang))
		}
		page := view.Page{Template: "card/set.html", Lang: lang, Path: s.Path, Title: s.Title.In(lang), Description: s.Description.In(lang), Image: s.Cover[1], Data: gallery}
		task.Do(b.Runner, "card-gallery", b.Theme.Site.Root(lang)+s.Path, page, func(t *task.Task, page view.Page) {
			view.Render(t, page)
			t.Index(search.Entry{Lang: page.Lang, Path: page.Path, Kind: "kind.card-set", Title: page.Title, Summary: page.Description, Body: search.Words(page.Description)})
		})
	}
}
