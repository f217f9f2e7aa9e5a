package catalogue

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/markdown"
	"github.com/playsite/playsite/site/tools/search"
	"github.com/playsite/playsite/site/tools/view"
)

const (
	authorsPath    = "authors/"
	authorsPerPage = 240
)

// Author is someone who made an entry.
type Author struct {
	Name string
	Path string // of their page, from the language's root
}

// AuthorsPage is the data of catalogue/authors.html.
type AuthorsPage struct {
	Authors []Credited
	Pager   view.Pager
}

// Credited is an author, and how many entries they made.
type Credited struct {
	Author
	Count int
}

// AuthorPage is the data of catalogue/author.html.
type AuthorPage struct {
	Total int
	Cards []view.Tile
	Pager view.Pager
}

// authorNames joins the two fields that credit people, and gives each name once.
func (m Manifest) authorNames() (names []string) {
	for _, written := range slices.Concat([]string{m.Author}, m.Authors) {
		name := norm.NFC.String(strings.Join(strings.Fields(written), " "))
		isSame := func(other string) bool { return personOf(other) == personOf(name) }
		if name != "" && !slices.ContainsFunc(names, isSame) {
			names = append(names, name)
		}
	}
	return names
}

// personOf is what two spellings of one author's name have in common.
func personOf(name string) string { return strings.ToLower(name) }

// creditAuthors gives each entry its authors. Of names that would share an address, such as
// Zoe and Zoé, the first keeps it and the others get a mark that depends on their name alone.
func creditAuthors(entries []*Entry) {
	paths := map[string]string{}
	for _, entry := range entries {
		for _, name := range entry.Manifest.authorNames() {
			entry.Authors = append(entry.Authors, Author{Name: name})
			paths[personOf(name)] = ""
		}
	}
	taken := map[string]bool{"": true}
	for _, person := range slices.SortedFunc(maps.Keys(paths), plainestFirst) {
		slug := slugOf(person)
		if taken[slug] {
			sum := digest.Of([]byte(person))
			slug = strings.TrimPrefix(fmt.Sprintf("%s-%x", slug, sum[:4]), "-")
		}
		taken[slug] = true
		paths[person] = authorsPath + slug + "/"
	}
	for _, entry := range entries {
		for i, author := range entry.Authors {
			entry.Authors[i].Path = paths[personOf(author.Name)]
		}
	}
}

func plainestFirst(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }

// slugOf drops the accents of a name in Latin letters, and keeps other scripts as they are written.
func slugOf(name string) string {
	const maxLetters = 60
	words := search.Fold(name)
	if strings.ContainsFunc(words, func(r rune) bool { return r > unicode.MaxASCII }) {
		words = markdown.Anchor(name)
	}
	slug := []rune(strings.Join(strings.Fields(words), "-"))
	return strings.Trim(string(slug[:min(len(slug), maxLetters)]), "-")
}

// listAuthors adds a page for each author, with their newest entry first, and the list of them all.
func (l *lister) listAuthors() {
	made := map[string][]*item{}
	var all []Credited
	for _, item := range l.newest {
		for _, author := range item.entry.Authors {
			if made[author.Path] == nil {
				all = append(all, Credited{Author: author})
			}
			made[author.Path] = append(made[author.Path], item)
		}
	}
	if len(all) == 0 {
		return
	}
	slices.SortFunc(all, func(a, b Credited) int { return strings.Compare(a.Path, b.Path) })
	for i, author := range all {
		all[i].Count = len(made[author.Path])
		l.listAuthor(author.Author, made[author.Path])
	}

	page := l.page("catalogue/authors.html", authorsPath, l.words.Say("catalogue.authors"))
	l.index(page, "kind.list")
	for pager, shown := range view.Paginate(all, authorsPerPage, page.Path, laterPages(page.Path)) {
		page.Path, page.Data = pager.Path, AuthorsPage{shown, pager}
		l.offer(page, "")
	}
}

func (l *lister) listAuthor(author Author, items []*item) {
	page := l.page("catalogue/author.html", author.Path, author.Name)
	page.Description = l.words.Count("author.summary", len(items), author.Name)
	page.Poster = items[0].entry.Thumbnail.Poster
	l.index(page, "kind.author")
	for pager, shown := range paginate(tilesOf(items), page.Path) {
		page.Path, page.Data = pager.Path, AuthorPage{len(items), shown, pager}
		l.offer(page, "")
	}
}
