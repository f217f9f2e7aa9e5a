package site

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/playsite/playsite/site/diag"
	"github.com/playsite/playsite/site/holdback"
	"github.com/playsite/playsite/site/markdown"
	"github.com/playsite/playsite/site/source"
	"github.com/playsite/playsite/site/task"
	"github.com/playsite/playsite/site/view"
)

// Document is a Markdown file with its translations, such as about.md and about.fr.md.
type Document struct {
	Slug  string            // its name under the folder, fit for an address
	Files map[string]string // the file to show in each of the site's languages
}

var languageSuffix = regexp.MustCompile(`(?i)\.([a-z]{2}(?:-[a-z0-9]{2,8})*)$`)

// Documents finds the Markdown files under a folder. It gives apart the drafts that
// only a preview shows; pathOf says where a document's page is.
func Documents(t *task.Task, folder string, o SurveyOptions, pathOf func(slug string) string) (docs []Document, drafts []Draft) {
	all := documentVersions(t, folder)
	for _, slug := range slices.Sorted(maps.Keys(all)) {
		versions := all[slug]
		if draft := takeDrafts(t, versions, o.Preview); draft.Sources != nil {
			if len(versions) == 0 {
				draft.Pages = []string{pathOf(slug)}
			}
			drafts = append(drafts, draft)
		}
		if len(versions) == 0 {
			continue
		}
		doc := Document{slug, map[string]string{}}
		for _, lang := range o.Languages {
			doc.Files[lang] = versions.In(strings.ToLower(lang))
		}
		docs = append(docs, doc)
	}
	return docs, drafts
}

// documentVersions gives each document's files, by slug and then by language.
func documentVersions(t *task.Task, folder string) map[string]view.Text {
	versions := map[string]view.Text{}
	for _, name := range t.Walk(folder, source.Private) {
		if source.Ext(name) != ".md" {
			continue
		}
		slug, lang := splitDocument(folder, name)
		if versions[slug] == nil {
			versions[slug] = view.Text{}
		}
		if other, taken := versions[slug][lang]; taken {
			t.Report(diag.File(name).Errorf("clash", "'%s' and '%s' would both be the page '%s'", other, name, slug))
		}
		versions[slug][lang] = name
	}
	return versions
}

// takeDrafts removes the versions that are drafts, unless they are shown. A draft's translations are drafts too.
func takeDrafts(t *task.Task, versions view.Text, shown bool) (draft Draft) {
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

// Document renders a document on its page, which it gives with its title, description and
// data. A document that names no title gets the one that the page has.
func (b *Build) Document(t *task.Task, name string, page view.Page, options markdown.Options) (view.Page, markdown.Document) {
	front := FrontMatter(t, name)
	rendered := b.Markdown(t, name, page, options)
	page.Title = cmp.Or(rendered.Title, front.Title, page.Title)
	page.Description = cmp.Or(front.Description, rendered.Summary)
	page.Draft, page.Data = front.Draft, rendered
	return page, rendered
}

// Translations finds <stem>.md and each <stem>.<language>.md in a folder, by lower-case language code.
func Translations(t *source.Reader, dir, stem string) view.Text {
	files := view.Text{}
	for _, name := range t.WithStem(dir, stem) {
		if source.Ext(name) == ".md" && !source.Private(name) {
			_, lang, _ := strings.Cut(source.Stem(path.Base(name)), ".")
			files[strings.ToLower(lang)] = name
		}
	}
	return files
}

func splitDocument(folder, name string) (slug, lang string) {
	stem := source.Stem(strings.TrimPrefix(name, folder+"/"))
	suffix := languageSuffix.FindString(stem)
	if suffix != "" {
		if _, err := language.ParseBase(suffix[1:3]); err != nil {
			suffix = "" // as in three.js.md
		}
	}
	parts := strings.Split(strings.TrimSuffix(stem, suffix), "/")
	for i, part := range parts {
		parts[i] = cmp.Or(markdown.Anchor(strings.ReplaceAll(part, ".", "-")), "-")
	}
	return strings.Join(parts, "/"), strings.ToLower(strings.TrimPrefix(suffix, "."))
}

// LocateAmongDocuments is the Locate of a folder of documents. Its other files, such as
// images and downloads, are published when something links to them.
func LocateAmongDocuments(r *source.Reader, folder, name string, pathOf func(slug string) string) (Location, bool) {
	if source.Ext(name) == ".md" {
		slug, _ := splitDocument(folder, name)
		return Location{Path: pathOf(slug), Page: true}, r.IsFile(name) && !source.Private(name)
	}
	scope := holdback.Scope{Folder: folder, Address: folder, Development: source.Private}
	return Location{Path: name, Scope: scope, OnDemand: true}, r.IsFile(name)
}
