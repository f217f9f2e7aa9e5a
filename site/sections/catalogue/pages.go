package catalogue

import (
	"cmp"
	"html/template"
	"slices"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/document"
	"github.com/playsite/playsite/site/tools/feed"
	"github.com/playsite/playsite/site/tools/markdown"
	"github.com/playsite/playsite/site/tools/search"
	"github.com/playsite/playsite/site/tools/view"
)

// assets are the section's styles and scripts.
var assets = []string{"catalogue/catalogue.css", "catalogue/entry.ts", "catalogue/list.ts", "catalogue/home.ts"}

func publishPages(b *site.Build, entries []*Entry) []view.Shelf {
	found := task.Run(b.Runner, "list", string(collectionFolder), b.Edition, findCollections)
	collections := loadCollections(b, found.Documents)
	listers := task.Map(b.Runner, b.Languages, func(lang string) *lister {
		l := newLister(b, entries, lang)
		l.shelve()
		l.listEntries()
		l.listAuthors()
		l.listCollections(collections, found.ListText)
		return l
	})
	if !b.HomeOnly {
		publishLists := func() { task.Each(b.Runner, listers, (*lister).publish) }
		task.Together(b.Runner, publishLists, func() { publishEntryPages(b, entries, listers) })
	}

	var shelves []view.Shelf
	for _, l := range listers {
		shelves = append(shelves, l.shelves...)
	}
	return shelves
}

func publishEntryPages(b *site.Build, entries []*Entry, listers []*lister) {
	byTag, devlogs := map[string][]*Entry{}, map[string][]site.Post{}
	for _, entry := range entries {
		for _, tag := range entry.Manifest.Tags {
			byTag[tag] = append(byTag[tag], entry)
		}
	}
	for _, post := range b.Posts {
		for _, id := range slices.Compact(slices.Sorted(slices.Values(post.Entries))) {
			devlogs[id] = append(devlogs[id], site.Post{Link: post.Link, Date: post.Date})
		}
	}
	task.Each(b.Runner, entries, func(entry *Entry) {
		id := entry.Manifest.ID
		related := relatedTo(entry, byTag)
		params := entryParams{Entry: entry, Devlog: devlogs[id]}
		for _, l := range listers {
			listed := neighbourhood{Lang: l.lang, Collections: l.byID[id].collections}
			for _, other := range related {
				listed.Related = append(listed.Related, l.byID[other.Manifest.ID].tile)
			}
			params.Languages = append(params.Languages, listed)
		}
		task.Do(b.Runner, "pages", entry.Place.Manifest, params, writeEntryPages)
	})
}

type entryParams struct {
	Entry     *Entry
	Devlog    []site.Post
	Languages []neighbourhood
}

// neighbourhood is an entry's place among the others, in one language.
type neighbourhood struct {
	Lang        string
	Collections []Membership
	Related     []view.Tile
}

// EntryPage is the data of catalogue/entry.html.
type EntryPage struct {
	Entry       *Entry
	Card        view.Tile
	Address     string // of the entry's own HTML, from the site's root; "" if it is not played in the browser
	Opening     template.HTML
	Collections []Membership
	Devlog      []site.Post
	Related     []view.Tile
}

// RulesPage is the data of catalogue/rules.html.
type RulesPage struct {
	Kind     Kind
	Card     view.Tile
	Playable bool
	Document markdown.Document
}

func (e *Entry) page(template, lang, path string) view.Page {
	m := e.Manifest.In(lang)
	return view.Page{Template: template, Lang: lang, Path: path, Title: m.Name, Description: m.Description,
		Image: cmp.Or(e.Thumbnail.Path2x, e.Thumbnail.Path), Poster: e.Thumbnail.Poster,
		Menu: e.Place.Kind.Folder() + "/", Draft: m.Draft}
}

// writeEntryPages also tells search, the feed and hosts about the entry.
func writeEntryPages(t *task.Task, p entryParams) {
	entry, day := p.Entry, p.Entry.Manifest.Date
	files := entry.Place.rulesFiles(t.Reader)
	for _, listed := range p.Languages {
		lang := listed.Lang
		tile := entry.tile(view.Current.Get(t).Site, lang)
		tile.Eager = true
		var rules markdown.Document
		if len(files) > 0 {
			rules = writeRules(t, entry, tile, lang, files.In(lang))
		}
		page := entry.page("catalogue/entry.html", lang, tile.Path)
		data := EntryPage{
			Entry:       entry,
			Card:        tile,
			Address:     entry.Place.address(),
			Collections: listed.Collections,
			Devlog:      p.Devlog,
			Related:     listed.Related,
		}
		if rules.Opening.Text != page.Description { // which the page has just said
			data.Opening = rules.Opening.HTML
		}
		page.Date, page.Feed, page.Data = day, day != "", data
		view.Render(t, page)
		t.Index(entry.findable(t, page, rules))
		if day != "" {
			names := entry.Manifest.authorNames()
			t.Announce(feed.Item{Lang: lang, Path: page.Path, Title: page.Title, Summary: page.Description, Date: day, Authors: names})
		}
	}
	keepAliases(t, entry)
	if entry.Manifest.CrossOriginIsolated && entry.Place.Playable() {
		isolate(t, entry)
	}
}

func writeRules(t *task.Task, entry *Entry, tile view.Tile, lang, file string) markdown.Document {
	kind := entry.Place.Kind
	page := entry.page("catalogue/rules.html", lang, rulesPath(entry.Manifest.ID))
	doc := document.Render(t, file, page, markdown.Options{OpeningFrom: "rules/"})
	page.Title = view.Words(t, lang).Say("rules.title."+string(kind), page.Title)
	page.Data = RulesPage{kind, tile, entry.Place.Playable(), doc}
	view.Render(t, page)
	return doc
}

// findable has an entry found by its tags and its authors too, and by what its rules page is called.
func (e *Entry) findable(t *task.Task, page view.Page, rules markdown.Document) search.Entry {
	kind, settings := string(e.Place.Kind), view.Current.Get(t).Site
	texts := []string{rules.Text}
	if e.HasRules {
		texts = append(texts, view.Words(t, page.Lang).Say("rules."+kind))
	}
	found := page.Findable("kind."+kind, texts...)
	tags := e.Manifest.Tags
	found.Tags = search.Words(slices.Concat(tags, labelsOf(tags, settings, page.Lang), e.Manifest.authorNames())...)
	return found
}

func labelsOf(tags []string, settings view.Site, lang string) []string {
	labels := make([]string, len(tags))
	for i, tag := range tags {
		labels[i] = settings.TagLabel(tag, lang)
	}
	return labels
}

// isolate covers the entry's own files, and the pages whose frame shows them.
func isolate(t *task.Task, entry *Entry) {
	site := view.Current.Get(t).Site
	for _, lang := range site.Languages {
		t.Isolate(site.Root(lang) + entryPath(entry.Manifest.ID))
	}
	t.Isolate(entry.Place.extent())
	t.Isolate(entry.Workers...)
}

var defaultIcons = map[Kind]string{Game: "🎲", Tool: "🛠️"}

func (e *Entry) tile(settings view.Site, lang string) view.Tile {
	const badges = 3
	m := e.Manifest.In(lang)
	return view.Tile{
		Path:    entryPath(m.ID),
		Title:   m.Name,
		Text:    m.Description,
		Image:   e.Thumbnail.Path,
		Image2x: e.Thumbnail.Path2x,
		Emoji:   cmp.Or(m.Icon, defaultIcons[e.Place.Kind]),
		Hue:     view.HueOf(m.ID),
		Badges:  labelsOf(m.Tags[:min(len(m.Tags), badges)], settings, lang),
		Date:    m.Date,
		Draft:   m.Draft,
	}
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
