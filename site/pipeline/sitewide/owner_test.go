package sitewide_test

import (
	"image/color"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/sections/catalogue"
	"github.com/playsite/playsite/site/sections/pages"
	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func TestEveryPageHasAPictureForLinks(t *testing.T) {
	const base = "https://example.org/arcade/"
	p := sitetest.New(t, `
-- site.json --
{"title": "Arcade", "baseURL": "`+base+`", "accent": "#09f"}
-- tools/sum.json --
{"id": "sum", "name": "Sum", "description": "Adds", "tags": []}
-- tools/sum.html --
-- pages/about.md --
---
image: /wide.png
---
`, catalogue.Section, pages.Section)
	p.Write("tools/sum-thumb.png", sitetest.PNG(380, 180, color.White))
	p.Write("static/wide.png", sitetest.PNG(1300, 700, color.Black))
	posterOf := func(s *sitetest.Site, page string) string {
		address, _ := s.Page(page).Find(`meta[property="og:image"]`).Attr("content")
		info, err := imaging.Inspect(s.Bytes(strings.TrimPrefix(address, base)))
		if err != nil || !strings.HasPrefix(address, base) || info.Format != imaging.JPEG || info.Width < 600 || info.Height < 315 {
			t.Errorf("%s has the picture %s: %+v, %v", page, address, info, err)
		}
		return address
	}
	s := p.Build().WantProblems()
	distinct := map[string]bool{}
	for _, file := range s.Files {
		if file.Page {
			distinct[posterOf(s, file.Path)] = true
		}
	}
	if len(distinct) != 3 {
		t.Errorf("the site, the tool and the page have the pictures %v", distinct)
	}
	p.Add(`-- site.json --` + "\n" + `{"baseURL": "` + base + `", "image": "wide.png"}`)
	if own := p.Build().WantProblems(); posterOf(own, "") == posterOf(s, "") {
		t.Error("the site's own picture is not used")
	}
}

func TestTheHomePageHasItsAuthorsText(t *testing.T) {
	s := sitetest.New(t, `
-- site.json --
{"title": "Arcade", "languages": ["en", "fr"]}
-- pages/index.md --
---
aliases: [/index/]
---
# Welcome
Read [about us](about.md).
-- pages/index.fr.md --
Bienvenue.
-- pages/about.md --
Back [home](index.md).
`, pages.Section).Build().WantProblems()
	s.WantText("", "h1, .intro h2, .menu a, .empty", "about", "Arcade", "Welcome")
	s.WantAttr("", ".intro a", "href", "about/")
	s.WantText("fr/", ".intro", "Bienvenue.")
	s.WantAttr("fr/about/", ".prose a", "href", "../")
	s.WantAttr("index/", "a", "href", "../")
}

func TestTheHeadPartialIsHeldToWhatIsAllowed(t *testing.T) {
	p := sitetest.New(t, `
-- site.json --
{"allow": ["https://*.Stats.example/"]}
-- templates/partials/head.html --
<script src="https://eu.stats.example/count.js"></script>
<link rel="stylesheet" href="https://fonts.example/a.css">
-- pages/about.md --
![seen](https://eu.stats.example/a.png) ![linked](https://other.example/b.png)
`, pages.Section)
	s := p.Build().WantProblems("head.html:2:30: warning: Pages may not load 'https://fonts.example/a.css'")
	s.WantAttr("about/", ".prose img", "alt", "seen")

	p.Add("-- templates/partials/head.html --\n<script>count({{.Path}})</script>\n")
	for name := range strings.FieldsSeq("a b c d e f g h i j") {
		p.Write("pages/"+name+".md", nil)
	}
	p.Build().WantProblems("head.html:1:1: error: This makes 13 different scripts")
	p.Add(`-- site.json --` + "\n" + `{"allow": ["https://a.example; script-src *"]}` + "\n-- templates/partials/head.html --\n")
	p.Build().WantProblems("site.json:1:12: error: 'allow[0]' must be an origin")
}
