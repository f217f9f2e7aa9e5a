package blueprint

import (
	"cmp"
	"slices"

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

func (s section) writeGallery(lang string, items []item) {
	all, faulty := Filter{Path: galleryPath, Key: "blueprint.gallery.all"}, Filter{Path: galleryPath + "problems/", Key: "blueprint.gallery.faulty"}
	tiles := map[Filter][]Tile{}
	types := map[string]Filter{}
	var filters []Filter
	for _, item := range items {
		tile := item.Tiles[lang]
		tiles[all] = append(tiles[all], tile)
		if tile.Errors+tile.Warnings > 0 {
			tiles[faulty] = append(tiles[faulty], tile)
		}
		if tile.Type == "" {
			continue
		}
		if _, known := types[tile.Type]; !known {
			types[tile.Type] = Filter{Path: galleryPath + "types/" + slug(tile.Type) + "/", Label: tile.TypeLabel}
			filters = append(filters, types[tile.Type])
		}
		tiles[types[tile.Type]] = append(tiles[types[tile.Type]], tile)
	}
	slices.SortFunc(filters, func(a, b Filter) int { return cmp.Or(cmp.Compare(a.Label, b.Label), cmp.Compare(a.Path, b.Path)) })
	if filters = slices.Insert(filters, 0, all); tiles[faulty] != nil {
		filters = append(filters, faulty)
	}

	var pages []GalleryPage
	for _, filter := range filters {
		for pager, shown := range view.Paginate(tiles[filter], tilesPerPage, filter.Path, filter.Path) {
			pages = append(pages, GalleryPage{filters, filter, len(tiles[filter]), shown, pager})
		}
	}
	task.Each(s.Runner, pages, func(page GalleryPage) {
		path := page.Pager.Path
		task.Do(s.Runner, "gallery", s.Theme.Site.Root(lang)+path, page, func(t *task.Task, page GalleryPage) {
			title := cmp.Or(page.Filter.Label, view.Words(t, lang).Say(cmp.Or(page.Filter.Key, all.Key)))
			view.Render(t, view.Page{Template: "blueprint/gallery.html", Lang: lang, Path: path, Title: title, Data: page})
		})
	})
}
