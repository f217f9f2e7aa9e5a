package view

import (
	"fmt"
	"html/template"
	"strconv"
	"strings"

	"github.com/playsite/playsite/site/links"
)

// Page is what a template is given. Its methods are the templates' vocabulary.
type Page struct {
	Template    string // its name under templates/
	Lang        string
	Path        string // from the language's root; a folder ends in a slash, and home is ""
	Title       string
	Description string
	Image       string // for link previews, from the site's root
	Menu        string // the path of the menu item it belongs under, if not one that Path starts with
	Draft       bool   // only a preview has it
	Anywhere    bool   // it is served at any address, as the 404 page is, so its links start at the base path
	Data        any

	theme *Theme
}

// NavLink is a link in the header.
type NavLink struct {
	URL, Label, Lang string
	Canonical        string // a translation's full address, if the base URL is known
	Current          bool
}

func (p *Page) location() string { return p.theme.Site.Root(p.Lang) + p.Path }

// With is the page with other data, to hand to a partial.
func (p *Page) With(data any) *Page {
	inner := *p
	inner.Data = data
	return &inner
}

// Site is the portal's settings.
func (p *Page) Site() Site { return p.theme.Site }

// Preview reports whether the page is made for site serve.
func (p *Page) Preview() bool { return p.theme.Preview }

// File is the address of a file, given its path from the site's root.
func (p *Page) File(path string) string {
	if p.Anywhere {
		return p.theme.Site.BasePath() + links.Escape(path)
	}
	return links.Relative(p.location(), path)
}

// URL is the address of a page in this language. The path may end in a query or a fragment.
func (p *Page) URL(path string) string {
	suffix := ""
	if i := strings.IndexAny(path, "?#"); i >= 0 {
		path, suffix = path[:i], path[i:]
	}
	return p.File(p.theme.Site.Root(p.Lang)+path) + suffix
}

// Asset is the address of a built-in style or script, given its name under static/.
func (p *Page) Asset(name string) (string, error) {
	path, ok := p.theme.Assets[name]
	if !ok {
		return "", fmt.Errorf("there is no asset '%s'", name)
	}
	return p.File(path), nil
}

// HasAsset reports whether a style or script is published, as a section's are if it has content.
func (p *Page) HasAsset(name string) bool { return p.theme.Assets[name] != "" }

// Absolute is a file's full address, or "" if the base URL is not known.
func (p *Page) Absolute(path string) string {
	if p.theme.Site.BaseURL == "" {
		return ""
	}
	return p.theme.Site.BaseURL + links.Escape(path)
}

// Canonical is the page's own full address, or "".
func (p *Page) Canonical() string {
	if p.Anywhere {
		return ""
	}
	return p.Absolute(p.location())
}

// Early is the script that goes inline in the head.
func (p *Page) Early() template.JS { return p.theme.Early }

// T is an interface string.
func (p *Page) T(key string, args ...any) (string, error) {
	return p.theme.Strings[p.Lang].Text(key, args...)
}

// N is an interface string in the plural form for a count, which is its {1}.
func (p *Page) N(key string, count int, args ...any) (string, error) {
	return p.theme.Strings[p.Lang].Counted(p.Lang, key, count, args...)
}

// Strings is the interface strings whose keys start with a prefix, for scripts.
func (p *Page) Strings(prefixes ...string) Strings {
	chosen := Strings{}
	for key, text := range p.theme.Strings[p.Lang] {
		for _, prefix := range prefixes {
			if strings.HasPrefix(key, prefix) {
				chosen[key] = text
			}
		}
	}
	return chosen
}

// Bytes words a size, such as "1.2 MB".
func (p *Page) Bytes(size int64) (string, error) {
	value, unit := float64(size), 0
	for ; value >= 1000 && unit < 3; unit++ {
		value /= 1000
	}
	decimals := 0
	if unit > 0 && value < 10 {
		decimals = 1
	}
	number := strings.Replace(strconv.FormatFloat(value, 'f', decimals, 64), ".", p.theme.Strings[p.Lang]["number.decimal"], 1)
	return p.T("size."+[]string{"b", "kb", "mb", "gb"}[unit], number)
}

// Navigation is the header's menu.
func (p *Page) Navigation() []NavLink {
	nav := make([]NavLink, len(p.theme.Menu))
	for i, item := range p.theme.Menu {
		label := item.Label.In(p.Lang)
		if item.Label == nil {
			label = p.theme.Strings[p.Lang]["menu."+strings.TrimSuffix(item.Path, "/")]
		}
		nav[i] = NavLink{URL: p.URL(item.Path), Label: label, Current: p.Menu == item.Path || strings.HasPrefix(p.Path, item.Path)}
	}
	return nav
}

// Translations is this page in each of the site's languages, if it has several.
func (p *Page) Translations() []NavLink {
	site := p.theme.Site
	if len(site.Languages) == 1 || p.Anywhere {
		return nil
	}
	nav := make([]NavLink, len(site.Languages))
	for i, lang := range site.Languages {
		path := site.Root(lang) + p.Path
		nav[i] = NavLink{p.File(path), p.theme.Strings[lang]["language"], lang, p.Absolute(path), lang == p.Lang}
	}
	return nav
}
