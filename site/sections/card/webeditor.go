package card

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/card/archive"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/native"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/studio"
	"github.com/playsite/playsite/site/sections/card/typeset"
	"github.com/playsite/playsite/site/sections/card/webengine"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/links"
	"github.com/playsite/playsite/site/tools/view"
)

// webEditor is what the published editor's pages share, whatever their language.
type webEditor struct {
	Engine, Templates string
	Offered           []string
	Icons             []string // one for each of iconSides
}

var iconSides = []int{192, 512}

func publishEditor(t *task.Task, _ task.None) (e webEditor) {
	engine, _, _ := webengine.Files()
	e.Engine = t.WriteAsset("card-engine.bin", engine) // not .gz, which some hosts would declare and others not

	w := native.Workshop(t.Reader)
	library := w.Library()
	e.Offered = offeredTemplates(t, library)
	var files []string
	for _, name := range e.Offered {
		ref, _ := library.Template(name)
		files = append(files, studio.Uses(w, ref)...)
	}
	t.Report(w.Problems()...)
	packed, err := archive.Pack(files, func(name string) ([]byte, error) { return readForBrowsers(library, name) })
	if err != nil {
		t.Report(diag.From(site.SettingsFile, err))
	}
	e.Templates = t.WriteAsset("card-templates.zip", packed)

	for _, side := range iconSides {
		e.Icons = append(e.Icons, publishIcon(t, side))
	}
	return e
}

// readForBrowsers unpacks a WOFF2 font, which their engine has no room to do. Fonts are known by content, so it keeps its name.
func readForBrowsers(library *model.Library, name string) ([]byte, error) {
	data, err := library.ReadFile(name)
	if err != nil || !typeset.IsPacked(data) {
		return data, err
	}
	return native.UnpackFont(data)
}

// offeredTemplates follows the order of the setting's patterns.
func offeredTemplates(t *task.Task, library *model.Library) (offered []string) {
	all := library.Templates(sampleFile)
	for _, pattern := range site.Setting(t.Reader, editorSetting).Items() {
		matches := slices.DeleteFunc(slices.Clone(all), func(name string) bool {
			matched, _ := path.Match(strings.ToLower(pattern.Text()), strings.ToLower(name)) // a bad pattern matches nothing
			return !matched
		})
		if len(matches) == 0 && pattern.Text() != "" {
			hint := diag.DidYouMean(pattern.Text(), all)
			t.Report(pattern.Pos().Errorf("unknown-template", "There is no card template %s%s", pattern.Describe(), hint))
		}
		for _, name := range matches {
			if !slices.Contains(offered, name) {
				offered = append(offered, name)
			}
		}
	}
	return offered
}

// iconCard is the installed editor's icon. Its drawing keeps to the middle, since systems cut the rest to their own shape.
const iconCard = `{"width": 512, "height": 512, "components": {
	"table": {"type": "shape", "fill": "#292041"},
	"under": {"type": "shape", "x": 136, "y": 126, "width": 190, "height": 266, "radius": 20, "rotation": -14, "fill": "#f0562d"},
	"card": {"type": "shape", "x": 180, "y": 122, "width": 190, "height": 266, "radius": 20, "rotation": 8, "fill": "#faf6ee",
		"content": {"type": "symbol", "x": 30, "width": 130, "fill": "#f0562d",
			"path": "M50 0Q56 44 100 50Q56 56 50 100Q44 56 0 50Q44 44 50 0Z"}}}}`

func publishIcon(t *task.Task, side int) string {
	face := sampler{t}.face(iconCard)
	png, _ := native.Engine.Render.FormatOf("png")
	data, _ := png.Render(face.Scene, render.Options{Scale: float64(side) / face.Width}) // it has no picture to fail on
	return t.WriteAsset(fmt.Sprintf("card-editor-%d.png", side), data)
}

// editorSetup is the Setup of static/card/editor/messages.ts.
type editorSetup struct {
	Worker    string   `json:"worker"`
	Engine    string   `json:"engine"`
	Templates string   `json:"templates"`
	Offered   []string `json:"offered"`
	Database  string   `json:"database"`
}

// visitorsDatabase starts the name under which browsers keep their visitors' cards, so it cannot change.
const visitorsDatabase = "playsite:cards:"

// install publishes what lies beside the editor's page, where its service worker has its scope. Only
// the worker runs WebAssembly, and a worker is not under its page's policy, so that stays as it is.
func (e webEditor) install(t *task.Task, lang string) (setup *editorSetup, manifest string) {
	theme := view.Current.Get(t)
	folder := theme.Site.Root(lang) + editorPath
	beside := func(name string, data []byte) string {
		name = task.Hashed(folder+name, digest.Of(data))
		t.Write(name, data)
		return name
	}
	_, runtime, _ := webengine.Files()
	worker := beside("worker.js", slices.Concat(runtime, view.Compile("card/editor/worker.ts", api.FormatIIFE)))
	manifest = folder + "app.webmanifest" // an installed application knows it by this address
	t.Write(manifest, e.manifest(theme, lang, folder))

	needed := slices.Concat([]string{worker, e.Engine, e.Templates, theme.Site.Logo}, e.Icons, editorsAssets(theme))
	var release struct {
		Version string   `json:"version"`
		Files   []string `json:"files"`
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(needed))) {
		release.Files = append(release.Files, links.Relative(folder, name))
	}
	release.Version = digest.Of(plainJSON([]any{needed, e.Offered, theme})).String()
	script := view.Compile("card/editor/offline.ts", api.FormatIIFE)
	t.Write(folder+"offline.js", fmt.Appendf(nil, "const release=%s;%s", plainJSON(release), script))
	return &editorSetup{worker, e.Engine, e.Templates, e.Offered, visitorsDatabase}, manifest
}

// editorsAssets lists the styles and scripts that the editor's page loads.
func editorsAssets(theme *view.Theme) (paths []string) {
	for _, name := range slices.Sorted(maps.Keys(theme.Assets)) {
		if strings.HasPrefix(name, "site/") || name == "card/cards.css" || slices.Contains(editorAssets, name) {
			paths = append(paths, theme.Assets[name])
		}
	}
	return paths
}

// manifest lets a browser install the editor as an application.
func (e webEditor) manifest(theme *view.Theme, lang, folder string) []byte {
	var icons []map[string]string
	for i, side := range iconSides {
		icons = append(icons, map[string]string{
			"src":     links.Relative(folder, e.Icons[i]),
			"sizes":   fmt.Sprintf("%dx%d", side, side),
			"type":    "image/png",
			"purpose": "any maskable",
		})
	}
	name := theme.Words[lang].Say("card.editor")
	return plainJSON(map[string]any{
		"name":       name + " · " + theme.Site.Title.In(lang),
		"short_name": name,
		"lang":       lang,
		"start_url":  "./",
		"scope":      "./",
		"display":    "standalone",
		"icons":      icons,
	})
}

func plainJSON(value any) []byte {
	data, _ := json.Marshal(value) // it holds only plain values
	return data
}
