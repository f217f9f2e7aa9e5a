package view

import (
	"cmp"
	"html/template"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/playsite/playsite/site/diag"
	"github.com/playsite/playsite/site/source"
	"github.com/playsite/playsite/site/task"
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
	Strings   map[string]Strings // by language
	Overrides map[string]string  // the portal's templates, by name

	parsed sync.Map // page template's name → func() (*template.Template, error)
}

// MenuItem is a link in the header.
type MenuItem struct {
	Path  string // from the language's root
	Label Text   // if nil, the string "menu.<path without its slash>"
}

// LoadTheme compiles the shared assets and those named, and reads the portal's
// own templates and strings.
func LoadTheme(r *task.Runner, site Site, menu []MenuItem, assets []string, preview bool) *Theme {
	theme := &Theme{Site: site, Menu: menu, Preview: preview, Assets: map[string]string{}, Strings: map[string]Strings{}}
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
	theme.Early = task.Run(r, "asset", EarlyScript, task.None{}, func(*task.Task, task.None) template.JS {
		return template.JS(strings.TrimSpace(string(Compile(EarlyScript, api.FormatIIFE)))) // our own code
	})
	for _, lang := range site.Languages {
		theme.Strings[lang] = task.Run(r, "strings", lang, lang, loadStrings)
	}
	theme.Overrides = task.Run(r, "templates", Folder, task.None{}, loadOverrides)
	Current.Set(r, theme)
	return theme
}

// Text gives an interface string to a task, for use outside a template.
func (theme *Theme) Text(t *task.Task, lang, key string, args ...any) string {
	Current.Get(t)
	text, err := theme.Strings[lang].Text(key, args...)
	if err != nil {
		panic(err)
	}
	return text
}

// Count is Text for a string with plural forms; the count is its {1}.
func (theme *Theme) Count(t *task.Task, lang, key string, count int, args ...any) string {
	Current.Get(t)
	text, err := theme.Strings[lang].Counted(lang, key, count, args...)
	if err != nil {
		panic(err)
	}
	return text
}

func loadOverrides(t *task.Task, _ task.None) map[string]string {
	overrides := map[string]string{}
	for _, file := range t.Walk(Folder, source.Private) {
		if source.Ext(file) != ".html" {
			continue
		}
		name := strings.TrimPrefix(file, Folder+"/")
		if builtin := builtinTemplates(); !isPartial(name) && !slices.Contains(builtin, name) {
			t.Report(diag.File(file).Warnf("unknown-template", "No built-in template has this name, so it is not used%s", diag.DidYouMean(name, builtin)))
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
		if source.Ext(name) == ".html" {
			names = append(names, name)
		}
		return nil
	})
	return names
})
