package pages_test

import (
	"testing"

	"github.com/playsite/playsite/site/pages"
	"github.com/playsite/playsite/site/sitetest"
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
