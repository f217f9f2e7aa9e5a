package view

import (
	"cmp"
	"html/template"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/words"
	"github.com/playsite/playsite/templates"
)

// Folder is where a portal keeps the templates and strings that replace ours.
const Folder = "templates"

// Current is the build's theme.
const Current task.Shared[*Theme] = "theme"

// Theme is everything, beside its own data, that decides how a page comes out.
type Theme struct {
	Site      Site
	Menu      []MenuItem
	Preview   bool // the site is being served, not published
	Assets    map[string]string
	Early     template.JS
	Words     map[string]words.Words // by language
	Overrides map[string]string      // the portal's templates, by name

	parsed sync.Map // page template's name → func() (*template.Template, error)
}

// MenuItem is a link in the header.
type MenuItem struct {
	Path  string    // from the language's root
	Label i18n.Text // if nil, the string "menu.<path without its slash>"
}

// LabelIn is what the item is called in a language.
func (item MenuItem) LabelIn(w words.Words) string {
	if item.Label == nil {
		return w.Say("menu." + strings.TrimSuffix(item.Path, "/"))
	}
	return item.Label.In(w.Lang)
}

// LoadTheme compiles the shared assets and those named, and reads the portal's
// own templates and strings.
func LoadTheme(r *task.Runner, site Site, menu []MenuItem, assets []string, preview bool) *Theme {
	theme := &Theme{Site: site, Menu: menu, Preview: preview, Assets: map[string]string{}, Words: map[string]words.Words{}}
	assets = slices.Concat(sharedAssets, assets)
	if site.Logo == "" {
		assets = append(assets, defaultLogo)
	}
	paths := task.Map(r, assets, func(name string) string {
		params := assetParams{Name: name}
		if name == mainStyle {
			params.Accent = site.Accent
		}
		return task.Run(r, "asset", name, params, publishAsset)
	})
	for i, name := range assets {
		theme.Assets[name] = paths[i]
	}
	theme.Site.Logo = cmp.Or(site.Logo, theme.Assets[defaultLogo])
	theme.Early = task.Run(r, "asset", EarlyScript, task.None{}, compileEarly)
	for _, lang := range site.Languages {
		theme.Words[lang] = task.Run(r, "strings", lang, lang, loadWords)
	}
	theme.Overrides = task.Run(r, "templates", Folder, task.None{}, loadOverrides)
	Current.Set(r, theme)
	return theme
}

// Languages gives a task the site's languages.
func Languages(t *task.Task) []string { return Current.Get(t).Site.Languages }

// Words gives a task the interface's words in a language.
func Words(t *task.Task, lang string) words.Words { return Current.Get(t).Words[lang] }

func loadOverrides(t *task.Task, _ task.None) map[string]string {
	overrides := map[string]string{}
	for _, file := range t.Walk(Folder, filename.IsPrivate) {
		if filename.Ext(file) != ".html" {
			continue
		}
		name := strings.TrimPrefix(file, Folder+"/")
		if builtin := builtinTemplates(); !isPartial(name) && !slices.Contains(builtin, name) {
			hint := diag.DidYouMean(name, builtin)
			t.Report(diag.File(file).Warnf("unknown-template", "No built-in template has this name, so it is not used%s", hint))
		}
		text, err := t.Text(file)
		if err != nil {
			t.Report(diag.From(file, err))
			continue
		}
		overrides[name] = text
	}
	return overrides
}

var builtinTemplates = sync.OnceValue(func() []string {
	var names []string
	_ = fs.WalkDir(templates.FS, ".", func(name string, _ fs.DirEntry, _ error) error {
		if filename.Ext(name) == ".html" {
			names = append(names, name)
		}
		return nil
	})
	return names
})
