package blueprint

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/blueprint/rules"
	"github.com/playsite/playsite/site/markdown"
	"github.com/playsite/playsite/site/source"
)

const (
	homePath    = folder + "/"
	builderPath = homePath + "builder/"
	galleryPath = homePath + "gallery/"
	slotsPath   = homePath + "equipment-slots/"
	schemaPath  = homePath + "blueprint.schema.json"
)

func kindPath(name string) string       { return homePath + "kinds/" + slug(name) + "/" }
func vocabularyPath(name string) string { return homePath + "vocabularies/" + slug(name) + "/" }
func guidePath(slug string) string      { return homePath + "guides/" + slug + "/" }

// property names one of a vocabulary of properties.
type property struct{ Vocabulary, ID string }

func (p property) path() string { return vocabularyPath(p.Vocabulary) + slug(p.ID) + "/" }

// definitionPath leads to where an id is defined.
func definitionPath(v *rules.Vocabulary, id string) string {
	if v.Properties && v.Rows[id] != nil {
		return property{v.Name, id}.path()
	}
	return vocabularyPath(v.Name) + "#" + url.PathEscape(id)
}

func itemPath(name string) string {
	parts := strings.Split(source.Stem(strings.TrimPrefix(name, itemsFolder+"/")), "/")
	for i, part := range parts {
		parts[i] = cmp.Or(markdown.Anchor(strings.ReplaceAll(part, ".", "-")), "-")
	}
	return itemsFolder + "/" + path.Join(parts...) + "/"
}

// words splits a name at its separators and where a capital follows a small letter.
func words(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return strings.FieldsFunc(strings.ToLower(spaced.String()), func(r rune) bool { return strings.ContainsRune(" _-./", r) })
}

func slug(name string) string { return cmp.Or(markdown.Anchor(strings.Join(words(name), "-")), "-") }

// humanise turns a name such as maxDexterity or ember-sabre into a title.
func humanise(name string) string {
	title := []rune(strings.Join(words(name), " "))
	if len(title) == 0 {
		return name
	}
	title[0] = unicode.ToUpper(title[0])
	return string(title)
}

// locate leads to the page made from a file, and publishes a guide's images and downloads.
func locate(r *source.Reader, name string) (site.Location, bool) {
	assets := rules.FindAssets(r)
	switch {
	case name == folder, slices.ContainsFunc(assets, func(file rules.File) bool { return file.Name == name }):
		return site.Location{Path: homePath, Page: true}, true
	case name == itemsFolder:
		return site.Location{Path: galleryPath, Page: true}, assets != nil
	case !source.Contains(folder, name):
		return site.Location{}, false
	case isItem(name):
		return site.Location{Path: itemPath(name), Page: true}, assets != nil && r.IsFile(name) && !source.Private(name)
	}
	return site.LocateAmongDocuments(r, folder, name, guidePath)
}
