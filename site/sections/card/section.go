// Package card is the section of card sets: a gallery for each set, a page for each
// card, the reference of components, and in a preview the editor with its API.
//
// The engine is in the packages below it, and knows nothing of the site: model merges
// a card's files, layout turns the result into a scene, and render draws that.
package card

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/card/editor"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/workshop"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/view"
)

// The section's own pages start with an underscore, which no set's id can.
const (
	indexPath     = model.Folder + "/"
	referencePath = indexPath + "_reference/"
	editorPath    = indexPath + "_editor/"
)

// Section plugs card sets into the pipeline.
var Section = site.Section{Name: "card", Folders: []string{model.Folder}, Survey: survey, Build: build, API: editor.API}

// workshopOf reads through a task, and so nothing outside the portal.
func workshopOf(t *task.Task) *workshop.Workshop {
	return &workshop.Workshop{Library: model.Library{Portal: t.Reader}}
}

func survey(t *task.Task, o site.Edition) (s site.Survey) {
	library := model.Library{Portal: t.Reader}
	shown := library.Sets(o.Preview) != nil || o.Preview && t.Kind(model.Folder) == source.Folder
	t.Report(library.Problems...)
	if shown {
		s = site.Survey{Found: true, Menu: []view.MenuItem{{Path: indexPath}}, Assets: []string{"card/cards.css", "card/gallery.ts"}}
	}
	if !o.Preview {
		s.Drafts = draftsOf(model.Library{Portal: t.Reader})
	}
	if shown && o.Preview {
		s.Assets = append(s.Assets, "card/editor.css", "card/editor.ts")
	}
	return s
}

func draftsOf(library model.Library) (drafts []site.Draft) {
	library.Set(model.Folder, true).Walk(func(set model.Set, folder string) {
		if !set.Draft {
			return
		}
		draft := site.Draft{Sources: []string{set.Dir}}
		set.Walk(func(inner model.Set, within string) {
			draft.Pages = append(draft.Pages, indexPath+folder+within)
			for _, entry := range inner.Entries {
				draft.Pages = append(draft.Pages, indexPath+folder+within+entry.ID+"/")
			}
		})
		drafts = append(drafts, draft)
	})
	return drafts
}

// shownSet is a set as its pages need it.
type shownSet struct {
	Path               string
	Title, Description i18n.Text
	Draft              bool
	Above              []crumb // the sets that hold it, outermost first
	Cards              []shownCard
	Sets               []shownSet
	Prints             []volume
	Cover              [2]string // at 380x180 and at twice that
	Total              int       // its cards and those of the sets within it
}

type crumb struct {
	Path  string
	Title i18n.Text
}

type download struct{ Path, Format string }

func build(b *site.Build) []view.Shelf {
	sets := task.Run(b.Runner, "card-sets", model.Folder, b.Preview, func(t *task.Task, drafts bool) []model.Set {
		return (&model.Library{Portal: t.Reader}).Sets(drafts) // the survey has reported what is wrong
	})
	shown := task.Map(b.Runner, sets, func(set model.Set) shownSet { return buildSet(b, set, shownSet{Path: indexPath}) })
	buildReference(b)

	var shelves []view.Shelf
	for _, lang := range b.Languages {
		shelf := view.Shelf{Lang: lang, Name: model.Folder, Unit: "card"}
		index := view.Page{Template: "card/index.html", Lang: lang, Path: indexPath, Title: b.Theme.Words[lang].Say("menu.cards")}
		var tiles []view.Tile
		for _, set := range shown {
			tiles, shelf.Total = append(tiles, set.tile(b, lang)), shelf.Total+set.Total
			shelf.Cards = append(shelf.Cards, set.tiles(b, lang)...)
		}
		const row = 4
		index.Data, shelf.Cards = tiles, shelf.Cards[:min(len(shelf.Cards), row)]
		if b.Page(index); b.Preview {
			b.Page(view.Page{Template: "card/editor.html", Lang: lang, Path: editorPath, Title: b.Theme.Words[lang].Say("card.editor")})
		}
		shelves = append(shelves, shelf)
	}
	return shelves
}

func buildSet(b *site.Build, set model.Set, holder shownSet) shownSet {
	s := shownSet{Path: holder.Path + set.ID + "/", Title: maps.Clone(set.Title), Description: set.Description, Draft: set.Draft || holder.Draft}
	if len(s.Title) == 0 {
		s.Title = i18n.Text{"": cmp.Or(i18n.Title(path.Base(set.Dir)), set.ID)}
	}
	if holder.Title != nil {
		s.Above = append(append(s.Above, holder.Above...), crumb{holder.Path, holder.Title})
	}
	for _, card := range task.Map(b.Runner, set.Entries, func(entry model.Entry) shownCard { return buildCard(b, entry, s.Path) }) {
		if card.Faces != nil {
			s.Cards = append(s.Cards, card)
		}
	}
	s.Total = len(s.Cards)
	for _, inner := range set.Sets {
		shown := buildSet(b, inner, s)
		s.Sets, s.Total = append(s.Sets, shown), s.Total+shown.Total
	}
	task.Each(b.Runner, []func(){
		func() { s.Prints = buildPrints(b, set.ID, s.Path, s.Title.In(b.Languages[0]), s.Cards) },
		func() { s.Cover = buildCover(b, s.Path, s.allCards()) },
	}, func(work func()) { work() })
	buildPages(b, s)
	return s
}

func (s *shownSet) allCards() []shownCard {
	cards := slices.Clip(s.Cards)
	for _, inner := range s.Sets {
		cards = append(cards, inner.allCards()...)
	}
	return cards
}

func (s *shownSet) tile(b *site.Build, lang string) view.Tile {
	words := b.Theme.Words[lang]
	total := words.Count("card.count", s.Total)
	tile := view.Tile{Path: s.Path, Title: s.Title.In(lang), Text: s.Description.In(lang),
		Image: s.Cover[0], Image2x: s.Cover[1], Emoji: "🃏", Hue: view.HueOf(s.Path), Badges: []string{total}}
	if s.Draft {
		tile.Badges = append(tile.Badges, words.Say("card.draft"))
	}
	return tile
}

// tiles is the set's tile, followed by those of the sets within it.
func (s *shownSet) tiles(b *site.Build, lang string) []view.Tile {
	tiles := []view.Tile{s.tile(b, lang)}
	for _, inner := range s.Sets {
		tiles = append(tiles, inner.tiles(b, lang)...)
	}
	return tiles
}
