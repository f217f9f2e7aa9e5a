// Package blueprint is the section for a role-playing game's items and creatures: reference pages,
// a gallery and a builder, all made from the vocabulary that the game publishes.
package blueprint

import (
	"net/http"
	"slices"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/blueprint/editor"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/document"
	"github.com/playsite/playsite/site/tools/view"
)

const (
	folder      = rules.Folder
	itemsFolder = folder + "/items"
)

// Section plugs blueprints into the pipeline.
var Section = site.Section{
	Name:    folder,
	Folders: []string{folder, rules.EngineFolder},
	Reach:   reach,
	Survey:  survey,
	Build:   build,
	Locate:  locate,
	API:     func(look func() *source.Tree) http.Handler { return editor.API(look, isBlueprint) },
}

func survey(t *task.Task, edition site.Edition) site.Survey {
	_, drafts := document.Among(t, guideSources(t.Reader).find(t), edition, guidePath)
	hasSettings := len(site.Setting(t.Reader, folder).Items()) > 0
	return site.Survey{
		Drafts: drafts,
		Found:  len(t.Entries(folder)) > 0 || rules.FindAssets(t.Reader) != nil || hasSettings,
		Menu:   []view.MenuItem{{Path: homePath}},
		Assets: []string{"blueprint/blueprint.css", "blueprint/builder.ts", "blueprint/table.ts"},
	}
}

func build(b *site.Build) []view.Shelf {
	game := task.Run(b.Runner, "vocabulary", folder, b.Languages, readGame)
	shareGame(b.Runner, game.Sources)

	files := task.Run(b.Runner, "list", folder, listParams{b.Edition, game.Usable}, list)
	currentIndex.Set(b.Runner, indexOf(files.Items))
	items := task.Map(b.Runner, files.Items, func(e entry) item { return task.Run(b.Runner, "item", e.File, e, writeItem) })
	guides := task.Map(b.Runner, files.Guides, func(doc document.Document) guide {
		return task.Run(b.Runner, "guide", doc.Files[b.Languages[0]], doc, writeGuide)
	})
	task.Each(b.Runner, b.Languages, func(lang string) {
		task.Do(b.Runner, "overview", folder+" "+lang, overviewParams{lang, len(items), guides}, writeOverview)
	})
	if !game.Usable {
		return nil
	}

	if len(items) == 0 {
		task.Do(b.Runner, "likely sources", folder, game.Sources.Assets[0].Name, suggestSources)
	}
	if overlay := game.Sources.Overlay.Name; overlay != "" {
		task.Do(b.Runner, "titles", overlay, slices.Concat(files.Items, files.Held), checkTitles)
	}
	task.Do(b.Runner, "schema", schemaPath, b.Languages[0], writeSchema)
	writeProperties(b, game.Properties, items)
	return task.Map(b.Runner, b.Languages, func(lang string) view.Shelf {
		task.Do(b.Runner, "reference", folder+" "+lang, lang, writeReference)
		builder := builderParams{Lang: lang}
		if game.HasReferences {
			builder.References = referencesOf(items, lang)
		}
		task.Do(b.Runner, "builder", folder+" "+lang, builder, writeBuilder)
		writeGallery(b, lang, items)
		return shelfOf(items, b.Theme.Words[lang])
	})
}

type listParams struct {
	Edition    site.Edition
	UsableGame bool
}

// listing is the section's own content.
type listing struct {
	Items, Held []entry
	Guides      []document.Document
}

func list(t *task.Task, p listParams) listing {
	items, held := itemSources(t.Reader).published(t)
	guideFiles, _ := guideSources(t.Reader).published(t)
	guides, _ := document.Among(t, guideFiles, p.Edition, guidePath)
	if p.UsableGame {
		return listing{entriesOf(items), entriesOf(held), guides}
	}
	if len(items) > 0 && rules.FindAssets(t.Reader) == nil {
		t.Report(diag.File(entriesOf(items)[0].File).Warnf("missing-assets",
			"The items are not published, since there is no %s/public-assets.%s.json", folder, p.Edition.Languages[0]))
	}
	return listing{Guides: guides}
}
