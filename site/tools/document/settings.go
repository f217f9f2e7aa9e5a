package document

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/links"
	"github.com/playsite/playsite/site/tools/markdown"
	"github.com/playsite/playsite/site/tools/picture"
	"github.com/playsite/playsite/site/tools/view"
)

// FrontMatter is the document's settings in a language. A translation need only give its own
// words: what it leaves out of the rest comes from the other versions.
func (d Document) FrontMatter(t *task.Task, lang string) markdown.FrontMatter {
	front := FrontMatter(t, d.Files[lang])
	for _, name := range slices.Compact(slices.Sorted(maps.Values(d.Files))) {
		other := FrontMatter(t, name)
		front.Date = cmp.Or(front.Date, other.Date)
		front.Ranked = front.Ranked || other.Ranked
		if front.Image.Text == "" {
			front.Image = other.Image
		}
		if front.Tag.Text == "" {
			front.Tag = other.Tag
		}
		if front.Entries == nil {
			front.Entries = other.Entries
		}
		if front.Aliases == nil {
			front.Aliases = other.Aliases
		}
	}
	return front
}

// Title is what the document is called in each language, given what to call it if it does not say.
func (d Document) Title(t *task.Task, untitled string) i18n.Text {
	titles := i18n.Text{}
	for lang, file := range d.Files {
		text, _ := t.Text(file) // the page's own task reports what is wrong with it
		rendered, _ := markdown.Render(file, text, markdown.Options{})
		titles[lang] = cmp.Or(rendered.Title, FrontMatter(t, file).Title, untitled)
	}
	return titles
}

// KeepAliases leads a page's former addresses to it. As in Hugo, one that starts with a slash
// is from the root, here that of the page's language, and any other is beside the page.
func KeepAliases(t *task.Task, page view.Page, aliases []markdown.Name) {
	root := view.Current.Get(t).Site.Root(page.Lang)
	for _, alias := range aliases {
		name, _, local := links.Local(alias.Text)
		from := links.Resolve(strings.TrimSuffix(page.Path, "/"), name)
		if !strings.HasSuffix(from, ".html") {
			from = strings.TrimSuffix(from, "/") + "/"
		}
		from = strings.TrimPrefix(from, root)
		if !local || !fs.ValidPath(strings.TrimSuffix(from, "/")) || from == page.Path {
			t.Report(alias.At.Warnf("invalid-value", "The alias '%s' must be another address in this site, such as /old/", alias.Text))
			continue
		}
		view.Redirect(t, page.Lang, root+from, root+page.Path)
	}
}

// Image finds the picture that a document's 'image' names: as a link would, or in static/.
func Image(t *task.Task, image markdown.Name) picture.Original {
	if image.Text == "" {
		return picture.Original{}
	}
	linked := links.Resolve(image.At.File, image.Text)
	for _, name := range []string{t.Actual(linked), t.Actual(path.Join("static", image.Text))} {
		if t.IsFile(name) && !filename.IsPrivate(name) && !holdback.Portal.Get(t).IsDraft(name) {
			return picture.Inspect(t, name, "it is not shown")
		}
	}
	t.Report(image.At.Warnf("missing-file", "image '%s' not found in the portal folder", image.Text))
	return picture.Original{}
}
