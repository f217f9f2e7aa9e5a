package view

import (
	"iter"
	"slices"
	"strconv"
)

// Pager is a page's place in a long list, as partials/pager.html draws it.
type Pager struct {
	Path           string
	Number, Pages  int
	Previous, Next string // paths, or ""
	First, Later   string // as given to Paginate
}

// PageLink is a numbered page of a list. The zero PageLink stands for those that are left out.
type PageLink struct {
	Number int
	Path   string
}

func (p Pager) pathOf(number int) string {
	switch {
	case number < 1 || number > p.Pages:
		return ""
	case number == 1:
		return p.First
	}
	return p.Later + strconv.Itoa(number) + "/"
}

// Links is the first page, the last, and those beside this one.
func (p Pager) Links() (links []PageLink) {
	shown := []int{1, max(p.Number-1, 1), p.Number, min(p.Number+1, p.Pages), p.Pages}
	previous := 0
	for _, number := range slices.Compact(shown) {
		switch skipped := number - previous - 1; {
		case skipped == 1:
			links = append(links, PageLink{number - 1, p.pathOf(number - 1)})
		case skipped > 1:
			links = append(links, PageLink{})
		}
		links = append(links, PageLink{number, p.pathOf(number)})
		previous = number
	}
	return links
}

// Paginate yields each page of a list with its share of the items. An empty list has
// one page. The first is at the path first, and page 2 at "<later>2/".
func Paginate[T any](items []T, size int, first, later string) iter.Seq2[Pager, []T] {
	return func(yield func(Pager, []T) bool) {
		p := Pager{Pages: max((len(items)+size-1)/size, 1), First: first, Later: later}
		for i := range p.Pages {
			p.Number = i + 1
			p.Path, p.Previous, p.Next = p.pathOf(p.Number), p.pathOf(p.Number-1), p.pathOf(p.Number+1)
			end := min((i+1)*size, len(items))
			if !yield(p, items[i*size:end]) {
				return
			}
		}
	}
}
