package view

import (
	"iter"
	"strconv"
)

// Pager is a page's place in a long list, as partials/pager.html draws it.
type Pager struct {
	Path           string
	Number, Pages  int
	Previous, Next string // paths, or ""
}

// Paginate yields each page of a list with its share of the items. An empty list has
// one page. The first is at the path first, and page 2 at "<later>2/".
func Paginate[T any](items []T, size int, first, later string) iter.Seq2[Pager, []T] {
	pages := max((len(items)+size-1)/size, 1)
	path := func(number int) string {
		switch {
		case number < 1 || number > pages:
			return ""
		case number == 1:
			return first
		}
		return later + strconv.Itoa(number) + "/"
	}
	return func(yield func(Pager, []T) bool) {
		for i := range pages {
			if !yield(Pager{path(i + 1), i + 1, pages, path(i), path(i + 2)}, items[i*size:min((i+1)*size, len(items))]) {
				return
			}
		}
	}
}
