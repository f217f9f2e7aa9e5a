package view

import (
	"fmt"
	"html"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/links"
)

const redirectPage = `<!doctype html><html lang="%[1]s"><meta charset="utf-8"><title>%[2]s</title>` +
	`<link rel="canonical" href="%[3]s"><script src="%[4]s" data-to="%[5]s"></script>` +
	`<meta http-equiv="refresh" content="0;url=%[5]s"><a href="%[5]s">%[2]s</a>`

var redirectScript = sync.OnceValue(func() []byte { return Compile("site/redirect.ts", api.FormatIIFE) })

// Redirect keeps an old address alive with a page, which works on any host. Both paths are from the site's root.
func Redirect(t *task.Task, lang, from, to string) {
	site := Current.Get(t).Site
	address := links.Relative(from, to)
	canonical := address
	if site.BaseURL != "" {
		canonical = site.BaseURL + links.Escape(to)
	}
	script := links.Relative(from, t.WriteAsset("redirect.js", redirectScript()))
	title := Words(t, lang).Say("moved")
	escape := html.EscapeString
	markup := fmt.Appendf(nil, redirectPage, lang, escape(title), escape(canonical), escape(script), escape(address))
	t.WritePage(fileOf(from), markup, task.Listing{Hidden: true})
}
