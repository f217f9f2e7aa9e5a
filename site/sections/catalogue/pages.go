package catalogue

import (
	"cmp"
	"slices"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/document"
	"github.com/playsite/playsite/site/tools/markdown"
	"github.com/playsite/playsite/site/tools/search"
	"github.com/playsite/playsite/site/tools/view"
)

// assets are the section's styles and scripts.
var assets = []string{"catalogue/catalogue.css", "catalogue/entry.ts", "catalogue/list.ts", "catalogue/home.ts"}

func publishPages(b *site.Build, entries []*Entry) []view.Shelf {
	byTag := map[string][]*Entry{}
	for _, entry := range entries {
		for _, tag := range entry.Manifest.Tags {
			byTag[tag] = append(byTag[tag], entry)
		}
	}
	task.Each(b.Runner, entries, func(entry *Entry) {
		task.Do(b.Runner, "rules", entry.Place.Manifest, entry, writeRules)
		related := relatedTo(entry, byTag)
		for _, lang := range b.Languages {
			page := entry.page("catalogue/entry.html", lang, entryPath(entry.Manifest.ID))
			tile := entry.tile(lang)
			tile.Eager = true
			page.Data = EntryPage{Entry: entry, Card: tile, Address: entry.Place.address(), Related: tiles(related, lang)}
			b.Page(page)
		}
	})
	byLanguage := task.Map(b.Runner, b.Languages, func(lang string) []view.Shelf { return publishLists(b, entries, lang) })
	return slices.Concat(byLanguage...)
}

// EntryPage is the data of catalogue/entry.html.
type EntryPage struct {
	Entry   *Entry
	Card    view.Tile
	Address string // of the entry's own HTML, from the site's root
	Related []view.Tile
}

// RulesPage is the data of catalogue/rules.html.
type RulesPage struct {
	Kind     Kind
	Card     view.Tile
	Document markdown.Document
}

func (e *Entry) page(template, lang, path string) view.Page {
	m := e.Manifest.In(lang)
	return view.Page{Template: template, Lang: lang, Path: path, Title: m.Name, Description: m.Description,
		Image: cmp.Or(e.Thumbnail.Path2x, e.Thumbnail.Path), Poster: e.Thumbnail.Poster,
		Menu: e.Place.Kind.Folder() + "/", Draft: m.Draft}
}

// writeRules also tells search and hosts about the entry, in each language.
func writeRules(t *task.Task, entry *Entry) {
	id, kind := entry.Manifest.ID, string(entry.Place.Kind)
	files := entry.Place.rulesFiles(t.Reader)
	for _, lang := range view.Languages(t) {
		var doc markdown.Document
		if len(files) > 0 {
			page := entry.page("catalogue/rules.html", lang, rulesPath(id))
			doc = document.Render(t, files.In(lang), page, markdown.Options{})
			page.Title = view.Words(t, lang).Say("rules.title."+kind, page.Title)
			page.Data = RulesPage{entry.Place.Kind, entry.tile(lang), doc}
			view.Render(t, page)
		}
		found := entry.page("", lang, entryPath(id)).Findable("kind."+kind, doc.Text)
		found.Tags = search.Words(entry.Manifest.Tags...)
		t.Index(found)
	}
	if entry.Manifest.CrossOriginIsolated {
		isolate(t, entry)
	}
}

// isolate covers the entry's own files, and the pages whose frame shows them.
func isolate(t *task.Task, entry *Entry) {
	site := view.Current.Get(t).Site
	for _, lang := range site.Languages {
		t.Isolate(site.Root(lang) + entryPath(entry.Manifest.ID))
	}
	t.Isolate(entry.Place.extent())
}

func (e *Entry) tile(lang string) view.Tile {
	m := e.Manifest.In(lang)
	emoji := map[Kind]string{Game: "🎲", Tool: "🛠️"}[e.Place.Kind]
	return view.Tile{Path: entryPath(m.ID), Title: m.Name, Text: m.Description, Image: e.Thumbnail.Path, Image2x: e.Thumbnail.Path2x,
		Emoji: cmp.Or(m.Icon, emoji), Hue: view.HueOf(m.ID), Badges: m.Tags[:min(len(m.Tags), 3)], Draft: m.Draft}
}

func tiles(entries []*Entry, lang string) []view.Tile {
	tiles := make([]view.Tile, len(entries))
	for i, entry := range entries {
		tiles[i] = entry.tile(lang)
	}
	return tiles
}

// relatedTo picks the entries that share the most tags with one. It looks only at
// its next few neighbours under each tag, so an edit changes few pages.
func relatedTo(entry *Entry, byTag map[string][]*Entry) []*Entry {
	const neighbours, shown = 6, 4
	var related []*Entry
	shared := map[*Entry]int{}
	for _, tag := range entry.Manifest.Tags {
		tagged := byTag[tag]
		at, _ := slices.BinarySearchFunc(tagged, entry, byName)
		for i := 1; i <= neighbours && i < len(tagged); i++ {
			other := tagged[(at+i)%len(tagged)]
			if shared[other] > 0 {
				continue
			}
			related = append(related, other)
			for _, tag := range other.Manifest.Tags {
				if slices.Contains(entry.Manifest.Tags, tag) {
					shared[other]++
				}
			}
		}
	}
	slices.SortStableFunc(related, func(a, b *Entry) int { return shared[b] - shared[a] })
	return related[:min(len(related), shown)]
}
