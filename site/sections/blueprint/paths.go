package blueprint

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/document"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/markdown"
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
	parts := strings.Split(filename.Stem(strings.TrimPrefix(name, itemsFolder+"/")), "/")
	for i, part := range parts {
		parts[i] = cmp.Or(markdown.Anchor(strings.ReplaceAll(part, ".", "-")), "-")
	}
	return itemsFolder + "/" + path.Join(parts...) + "/"
}

func slug(name string) string {
	return cmp.Or(markdown.Anchor(strings.Join(i18n.Split(name), "-")), "-")
}

// humanise turns a name such as maxDexterity or ember-sabre into a title.
func humanise(name string) string {
	return cmp.Or(i18n.Title(strings.Join(i18n.Split(name), " ")), name)
}

// locate leads to the page made from a file, and publishes a guide's images and downloads.
func locate(r *source.Reader, name string) (site.Location, bool) {
	assets := rules.FindAssets(r)
	switch {
	case name == folder, slices.ContainsFunc(assets, func(file rules.File) bool { return file.Name == name }):
		return site.Location{Path: homePath, Page: true}, true
	case name == itemsFolder:
		return site.Location{Path: galleryPath, Page: true}, assets != nil
	case !filename.Contains(folder, name):
		return site.Location{}, false
	case isItem(name):
		return site.Location{Path: itemPath(name), Page: true}, assets != nil && r.IsFile(name) && !filename.IsPrivate(name)
	}
	return document.Locate(r, folder, name, guidePath)
}
