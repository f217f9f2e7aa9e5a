package blueprint

import (
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/view"
	"github.com/playsite/playsite/site/tools/words"
)

// OverviewPage is the data of blueprint/overview.html.
type OverviewPage struct {
	Tools                       []view.Tile
	Guides, Kinds, Vocabularies []Link
	Schema                      string // from the site's root
}

// Link leads to a page of the reference.
type Link struct {
	Path, Title, Text string
	Count             int // of a vocabulary's ids
}

type overviewParams struct {
	Lang   string
	Items  int
	Guides []guide
}

func (s section) writeOverview(t *task.Task, p overviewParams) task.None {
	v := s.voice(t, p.Lang)
	var page OverviewPage
	for _, guide := range p.Guides {
		page.Guides = append(page.Guides, guide[p.Lang])
	}
	if len(v.Languages) > 0 {
		page.Schema = schemaPath
		page.Tools = []view.Tile{
			builderCard(v.strings),
			{Path: galleryPath, Title: v.say("gallery"), Text: view.Words(t, p.Lang).Count("blueprint.gallery.lead", p.Items), Emoji: "⚔️", Hue: 8},
		}
	}
	for _, kind := range v.Kinds {
		page.Kinds = append(page.Kinds, Link{Path: kindPath(kind.Name), Title: v.kindTitle(kind), Text: v.kindSummary(kind)})
	}
	if len(v.Slots) > 0 {
		page.Kinds = append(page.Kinds, Link{Path: slotsPath, Title: v.say("slots"), Text: v.say("slots.lead")})
	}
	for _, vocabulary := range v.Vocabularies {
		link := Link{vocabularyPath(vocabulary.Name), v.name(vocabulary.Name), vocabulary.Name, len(vocabulary.IDs)}
		if page.Vocabularies = append(page.Vocabularies, link); vocabulary.Properties {
			page.Tools = append(page.Tools, view.Tile{Path: link.Path, Title: link.Title, Text: v.say("properties.lead"), Emoji: "✨", Hue: 10})
		}
	}
	v.publish(view.Page{Template: "overview.html", Path: homePath, Title: v.strings.Strings["menu."+folder], Description: v.say("lead"), Data: page}, "reference")
	return task.None{}
}

func builderCard(strings words.Words) view.Tile {
	return view.Tile{Path: builderPath, Title: say(strings, "builder"), Text: say(strings, "builder.lead"), Emoji: "🛠️", Hue: 1}
}

// shelf shows the builder, and the first items of different types.
func (s section) shelf(lang string, items []item) view.Shelf {
	const size = 4
	shelf := view.Shelf{Lang: lang, Name: folder, Total: len(items), Unit: "blueprint", Cards: []view.Tile{builderCard(s.Theme.Words[lang])}}
	shown := map[string]bool{}
	for _, item := range items {
		if tile := item.Tiles[lang]; len(shelf.Cards) < size && tile.Errors == 0 && !shown[tile.Type] {
			shown[tile.Type] = true
			shelf.Cards = append(shelf.Cards, view.Tile{Path: tile.Path, Title: tile.Title, Text: tile.Text, Emoji: tile.Emoji, Hue: view.HueOf(tile.Path), Badges: tile.Badges})
		}
	}
	return shelf
}
