package catalogue

import (
	"cmp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/search"
	"github.com/playsite/playsite/site/tools/view"
)

const (
	wholePath    = "catalogue/"
	tagsPath     = "tags/"
	shelfSize    = 8
	featuredSize = 12
)

// ListPage is the data of catalogue/list.html. With no kind and no tag, it lists everything.
type ListPage struct {
	Kind       Kind
	Tag        string
	Mixed      bool // the catalogue has both games and tools
	Kinds      []KindLink
	HasAuthors bool // the catalogue has
	Order      Order
	Total      int
	Cards      []view.Tile
	Filters    Filters
	PageSize   int
	Pager      view.Pager
}

// KindLink leads to the list of one kind of entry, or of all.
type KindLink struct {
	Kind   Kind
	Path   string
	Offers string // the labels that its menus and switches can show, which are all that follow a visitor there
}

// Order is how a list is sorted, and the paths of its first page in each way. With no date in it, it has no ByDate.
type Order struct {
	Newest         bool
	ByName, ByDate string
}

func orderOf(items []*item, path string) Order {
	isDated := func(item *item) bool { return item.tile.Date != "" }
	if len(items) < 2 || !slices.ContainsFunc(items, isDated) {
		return Order{ByName: path}
	}
	return Order{ByName: path, ByDate: "lists/newest/" + path}
}

func tagPath(tag string) string { return tagsPath + tag + "/" }

func (l *lister) ofKind(kind Kind) []*item {
	if kind == "" {
		return l.items
	}
	return l.byLabel[label{"kind", string(kind)}]
}

func (l *lister) tags() (tags []string) {
	for label := range l.byLabel {
		if label.filter == "tag" {
			tags = append(tags, label.value)
		}
	}
	slices.Sort(tags)
	return tags
}

// listEntries adds the lists that can be filtered: of everything, of each kind and of each tag.
func (l *lister) listEntries() {
	common := ListPage{
		Mixed:      len(l.ofKind(Game)) > 0 && len(l.ofKind(Tool)) > 0,
		HasAuthors: slices.ContainsFunc(l.items, func(item *item) bool { return item.entry.Authors != nil }),
		PageSize:   pageSize,
	}
	for _, kind := range []Kind{"", Game, Tool} {
		link := KindLink{kind, listPath(kind), filtersOf(l.ofKind(kind)).offers()}
		common.Kinds = append(common.Kinds, link)
	}

	l.list(l.items, wholePath, l.words.Say("catalogue.all"), common)
	for _, kind := range kinds {
		data := common
		data.Kind = kind
		l.list(l.ofKind(kind), listPath(kind), l.words.Say("menu."+kind.Folder()), data)
	}
	var choices []Choice
	for _, tag := range l.tags() {
		data, items := common, l.byLabel[label{"tag", tag}]
		data.Tag = tag
		l.list(items, tagPath(tag), "#"+l.tagLabel(tag), data)
		choices = append(choices, Choice{tag, len(items)})
	}
	l.listTags(choices)
}

func listPath(kind Kind) string {
	if kind == "" {
		return wholePath
	}
	return kind.Folder() + "/"
}

// list adds a list's pages in each of its orders.
func (l *lister) list(items []*item, path, title string, data ListPage) {
	page := l.page("catalogue/list.html", path, title)
	page.Menu = path
	if data.Tag != "" {
		l.index(page, "kind.tag", data.Tag)
	} else if data.Kind == "" && data.Mixed { // each kind's own list is found as an item of the menu
		l.index(page, "kind.list")
	}
	data.Total, data.Filters, data.Order = len(items), filtersOf(items), orderOf(items, path)
	l.addPages(page, items, data)
	if data.Order.ByDate == "" {
		return
	}
	page.Path, data.Order.Newest = data.Order.ByDate, true
	data.Kinds = slices.Clone(data.Kinds)
	for i, link := range data.Kinds {
		data.Kinds[i].Path = cmp.Or(orderOf(l.ofKind(link.Kind), link.Path).ByDate, link.Path)
	}
	l.addPages(page, newestFirst(items), data)
}

func (l *lister) addPages(page view.Page, items []*item, data ListPage) {
	for pager, shown := range paginate(tilesOf(items), page.Path) {
		data.Pager, data.Cards = pager, shown
		page.Path, page.Data = pager.Path, data
		l.add(page)
	}
}

func (l *lister) listTags(choices []Choice) {
	sortKey := func(choice Choice) string { return search.Fold(l.tagLabel(choice.Value)) }
	slices.SortStableFunc(choices, func(a, b Choice) int { return strings.Compare(sortKey(a), sortKey(b)) })
	page := l.page("catalogue/tags.html", tagsPath, l.words.Say("catalogue.tags"))
	page.Data = choices
	if len(choices) > 0 {
		l.index(page, "kind.list")
	}
	l.add(page)
}

// shelve gives each kind its row of the home page, with what it has for the rows above.
func (l *lister) shelve() {
	for _, kind := range kinds {
		items := l.ofKind(kind)
		if len(items) == 0 {
			continue
		}
		shelf := view.Shelf{Lang: l.lang, Name: kind.Folder(), Total: len(items), Unit: string(kind)}
		shelf.Cards = tilesOf(items[:min(len(items), shelfSize)])
		for _, item := range l.newest {
			if item.entry.Place.Kind != kind {
				continue
			}
			if item.entry.Manifest.Featured && len(shelf.Featured) < featuredSize {
				shelf.Featured = append(shelf.Featured, item.tile)
			}
			if item.tile.Date != "" && len(shelf.Newest) < rowSize {
				shelf.Newest = append(shelf.Newest, item.tile)
			}
		}
		l.shelves = append(l.shelves, shelf)
	}
	if len(l.shelves) > 0 {
		markEager(topRow(l.shelves[0]))
	}
}

func topRow(shelf view.Shelf) []view.Tile {
	switch {
	case shelf.Featured != nil:
		return shelf.Featured
	case shelf.Newest != nil:
		return shelf.Newest
	}
	return shelf.Cards
}
