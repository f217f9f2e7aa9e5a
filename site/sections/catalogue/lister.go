package catalogue

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/date"
	"github.com/playsite/playsite/site/tools/document"
	"github.com/playsite/playsite/site/tools/markdown"
	"github.com/playsite/playsite/site/tools/search"
	"github.com/playsite/playsite/site/tools/view"
	"github.com/playsite/playsite/site/tools/words"
)

const (
	pageSize = 48
	rowSize  = 4 // the tiles in a row on a wide screen
)

// item is an entry as the lists of one language know it.
type item struct {
	entry       *Entry
	sortKey     string
	tile        view.Tile
	labels      []label
	collections []Membership
}

// lister gathers the pages that list entries, in one language.
type lister struct {
	build *site.Build
	lang  string
	words words.Words

	items, newest []*item // by name, and by date
	byID          map[string]*item
	byLabel       map[label][]*item

	pages    []listParams
	findable []search.Entry
	shelves  []view.Shelf
}

func newLister(b *site.Build, entries []*Entry, lang string) *lister {
	l := &lister{build: b, lang: lang, words: b.Theme.Words[lang], byID: map[string]*item{}, byLabel: map[label][]*item{}}
	for _, entry := range entries {
		item := &item{entry: entry, sortKey: entry.SortKey, tile: entry.tile(b.Theme.Site, lang), labels: entry.labels()}
		if item.tile.Title != entry.Manifest.Name {
			item.sortKey = search.Fold(item.tile.Title)
		}
		l.items = append(l.items, item)
	}
	slices.SortStableFunc(l.items, func(a, b *item) int { return strings.Compare(a.sortKey, b.sortKey) })
	l.newest = newestFirst(l.items)
	for _, item := range l.items {
		l.byID[item.entry.Manifest.ID] = item
		for _, label := range item.labels {
			l.byLabel[label] = append(l.byLabel[label], item)
		}
	}
	return l
}

func newestFirst(items []*item) []*item {
	var dated, undated []*item
	for _, item := range items {
		if item.tile.Date != "" {
			dated = append(dated, item)
		} else {
			undated = append(undated, item)
		}
	}
	slices.SortStableFunc(dated, func(a, b *item) int { return date.NewestFirst(a.tile.Date, b.tile.Date) })
	return append(dated, undated...)
}

func (l *lister) tagLabel(tag string) string { return l.build.Theme.Site.TagLabel(tag, l.lang) }

func (l *lister) page(template, path, title string) view.Page {
	return view.Page{Template: template, Lang: l.lang, Path: path, Title: title}
}

func (l *lister) add(page view.Page) { l.pages = append(l.pages, listParams{Page: page}) }

// isOwners reports whether the portal has a free page at a path.
func (l *lister) isOwners(path string) bool { return slices.Contains(l.build.OwnPages, path) }

// offer adds a page that gives way to the portal's own at the same address. It may have an author's text at its top.
func (l *lister) offer(page view.Page, text string) {
	if !l.isOwners(page.Path) {
		l.pages = append(l.pages, listParams{page, text, true})
	}
}

// index has search find a page by its title, and by some other words.
func (l *lister) index(page view.Page, kind string, also ...string) {
	if !l.isOwners(page.Path) {
		found := page.Findable(kind)
		found.Tags, found.Summary = search.Words(also...), ""
		l.findable = append(l.findable, found)
	}
}

func (l *lister) publish() {
	b := l.build
	task.Each(b.Runner, l.pages, func(p listParams) {
		task.Do(b.Runner, "page", b.Theme.Site.Root(l.lang)+p.Page.Path, p, writeList)
	})
	task.Do(b.Runner, "findable lists", l.lang, l.findable, indexAll)
	l.publishFilters()
}

type listParams struct {
	Page     view.Page
	Text     string // the author's file for the top of the page, if there is one
	GivesWay bool
}

func writeList(t *task.Task, p listParams) {
	page := p.Page
	root := view.Current.Get(t).Site.Root(page.Lang)
	if p.GivesWay && t.IsFile(path.Join("static", root, page.Path, "index.html")) {
		return
	}
	if p.Text != "" {
		var text markdown.Document
		page, text = document.OnPage(t, p.Text, page, markdown.Options{Report: t.Report})
		page.Intro, page.Data = text.HTML, p.Page.Data
	}
	view.Render(t, page)
}

func indexAll(t *task.Task, entries []search.Entry) {
	for _, entry := range entries {
		t.Index(entry)
	}
}

// laterPages is under lists/, where no id or name can meet a page's number.
func laterPages(first string) string { return "lists/" + strings.TrimPrefix(first, "lists/") }

// paginate yields each page of a list of tiles, given the path of the first.
func paginate(tiles []view.Tile, first string) iter.Seq2[view.Pager, []view.Tile] {
	tiles = slices.Clone(tiles)
	for page := range slices.Chunk(tiles, pageSize) {
		markEager(page)
	}
	return view.Paginate(tiles, pageSize, first, laterPages(first))
}

func tilesOf(items []*item) []view.Tile {
	tiles := make([]view.Tile, len(items))
	for i, item := range items {
		tiles[i] = item.tile
	}
	return tiles
}

// markEager marks the tiles that are in view when their page opens.
func markEager(tiles []view.Tile) {
	for i := range min(len(tiles), rowSize) {
		tiles[i].Eager = true
	}
}
