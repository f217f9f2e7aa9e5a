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
	Count             int  // of a vocabulary's ids
	Overlaid          bool // the overlay has changed it
}

type overviewParams struct {
	Lang   string
	Items  int
	Guides []guide
}

func writeOverview(t *task.Task, p overviewParams) {
	w := newWriter(t, p.Lang)
	data := OverviewPage{Kinds: w.kindLinks(), Vocabularies: w.vocabularyLinks()}
	for _, guide := range p.Guides {
		data.Guides = append(data.Guides, guide[p.Lang])
	}
	if w.Usable() {
		data.Schema = schemaPath
		data.Tools = w.toolTiles(p.Items)
	}
	w.publish(view.Page{
		Template:    "blueprint/overview.html",
		Path:        homePath,
		Title:       w.words.Say("menu." + folder),
		Description: w.words.Say("blueprint.lead"),
		Data:        data,
	}, "kind.reference")
}

func (w writer) kindLinks() (links []Link) {
	for _, kind := range w.Kinds {
		link := Link{Path: w.kindPaths[kind.Name], Title: w.kindTitle(kind), Text: w.kindSummary(kind)}
		link.Overlaid = w.Overlay("templates", kind.Name) != nil
		links = append(links, link)
	}
	if len(w.Slots) > 0 {
		slots := Link{Path: slotsPath, Title: w.words.Say("blueprint.slots"), Text: w.words.Say("blueprint.slots.lead")}
		links = append(links, slots)
	}
	return links
}

func (w writer) vocabularyLinks() (links []Link) {
	for _, v := range w.Vocabularies {
		links = append(links, Link{Path: w.vocabularyPaths[v.Name], Title: w.name(v.Name), Text: v.Name, Count: len(v.IDs)})
	}
	return links
}

// toolTiles leads to the builder, the gallery and each vocabulary of properties.
func (w writer) toolTiles(items int) []view.Tile {
	gallery := view.Tile{
		Path:  galleryPath,
		Title: w.words.Say("blueprint.gallery"),
		Text:  w.words.Count("blueprint.gallery.lead", items),
		Emoji: "⚔️",
		Hue:   8,
	}
	tiles := []view.Tile{builderTile(w.words), gallery}
	lead := w.words.Say("blueprint.properties.lead")
	for _, v := range w.Vocabularies {
		if v.Properties {
			tile := view.Tile{Path: w.vocabularyPaths[v.Name], Title: w.name(v.Name), Text: lead, Emoji: "✨", Hue: 10}
			tiles = append(tiles, tile)
		}
	}
	return tiles
}

func builderTile(w words.Words) view.Tile {
	return view.Tile{
		Path:  builderPath,
		Title: w.Say("blueprint.builder"),
		Text:  w.Say("blueprint.builder.lead"),
		Emoji: "🛠️",
		Hue:   1,
	}
}

// shelfOf shows the builder, and the first items of different types.
func shelfOf(items []item, w words.Words) view.Shelf {
	const size = 4
	tiles := []view.Tile{builderTile(w)}
	shownTypes := map[string]bool{}
	for _, item := range items {
		if len(tiles) == size {
			break
		}
		tile := item.Tiles[w.Lang]
		if tile.Errors > 0 || tile.Unchecked || shownTypes[tile.Type] {
			continue
		}
		shownTypes[tile.Type] = true
		tiles = append(tiles, view.Tile{
			Path: tile.Path, Title: tile.Title, Text: tile.Text, Emoji: tile.Emoji, Hue: view.HueOf(tile.Path), Badges: tile.Badges,
		})
	}
	return view.Shelf{Lang: w.Lang, Name: folder, Total: len(items), Unit: "blueprint", Cards: tiles}
}
