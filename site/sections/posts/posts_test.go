package posts_test

import (
	"encoding/xml"
	"fmt"
	"image/color"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/sections/catalogue"
	"github.com/playsite/playsite/site/sections/pages"
	"github.com/playsite/playsite/site/sections/posts"
	"github.com/playsite/playsite/site/tools/sitetest"
)

const arcade = `
-- site.json --
{"title": "Arcade", "baseURL": "https://example.org/arcade/", "languages": ["en", "fr"]}
-- games/snake/game.json --
{"id": "snake", "name": "Snake", "description": "Fun", "type": "real-time", "players": {"min": 1, "max": 1}, "tags": [],
 "translations": {"fr": {"name": "Serpent"}}}
-- games/snake/index.html --
`

func portal(t *testing.T, archive string) *sitetest.Portal {
	return sitetest.New(t, arcade+archive, catalogue.Section, posts.Section, pages.Section)
}

type atom struct {
	Links []struct {
		Href string `xml:"href,attr"`
	} `xml:"link"`
	Updated string `xml:"updated"`
	Entries []struct {
		ID      string `xml:"id"`
		Title   string `xml:"title"`
		Content string `xml:"content"`
	} `xml:"entry"`
}

func feedOf(t *testing.T, s *sitetest.Site, path string) (feed atom) {
	t.Helper()
	sitetest.Must(t, xml.Unmarshal(s.Bytes(path), &feed))
	return feed
}

func TestAPostAsHugoHasIt(t *testing.T) {
	p := portal(t, `
-- posts/First Bite/index.md --
+++
title = "Fish & chips"
date = 2026-09-01T23:30:00-05:00
image = "shot.png"
entries = ["snake"]
aliases = ["/blog/first/", "old"]
+++
We made ![a shot](shot.png), see [the game](../../games/snake/) and [below](#end).
-- posts/First Bite/index.fr.md --
---
title: Première bouchée
---
> [!TIP]
> Mangez.
-- posts/2026-09-02-second-bite.md --
After [the first](First%20Bite/).
`)
	p.Write("posts/First Bite/shot.png", sitetest.PNG(800, 400, color.White))
	s := p.Build().WantProblems()
	s.WantText("posts/", ".card h3, .card time", "Fish & chips", "1 September 2026", "Second bite", "2 September 2026")
	s.WantText("fr/posts/first-bite/", "h1, time, .chip, .alert-title", "Première bouchée", "1er septembre 2026", "Serpent", "Astuce")
	s.WantAttr("posts/first-bite/", ".prose img", "src", "shot.png")
	s.WantAttr("posts/2026-09-02-second-bite/", ".prose a", "href", "../first-bite/")
	s.WantAttr("blog/first/", "link[rel=canonical]", "href", "https://example.org/arcade/posts/first-bite/")
	s.WantAttr("fr/posts/old/", "meta[http-equiv=refresh]", "content", "0;url=../first-bite/")
	s.WantAttr("fr/", `link[type="application/atom+xml"]`, "href", "feed.xml")

	feed := feedOf(t, s, "feed.xml")
	const address = "https://example.org/arcade/posts/first-bite/"
	first := feed.Entries[0]
	if len(feed.Entries) != 2 || first.ID != address || first.Title != "Fish & chips" || feed.Updated != "2026-09-01T23:30:00-05:00" {
		t.Errorf("the feed is %+v", feed)
	}
	for _, want := range []string{address + "shot.png", address + "#end", "https://example.org/arcade/catalogue/snake/"} {
		if !strings.Contains(first.Content, `"`+want+`"`) {
			t.Errorf("%s is not in %s", want, first.Content)
		}
	}
	if links := feedOf(t, s, "fr/feed.xml").Links; fmt.Sprint(links) != "[{https://example.org/arcade/fr/feed.xml} {https://example.org/arcade/fr/}]" {
		t.Errorf("the French feed's links are %v", links)
	}
	sitemap := s.Text("sitemap.xml")
	if !strings.Contains(sitemap, "second-bite/</loc><lastmod>2026-09-02</lastmod>") || strings.Contains(sitemap, "blog/first") {
		t.Errorf("the sitemap is %s", sitemap)
	}
}

func TestMistakesHaveTheirLine(t *testing.T) {
	portal(t, `
-- posts/a.md --
---
date: 01/02/2026
image: gone.png
entries:
  - snake
  - snail
aliases: [../../../up/, "https://example.org/"]
---
{{< figure src="a.png" >}} but not `+"`{{< ref >}}`"+`
-- posts/b.md --
---
date: 2026-02-30
---
`).Build().WantProblems(
		"a.md:1:1: warning: This post has no date", "a.md:2:1: warning: 'date' must be a date such as 2026-09-13, not '01/02/2026'",
		"a.md:3:1: warning: image 'gone.png' not found", "a.md:6:5: error: There is no game or tool with the id 'snail'",
		"a.md:7:11: warning: The alias '../../../up/'", "a.md:7:26: warning: The alias 'https://example.org/'",
		"a.md:9:1: warning: Hugo's shortcodes", "b.md:1:1: warning: This post has no date", "b.md:2:1: warning: 'date' must be")
}

func TestDatesAsPeopleWriteThem(t *testing.T) {
	for _, written := range []string{
		"2026-09-03", `"2026-09-03"`, "2026-9-3", "2026-09-03 10:00", "2026-09-03 23:59:00 -0800",
		"2026-09-03T00:30:00+02:00", "2026-09-03T02:00:00+02:00", "2026-09-03T22:00:00-02:00", "2026-09-03T10:00:00.5Z",
	} {
		s := sitetest.New(t, "-- posts/a.md --\n---\ndate: "+written+"\n---\n", posts.Section).Build().WantProblems()
		if got := s.Page("posts/a/").Find("time").Text(); got != "3 September 2026" {
			t.Errorf("%s gives %s", written, got)
		}
	}
}

func TestNothingGivesADraftAway(t *testing.T) {
	p := portal(t, `
-- games/secret/game.json --
{"id": "secret", "name": "Secret", "description": "Fun", "type": "real-time", "players": {"min": 1, "max": 1}, "tags": [], "draft": true}
-- games/secret/index.html --
-- posts/secret/index.md --
---
date: 2026-09-13
draft: true
entries: [snake]
aliases: [secret-too]
---
![](secret.png)
-- posts/secret/secret.png --
`)
	for _, published := range []bool{false, true} {
		s := p.Build().WantProblems()
		if s.Has("posts/index.html") != published || s.Has("feed.xml") != published {
			t.Errorf("with a published post: %t; the files are %v", published, s.Paths(""))
		}
		for _, path := range s.Paths("") {
			if !strings.HasPrefix(path, "schemas/") && strings.Contains(strings.ToLower(path+s.Text(path)), "secret") {
				t.Errorf("%s gives a draft away", path)
			}
		}
		p.Add("-- posts/open.md --\n---\ndate: 2026-09-13\nentries: [secret]\n---\n")
	}
}

func TestALongListHasNumberedPages(t *testing.T) {
	p := sitetest.New(t, "-- posts/_index.md --\n# Devlog\nAll our news.\n", posts.Section)
	for i := range 170 {
		p.Add(fmt.Sprintf("-- posts/%d-01-01-year.md --\n", 1900+i))
	}
	s := p.Build().WantProblems()
	s.WantText("posts/", "h1, .intro", "Devlog", "All our news.")
	s.WantText("lists/posts/5/", ".pager li", "1", "…", "4", "5", "6", "7", "8")
	s.WantText("lists/posts/8/", ".card time", "1 January 1901", "1 January 1900")
	if feed := feedOf(t, s, "feed.xml"); len(feed.Entries) != 50 || feed.Links[0].Href != "feed.xml" {
		t.Errorf("the feed has %d entries and the links %v", len(feed.Entries), feed.Links)
	}
}
