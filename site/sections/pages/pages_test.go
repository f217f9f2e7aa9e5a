package pages_test

import (
	"testing"

	"github.com/playsite/playsite/site/sections/pages"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func TestPagesInTwoLanguages(t *testing.T) {
	s := sitetest.New(t, `
-- site.json --
{"title": "Arcade", "languages": ["en", "fr"]}
-- pages/About us.md --
# About

See [the help](help/keys.md#arrows) and ![our room](room.svg).
-- pages/About us.fr.md --
# À propos
-- pages/help/keys.md --
## Arrows
-- pages/room.svg --
<svg/>
-- pages/unused.svg --
<svg/>
`, pages.Section).BuildLikeCold().WantProblems()

	s.WantText("about-us/", "h1", "About")
	s.WantText("fr/about-us/", "h1", "À propos")
	s.WantText("fr/", ".menu a", "À propos")
	s.WantText("fr/help/keys/", "h1", "keys")
	s.WantAttr("about-us/", ".prose a", "href", "../help/keys/#arrows")
	s.WantAttr("about-us/", ".prose img", "src", "../pages/room.svg")
	if !s.Has("pages/room.svg") || s.Has("pages/unused.svg") {
		t.Errorf("published %v, want only the image in use", s.Paths("pages/"))
	}
}

func TestLinksBetweenPages(t *testing.T) {
	s := sitetest.New(t, `
-- site.json --
{"languages": ["en", "fr"]}
-- pages/three.md --
[Français](three.fr.md) [Deutsch](three.de.md) [the library](three.js.md) [code](demo.ts)
-- pages/three.fr.md --
[English](three.md) [la bibliothèque](three.js.md)
-- pages/three.de.md --
-- pages/three.js.md --
-- pages/demo.ts --
`, pages.Section).BuildLikeCold().WantProblems("'pages/three.de.md', which is not published", "'pages/demo.ts', which is not published")

	s.WantAttr("three/", ".prose a", "href", "../fr/three/", "../three-js/")
	s.WantAttr("fr/three/", ".prose a", "href", "../../three/", "../three-js/")
	if s.Has("pages/demo.ts") {
		t.Error("a link pulled in a TypeScript source")
	}
}
