package pipeline_test

import (
	"image/color"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/sitetest"
)

func TestSettingsProblems(t *testing.T) {
	for settings, want := range map[string]string{
		`{"baseUrl": "https://example.org"}`:      "site.json:1:2: warning: Unknown field 'baseUrl' is ignored; did you mean 'baseURL'?",
		`{"baseURL": "example.org"}`:              "site.json:1:13: error: 'baseURL' must be an address such as",
		`{"baseURL": "https://example.org/100%"}`: "error: 'baseURL' is not a valid address",
		`{"languages": []}`:                       "error: 'languages' must not be empty",
		`{"languages": ["../x"]}`:                 "error: 'languages[0]' must be a language code",
		`{"accent": "red}*{"}`:                    "error: 'accent' must be a colour such as",
		`{"logo": "../logo.png"}`:                 "error: logo '../logo.png' not found",
	} {
		sitetest.New(t, "-- site.json --\n"+settings).Build().WantProblems(want)
	}
}

func TestSettingsReachThePages(t *testing.T) {
	p := sitetest.New(t, "-- site.json --\n"+`{"title": "Café", "baseURL": "https://example.org/café", "logo": "art/logo.png"}`)
	p.Write("art/logo.png", sitetest.PNG(8, 8, color.White))
	s := p.Build().WantProblems()
	s.WantText("", "title", "Café")
	s.WantAttr("", "link[rel=canonical]", "href", "https://example.org/caf%C3%A9/")
	s.WantAttr("", ".brand img", "src", s.Paths("_site/logo.")[0])
	if !strings.Contains(s.Text("sitemap.xml"), "<loc>https://example.org/caf%C3%A9/</loc>") || s.Has("art/logo.png") {
		t.Errorf("sitemap %s, files %v", s.Text("sitemap.xml"), s.Paths(""))
	}
}

func TestAFolderInTheWrongCaseIsNotPassedOverInSilence(t *testing.T) {
	sitetest.New(t, "-- Static/a.txt --\n").Build().WantProblems("Static:1:1: warning: This folder is not read; to publish it, rename it to 'static'")
}
