package blueprint

import (
	"cmp"
	"maps"
	"slices"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/view"
)

const tilesPerPage = 60

// GalleryPage is the data of blueprint/gallery.html.
type GalleryPage struct {
	Filters []Filter
	Filter  Filter // the one in force
	Total   int
	Tiles   []Tile
	Pager   view.Pager
}

// Filter leads to a part of the gallery.
type Filter struct {
	Path  string
	Label string // a type's label, or else
	Key   string // the key of a string
}

var (
	allItems    = Filter{Path: galleryPath, Key: "blueprint.gallery.all"}
	faultyItems = Filter{Path: galleryPath + "problems/", Key: "blueprint.gallery.faulty"}
)

func writeGallery(b *site.Build, lang string, items []item) {
	filters, tiles := groupTiles(lang, items)
	var pages []view.Page
	for _, filter := range filters {
		title := filter.Label
		if title == "" {
			title = b.Theme.Words[lang].Say(cmp.Or(filter.Key, allItems.Key))
		}
		for pager, shown := range view.Paginate(tiles[filter], tilesPerPage, filter.Path, filter.Path) {
			data := GalleryPage{Filters: filters, Filter: filter, Total: len(tiles[filter]), Tiles: shown, Pager: pager}
			page := view.Page{Template: "blueprint/gallery.html", Lang: lang, Path: pager.Path, Title: title, Data: data}
			pages = append(pages, page)
		}
	}
	task.Each(b.Runner, pages, b.Page)
}

// groupTiles gives the filters in the order that they are offered, and the tiles of each.
func groupTiles(lang string, items []item) ([]Filter, map[Filter][]Tile) {
	tiles := map[Filter][]Tile{}
	byType := typeFilters(lang, items)
	for _, item := range items {
		tile := item.Tiles[lang]
		tiles[allItems] = append(tiles[allItems], tile)
		if tile.Errors+tile.Warnings > 0 || tile.Unchecked {
			tiles[faultyItems] = append(tiles[faultyItems], tile)
		}
		if filter, typed := byType[tile.Type]; typed {
			tiles[filter] = append(tiles[filter], tile)
		}
	}

	types := slices.SortedFunc(maps.Values(byType), func(a, b Filter) int {
		return cmp.Or(cmp.Compare(a.Label, b.Label), cmp.Compare(a.Path, b.Path))
	})
	filters := append([]Filter{allItems}, types...)
	if tiles[faultyItems] != nil {
		filters = append(filters, faultyItems)
	}
	return filters, tiles
}

// typeFilters gives a filter for each type that the items have, by its id.
func typeFilters(lang string, items []item) map[string]Filter {
	labels := map[string]string{}
	for _, item := range items {
		if tile := item.Tiles[lang]; tile.Type != "" {
			labels[tile.Type] = tile.TypeLabel
		}
	}
	filters := map[string]Filter{}
	for id, path := range pathsUnder(galleryPath+"types/", slices.Sorted(maps.Keys(labels))) {
		filters[id] = Filter{Path: path, Label: labels[id]}
	}
	return filters
}
