// Package slot is the Slot Factory. It holds each theme in slots/ to the checklist,
// and publishes the verdict beside what a game loads: assets.json, atlases and fallbacks.
//
// The function assess is the way in. It plans a theme's rows, probes and judges their files, chooses
// each key's content, packs the atlas and resolves the entries. All that is published is made from its Delivery.
package slot

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/picture"
	"github.com/playsite/playsite/site/tools/view"
)

// Folder holds the themes, in the portal and in the published site.
const Folder = "slots"

const manifestName = "slot.json"

// Section plugs slot themes into the pipeline.
var Section = site.Section{
	Name:    Folder,
	Folders: []string{Folder},
	Sealed:  sealed,
	Survey:  survey,
	Build:   build,
	Locate:  locate,
}

// sealed recognises a theme's math, which would tell players every outcome.
func sealed(name string) string {
	parts := strings.Split(name, "/")
	if len(parts) > 2 && parts[0] == Folder && strings.EqualFold(parts[2], MathFolder) {
		return "a slot theme's math"
	}
	return ""
}

func survey(t *task.Task, edition site.Edition) site.Survey {
	shown := Themes(t, edition.Preview)
	s := site.Survey{
		Found:  len(shown) > 0,
		Menu:   []view.MenuItem{{Path: Folder + "/"}},
		Assets: []string{"slot/slot.css", "slot/slot.ts"},
	}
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
		manifest := t.Find(dir, manifestName)
		switch {
		case manifest != "" && (withDrafts || !isDraft(t, manifest)):
			ids = append(ids, entry.Name)
		case manifest == "" && t.Kind(path.Join(dir, AssetsFolder)) == source.Folder:
			t.Report(diag.File(dir).Warnf("missing-manifest", "This folder has no %s, so it is not a theme", manifestName))
		}
	}
	return ids
}

func isDraft(t *task.Task, manifest string) bool {
	root, _ := jsondoc.Read(t, manifest) // the theme's own task reports what is wrong with it
	return root.Get("draft").Value() == true
}

func build(b *site.Build) (shelves []view.Shelf) {
	const onShelf = 4
	ids := task.Run(b.Runner, "list", Folder, b.Preview, Themes)
	summaries := task.Map(b.Runner, ids, func(id string) *summary { return buildTheme(b, Place{id}) })
	var themes []summary
	for _, theme := range summaries {
		if theme != nil {
			themes = append(themes, *theme)
		}
	}
	for _, lang := range b.Languages {
		tiles := task.Run(b.Runner, "slot-list", lang, listParams{lang, themes}, renderList)
		shown := tiles[:min(len(tiles), onShelf)]
		shelves = append(shelves, view.Shelf{Lang: lang, Name: Folder, Total: len(tiles), Unit: "slot theme", Cards: shown})
	}
	return shelves
}

// buildTheme publishes a theme and its page. It gives nil if the manifest has errors.
func buildTheme(b *site.Build, place Place) *summary {
	theme, ok := assess(b.Runner, place, b.Preview)
	if !ok {
		return nil
	}
	previews, previewPictures := planPreviews(b.Runner, theme)
	cover := planCover(b.Runner, place, theme.Contents)
	mockup, stills := planMockup(b.Runner, theme)
	pictures := slices.Concat(theme.Pictures, stills, previewPictures, []picture.Plan{cover})
	poster := ""
	if b.Theme.Site.BaseURL != "" {
		plan := planPoster(b.Runner, place, theme.Contents)
		pictures, poster = append(pictures, plan), plan.Paths[0]
	}

	renderIn := func(lang string) {
		params := pageParams{lang, theme.Delivery, previews, mockup, cover.Paths[1], poster}
		task.Do(b.Runner, "slot-theme", b.Theme.Site.Root(lang)+place.Path(), params, renderTheme)
	}
	task.Together(b.Runner,
		func() { publishPictures(b.Runner, pictures) },
		func() { publishGameFiles(b.Runner, theme.Delivery) },
		func() { task.Each(b.Runner, b.Languages, renderIn) },
	)
	b.Report(missingFiles(theme.Delivery)...)
	return new(summaryOf(theme.Delivery, cover.Paths))
}

// missingFiles sums up the missing files in one warning, and the English texts in another.
func missingFiles(d Delivery) (problems []diag.Problem) {
	if d.Manifest.InProgress {
		return nil
	}
	warn := func(what string) {
		problems = append(problems, diag.File(d.ManifestFile).Warnf("missing-assets",
			`%s; see the page /%s/, or set "inProgress": true to be told there only`, what, d.Path()))
	}
	switch names := d.Lacking(Missing); {
	case len(names) == 1:
		warn("1 required file is missing: " + names[0])
	case len(names) > 1:
		warn(fmt.Sprintf("%d required files are missing: %s", len(names), phrase.InEnglish(phrase.FirstFew(names))))
	}
	if english := d.Locales[0]; english.Status == Missing {
		warn("The English texts, " + d.Local(english.File) + ", are missing")
	}
	return problems
}

// locate lets Markdown link to a theme by its folder.
func locate(r *source.Reader, name string) (site.Location, bool) {
	isTheme := path.Dir(name) == Folder && r.Find(name, manifestName) != ""
	return site.Location{Path: name + "/", Page: true}, isTheme
}
