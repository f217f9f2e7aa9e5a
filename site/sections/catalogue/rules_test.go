package catalogue_test

import (
	"fmt"
	"strings"
	"testing"
)

const readmeLinks = `
-- games/a/README.md --
# Rules

<img src="shots/a b.png"> [scoring](../b/README.md#scoring) [b](../b/) [tool](../../tools/c.md) [play](index.html)
![logo](/img/logo.png) [tags](/tags/) [about](../../pages/about.md)
[design](../../docs/design.md) [code](engine.ts) [keys](.env)
[gone](gone.md) ![case](Shots/A%20b.png) [out](../../../../etc/passwd) [nowhere](/nowhere/)
-- games/a/shots/a b.png --
-- games/a/engine.ts --
-- games/a/.env --
-- games/b/README.md --
-- tools/c.md --
-- static/img/logo.png --
-- pages/about.md --
-- docs/design.md --
`

func TestReadmeLinks(t *testing.T) {
	p := portal(t, game("a")+game("b")+fileTool("c")+readmeLinks)
	s := p.Build().WantProblems(
		"README.md:5:10: warning: Link to 'docs/design.md', which is not published, is shown as plain text",
		"README.md:5:39: warning: Link to 'games/a/engine.ts', which is not published",
		"README.md:5:57: warning: Link to 'games/a/.env', which is held back",
		"README.md:6:8: warning: Link to 'games/a/gone.md', which is not in the portal folder",
		"README.md:6:25: warning: Link to 'games/a/Shots/A b.png', which is spelt 'games/a/shots/a b.png'",
		"README.md:6:48: warning: Link to '../../etc/passwd'",
		"README.md:6:82: warning: Link to 'nowhere/', which is not in the published site")
	s.WantAttr("catalogue/a/rules/", ".prose img", "src", "../../../games/a/shots/a%20b.png", "../../../img/logo.png")
	published := []string{"../../b/rules/#scoring", "../../b/", "../../c/rules/", "../../../games/a/index.html", "../../../tags/", "../../../about/"}
	s.WantAttr("catalogue/a/rules/", ".prose a", "href", append(published, "../../../nowhere/")...)
	if s.Has("games/a/.env") || s.Has("games/a/engine.ts") || s.Has("docs/design.md") {
		t.Error("a link pulled in a file that is never published")
	}

	p.Add(`-- site.json --
{"repoURL": "https://github.com/us/portal"}
-- games/a/README.md --
[design](../../docs/design.md#goals)
`)
	p.BuildLikeCold().WantProblems().WantAttr("catalogue/a/rules/", ".prose a", "href", "https://github.com/us/portal/blob/HEAD/docs/design.md#goals")
}

func TestAReadmeCannotPublishFromAFolderWithNoManifest(t *testing.T) {
	s := portal(t, game("a")+"-- games/a/README.md --\n[notes](../../tools/src/notes.txt)\n-- tools/src/notes.txt --\n").Build()
	wantPaths(t, s.WantProblems("'tools/src/notes.txt', which is not published"), "tools/src")
}

func TestRulesInEachLanguage(t *testing.T) {
	s := portal(t, game("a", `"translations": {"fr": {"name": "Le jeu"}}`)+game("b")+`
-- site.json --
{"languages": ["en", "fr"]}
-- games/a/README.md --
English, see [b](../b/README.md)
-- games/a/README.fr.md --
Français, voir [b](../b/README.md)
-- games/b/README.md --
Only English
`).Build().WantProblems()
	s.WantText("catalogue/a/rules/", ".prose", "English, see b")
	s.WantText("fr/catalogue/a/rules/", ".prose", "Français, voir b")
	s.WantAttr("fr/catalogue/a/rules/", ".prose a", "href", "../../b/rules/")
	s.WantText("fr/catalogue/b/rules/", ".prose", "Only English")
	s.WantText("fr/catalogue/a/", "h1", "Le jeu")
}

func TestListsReachEveryEntryWithoutScripts(t *testing.T) {
	var archive strings.Builder
	for i := range 50 {
		archive.WriteString(game(fmt.Sprintf("g%02d", i)))
	}
	p := portal(t, archive.String())
	p.Options.BaseURL = "https://example.org/arcade"
	s := p.Build().WantProblems()
	for _, list := range []string{"games/", "tags/fun/"} {
		if cards := s.Page(list).Find("main .card").Length(); cards != 48 {
			t.Errorf("%s has %d cards", list, cards)
		}
		s.WantAttr(list, "a[rel=next]", "href", strings.Repeat("../", strings.Count(list, "/"))+"lists/"+list+"2/")
		s.WantText("lists/"+list+"2/", "main .card h3", "g48", "g49")
	}
	if !strings.Contains(s.Text("sitemap.xml"), "<loc>https://example.org/arcade/catalogue/g49/</loc>") || strings.Contains(s.Text("sitemap.xml"), "404") ||
		!strings.Contains(s.Text("robots.txt"), "Sitemap: https://example.org/arcade/sitemap.xml") {
		t.Errorf("sitemap %s\nrobots %s", s.Text("sitemap.xml"), s.Text("robots.txt"))
	}
	s.WantAttr("404.html", "a.brand", "href", "/arcade/")
}

func TestManifestTextStaysText(t *testing.T) {
	const text = `</script><b id=x>"&amp;`
	s := portal(t, strings.NewReplacer(`"name": "a"`, fmt.Sprintf(`"name": %q`, text), `"About a"`, fmt.Sprintf("%q", text)).
		Replace(game("a", fmt.Sprintf(`"author": %q`, text)))+"-- games/a/README.md --\n").Build().WantProblems()
	for _, page := range []string{"", "games/", "catalogue/a/", "catalogue/a/rules/"} {
		s.WantText(page, "#x")
	}
	s.WantText("catalogue/a/", "h1", text)
	s.WantAttr("catalogue/a/", "meta[name=description]", "content", text)
}
