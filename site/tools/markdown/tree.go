package markdown

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func element(tag atom.Atom, key, value string) *html.Node {
	return &html.Node{Type: html.ElementNode, Data: tag.String(), DataAtom: tag, Attr: []html.Attribute{{Key: key, Val: value}}}
}

// become makes an element into another kind, with one attribute.
func become(n *html.Node, tag atom.Atom, key, value string) {
	n.Data, n.DataAtom = tag.String(), tag
	n.Attr = []html.Attribute{{Key: key, Val: value}}
}

func textNode(text string) *html.Node { return &html.Node{Type: html.TextNode, Data: text} }

func attr(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

func setAttr(n *html.Node, key, value string) {
	for i, a := range n.Attr {
		if a.Key == key {
			n.Attr[i].Val = value
			return
		}
	}
	n.Attr = append(n.Attr, html.Attribute{Key: key, Val: value})
}

// textOf is the text inside a node, on one line.
func textOf(n *html.Node) string {
	var text strings.Builder
	for inner := range n.Descendants() {
		if inner.Type == html.TextNode {
			text.WriteString(inner.Data)
		}
	}
	return strings.TrimSpace(strings.ReplaceAll(text.String(), "\n", " "))
}

func holds(n *html.Node, tag atom.Atom) bool {
	for inner := range n.Descendants() {
		if inner.DataAtom == tag {
			return true
		}
	}
	return false
}

func within(n *html.Node, tag atom.Atom) bool {
	for outer := range n.Ancestors() {
		if outer.DataAtom == tag {
			return true
		}
	}
	return false
}

// unwrap replaces an element with its content.
func unwrap(n *html.Node) {
	for n.FirstChild != nil {
		child := n.FirstChild
		n.RemoveChild(child)
		n.Parent.InsertBefore(child, n)
	}
	n.Parent.RemoveChild(n)
}
