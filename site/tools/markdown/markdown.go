// Package markdown renders a README as GitHub does, into HTML that is safe to
// put in a page.
//
// Goldmark's output is sanitised and then parsed, which also closes any tag the
// author left open. Everything else is done on that tree, so Markdown and raw
// HTML are treated alike.
package markdown

import (
	"bytes"
	"html/template"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/microcosm-cc/bluemonday"
	"github.com/yuin/goldmark"
	emoji "github.com/yuin/goldmark-emoji"
	emojiast "github.com/yuin/goldmark-emoji/ast"
	"github.com/yuin/goldmark/extension"
	renderer "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/playsite/playsite/site/tools/diag"
)

// Document is a rendered file.
type Document struct {
	Title    string        // the level-one heading that opens it, if one does
	TitleID  string        // that heading's anchor
	HTML     template.HTML // all but that heading
	Contents []Heading
	Summary  string  // the start of its first paragraph
	Text     string  // all its words, for search
	Opening  Opening // only if the options ask for it
}

// Heading is a line of the table of contents.
type Heading struct {
	Level    int // 2 or 3
	ID, Text string
}

// Link is an address on this site, as an author wrote it.
type Link struct {
	Path     string // decoded, without query or fragment
	At       diag.Position
	Embedded bool // shown in the page, like an image, rather than followed
}

// Options connects a document to the site around it. Any function may be nil.
type Options struct {
	// Inset says that the page has a title of its own, so the document's stays in it as a lesser heading.
	Inset bool
	// OpeningFrom asks for the opening, for a page from which the document is at this address.
	OpeningFrom string
	// Link gives a link's address from the rendered page. With "" it becomes plain text.
	Link func(Link) string
	// Mention gives the address that a piece of inline code or emphasis should link to, or "".
	Mention func(text string) string
	// Allows reports whether the page may load from an address on another site.
	Allows func(address string) bool
	// AlertTitle words a kind of alert, such as "tip".
	AlertTitle func(kind string) string
	// Report is told of what only Hugo would draw.
	Report func(...diag.Problem)
	// Code is told of each code block, and of where its text starts.
	Code func(language, code string, at diag.Position)
}

var converter = sync.OnceValue(func() goldmark.Markdown {
	// Goldmark's own patterns end an address at its first accent.
	const hostAndPath = `[\pL\pN\pM@:%._+~#=-]+\.\pL+(?::\d+)?(?:[/#?][\pL\pN\pM!-;=?-{}~]*)?`
	linkify := extension.NewLinkify(
		extension.WithLinkifyURLRegexp(regexp.MustCompile(`^https?://`+hostAndPath)),
		extension.WithLinkifyWWWRegexp(regexp.MustCompile(`^www\.`+hostAndPath)))
	return goldmark.New(
		goldmark.WithExtensions(linkify, extension.Strikethrough, extension.TaskList, extension.Footnote,
			extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
			emoji.New(emoji.WithRenderingMethod(emoji.Func), emoji.WithRendererFunc(renderEmoji))),
		goldmark.WithRendererOptions(renderer.WithUnsafe()))
})

// renderEmoji keeps the code as a title, for a heading's anchor is made from it.
func renderEmoji(w util.BufWriter, _ []byte, n *emojiast.Emoji, _ *emoji.RendererConfig) {
	code := ":" + html.EscapeString(string(n.ShortName)) + ":"
	if n.Value.IsUnicode() {
		code = `<span title="` + code + `">` + string(n.Value.Unicode) + "</span>"
	}
	_, _ = w.WriteString(code)
}

var policy = sync.OnceValue(func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	p.AllowElements("abbr", "b", "blockquote", "br", "caption", "cite", "code", "dd", "del", "details", "div", "dl", "dt", "em",
		"figcaption", "figure", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "i", "ins", "kbd", "li", "mark", "ol", "p", "picture",
		"pre", "q", "rp", "rt", "ruby", "s", "samp", "small", "span", "strike", "strong", "sub", "summary", "sup", "table",
		"tbody", "td", "tfoot", "th", "thead", "tr", "u", "ul", "var")
	p.AllowNoAttrs().OnElements("picture")
	p.AllowAttrs("id", "title", "lang", "dir", "align").Globally()
	p.AllowAttrs("href", "name").OnElements("a") // addresses are vetted on the tree
	p.AllowAttrs("src", "srcset", "alt", "width", "height", "media", "type").OnElements("img", "source")
	p.AllowAttrs("src", "poster", "controls", "loop", "muted", "width", "height").OnElements("video", "audio")
	p.AllowAttrs("src").OnElements("iframe") // which becomes a link
	p.AllowAttrs("colspan", "rowspan", "width").OnElements("td", "th")
	p.AllowAttrs("start").OnElements("ol")
	p.AllowAttrs("open").OnElements("details")
	p.AllowAttrs("type", "checked").OnElements("input")
	classes := regexp.MustCompile(`^(language-[\w+#.-]+|footnotes|footnote-(back)?ref)$`)
	p.AllowAttrs("class").Matching(classes).OnElements("code", "a", "div")
	return p
})

// Render turns the text of the named file into a document. Its error is a diag.Problem.
func Render(name, text string, options Options) (Document, error) {
	if err := checkLimits(name, text); err != nil {
		return Document{}, err
	}
	var raw bytes.Buffer
	if err := converter().Convert([]byte(text[findBlock(text).rest:]), &raw); err != nil {
		return Document{}, err
	}
	root := &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div}
	nodes, err := html.ParseFragment(policy().SanitizeReader(&raw), root)
	if err != nil {
		return Document{}, diag.File(name).Errorf("limit", "The HTML in this file is nested too deeply")
	}
	for _, n := range nodes {
		root.AppendChild(n)
	}

	source := locator{text: text, lines: diag.NewLines(name, text)}
	r := rewriter{Options: options, source: source, anchors: map[string]int{}, languages: map[string]bool{}}
	r.children(root)
	r.doc.Text = textOf(root)
	if !options.Inset {
		r.takeTitle(root)
	}
	r.doc.HTML = markup(slices.Collect(root.ChildNodes()))
	if options.OpeningFrom != "" {
		r.doc.Opening = openingOf(root, options.OpeningFrom)
	}
	return r.doc, nil
}

// markup is for nodes that have been sanitised.
func markup(nodes []*html.Node) template.HTML {
	var out strings.Builder
	for _, n := range nodes {
		_ = html.Render(&out, n) // a builder takes everything
	}
	return template.HTML(out.String())
}
