// Package document makes pages of the Markdown files in a portal: it finds them with their
// translations, leaves out the drafts, and points their links at the published site.
package document

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/bundle"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/markdown"
	"github.com/playsite/playsite/site/tools/view"
)

// Document is a Markdown file with its translations, such as about.md and about.fr.md.
type Document struct {
	Slug  string            // its name under the folder, fit for an address
	Files map[string]string // the file to show in each of the site's languages
}

var languageSuffix = regexp.MustCompile(`(?i)\.([a-z]{2}(?:-[a-z0-9]{2,8})*)$`)

// Find finds the Markdown files under a folder. It gives apart the drafts that
// only a preview shows; pathOf says where a document's page is.
func Find(t *task.Task, folder string, e site.Edition, pathOf func(slug string) string) (docs []Document, drafts []site.Draft) {
	names := map[string]string{}
	for _, file := range t.Walk(folder, filename.IsPrivate) {
		names[file] = strings.TrimPrefix(file, folder+"/")
	}
	return Among(t, names, e, pathOf)
}

// Among is Find for some files from anywhere, each with the name that it would have under a folder.
func Among(t *task.Task, names map[string]string, e site.Edition, pathOf func(string) string) (docs []Document, drafts []site.Draft) {
	all := documentVersions(t, names)
	for _, slug := range slices.Sorted(maps.Keys(all)) {
		versions := all[slug]
		if draft := takeDrafts(t, versions, e.Preview); draft.Sources != nil {
			if len(versions) == 0 {
				draft.Pages = []string{pathOf(slug)}
			}
			drafts = append(drafts, draft)
		}
		if len(versions) == 0 {
			continue
		}
		doc := Document{slug, map[string]string{}}
		for _, lang := range e.Languages {
			doc.Files[lang] = versions.In(lang)
		}
		docs = append(docs, doc)
	}
	return docs, drafts
}

// documentVersions gives each document's files, by slug and then by language.
func documentVersions(t *task.Task, names map[string]string) map[string]i18n.Text {
	versions := map[string]i18n.Text{}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if filename.Ext(name) != ".md" {
			continue
		}
		slug, lang := Split(names[name])
		if versions[slug] == nil {
			versions[slug] = i18n.Text{}
		}
		if other, taken := versions[slug][lang]; taken {
			t.Report(diag.File(name).Errorf("clash", "'%s' and '%s' would both be the page '%s'", other, name, slug))
		}
		versions[slug][lang] = name
	}
	return versions
}

// takeDrafts removes the versions that are drafts, unless they are shown. A draft's translations are drafts too.
func takeDrafts(t *task.Task, versions i18n.Text, shown bool) (draft site.Draft) {
	original := versions[""]
	for _, lang := range slices.Sorted(maps.Keys(versions)) {
		name := versions[lang]
		if !shown && (slices.Contains(draft.Sources, original) || FrontMatter(t, name).Draft) {
			draft.Sources = append(draft.Sources, name)
			delete(versions, lang)
		}
	}
	return draft
}

// FrontMatter reads the settings that a document opens with.
func FrontMatter(t *task.Task, name string) markdown.FrontMatter {
	text, _ := t.Text(name) // rendering it reports a failure
	front, problems := markdown.ReadFrontMatter(name, text)
	t.Report(problems...)
	return front
}

// OnPage renders a document on its page, which it gives with its title, description and
// data. A document that names no title gets the one that the page has.
func OnPage(t *task.Task, name string, page view.Page, options markdown.Options) (view.Page, markdown.Document) {
	front := FrontMatter(t, name)
	rendered := Render(t, name, page, options)
	page.Title = cmp.Or(rendered.Title, front.Title, page.Title)
	page.Description = cmp.Or(front.Description, rendered.Summary)
	page.Draft, page.Data = front.Draft, rendered
	return page, rendered
}

// Translations finds <stem>.md and each <stem>.<language>.md in a folder, by lower-case language code.
func Translations(t *source.Reader, dir, stem string) i18n.Text {
	files := i18n.Text{}
	for _, name := range t.WithStem(dir, stem) {
		if filename.Ext(name) == ".md" && !filename.IsPrivate(name) {
			_, lang, _ := strings.Cut(filename.Stem(path.Base(name)), ".")
			files[strings.ToLower(lang)] = name
		}
	}
	return files
}

// Split gives a document's slug and language, from its name under its folder.
func Split(name string) (slug, lang string) {
	stem := filename.Stem(name)
	suffix := languageSuffix.FindString(stem)
	if suffix != "" {
		if _, err := language.ParseBase(suffix[1:3]); err != nil {
			suffix = "" // as in three.js.md
		}
	}
	return Slug(strings.TrimSuffix(stem, suffix)), strings.ToLower(strings.TrimPrefix(suffix, "."))
}

// Slug makes a file's name, without its extension, fit for an address.
func Slug(name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		anchor := markdown.Anchor(strings.ReplaceAll(part, ".", "-"))
		parts[i] = cmp.Or(anchor, "-")
	}
	return strings.Join(parts, "/")
}

// Locate is the site.Section.Locate of a folder of documents. Its other files, such as
// images and downloads, are published when something links to them.
func Locate(r *source.Reader, folder, name string, pathOf func(slug string) string) (site.Location, bool) {
	if filename.Ext(name) == ".md" {
		slug, _ := Split(strings.TrimPrefix(name, folder+"/"))
		return site.Location{Path: pathOf(slug), Page: true}, r.IsFile(name) && !filename.IsPrivate(name)
	}
	scope := holdback.Scope{Folder: folder, Address: folder, Development: filename.IsPrivate}
	return site.Location{Path: name, Scope: scope, OnDemand: true}, r.IsFile(name) && !bundle.IsSource(r, name)
}
