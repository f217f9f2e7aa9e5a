package card

import (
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
	Path, Title, Lang, Thumb, Words string
	Width, Height                   int
	Faces                           int
	DoubleFaced, Shaped             bool
}

// cardPage is the data of card/card.html.
type cardPage struct {
	Above          []crumb
	Draft          bool
	Card           shownCard
	Previous, Next crumb
}

func buildPages(b *site.Build, s shownSet) {
	pages := make([]cardPages, len(s.Cards))
	for i, card := range s.Cards {
		data := cardPage{Above: s.trail(), Draft: s.Draft, Card: card, Previous: s.crumbOf(i - 1), Next: s.crumbOf(i + 1)}
		pages[i] = cardPages{Languages: b.Languages, SetTitle: s.Title, Data: data}
	}
	task.Each(b.Runner, pages, func(p cardPages) {
		p.Poster = buildPoster(b, p.Data.Card.Path, p.Data.Card.Faces)
		task.Do(b.Runner, "card-page", p.Data.Card.Path, p, renderCardPages)
	})

	cards := galleryOf(s.allCards())
	poster := buildPoster(b, s.Path, frontsOf(s.allCards()))
	for _, lang := range b.Languages {
		page := view.Page{
			Template:    "card/set.html",
			Lang:        lang,
			Path:        s.Path,
			Title:       s.Title.In(lang),
			Description: s.Description.In(lang),
			Image:       s.Cover2x,
			Poster:      poster,
			Data:        galleryPage{Above: s.Above, Draft: s.Draft, Cards: cards, Sets: tilesOf(b, lang, s.Sets), Prints: s.Prints},
		}
		task.Do(b.Runner, "card-gallery", b.Theme.Site.Root(lang)+s.Path, page, renderGallery)
	}
}

// crumbOf leads to one of the set's cards, if there is one at that place.
func (s *shownSet) crumbOf(i int) crumb {
	if i < 0 || i >= len(s.Cards) {
		return crumb{}
	}
	return crumb{s.Cards[i].Path, i18n.Text{"": s.Cards[i].Title}, s.Cards[i].Faces[0].Lang}
}

func galleryOf(cards []shownCard) (gallery []galleryCard) {
	for _, card := range cards {
		front := card.Faces[0]
		gallery = append(gallery, galleryCard{
			Path: card.Path, Title: card.Title, Lang: front.Lang, Words: card.Words,
			Faces: len(card.Faces), DoubleFaced: len(card.Faces) == 2, Shaped: front.Shaped,
			Thumb: front.Thumb, Width: front.Width, Height: front.Height,
		})
	}
	return gallery
}

func renderGallery(t *task.Task, page view.Page) {
	view.Render(t, page)
	t.Index(page.Findable("kind.card-set", page.Description))
}

// cardPages is a card's page in every language.
type cardPages struct {
	Languages []string
	SetTitle  i18n.Text
	Poster    string
	Data      cardPage
}

func renderCardPages(t *task.Task, p cardPages) {
	card := p.Data.Card
	for _, lang := range p.Languages {
		page := view.Page{
			Template:    "card/card.html",
			Lang:        lang,
			Path:        card.Path,
			Title:       card.Title,
			TitleLang:   card.Faces[0].Lang,
			Description: card.Summary,
			Image:       card.Faces[0].Image,
			Poster:      p.Poster,
			Data:        p.Data,
		}
		view.Render(t, page)
		entry := page.Findable("kind.card")
		entry.Tags = search.Words(p.SetTitle.In(lang))
		entry.Body = card.Words
		t.Index(entry)
	}
}
