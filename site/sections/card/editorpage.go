package card

import (
	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/webengine"
	"github.com/playsite/playsite/site/tools/view"
)

// editorSetting lists, in site.json, the templates that a published editor offers.
const editorSetting = "cardEditor"

const editorScript = "card/editor.ts"

var editorAssets = []string{"card/editor.css", editorScript}

// offersEditor is true in a preview of any portal with cards. A published site must ask for it, of a program that has the engine.
func offersEditor(t *task.Task, e site.Edition) bool {
	setting := site.Setting(t.Reader, editorSetting)
	isWanted := setting.Items() != nil
	if e.Preview {
		return isWanted || t.Kind(model.Folder) == source.Folder
	}
	if !isWanted {
		return false
	}
	_, _, found := webengine.Files()
	if !found {
		t.Report(setting.KeyPos().Warnf("no-engine", "The card editor is not published, since this program was built without "+
			"the engine for browsers; take one from a release's archive, or build it with 'make build' or 'make install'"))
	}
	return found
}

// editorPage is the data of card/editor.html.
type editorPage struct {
	Setup    *editorSetup // nil under site serve, which does the engine's work
	Manifest string
	Glossary glossary
	Papers   []string
}

func buildEditor(b *site.Build) {
	if b.Theme.Assets[editorScript] == "" {
		return
	}
	var published webEditor
	if !b.Preview {
		published = task.Run(b.Runner, "card-editor", site.SettingsFile, task.None{}, publishEditor)
	}
	for _, lang := range b.Languages {
		task.Do(b.Runner, "card-editor-page", b.Theme.Site.Root(lang)+editorPath, editorIn{lang, published}, renderEditor)
	}
}

// editorIn is the editor in one language.
type editorIn struct {
	Lang      string
	Published webEditor
}

func renderEditor(t *task.Task, e editorIn) {
	theme := view.Current.Get(t)
	words := theme.Words[e.Lang]
	data := editorPage{Glossary: glossaryOf(e.Lang, theme.Site.Languages[0])}
	for _, paper := range render.Papers {
		data.Papers = append(data.Papers, paper.Name)
	}
	if !theme.Preview {
		data.Setup, data.Manifest = e.Published.install(t, e.Lang)
	}
	page := view.Page{Template: "card/editor.html", Lang: e.Lang, Path: editorPath, Title: words.Say("card.editor"), Data: data}
	if !theme.Preview {
		page.Description = words.Say("card.editor.lead")
		t.Index(page.Findable("kind.card-editor"))
	}
	view.Render(t, page)
}
