package catalogue

import (
	"maps"
	"slices"
	"strconv"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/task"
	"github.com/playsite/playsite/site/view"
)

const (
	pageSize  = 48
	shelfSize = 8
)

// ListPage is the data of catalogue/list.html.
type ListPage struct {
	Kind           Kind   // of the list of games or of tools
	Tag            string // of a tag's list
	Total          int
	Cards          []view.Card
	Number, Pages  int
	Previous, Next string
}

// TagCount is a line of catalogue/tags.html.
type TagCount struct {
	Tag   string
	Count int
}

func publishLists(b *site.Build, entries []*Entry, byTag map[string][]*Entry) []view.Shelf {
	var pages []view.Page
	var shelves []view.Shelf
	for _, lang := range b.Languages {
		for _, kind := range kinds {
			ofKind := slices.DeleteFunc(slices.Clone(entries), func(entry *Entry) bool { return entry.Place.Kind != kind })
			pages = append(pages, paginate(ofKind, lang, kind.Folder()+"/", ListPage{Kind: kind})...)
			if len(ofKind) > 0 {
				shelves = append(shelves, view.Shelf{Lang: lang, Name: kind.Folder(), Total: len(ofKind), Unit: string(kind),
					Cards: cards(ofKind[:min(len(ofKind), shelfSize)], lang)})
			}
		}
		var tags []TagCount
		for _, tag := range slices.Sorted(maps.Keys(byTag)) {
			tags = append(tags, TagCount{tag, len(byTag[tag])})
			pages = append(pages, paginate(byTag[tag], lang, "tags/"+tag+"/", ListPage{Tag: tag})...)
		}
		pages = append(pages, view.Page{Template: "catalogue/tags.html", Lang: lang, Path: "tags/", Data: tags})
	}
	task.Each(b.Runner, pages, b.Page)
	return shelves
}

// paginate puts later pages under lists/, where no entry's id can meet them.
func paginate(entries []*Entry, lang, first string, list ListPage) []view.Page {
	list.Total, list.Pages = len(entries), max((len(entries)+pageSize-1)/pageSize, 1)
	path := func(number int) string {
		switch {
		case number < 1 || number > list.Pages:
			return ""
		case number == 1:
			return first
		}
		return "lists/" + first + strconv.Itoa(number) + "/"
	}
	pages := make([]view.Page, list.Pages)
	for i := range pages {
		list.Number, list.Previous, list.Next = i+1, path(i), path(i+2)
		list.Cards = cards(entries[i*pageSize:min((i+1)*pageSize, len(entries))], lang)
		pages[i] = view.Page{Template: "catalogue/list.html", Lang: lang, Path: path(i + 1), Title: list.Tag, Menu: first, Data: list}
	}
	return pages
}
