package view_test

import (
	"strings"
	"testing"

	"github.com/playsite/playsite/site/sections/pages"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func TestSettingsShapeTheLook(t *testing.T) {
	s := sitetest.New(t, `
-- site.json --
{"title": {"en": "Arcade", "fr": "Salle <de> jeux"}, "languages": ["en", "fr"], "logo": "logo.svg", "accent": "#08f", "baseURL": "https://example.org/a"}
-- logo.svg --
<svg/>
`).BuildLikeCold().WantProblems()

	s.WantText("fr/", "title, .brand, h1", "Salle <de> jeux", "Salle <de> jeux", "Salle <de> jeux")
	s.WantAttr("fr/", "link[rel=canonical], link[hreflang]", "href", "https://example.org/a/fr/", "https://example.org/a/", "https://example.org/a/fr/")
	if icon := s.Page("").Find("link[rel=icon]").AttrOr("href", ""); s.Text(icon) != "<svg/>\n" {
		t.Errorf("the favicon %s is not the logo", icon)
	}
	if style := s.Text(s.Page("").Find("link[rel=stylesheet]").AttrOr("href", "")); !strings.HasSuffix(style, ":root{--brand:#08f}") {
		t.Error("the accent does not end the stylesheet")
	}
}

func TestAPortalReplacesTemplates(t *testing.T) {
	p := sitetest.New(t, `
-- pages/about.md --
# About
-- templates/partials/footer.html --
<footer>{{template "partials/motto.html" .}}</footer>
-- templates/partials/motto.html --
{{.T "motto"}}
-- templates/strings.en.json --
{"motto": "Play <on>"}
`, pages.Section)
	p.BuildLikeCold().WantProblems().WantText("about/", "footer", "Play <on>")

	p.Add("-- templates/hom.html --\n-- templates/page.html --\n{{define \"main\"}}\n{{.Titel}}{{end}}\n")
	p.BuildLikeCold().WantProblems("templates/hom.html:1:1: warning: No built-in template has this name", "templates/page.html:2:3: error: Template error")
}

func TestAPortalAddsALanguageWithOneFile(t *testing.T) {
	p := sitetest.New(t, `
-- site.json --
{"languages": ["en", "pl"]}
-- templates/partials/footer.html --
<footer>{{.N "list.total" 1}}, {{.N "list.total" 3}}, {{.N "list.total" 5}}, {{.T "credit"}}</footer>
`)
	p.Build().WantProblems("warning: The interface is in English for 'pl'; translate it in templates/strings.pl.json")

	p.Add(`-- templates/strings.pl.json --
{"language": "Polski", "list.total.one": "{1} wynik", "list.total.few": "{1} wyniki", "list.total.many": "{1} wyników"}
`)
	s := p.BuildLikeCold().WantProblems()
	s.WantText("", ".language", "Polski")
	s.WantText("pl/", "footer", "1 wynik, 3 wyniki, 5 wyników, Made with Playsite")
}
