package catalogue

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/date"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/document"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/markdown"
	"github.com/playsite/playsite/site/tools/picture"
	"github.com/playsite/playsite/site/tools/view"
)

const collectionFolder document.Folder = "collections"

// collectionFile is what a collection's document says.
type collectionFile struct {
	Document document.Document
	Title    i18n.Text
	Front    map[string]markdown.FrontMatter // by language
	Image    picture.Original
}

// collection is a jam, a series or a best-of.
type collection struct {
	collectionFile
	path      string
	thumbnail Thumbnail
}

// Membership is an entry's place in a collection.
type Membership struct {
	Path, Title string
	Rank        int // 0 if it has none
}

// CollectionPage is the data of catalogue/collection.html.
type CollectionPage struct {
	Document markdown.Document
	Total    int
	Cards    []view.Tile
	Pager    view.Pager
}

// CollectionsPage is the data of catalogue/collections.html.
type CollectionsPage struct {
	Cards []view.Tile
	Pager view.Pager
}

// locateWithCollections adds the collections' folder to those that locate knows.
func locateWithCollections(r *source.Reader, name string) (site.Location, bool) {
	if filename.Contains(string(collectionFolder), name) {
		return collectionFolder.Locate(r, name)
	}
	return locate(r, name)
}

func findCollections(t *task.Task, edition site.Edition) document.Contents {
	return collectionFolder.Read(t, edition)
}

// loadCollections gives them with the newest first.
func loadCollections(b *site.Build, docs []document.Document) []collection {
	first := b.Languages[0]
	all := task.Map(b.Runner, docs, func(doc document.Document) collection {
		file := task.Run(b.Runner, "collection", doc.Files[first], doc, readCollection)
		address := collectionFolder.PathOf(doc.Slug)
		return collection{file, address, publishThumbnail(b, path.Clean(address), file.Image)}
	})
	slices.SortStableFunc(all, func(a, b collection) int { return date.NewestFirst(a.Front[first].Date, b.Front[first].Date) })
	return all
}

func readCollection(t *task.Task, doc document.Document) collectionFile {
	name := path.Base(collectionFolder.PathOf(doc.Slug))
	file := collectionFile{Document: doc, Title: doc.Title(t, i18n.Title(name)), Front: map[string]markdown.FrontMatter{}}
	languages := view.Languages(t)
	for _, lang := range languages {
		file.Front[lang] = doc.FrontMatter(t, lang)
		checkIDs(t, file.Front[lang].Entries)
	}
	file.Image = document.Image(t, file.Front[languages[0]].Image)
	return file
}

func checkIDs(t *task.Task, ids []markdown.Name) {
	seen := map[string]bool{}
	for _, id := range ids {
		if _, found := findEntry(t.Reader, id.Text); !found {
			hint := diag.DidYouMean(id.Text, everyID(t))
			t.Report(id.At.Errorf("unknown-entry", "There is no game or tool with the id '%s'%s", id.Text, hint))
		} else if seen[id.Text] {
			t.Report(id.At.Warnf("invalid-value", "'%s' is listed twice; it keeps its first place", id.Text))
		}
		seen[id.Text] = true
	}
}

func everyID(t *task.Task) (ids []string) {
	for _, kind := range kinds {
		for _, entry := range t.Entries(kind.Folder()) {
			if place, isEntry := placeOf(t.Reader, kind, entry.Name); isEntry {
				ids = append(ids, place.Name)
			}
		}
	}
	return ids
}

// member is an entry in a collection.
type member struct {
	*item
	rank int
}

// membersOf gives the entries that are listed, then the others that have the tag. A draft
// is left out, and those after it keep their ranks.
func (l *lister) membersOf(c collection) (members []member) {
	front := c.Front[l.lang]
	listed := map[string]bool{}
	for _, id := range front.Entries {
		if listed[id.Text] {
			continue
		}
		listed[id.Text] = true
		found := member{item: l.byID[id.Text]}
		if front.Ranked {
			found.rank = len(listed)
		}
		if found.item != nil {
			members = append(members, found)
		}
	}
	for _, item := range l.tagged(front.Tag) {
		if !listed[item.entry.Manifest.ID] {
			members = append(members, member{item: item})
		}
	}
	return members
}

// tagged lets a collection wait for its first entry, so it warns only of a tag that looks like a slip.
func (l *lister) tagged(tag markdown.Name) []*item {
	items := l.byLabel[label{"tag", tag.Text}]
	if items != nil || tag.Text == "" {
		return items
	}
	withoutDigits := func(text string) string { return strings.Join(strings.FieldsFunc(text, unicode.IsDigit), "") }
	nearest, found := diag.Nearest(tag.Text, l.tags())
	if isSequel := withoutDigits(nearest) == withoutDigits(tag.Text); found && !isSequel {
		l.build.Report(tag.At.Warnf("unknown-tag", "No game or tool has the tag '%s'; did you mean '%s'?", tag.Text, nearest))
	}
	return nil
}

// listCollections publishes each collection and the list of them, and tells their entries.
func (l *lister) listCollections(all []collection, listText map[string]string) {
	if len(all) == 0 {
		return
	}
	tiles := make([]view.Tile, len(all))
	for i, c := range all {
		members := l.membersOf(c)
		for _, member := range members {
			member.collections = append(member.collections, Membership{c.path, c.Title[l.lang], member.rank})
		}
		tiles[i] = l.listCollection(c, members)
	}
	name := string(collectionFolder)
	shown := slices.Clone(tiles[:min(len(tiles), rowSize)])
	l.shelves = append(l.shelves, view.Shelf{Lang: l.lang, Name: name, Total: len(tiles), Unit: "collection", Cards: shown})

	page := l.page("catalogue/collections.html", collectionFolder.ListPath(), l.words.Say("menu."+name))
	text := listText[l.lang]
	for pager, shown := range paginate(tiles, page.Path) {
		page.Path, page.Data = pager.Path, CollectionsPage{shown, pager}
		l.offer(page, text)
		text = ""
	}
}

type collectionParams struct {
	Page  view.Page
	File  string
	Front markdown.FrontMatter
	Tiles []view.Tile
}

// listCollection gives the collection's tile. With no picture of its own, it borrows its first entry's.
func (l *lister) listCollection(c collection, members []member) view.Tile {
	thumbnail, tiles := c.thumbnail, make([]view.Tile, len(members))
	for i, member := range members {
		tiles[i] = member.tile
		tiles[i].Rank = member.rank
		if thumbnail.Path == "" {
			thumbnail = member.entry.Thumbnail
		}
	}
	front := c.Front[l.lang]
	page := l.page("catalogue/collection.html", c.path, c.Title[l.lang])
	page.Image, page.Poster = cmp.Or(thumbnail.Path2x, thumbnail.Path), thumbnail.Poster
	page.Menu, page.Date = collectionFolder.ListPath(), front.Date
	file := c.Document.Files[l.lang]
	params := collectionParams{page, file, front, tiles}
	return view.Tile{
		Path:    c.path,
		Title:   page.Title,
		Text:    task.Run(l.build.Runner, "collection "+l.lang, file, params, writeCollection),
		Image:   thumbnail.Path,
		Image2x: thumbnail.Path2x,
		Emoji:   "🏆",
		Hue:     view.HueOf(c.path),
		Badges:  []string{l.words.Count("collection.total", len(tiles))},
		Date:    front.Date,
		Draft:   front.Draft,
	}
}

// writeCollection gives the collection's description.
func writeCollection(t *task.Task, p collectionParams) string {
	page, text := document.OnPage(t, p.File, p.Page, markdown.Options{Report: t.Report})
	document.KeepAliases(t, page, p.Front.Aliases)
	t.Index(page.Findable("kind.collection", text.Text))
	for pager, shown := range paginate(p.Tiles, page.Path) {
		page.Path, page.Data = pager.Path, CollectionPage{text, len(p.Tiles), shown, pager}
		view.Render(t, page)
		text = markdown.Document{} // only the first page has it
	}
	return page.Description
}
