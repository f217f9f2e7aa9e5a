// Package blueprint is the section for a role-playing game's items: reference pages,
// a gallery and a builder, all made from the vocabulary that the game publishes.
package blueprint

import (
	"slices"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/document"
	"github.com/playsite/playsite/site/tools/filename"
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
	Survey:  survey,
	Build:   build,
	Locate:  locate,
}

func survey(t *task.Task, edition site.Edition) site.Survey {
	_, drafts := document.Find(t, folder, edition, guidePath)
	return site.Survey{
		Drafts: drafts,
		Found:  len(t.Entries(folder)) > 0 || rules.FindAssets(t.Reader) != nil,
		Menu:   []view.MenuItem{{Path: homePath}},
		Assets: []string{"blueprint/blueprint.css", "blueprint/builder.ts", "blueprint/table.ts"},
	}
}

func build(b *site.Build) []view.Shelf {
	game := task.Run(b.Runner, "vocabulary", folder, b.Languages, readGame)
	shareGame(b.Runner, game.Sources)

	files := task.Run(b.Runner, "list", folder, listParams{b.Edition, game.Usable}, list)
	items := writeItems(b, files.Items)
	guides := task.Map(b.Runner, files.Guides, func(doc document.Document) guide {
		return task.Run(b.Runner, "guide", doc.Files[b.Languages[0]], doc, writeGuide)
	})
	task.Each(b.Runner, b.Languages, func(lang string) {
		task.Do(b.Runner, "overview", folder+" "+lang, overviewParams{lang, len(items), guides}, writeOverview)
	})
	if !game.Usable {
		return nil
	}

	task.Do(b.Runner, "schema", schemaPath, b.Languages[0], writeSchema)
	writeProperties(b, game.Properties, items)
	return task.Map(b.Runner, b.Languages, func(lang string) view.Shelf {
		task.Do(b.Runner, "reference", folder+" "+lang, lang, writeReference)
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
	Items  []string
	Guides []document.Document
}

func list(t *task.Task, p listParams) listing {
	files := t.Walk(itemsFolder, filename.IsPrivate)
	items := slices.DeleteFunc(files, func(name string) bool { return !isItem(name) })
	guides, _ := document.Find(t, folder, p.Edition, guidePath)
	if p.UsableGame {
		return listing{items, guides}
	}
	if len(items) > 0 && rules.FindAssets(t.Reader) == nil {
		t.Report(diag.File(itemsFolder).Warnf("missing-assets",
			"The items are not published, since there is no %s/public-assets.%s.json", folder, p.Edition.Languages[0]))
	}
	return listing{Guides: guides}
}

func isItem(name string) bool {
	return filename.Contains(itemsFolder, name) && filename.Ext(name) == ".json"
}
