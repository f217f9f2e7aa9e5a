package posts

import (
	"cmp"
	"path"
	"regexp"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/date"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/document"
	"github.com/playsite/playsite/site/tools/feed"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/markdown"
	"github.com/playsite/playsite/site/tools/picture"
	"github.com/playsite/playsite/site/tools/view"
)

// PostPage is the data of posts/post.html.
type PostPage struct {
	Document markdown.Document
	Entries  []site.Link // the games and tools that it is about
}

// tiles is a post's tile in each language.
type tiles map[string]view.Tile

// datedName matches a name that starts with the post's date, as Jekyll's do.
var datedName = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)-(.+)`)

// splitName gives what a post's name says of it.
func splitName(doc document.Document) (day date.Date, title string) {
	name := path.Base(pathOf(doc.Slug))
	if parts := datedName.FindStringSubmatch(name); parts != nil {
		day, _ = date.Parse(parts[1]) // a post with no date is reported
		name = parts[2]
	}
	return day, i18n.Title(name)
}

func nameOf(doc document.Document) string {
	_, title := splitName(doc)
	return title
}

func frontMatter(t *task.Task, doc document.Document, lang string) markdown.FrontMatter {
	front := doc.FrontMatter(t, lang)
	day, _ := splitName(doc)
	front.Date = cmp.Or(front.Date, day)
	return front
}

type postParams struct {
	Document document.Document
	Tile     picture.Tile
}

func publishPost(b *site.Build, doc document.Document) tiles {
	subject := doc.Files[b.Languages[0]]
	original := task.Run(b.Runner, "image", subject, doc, findImage)
	tile := b.Tile(original, path.Clean(pathOf(doc.Slug)))
	return task.Run(b.Runner, "post", subject, postParams{doc, tile}, writePost)
}

func findImage(t *task.Task, doc document.Document) picture.Original {
	return document.Image(t, doc.FrontMatter(t, view.Languages(t)[0]).Image)
}

func writePost(t *task.Task, p postParams) tiles {
	doc := p.Document
	made := tiles{}
	for _, lang := range view.Languages(t) {
		front := frontMatter(t, doc, lang)
		page := view.Page{
			Template: "posts/post.html",
			Lang:     lang,
			Path:     pathOf(doc.Slug),
			Title:    nameOf(doc),
			Image:    cmp.Or(p.Tile.Path2x, p.Tile.Path),
			Poster:   p.Tile.Poster,
			Date:     front.Date,
			Feed:     front.Date != "",
		}
		page, rendered := document.OnPage(t, doc.Files[lang], page, markdown.Options{Report: t.Report})
		page.Data = PostPage{rendered, entriesOf(t, front.Entries)}
		view.Render(t, page)
		document.KeepAliases(t, page, front.Aliases)
		t.Index(page.Findable("kind.post", rendered.Text))
		announce(t, doc.Files[lang], page, rendered)
		made[lang] = tileOf(page, p.Tile)
	}
	return made
}

func entriesOf(t *task.Task, ids []markdown.Name) (entries []site.Link) {
	for _, id := range ids {
		entry, found := site.FindEntry(t, id.Text)
		if !found {
			t.Report(id.At.Errorf("unknown-entry", "There is no game or tool with the id '%s'", id.Text))
		} else if !site.IsDraftPage(t, entry.Path) {
			entries = append(entries, entry)
		}
	}
	return entries
}

func announce(t *task.Task, file string, page view.Page, rendered markdown.Document) {
	if page.Date == "" {
		t.Report(diag.File(file).Warnf("missing-date",
			"This post has no date, so it is listed last and is not in the feed; give it one as 'date: %s'", date.Example))
		return
	}
	t.Announce(feed.Item{
		Lang:    page.Lang,
		Path:    page.Path,
		Title:   page.Title,
		Summary: page.Description,
		HTML:    string(rendered.HTML),
		Date:    page.Date,
	})
}

func tileOf(page view.Page, image picture.Tile) view.Tile {
	return view.Tile{
		Path:    page.Path,
		Title:   page.Title,
		Text:    page.Description,
		Image:   image.Path,
		Image2x: image.Path2x,
		Emoji:   "📰",
		Hue:     view.HueOf(page.Path),
		Date:    page.Date,
		Draft:   page.Draft,
	}
}
