package markdown

import (
	"html/template"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/playsite/playsite/site/tools/links"
)

// Opening is the first words of a document, for another page to show.
type Opening struct {
	HTML template.HTML
	Text string
}

// openingOf takes the first paragraph of prose, and what follows up to the next heading or until it is long enough.
// It changes the nodes, for a page from which the document's own is at an address such as "rules/".
func openingOf(root *html.Node, address string) Opening {
	const enough = 500
	var nodes []*html.Node
	var text string
	for n := range root.ChildNodes() {
		if n.Type != html.ElementNode || nodes == nil && !isProse(n) {
			continue
		}
		isList := n.DataAtom == atom.Ul || n.DataAtom == atom.Ol
		if len(text) >= enough || n.DataAtom != atom.P && !isList {
			break
		}
		nodes = append(nodes, n)
		text += textOf(n) + " "
	}
	for _, n := range nodes {
		moveTo(n, address)
	}
	return Opening{markup(nodes), strings.TrimSpace(text)}
}

// isProse tells a paragraph of words from a logo, or a row of badges or links.
func isProse(n *html.Node) bool {
	if n.DataAtom != atom.P {
		return false
	}
	for inner := range n.Descendants() {
		if inner.Type == html.TextNode && !within(inner, atom.A) && Anchor(strings.Trim(inner.Data, " \n-")) != "" {
			return true
		}
	}
	return false
}

// moveTo keeps an element's links true on the other page, where its ids might already be in use.
func moveTo(n *html.Node, page string) {
	n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "id" })
	for i, a := range n.Attr {
		n.Attr[i].Val = links.Readdressed(a.Key, a.Val, func(address string) string { return through(page, address) })
	}
	for child := range n.ChildNodes() {
		moveTo(child, page)
	}
}

func through(page, address string) string {
	name, suffix := links.CutSuffix(address)
	if name == "" {
		return page + suffix
	}
	if _, _, local := links.Local(address); !local {
		return address
	}
	if strings.HasSuffix(name, "/") {
		return path.Join(page, name) + "/" + suffix
	}
	return path.Join(page, name) + suffix
}
