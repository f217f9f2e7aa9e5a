package catalogue

import (
	"cmp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/markdown"
	"github.com/playsite/playsite/site/search"
	"github.com/playsite/playsite/site/task"
	"github.com/playsite/playsite/site/view"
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
		task.Do(b.Runner, "rules", entry.Place.Manifest, entry, func(t *task.Task, entry *Entry) { publishRules(b, t, entry) })
		related := relatedTo(entry, byTag)
		for _, lang := range b.Languages {
			page := entry.page("catalogue/entry.html", lang, entryPath(entry.Manifest.ID))
			card := entry.card(lang)
			card.Eager = true
			page.Data = EntryPage{Entry: entry, Card: card, Address: entry.Place.address(), Related: cards(related, lang)}
			b.Page(page)
		}
	})
	return slices.Concat(task.Map(b.Runner, b.Languages, func(lang string) []view.Shelf { return publishLists(b, entries, lang) })...)
}

// EntryPage is the data of catalogue/entry.html.
type EntryPage struct {
	Entry   *Entry
	Card    view.Card
	Address string // of the entry's own HTML, from the site's root
	Related []view.Card
}

// RulesPage is the data of catalogue/rules.html.
type RulesPage struct {
	Kind     Kind
	Card     view.Card
	Document markdown.Document
}

func (e *Entry) page(template, lang, path string) view.Page {
	m := e.Manifest.In(lang)
	return view.Page{Template: template, Lang: lang, Path: path, Title: m.Name, Description: m.Description,
		Image: cmp.Or(e.Thumbnail.Path2x, e.Thumbnail.Path), Menu: e.Place.Kind.Folder() + "/", Draft: m.Draft}
}

// publishRules also tells search and hosts about the entry, in each language.
func publishRules(b *site.Build, t *task.Task, entry *Entry) {
	view.Current.Get(t)
	id, files := entry.Manifest.ID, entry.Place.rulesFiles(t.Reader)
	for _, lang := range b.Languages {
		page := entry.page("catalogue/rules.html", lang, rulesPath(id))
		var doc markdown.Document
		if len(files) > 0 {
			doc = b.Markdown(t, files.In(strings.ToLower(lang)), page, markdown.Options{})
			page.Data = RulesPage{entry.Place.Kind, entry.card(lang), doc}
			rules := page
			rules.Title = b.Theme.Text(t, lang, "rules.title."+string(entry.Place.Kind), page.Title)
			b.Theme.Render(t, rules)
		}
		t.Index(search.Entry{Lang: lang, Path: entryPath(id), Kind: "kind." + string(entry.Place.Kind), Title: page.Title, Summary: page.Description,
			Tags: search.Words(entry.Manifest.Tags...), Body: search.Words(doc.Text)})
		if entry.Manifest.CrossOriginIsolated {
			t.Isolate(b.Theme.Site.Root(lang) + entryPath(id))
		}
	}
	if entry.Manifest.CrossOriginIsolated {
		t.Isolate(strings.TrimSuffix(entry.Place.address(), "index.html"))
	}
}

func (e *Entry) card(lang string) view.Card {
	m := e.Manifest.In(lang)
	emoji := map[Kind]string{Game: "🎲", Tool: "🛠️"}[e.Place.Kind]
	return view.Card{Path: entryPath(m.ID), Title: m.Name, Text: m.Description, Image: e.Thumbnail.Path, Image2x: e.Thumbnail.Path2x,
		Emoji: cmp.Or(m.Icon, emoji), Hue: view.HueOf(m.ID), Badges: m.Tags[:min(len(m.Tags), 3)], Draft: m.Draft}
}

func cards(entries []*Entry, lang string) []view.Card {
	cards := make([]view.Card, len(entries))
	for i, entry := range entries {
		cards[i] = entry.card(lang)
	}
	return cards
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
