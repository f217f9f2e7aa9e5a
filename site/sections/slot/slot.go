// Package slot is the Slot Factory. It holds each theme in slots/ to the checklist,
// and publishes the verdict beside what a game loads: assets.json, atlases and fallbacks.
package slot

import (
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/view"
)

// Folder holds the themes, in the portal and in the published site.
const Folder = "slots"

const manifestName = "slot.json"

// Section plugs slot themes into the pipeline.
var Section = site.Section{Name: Folder, Folders: []string{Folder}, Sealed: sealed, Survey: survey, Build: build, Locate: locate}

// sealed recognises a theme's math, which would tell players every outcome.
func sealed(name string) string {
	parts := strings.Split(name, "/")
	if len(parts) > 2 && parts[0] == Folder && strings.EqualFold(parts[2], MathFolder) {
		return "a slot theme's math"
	}
	return ""
}

func survey(t *task.Task, o site.Edition) site.Survey {
	shown := Themes(t, o.Preview)
	s := site.Survey{Found: len(shown) > 0, Menu: []view.MenuItem{{Path: Folder + "/"}}, Assets: []string{"slot/slot.css", "slot/slot.ts"}}
	for _, id := range Themes(t, true) {
		if !slices.Contains(shown, id) {
			s.Drafts = append(s.Drafts, site.Draft{Sources: []string{path.Join(Folder, id)}})
		}
	}
	return s
}

// Themes lists the ids of the portal's themes.
func Themes(t *task.Task, withDrafts bool) (ids []string) {
	for _, entry := range t.Entries(Folder) {
		dir := path.Join(Folder, entry.Name)
		switch manifest := t.Find(dir, manifestName); {
		case manifest != "" && (withDrafts || !isDraft(t, manifest)):
			ids = append(ids, entry.Name)
		case manifest == "" && t.Kind(path.Join(dir, assetsFolder)) == source.Folder:
			t.Report(diag.File(dir).Warnf("missing-manifest", "This folder has no %s, so it is not a theme", manifestName))
		}
	}
	return ids
}

func isDraft(t *task.Task, manifest string) bool {
	root, _ := jsondoc.Read(t.Reader, manifest) // the theme's own task reports what is wrong with it
	return root.Get("draft").Value() == true
}

func build(b *site.Build) (shelves []view.Shelf) {
	const onShelf = 4
	ids := task.Run(b.Runner, "list", Folder, b.Preview, Themes)
	summaries := slices.Concat(task.Map(b.Runner, ids, func(id string) []summary {
		d := assess(b.Runner, id, b.Preview)
		if d == nil {
			return nil
		}
		return []summary{d.present(b)}
	})...)
	for _, lang := range b.Languages {
		cards := task.Run(b.Runner, "slot-list", lang, summaries, func(t *task.Task, summaries []summary) []view.Tile {
			return renderList(wording{t, b.Theme, lang}, summaries)
		})
		shelves = append(shelves, view.Shelf{Lang: lang, Name: Folder, Total: len(cards), Unit: "slot theme", Cards: cards[:min(len(cards), onShelf)]})
	}
	return shelves
}

// locate lets Markdown link to a theme by its folder.
func locate(r *source.Reader, name string) (site.Location, bool) {
	return site.Location{Path: name + "/", Page: true}, path.Dir(name) == Folder && r.Find(name, manifestName) != ""
}
