package blueprint

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/document"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/i18n"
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

// definitionPath leads to where an id is defined.
func definitionPath(v *rules.Vocabulary, id string) string {
	if v.IsProperty(id) {
		return property{v.Name, id}.path()
	}
	return vocabularyPath(v.Name) + "#" + url.PathEscape(id)
}

func itemPath(name string) string {
	inner := strings.TrimPrefix(name, itemsFolder+"/")
	return itemsFolder + "/" + document.Slug(filename.Stem(inner)) + "/"
}

func slug(name string) string {
	return document.Slug(strings.Join(i18n.Split(name), "-"))
}

// titleOf turns a name such as maxDexterity or ember-sabre into a title.
func titleOf(name string) string {
	spaced := strings.Join(i18n.Split(name), " ")
	return cmp.Or(i18n.Title(spaced), name)
}

// locate leads to the page made from a file, or to a guide's image or download.
func locate(r *source.Reader, name string) (site.Location, bool) {
	assets := rules.FindAssets(r)
	isAssets := slices.ContainsFunc(assets, func(file rules.File) bool { return file.Name == name })
	switch {
	case name == folder, isAssets:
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
