package e2e

import (
	"fmt"
	"image/color"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/playsite/playsite/site/tools/sitetest"
)

func TestPostsMeetTheBars(t *testing.T) {
	base := demo(t)
	p := open(t, base+"posts/")
	p.checkQuality("posts")
	p.visit(base + "fr/posts/lanterns-par/").checkQuality("post")
	p.click(".page-head .chip")
	p.want("location.href", base+"fr/catalogue/lanterns/")
}

func TestAnOwnerAddsAnalyticsWithoutRewritingThePolicy(t *testing.T) {
	stats := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		w.Header().Set("Access-Control-Allow-Origin", "*")
		fmt.Fprint(w, `window.counted = fetch(document.currentScript.src).then(answer => window.siteID + " " + answer.status)`)
	}))
	defer stats.Close()
	portal := sitetest.New(t, `
-- site.json --
{"allow": ["`+stats.URL+`"], "params": {"stats": {"id": 1234567, "name": "a</script>"}}}
-- templates/partials/head.html --
<script>
  window.siteID = {{.Site.Params.stats.id}} + {{.Site.Params.stats.name}}
</script>
<script src="`+stats.URL+`/count.js"></script>
`)
	open(t, publish(t, portal.Dir)).want("window.counted", "1234567a</script> 200")
}

func TestAnAliasLeadsOnWithItsFragment(t *testing.T) {
	base := publish(t, sitetest.New(t, "-- pages/about.md --\n---\naliases: [/old/us.html]\n---\n## Team\n").Dir)
	p := newTab(t)
	p.MustNavigate(base + "old/us.html?from=jam#team")
	p.want("location.href", base+"about/?from=jam#team")
}

func TestAMissingPageIsInTheLanguageOfItsAddress(t *testing.T) {
	out, err := build(sitetest.New(t, `-- site.json --`+"\n"+`{"languages": ["en", "fr"]}`).Dir)
	sitetest.Must(t, err)
	files := http.FileServer(http.Dir(out))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := os.Stat(out + r.URL.Path); err != nil {
			r.URL.Path = "/404.html" // as GitHub Pages and Netlify do
		}
		files.ServeHTTP(w, r)
	}))
	defer server.Close()
	p := open(t, server.URL+"/gone/")
	p.want(`document.documentElement.lang + " " + document.querySelector("a.language").pathname`, "en /fr/")
	p.MustNavigate(server.URL + "/fr/parti/")
	p.want(`document.documentElement.lang + " " + location.href`, "fr "+server.URL+"/fr/parti/")
	p.click("a.language")
	p.want("location.href", server.URL+"/")
}

const mapPages = `
-- site.json --
{"languages": ["en", "fr"]}
-- pages/map.md --
# Map
## The north
![day](day.png#gh-light-mode-only) ![night](night.png#gh-dark-mode-only)

| Place | Distance_from_the_harbour | Distance_from_the_lighthouse | Distance_from_the_market |
|---|---|---|---|
| Cave | 1 | 2 | 3 |
-- pages/map.fr.md --
# Carte
## Le nord
`

func publishMap(t *testing.T) string {
	portal := sitetest.New(t, mapPages)
	portal.Write("pages/day.png", sitetest.PNG(8, 8, color.White))
	portal.Write("pages/night.png", sitetest.PNG(8, 8, color.Black))
	return publish(t, portal.Dir)
}

func TestTheThemeHoldsAfterBack(t *testing.T) {
	const shown = `[...document.querySelectorAll(".prose img")].filter(img => img.checkVisibility()).map(img => img.alt)`
	p := newTab(t)
	p.preferScheme("light")
	p.visit(publishMap(t)+"map/").want(shown, "day")
	p.MustEval(`() => addEventListener("pageshow", event => window.fromCache = event.persisted)`)
	p.click(".brand")
	p.wantText(".hero h1", "Playsite")
	p.MustWaitLoad()
	p.click("[data-theme-toggle]")
	p.MustEval(`() => history.back()`)
	p.want(`window.fromCache + " " + `+shown, "true night")
}

func TestTheOtherLanguageKeepsOnlyAPlaceThatItHas(t *testing.T) {
	base := publishMap(t)
	p := open(t, base+"map/#the-north")
	p.click("a.language")
	p.want("location.href", base+"fr/map/")
	p.visit(base + "map/#_main").click("a.language")
	p.want("location.href", base+"fr/map/#_main")
}

func TestAWideTableKeepsItsFirstColumn(t *testing.T) {
	p := open(t, publishMap(t)+"map/")
	p.checkQuality("wide-table")
	p.resize(360, 800)
	p.MustEval(`() => document.querySelector("table").scrollBy(200, 0)`)
	p.want(`(table => [table.scrollLeft, table.querySelector("td").getBoundingClientRect().x - table.getBoundingClientRect().x])(document.querySelector("table"))`, "200,0")
}

func TestSearchFindsListsTranslationsAndRunOnTypos(t *testing.T) {
	for home, firsts := range map[string]map[string]string{
		"":    {"tools": "Tools", "tic tac teo": "Tic-Tac-Toe", "par means": "What par means in Lanterns"},
		"fr/": {"tic-tac-toe": "Morpion"},
	} {
		p := open(t, demo(t)+home)
		p.click("[data-search]")
		for query, first := range firsts {
			p.searchFor(query)
			p.wantText("[aria-selected=true] strong", first)
		}
	}
}
