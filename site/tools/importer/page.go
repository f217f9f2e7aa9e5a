package importer

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
)

// page is the HTML that is played.
type page struct {
	name string
	text string
	*goquery.Document
}

func readPage(name string, content []byte) page {
	if !utf8.Valid(content) {
		encoding, _, _ := charset.DetermineEncoding(content, "")
		content, _ = encoding.NewDecoder().Bytes(content) // it replaces what it cannot read
	}
	root, err := html.Parse(bytes.NewReader(content))
	if err != nil { // it is nested too deeply to tell us anything
		root = &html.Node{Type: html.DocumentNode}
	}
	return page{name, string(content), goquery.NewDocumentFromNode(root)}
}

func (p page) has(selector string) bool { return p.Find(selector).Length() > 0 }

func (p page) meta(name string) string {
	return p.Find(`meta[name="`+name+`" i], meta[property="`+name+`"]`).AttrOr("content", "")
}

func (p page) title() string { return p.Find("title").Not("svg title").First().Text() }

func (p page) needsHostRoot() bool { return p.has(`script[src^="/"]:not([src^="//"])`) }

func (p page) mentions(text string) bool { return strings.Contains(p.text, text) }
