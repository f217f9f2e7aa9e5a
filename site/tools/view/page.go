package view

import (
	"cmp"
	"fmt"
	"html/template"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/date"
	"github.com/playsite/playsite/site/tools/links"
	"github.com/playsite/playsite/site/tools/search"
	"github.com/playsite/playsite/site/tools/words"
)

// Page is a page to render, as plain data.
type Page struct {
	Template    string // its name under templates/
	Lang        string
	Path        string // from the language's root; a folder ends in a slash, and home is ""
	Title       string
	Description string
	TitleLang   string // the language of its title, if that may not be the page's
	Image       string // its picture, from the site's root
	Poster      string // the same as link previews need it, from picture.Poster; by default the site's
	Date        date.Date
	Menu        string        // the path of the menu item it belongs under, if not one that Path starts with
	Draft       bool          // only a preview has it
	Anywhere    bool          // it is served at any address, as the 404 page is, so its links start at the base path
	Feed        bool          // it tells readers of the site's feed
	Intro       template.HTML // the author's own text, on a page that is otherwise ours
	Data        any
}

// Findable is the page's entry in the search, given the key of what it is and its further texts.
func (p Page) Findable(kind string, texts ...string) search.Entry {
	return search.Entry{Lang: p.Lang, Path: p.Path, Kind: kind, Title: p.Title, Summary: p.Description, Body: search.Words(texts...)}
}

// Context is what a template is given: the page, and methods that are the templates' vocabulary.
type Context struct {
	Page
	Data  any // the page's, or what a partial was handed
	theme *Theme
}

func newContext(t *task.Task, page Page) *Context { return &Context{page, page.Data, Current.Get(t)} }

// NavLink is a link in the header.
type NavLink struct {
	URL, Label, Lang string
	Canonical        string // a translation's full address, if the base URL is known
	Current          bool
}

func (c *Context) location() string { return c.theme.Site.Root(c.Lang) + c.Path }

func (c *Context) words() words.Words { return c.theme.Words[c.Lang] }

// With is the page with other data, to hand to a partial.
func (c *Context) With(data any) *Context {
	inner := *c
	inner.Data = data
	return &inner
}

// Site is the portal's settings.
func (c *Context) Site() Site { return c.theme.Site }

// Preview reports whether the page is made for site serve.
func (c *Context) Preview() bool { return c.theme.Preview }

// File is the address of a file, given its path from the site's root.
func (c *Context) File(path string) string {
	if c.Anywhere {
		return c.theme.Site.BasePath() + links.Escape(path)
	}
	return links.Relative(c.location(), path)
}

// URL is the address of a page in this language. The path may end in a query or a fragment.
func (c *Context) URL(path string) string {
	path, suffix := links.CutSuffix(path)
	return c.File(c.theme.Site.Root(c.Lang)+path) + suffix
}

// Asset is the address of a built-in style or script, given its name under static/.
func (c *Context) Asset(name string) (string, error) {
	path, ok := c.theme.Assets[name]
	if !ok {
		return "", fmt.Errorf("there is no asset '%s'", name)
	}
	return c.File(path), nil
}

// HasAsset reports whether a style or script is published, as a section's are if it has content.
func (c *Context) HasAsset(name string) bool { return c.theme.Assets[name] != "" }

// Absolute is a file's full address, or "" if the base URL is not known.
func (c *Context) Absolute(path string) string {
	if c.theme.Site.BaseURL == "" {
		return ""
	}
	return c.theme.Site.BaseURL + links.Escape(path)
}

// Canonical is the page's own full address, or "".
func (c *Context) Canonical() string {
	if c.Anywhere {
		return ""
	}
	return c.Absolute(c.location())
}

// Early is the script that goes inline in the head.
func (c *Context) Early() template.JS { return c.theme.Early }

// T is an interface string.
func (c *Context) T(key string, args ...any) string { return c.words().Say(key, args...) }

// N is an interface string in the plural form for a count, which is its {1}.
func (c *Context) N(key string, count int, args ...any) string {
	return c.words().Count(key, count, args...)
}

// Strings is the interface strings whose keys start with a prefix, for scripts.
func (c *Context) Strings(prefixes ...string) map[string]string { return c.words().Under(prefixes...) }

// Bytes words a size, such as "1.2 MB".
func (c *Context) Bytes(size int64) string { return c.words().Bytes(size) }

// Day words a date, such as "13 September 2026".
func (c *Context) Day(d date.Date) string { return c.words().Date(d) }

// LinkPreview is the address of the picture that goes with a link to the page, or "".
func (c *Context) LinkPreview() string {
	switch {
	case c.theme.Site.BaseURL != "":
		return c.Absolute(cmp.Or(c.Poster, c.theme.Site.Image))
	case c.Image != "":
		return c.File(c.Image)
	}
	return ""
}

// Navigation is the header's menu.
func (c *Context) Navigation() []NavLink {
	nav := make([]NavLink, len(c.theme.Menu))
	for i, item := range c.theme.Menu {
		current := c.Menu == item.Path || strings.HasPrefix(c.Path, item.Path)
		nav[i] = NavLink{URL: c.URL(item.Path), Label: item.LabelIn(c.words()), Current: current}
	}
	return nav
}

// Translations is this page in each of the site's languages, if it has several.
// For a page that is served at any address, it is their home pages.
func (c *Context) Translations() []NavLink {
	site := c.theme.Site
	if len(site.Languages) == 1 {
		return nil
	}
	nav := make([]NavLink, len(site.Languages))
	for i, lang := range site.Languages {
		path := site.Root(lang)
		if !c.Anywhere {
			path += c.Path
		}
		label := c.theme.Words[lang].Say("language")
		nav[i] = NavLink{URL: c.File(path), Label: label, Lang: lang, Canonical: c.Absolute(path), Current: lang == c.Lang}
	}
	return nav
}
