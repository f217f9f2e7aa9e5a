// Package blueprint is the section for a role-playing game's items: reference pages,
// a gallery and a builder, all made from the vocabulary that the game publishes.
package blueprint

import (
	"slices"
	"sync"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/cache"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/document"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/view"
)

const (
	folder      = rules.Folder
	itemsFolder = folder + "/items"
)

// Section plugs blueprints into the pipeline.
var Section = site.Section{Name: folder, Folders: []string{folder, rules.EngineFolder}, Survey: survey, Build: build, Locate: locate}

func survey(t *task.Task, o site.Edition) site.Survey {
	_, drafts := document.Find(t, folder, o, guidePath)
	return site.Survey{
		Drafts: drafts,
		Found:  len(t.Entries(folder)) > 0 || rules.FindAssets(t.Reader) != nil,
		Menu:   []view.MenuItem{{Path: homePath}},
		Assets: []string{"blueprint/blueprint.css", "blueprint/builder.ts", "blueprint/table.ts"},
	}
}

// section is one build of the section. The game is loaded only if a task needs it,
// and such a task has the sum of its sources among its parameters.
type section struct {
	*site.Build
	game func() *rules.Game
	sum  digest.Sum
}

// do runs a task that uses the game.
func do[P, T any](s section, kind, subject string, params P, work func(*task.Task, P) T) T {
	return task.Run(s.Runner, kind, subject, []any{s.sum, params}, func(t *task.Task, _ []any) T { return work(t, params) })
}

// outline is what is needed of the game even when nothing has changed.
type outline struct {
	Sources    rules.Sources
	Usable     bool
	Properties []property
}

type listing struct {
	Items  []string
	Guides []document.Document
}

func build(b *site.Build) []view.Shelf {
	o := task.Run(b.Runner, "vocabulary", folder, b.Languages, readOutline)
	s := section{b, sync.OnceValue(func() *rules.Game {
		game, _ := rules.Load(o.Sources) // readOutline has reported its problems
		return game
	}), cache.SumValue(o.Sources)}

	files := task.Run(b.Runner, "list", folder, []any{b.Languages, b.Preview, o.Usable}, func(t *task.Task, _ []any) listing {
		return list(t, site.Edition{Languages: b.Languages, Preview: b.Preview}, o.Usable)
	})
	items := task.Map(b.Runner, files.Items, func(name string) item { return do(s, "item", name, name, s.writeItem) })
	guides := task.Map(b.Runner, files.Guides, func(doc document.Document) guide {
		return do(s, "guide", doc.Files[b.Languages[0]], doc, s.writeGuide)
	})
	var gaps []diag.Problem
	for _, item := range items {
		gaps = append(gaps, item.Gaps...)
	}
	task.Do(b.Runner, "gaps", itemsFolder, EachGapOnce(gaps), func(t *task.Task, gaps []diag.Problem) { t.Report(gaps...) })

	if o.Usable {
		do(s, "schema", schemaPath, b.Languages[0], s.writeSchema)
		s.writeProperties(o.Properties, items)
	}
	return slices.Concat(task.Map(b.Runner, b.Languages, func(lang string) []view.Shelf {
		do(s, "overview", folder+" "+lang, overviewParams{lang, len(items), guides}, s.writeOverview)
		if !o.Usable {
			return nil
		}
		do(s, "reference", folder+" "+lang, lang, s.writeReference)
		s.writeGallery(lang, items)
		return []view.Shelf{s.shelf(lang, items)}
	})...)
}

func readOutline(t *task.Task, languages []string) outline {
	sources, problems := rules.Read(t.Reader)
	game, gaps := rules.Load(sources)
	t.Report(slices.Concat(problems, gaps)...)
	o := outline{Sources: sources, Usable: len(game.Languages) > 0}
	if o.Usable && len(game.Kinds) == 0 {
		t.Report(diag.File(sources.Assets[0].Name).Warnf(rules.NoTemplate, "There are no 'templates', so no blueprint can be checked or built"))
	}
	for _, lang := range languages {
		if used, own := game.Language(lang); o.Usable && !own {
			t.Report(diag.File(sources.Assets[0].Name).Warnf("missing-label",
				"There is no public-assets.%s.json, so the pages in '%[1]s' show the labels in '%s'", lang, used))
		}
	}
	for _, v := range game.Vocabularies {
		if v.Properties {
			for _, id := range v.Usable() {
				o.Properties = append(o.Properties, property{v.Name, id})
			}
		}
	}
	return o
}

func list(t *task.Task, o site.Edition, usable bool) listing {
	items := slices.DeleteFunc(t.Walk(itemsFolder, filename.IsPrivate), func(name string) bool { return !isItem(name) })
	if !usable && len(items) > 0 {
		if rules.FindAssets(t.Reader) == nil {
			t.Report(diag.File(itemsFolder).Warnf("missing-assets", "The items are not published, since there is no %s/public-assets.%s.json", folder, o.Languages[0]))
		}
		items = nil
	}
	guides, _ := document.Find(t, folder, o, guidePath)
	return listing{items, guides}
}

func isItem(name string) bool {
	return filename.Contains(itemsFolder, name) && filename.Ext(name) == ".json"
}

func (s section) writeSchema(t *task.Task, lang string) task.None {
	own, _ := s.game().Language(lang)
	t.Write(schemaPath, s.game().Schema(own))
	return task.None{}
}
