package catalogue

import (
	"maps"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/search"
	"github.com/playsite/playsite/site/tools/view"
)

const (
	pageSize   = 48
	shelfSize  = 8
	eagerTiles = 4 // a row on a wide screen
)

// ListPage is the data of catalogue/list.html. With no kind and no tag, it lists everything.
type ListPage struct {
	Kind     Kind
	Tag      string
	Mixed    bool // the catalogue has both games and tools
	Total    int
	Cards    []view.Tile
	Filters  Filters
	PageSize int
	Pager    view.Pager
}

// item is an entry as the lists of one language know it.
type item struct {
	id, sortKey string
	tile        view.Tile
	labels      []label
}

func publishLists(b *site.Build, entries []*Entry, lang string) (shelves []view.Shelf) {
	items := itemsOf(entries, lang)
	byLabel := map[label][]*item{}
	for _, item := range items {
		for _, label := range item.labels {
			byLabel[label] = append(byLabel[label], item)
		}
	}
	ofKind := func(kind Kind) []*item { return byLabel[label{"kind", string(kind)}] }
	words := b.Theme.Words[lang]
	mixed := len(ofKind(Game)) > 0 && len(ofKind(Tool)) > 0

	var pages []view.Page
	list := func(items []*item, path, title string, data ListPage) {
		data.Mixed = mixed
		page := view.Page{Template: "catalogue/list.html", Lang: lang, Path: path, Title: title, Menu: path}
		pages = append(pages, paginate(items, page, data)...)
	}
	list(items, "catalogue/", words.Say("catalogue.all"), ListPage{})
	for _, kind := range kinds {
		list(ofKind(kind), kind.Folder()+"/", words.Say("menu."+kind.Folder()), ListPage{Kind: kind})
		if total := len(ofKind(kind)); total > 0 {
			shelves = append(shelves, view.Shelf{Lang: lang, Name: kind.Folder(), Total: total, Unit: string(kind),
				Cards: tilesOf(ofKind(kind)[:min(total, shelfSize)])})
		}
	}
	if len(shelves) > 0 {
		markEager(shelves[0].Cards)
	}
	var tags []Choice
	for _, label := range slices.SortedFunc(maps.Keys(byLabel), label.compare) {
		if label.filter == "tag" {
			tags = append(tags, Choice{label.value, len(byLabel[label])})
			list(byLabel[label], "tags/"+label.value+"/", "#"+label.value, ListPage{Tag: label.value})
		}
	}
	title := words.Say("catalogue.tags")
	pages = append(pages, view.Page{Template: "catalogue/tags.html", Lang: lang, Path: "tags/", Title: title, Data: tags})
	task.Each(b.Runner, pages, b.Page)
	publishFilters(b, items, lang)
	return shelves
}

// itemsOf sorts the entries by their names in a language.
func itemsOf(entries []*Entry, lang string) []*item {
	items := make([]*item, len(entries))
	for i, entry := range entries {
		items[i] = &item{entry.Manifest.ID, entry.SortKey, entry.tile(lang), entry.labels()}
		if title := items[i].tile.Title; title != entry.Manifest.Name {
			items[i].sortKey = search.Fold(title)
		}
	}
	slices.SortStableFunc(items, func(a, b *item) int { return strings.Compare(a.sortKey, b.sortKey) })
	return items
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
	for i := range min(len(tiles), eagerTiles) {
		tiles[i].Eager = true
	}
}

// paginate puts later pages under lists/, where no entry's id can meet them.
func paginate(items []*item, page view.Page, list ListPage) []view.Page {
	list.Total, list.PageSize, list.Filters = len(items), pageSize, filtersOf(items, list.Tag)
	var pages []view.Page
	for pager, shown := range view.Paginate(items, pageSize, page.Path, "lists/"+page.Path) {
		list.Pager, list.Cards = pager, tilesOf(shown)
		markEager(list.Cards)
		page.Path, page.Data = pager.Path, list
		pages = append(pages, page)
	}
	return pages
}
