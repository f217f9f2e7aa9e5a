package markdown

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/playsite/playsite/site/tools/i18n"
)

// rewriter makes one pass over the sanitised tree.
type rewriter struct {
	Options
	source    locator
	doc       Document
	anchors   map[string]int
	languages map[string]bool // of its code blocks
}

func (r *rewriter) children(parent *html.Node) {
	for _, n := range slices.Collect(parent.ChildNodes()) {
		if n.Type == html.ElementNode {
			r.element(n)
		} else if parent.DataAtom != atom.Code {
			r.warnOfShortcode(n.Data)
		}
	}
}

var shortcode = regexp.MustCompile(`\{\{[<%] *\w+`)

func (r *rewriter) warnOfShortcode(text string) {
	if r.Report == nil || !strings.Contains(text, "{{") {
		return
	}
	if opening := shortcode.FindString(text); opening != "" {
		at := r.source.lines.At(strings.Index(r.source.text, opening))
		r.Report(at.Warnf("shortcode", "Hugo's shortcodes are shown as text; write Markdown in place of '%s'", opening))
	}
}

func (r *rewriter) element(n *html.Node) {
	switch n.DataAtom {
	case atom.Pre:
		r.codeBlock(n)
		return
	case atom.Blockquote:
		r.alert(n)
	case atom.Picture:
		splitByTheme(n)
	case atom.Img:
		markTheme(n)
		playIfMedia(n)
	case atom.Iframe:
		linkInsteadOfFrame(n)
	case atom.Input:
		checkbox(n)
	case atom.Table:
		setAttr(n, "tabindex", "0") // it may scroll sideways
	case atom.P:
		if r.doc.Summary == "" {
			r.doc.Summary = i18n.Shorten(textOf(n), 200)
		}
	}
	r.children(n)
	switch n.DataAtom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		r.heading(n)
	case atom.A, atom.Img, atom.Source, atom.Video, atom.Audio:
		r.addresses(n)
	case atom.Code, atom.Strong, atom.Em:
		r.mention(n)
	}
}

func (r *rewriter) heading(n *html.Node) {
	if r.Inset && n.DataAtom == atom.H1 {
		n.Data, n.DataAtom = "h2", atom.H2
	}
	text := textOf(n)
	id := attr(n, "id")
	if id == "" {
		id = r.unique(Anchor(asTyped(n)))
		setAttr(n, "id", id)
	}
	if level := int(n.Data[1] - '0'); (level == 2 || level == 3) && text != "" {
		r.doc.Contents = append(r.doc.Contents, Heading{level, id, text})
	}
}

// asTyped is textOf with each emoji that was typed as a code spelt that way.
func asTyped(n *html.Node) string {
	text := textOf(n)
	for inner := range n.Descendants() {
		if code := attr(inner, "title"); inner.DataAtom == atom.Span && strings.HasPrefix(code, ":") {
			text = strings.Replace(text, textOf(inner), code, 1)
		}
	}
	return text
}

// Anchor is the id that GitHub gives to a heading.
func Anchor(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ' || r == '-':
			return '-'
		case unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Nl, unicode.Pc):
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

func (r *rewriter) unique(anchor string) string {
	id := anchor
	for r.anchors[id] > 0 {
		id = anchor + "-" + strconv.Itoa(r.anchors[anchor])
		r.anchors[anchor]++
	}
	r.anchors[id] = 1
	return id
}

func (r *rewriter) takeTitle(root *html.Node) {
	for n := range root.ChildNodes() {
		if n.Type == html.TextNode && strings.TrimSpace(n.Data) == "" {
			continue
		}
		if n.DataAtom == atom.H1 && !holds(n, atom.Img) && !holds(n, atom.A) {
			r.doc.Title, r.doc.TitleID = textOf(n), attr(n, "id")
			root.RemoveChild(n)
		}
		return
	}
}

// alert restyles a quote that opens with a marker such as [!NOTE].
func (r *rewriter) alert(quote *html.Node) {
	paragraph := quote.FirstChild
	if paragraph != nil && paragraph.Type == html.TextNode {
		paragraph = paragraph.NextSibling
	}
	if paragraph == nil || paragraph.DataAtom != atom.P || paragraph.FirstChild == nil {
		return
	}
	marker, rest, _ := strings.Cut(paragraph.FirstChild.Data, "\n")
	for _, kind := range []string{"note", "tip", "important", "warning", "caution"} {
		if strings.EqualFold(strings.TrimSpace(marker), "[!"+kind+"]") {
			paragraph.FirstChild.Data = rest
			if next := paragraph.FirstChild.NextSibling; rest == "" && next != nil && next.DataAtom == atom.Br {
				paragraph.RemoveChild(next)
			}
			setAttr(quote, "class", "alert alert-"+kind)
			title := element(atom.P, "class", "alert-title")
			title.AppendChild(textNode(r.alertTitle(kind)))
			quote.InsertBefore(title, paragraph)
		}
	}
}

func (r *rewriter) alertTitle(kind string) string {
	if r.AlertTitle == nil {
		return i18n.Title(kind)
	}
	return r.AlertTitle(kind)
}

// checkbox keeps a task list's boxes, and no other kind of input.
func checkbox(n *html.Node) {
	if attr(n, "type") != "checkbox" {
		n.Parent.RemoveChild(n)
		return
	}
	setAttr(n, "disabled", "")
	label := "✓"
	if n.PrevSibling == nil {
		label = cmp.Or(i18n.Shorten(textOf(n.Parent), 80), label)
	}
	setAttr(n, "aria-label", label)
}

func (r *rewriter) mention(n *html.Node) {
	if r.Mention == nil || holds(n, atom.A) || within(n, atom.A) {
		return
	}
	if address := r.Mention(textOf(n)); address != "" {
		link := element(atom.A, "href", address)
		n.Parent.InsertBefore(link, n)
		n.Parent.RemoveChild(n)
		link.AppendChild(n)
	}
}
