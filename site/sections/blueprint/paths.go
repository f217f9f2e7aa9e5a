package blueprint

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strconv"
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
	filesPath   = homePath + "files/" // what guides show from elsewhere in the portal
)

func guidePath(slug string) string { return homePath + "guides/" + slug + "/" }
func itemPath(id string) string    { return itemsFolder + "/" + document.Slug(id) + "/" }

// addresses is the paths of the pages that a game's names lead to.
type addresses struct {
	kindPaths, vocabularyPaths map[string]string
	propertyPaths              map[string]map[string]string // by vocabulary, then id
}

func addressesOf(game *rules.Game) addresses {
	var kinds, vocabularies []string
	for _, kind := range game.Kinds {
		kinds = append(kinds, kind.Name)
	}
	for _, v := range game.Vocabularies {
		vocabularies = append(vocabularies, v.Name)
	}
	a := addresses{
		kindPaths:       pathsUnder(homePath+"kinds/", kinds),
		vocabularyPaths: pathsUnder(homePath+"vocabularies/", vocabularies),
		propertyPaths:   map[string]map[string]string{},
	}
	for _, v := range game.Vocabularies {
		if v.Properties {
			a.propertyPaths[v.Name] = pathsUnder(a.vocabularyPaths[v.Name], v.Usable())
		}
	}
	return a
}

// definitionPath leads to where an id is defined.
func (a addresses) definitionPath(v *rules.Vocabulary, id string) string {
	if v.IsProperty(id) {
		return a.propertyPaths[v.Name][id]
	}
	return a.vocabularyPaths[v.Name] + "#" + url.PathEscape(id)
}

// pathsUnder gives each name a folder of its own. Of those that have one slug, the later ones are numbered.
func pathsUnder(parent string, names []string) map[string]string {
	firstWith := map[string]string{}
	for _, name := range slices.Backward(names) {
		firstWith[slug(name)] = name
	}
	paths := map[string]string{}
	for _, name := range names {
		own := slug(name)
		for number := 2; firstWith[own] != name; number++ {
			own = slug(name) + "-" + strconv.Itoa(number)
			if _, taken := firstWith[own]; !taken {
				firstWith[own] = name
			}
		}
		paths[name] = parent + own + "/"
	}
	return paths
}

func slug(name string) string {
	return document.Slug(strings.Join(i18n.Split(name), "-"))
}

// titleOf turns a name such as maxDexterity or ember-sabre into a title.
func titleOf(name string) string {
	spaced := strings.Join(i18n.Split(name), " ")
	return cmp.Or(i18n.Title(spaced), name)
}

var shownExtensions = strings.Fields(".png .jpg .jpeg .gif .webp .avif .svg .mp4 .webm")

// locate leads to the page made from a file, or to a guide's image or download.
func locate(r *source.Reader, name string) (site.Location, bool) {
	assets := rules.FindAssets(r)
	isAssets := slices.ContainsFunc(assets, func(file rules.File) bool { return file.Name == name })
	guides := guideSources(r)
	item, isItem := itemSources(r).shortName(name)
	guide, isGuide := guides.shortName(name)
	switch {
	case name == folder, isAssets:
		return site.Location{Path: homePath, Page: true}, true
	case name == itemsFolder:
		return site.Location{Path: galleryPath, Page: true}, assets != nil
	case isItem:
		return site.Location{Path: itemPath(filename.Stem(item)), Page: true}, assets != nil && r.IsFile(name)
	case filename.Contains(folder, name):
		return document.Locate(r, folder, name, guidePath)
	case isGuide:
		slug, _ := document.Split(guide)
		return site.Location{Path: guidePath(slug), Page: true}, r.IsFile(name)
	}
	// Of the rest of a repository, a guide brings only what it can show.
	isShown := guides.patterns != nil && slices.Contains(shownExtensions, filename.Ext(name))
	return site.Location{Path: path.Join(filesPath, name), Scope: scopeOf(name), OnDemand: true}, isShown && r.IsFile(name)
}
