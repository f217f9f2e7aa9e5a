package importer

import (
	"bytes"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/links"
)

// page is the HTML that is played.
type page struct {
	name string
	text string
	*goquery.Document
}

// maxTags keeps a parsed page within a few hundred megabytes.
const maxTags = 1_000_000

var tagStart = regexp.MustCompile(`<[a-zA-Z!]`)

func (e *entry) readPage(name string) (page, error) {
	content := e.files.read(name)
	if bytes.Count(content, []byte("<")) > maxTags && len(tagStart.FindAllIndex(content, maxTags+1)) > maxTags {
		return page{}, e.errorf("limit", "The page '%s' has more tags than the limit of %d", name, maxTags)
	}
	if !utf8.Valid(content) {
		encoding, _, _ := charset.DetermineEncoding(content, "")
		content, _ = encoding.NewDecoder().Bytes(content) // it replaces what it cannot read
	}
	root, err := html.Parse(bytes.NewReader(content))
	if err != nil { // it is nested too deeply to tell us anything
		root = &html.Node{Type: html.DocumentNode}
	}
	return page{name, string(content), goquery.NewDocumentFromNode(root)}, nil
}

func (p page) has(selector string) bool { return p.Find(selector).Length() > 0 }

func (p page) meta(name string) string {
	return p.Find(`meta[name="`+name+`" i], meta[property="`+name+`"]`).AttrOr("content", "")
}

func (p page) title() string { return p.Find("title").Not("svg title").First().Text() }

func (p page) needsHostRoot() bool { return p.has(`script[src^="/"]:not([src^="//"])`) }

func (p page) mentions(text string) bool { return strings.Contains(p.text, text) }

// loaded lists the local files that the page's tags load, from its folder.
func (p page) loaded() (names []string) {
	for _, tag := range links.Tags([]byte(p.text)) {
		for _, attribute := range tag.Attributes {
			for _, address := range links.Addresses(attribute.Name, attribute.Value) {
				if name, _, local := links.Local(address); local && tag.Name != "a" {
					names = append(names, path.Clean(name))
				}
			}
		}
	}
	return names
}

// heldCode lists the scripts and styles that a page loads from where a build takes them for development files,
// such as node_modules. Other kinds of file could be credentials.
func (p page) heldCode() []string {
	names := slices.DeleteFunc(p.loaded(), func(name string) bool {
		isCode := slices.Contains([]string{".js", ".mjs", ".css"}, filename.Ext(name))
		return !isCode || !fs.ValidPath(name) || !filename.IsPrivate(name)
	})
	slices.Sort(names)
	return slices.Compact(names)
}
