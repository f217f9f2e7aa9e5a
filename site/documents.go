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

// Documents finds the Markdown files under a folder.
func Documents(t *task.Task, folder string, languages []string) []Document {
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
	var docs []Document
	for _, slug := range slices.Sorted(maps.Keys(versions)) {
		doc := Document{slug, map[string]string{}}
		for _, lang := range languages {
			doc.Files[lang] = versions[slug].In(strings.ToLower(lang))
		}
		docs = append(docs, doc)
	}
	return docs
}

// Translations finds <stem>.md and each <stem>.<language>.md in a folder, by lower-case language code.
func Translations(t *task.Task, dir, stem string) view.Text {
	files := view.Text{}
	for _, name := range t.WithStem(dir, stem) {
		if source.Ext(name) == ".md" && !source.Private(name) {
			_, lang, _ := strings.Cut(source.Stem(path.Base(name)), ".")
			files[strings.ToLower(lang)] = name
		}
	}
	return files
}

// DocumentSlug is the Slug of the document that a file belongs to.
func DocumentSlug(folder, name string) string {
	slug, _ := splitDocument(folder, name)
	return slug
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
