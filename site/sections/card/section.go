// Package card is the section of card sets: a gallery for each set, a page for each
// card, the reference of components, and the editor.
//
// The engine is in the packages below it, and knows nothing of the site or of the disk: model
// merges a card's files, layout turns the result into a scene, render draws that, and workshop
// takes whole sets through the three. Package native gives the engine its files and its codecs.
package card

import (
	"cmp"
	"path"
	"slices"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/card/editor"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/native"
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

func survey(t *task.Task, e site.Edition) (s site.Survey) {
	w := native.Workshop(t.Reader)
	library := w.Library()
	hasSets := library.Sets(e.Preview) != nil
	t.Report(library.Problems...)
	hasEditor := offersEditor(t, e)
	s.Found = hasSets || hasEditor
	if !e.Preview {
		s.Drafts = draftsOf(w.Library())
	}
	if !s.Found {
		return s
	}
	s.Menu = []view.MenuItem{{Path: indexPath}}
	s.Assets = []string{"card/cards.css", "card/gallery.ts"}
	if hasEditor {
		s.Assets = append(s.Assets, editorAssets...)
	}
	return s
}

func draftsOf(library *model.Library) (drafts []site.Draft) {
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
	Cover, Cover2x     string
	Total              int // its cards and those of the sets within it
}

type crumb struct {
	Path  string
	Title i18n.Text
	Lang  string // of a card's title
}

type download struct{ Path, Format string }

func build(b *site.Build) (shelves []view.Shelf) {
	sets := task.Run(b.Runner, "card-sets", model.Folder, b.Preview, readSets)
	shown := task.Map(b.Runner, sets, func(set model.Set) shownSet { return buildSet(b, set, shownSet{Path: indexPath}) })
	buildReference(b)
	buildEditor(b)
	for _, lang := range b.Languages {
		buildIndex(b, lang, shown)
		shelves = append(shelves, shelfOf(b, lang, shown))
	}
	return shelves
}

// readSets leaves it to the survey to report what is wrong.
func readSets(t *task.Task, drafts bool) []model.Set {
	return native.Workshop(t.Reader).Library().Sets(drafts)
}

func buildIndex(b *site.Build, lang string, sets []shownSet) {
	words := b.Theme.Words[lang]
	tiles := tilesOf(b, lang, sets)
	b.Page(view.Page{Template: "card/index.html", Lang: lang, Path: indexPath, Title: words.Say("menu.cards"), Data: tiles})
}

func shelfOf(b *site.Build, lang string, sets []shownSet) view.Shelf {
	const row = 4
	shelf := view.Shelf{Lang: lang, Name: model.Folder, Unit: "card"}
	for _, set := range sets {
		shelf.Total += set.Total
	}
	all := withInnerSets(sets)
	shelf.Cards = tilesOf(b, lang, all[:min(len(all), row)])
	return shelf
}

// withInnerSets follows each set with those within it.
func withInnerSets(sets []shownSet) (all []shownSet) {
	for _, set := range sets {
		all = append(all, set)
		all = append(all, withInnerSets(set.Sets)...)
	}
	return all
}

func buildSet(b *site.Build, set model.Set, holder shownSet) shownSet {
	s := shownSet{Path: holder.Path + set.ID + "/", Title: set.Title, Description: set.Description, Draft: set.Draft || holder.Draft}
	if len(s.Title) == 0 {
		s.Title = i18n.Text{"": cmp.Or(i18n.Title(path.Base(set.Dir)), set.ID)}
	}
	if holder.Title != nil {
		s.Above = holder.trail()
	}
	cards := task.Map(b.Runner, set.Entries, func(entry model.Entry) shownCard { return buildCard(b, entry, s.Path) })
	s.Cards = slices.DeleteFunc(cards, func(card shownCard) bool { return card.Faces == nil })
	s.Total = len(s.Cards)
	for _, inner := range set.Sets {
		shown := buildSet(b, inner, s)
		s.Sets = append(s.Sets, shown)
		s.Total += shown.Total
	}
	task.Together(b.Runner,
		func() { s.Prints = buildPrints(b, set.ID, s.Path, s.Title.In(b.Languages[0]), s.allCards()) },
		func() { s.Cover, s.Cover2x = buildCover(b, s.Path, s.allCards()) },
	)
	buildPages(b, s)
	return s
}

// trail is the way down to the set, and ends with it.
func (s *shownSet) trail() []crumb {
	return append(slices.Clip(s.Above), crumb{Path: s.Path, Title: s.Title})
}

func (s *shownSet) allCards() []shownCard {
	cards := slices.Clip(s.Cards)
	for _, inner := range s.Sets {
		cards = append(cards, inner.allCards()...)
	}
	return cards
}

func tilesOf(b *site.Build, lang string, sets []shownSet) (tiles []view.Tile) {
	words := b.Theme.Words[lang]
	for _, s := range sets {
		tile := view.Tile{
			Path:    s.Path,
			Title:   s.Title.In(lang),
			Text:    s.Description.In(lang),
			Image:   s.Cover,
			Image2x: s.Cover2x,
			Emoji:   "🃏",
			Hue:     view.HueOf(s.Path),
			Badges:  []string{words.Count("card.count", s.Total)},
		}
		if s.Draft {
			tile.Badges = append(tile.Badges, words.Say("card.draft"))
		}
		tiles = append(tiles, tile)
	}
	return tiles
}
