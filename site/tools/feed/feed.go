// Package feed writes a site's news as Atom.
package feed

import (
	"cmp"
	"encoding/xml"
	"html"
	"net/url"
	"strings"
	"time"

	"github.com/gorilla/feeds"

	"github.com/playsite/playsite/site/tools/date"
	"github.com/playsite/playsite/site/tools/links"
)

// File is the feed's name, in the root of each language.
const File = "feed.xml"

// MaxItems is how many of the newest a feed holds.
const MaxItems = 50

// Item is something dated, in one language.
type Item struct {
	Lang    string
	Path    string // of its page, from the language's root
	Title   string
	Summary string
	HTML    string // its whole text, with addresses that start from its page
	Date    date.Date
	Authors []string
}

// Feed is the news in one language.
type Feed struct {
	Title, Description string
	Home               string // the full address of the language's root, or "" if that is not known
	Items              []Item // at least one, the newest first
}

// document has a link to itself and one to the site, where the library's has room for one.
type document struct {
	XMLName xml.Name         `xml:"feed"`
	Lang    string           `xml:"xml:lang,attr"`
	Links   []feeds.AtomLink `xml:"link"`
	*feeds.AtomFeed
}

// Atom is the feed's file. Without a home, its addresses start from the file itself.
func (f Feed) Atom() ([]byte, error) {
	atom := &feeds.AtomFeed{
		Xmlns:    "http://www.w3.org/2005/Atom",
		Id:       f.idOf(""),
		Title:    f.Title,
		Subtitle: f.Description,
		Updated:  f.Items[0].Date.Time().Format(time.RFC3339),
		Author:   &feeds.AtomAuthor{AtomPerson: feeds.AtomPerson{Name: f.Title}},
	}
	for _, item := range f.Items {
		atom.Entries = append(atom.Entries, f.entry(item))
	}
	both := []feeds.AtomLink{{Href: f.Home + File, Rel: "self"}, {Href: cmp.Or(f.Home, "./"), Rel: "alternate"}}
	data, err := xml.Marshal(document{Lang: f.Items[0].Lang, Links: both, AtomFeed: atom})
	return append([]byte(xml.Header), data...), err
}

func (f Feed) idOf(path string) string { return cmp.Or(f.Home, "urn:playsite:/") + links.Escape(path) }

func (f Feed) entry(item Item) *feeds.AtomEntry {
	address := f.Home + links.Escape(item.Path)
	moment := item.Date.Time().Format(time.RFC3339)
	entry := &feeds.AtomEntry{
		Id:        f.idOf(item.Path),
		Title:     item.Title,
		Published: moment,
		Updated:   moment,
		Links:     []feeds.AtomLink{{Href: address, Rel: "alternate"}},
		Summary:   &feeds.AtomSummary{Content: item.Summary, Type: "text"},
	}
	if item.HTML != "" {
		entry.Content = &feeds.AtomContent{Content: rebased(item.HTML, address), Type: "html"}
	}
	if len(item.Authors) > 0 {
		entry.Author = &feeds.AtomAuthor{AtomPerson: feeds.AtomPerson{Name: strings.Join(item.Authors, ", ")}}
	}
	return entry
}

// rebased is a page's markup with addresses that hold when it is read away from the page.
func rebased(markup, page string) string {
	fromPage := func(address string) string { return resolve(page, address) }
	var out strings.Builder
	done := 0
	for _, tag := range links.Tags([]byte(markup)) {
		for _, attribute := range tag.Attributes {
			if value := links.Readdressed(attribute.Name, attribute.Value, fromPage); value != attribute.Value {
				out.WriteString(markup[done:attribute.Start] + html.EscapeString(value))
				done = attribute.End
			}
		}
	}
	return out.String() + markup[done:]
}

func resolve(page, address string) string {
	base, _ := url.Parse(page) // we have escaped it
	target, err := url.Parse(address)
	if err != nil || target.IsAbs() {
		return address
	}
	if !base.IsAbs() && target.Host == "" {
		return page + address
	}
	return base.ResolveReference(target).String()
}
