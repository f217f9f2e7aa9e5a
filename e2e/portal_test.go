package e2e

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/playsite/playsite/site/tools/sitetest"
)

func TestCataloguePagesMeetTheBars(t *testing.T) {
	base := demo(t)
	p := newTab(t)
	for name, path := range map[string]string{"games": "games/", "entry": "catalogue/tictactoe/", "tool": "fr/catalogue/calculator/",
		"rules": "catalogue/tictactoe/rules/", "tags": "tags/", "tag": "fr/tags/classic/",
		"story": "fr/catalogue/bricks/", "download": "catalogue/boxes/", "newest": "fr/lists/newest/catalogue/", "authors": "fr/authors/",
		"author": "authors/playsite-lab/", "collections": "collections/", "collection": "fr/collections/coffee-break/"} {
		p.visit(base + path).wantNoShift()
		p.checkQuality(name)
	}
}

// wantNoShift checks that nothing has moved since the page was first painted.
func (p *tab) wantNoShift() {
	p.t.Helper()
	moved := p.MustEval(`async () => {
		await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))
		const observer = new PerformanceObserver(() => {})
		observer.observe({type: "layout-shift", buffered: true})
		return observer.takeRecords().flatMap(shift => shift.sources.map(source => source.node?.outerHTML?.slice(0, 80))).join()
	}`).Str()
	if moved != "" {
		p.t.Errorf("%s shifts: %s", p.MustInfo().URL, moved)
	}
}

// sixtyGames is more than a page of games, and one tool. Game n has the tags "by-<d>" of its divisors.
func sixtyGames(t *testing.T) string {
	archive := "-- site.json --\n" + `{"languages": ["en", "fr"]}` + "\n" + toolArchive("dice", "Dice", "Rolls", "by-2", "Roll.")
	for n := 1; n <= 60; n++ {
		var tags []string
		for d := 1; d <= 15; d++ {
			if n%d == 0 {
				tags = append(tags, fmt.Sprintf(`"by-%d"`, d))
			}
		}
		more := `"type": "turn-based", "controls": "mouse"`
		if n > 50 {
			more = `"type": "real-time", "controls": ["mouse", "gamepad"]`
		}
		if n%20 == 0 {
			more += `, "bots": {"available": [{"name": "Bot", "file": "bot.js"}]}`
		}
		archive += fmt.Sprintf(`-- games/g%[1]d/game.json --
{"id": "g%[1]d", "name": "G%02[1]d", "description": "<b>Text</b>", "tags": [%[2]s], "players": {"min": 1, "max": %[3]d}, %[4]s}
-- games/g%[1]d/index.html --
-- games/g%[1]d/bot.js --
`, n, strings.Join(tags, ","), 1+n/6, more)
	}
	return publish(t, sitetest.New(t, archive).Dir)
}

func TestFiltersCoverTheCatalogueAndLiveInTheAddress(t *testing.T) {
	base := sixtyGames(t)
	p := open(t, base+"games/")
	p.wantText("[data-total], .pager li", "60 results", "1", "2")
	p.want(`performance.getEntriesByType("resource").filter(r => r.initiatorType === "fetch").length`, 0)

	p.click("[name=tag][value=by-5]")
	p.wantText("[data-total], [name=tag][value=by-2]", "by-2 6", "12 results")
	p.click("[name=tag][value=by-3]")
	p.wantText(".card h3", "G15", "G30", "G45", "G60")
	p.click("[name=not][value=by-2]")
	p.wantText(".card h3", "G15", "G45")
	p.wantText(".card p", "<b>Text</b>", "<b>Text</b>")
	p.want(`[location.search, document.activeElement.name]`, "?tag=by-5&tag=by-3&not=by-2,not")
	p.checkQuality("filtered")

	p.MustElement(".card h3 a").MustType(input.Enter)
	p.wantText("h1", "G15")
	p.MustEval(`() => history.back()`)
	p.wantText(".card h3", "G15", "G45")
	p.MustEval(`() => history.back()`)
	p.wantText(".card h3", "G15", "G30", "G45", "G60")
	p.wantText(".filters [aria-pressed=true]", "by-3 4", "by-5 4")

	p.MustElement("[name=type]").MustSelect("Real-time (1)")
	p.wantText(".card h3", "G60")
	p.click("a.language")
	p.wantText("h1, .card h3", "Jeux", "G60")
	p.wantNoShift()
	p.click(".list-bar [data-clear]")
	p.wantText("[data-total]", "60 résultats")
	p.want(`location.href`, base+"fr/games/")

	for query, titles := range map[string][]string{
		"games/?bots=yes":                       {"G20", "G40", "G60"},
		"games/?players=8&tag=by-14":            {"G42", "G56"},
		"games/?controls=gamepad&not=by-2":      {"G51", "G53", "G55", "G57", "G59"},
		"tags/by-13/?players=7":                 {"G39", "G52"},
		"lists/games/2/?tag=by-15&utm_source=x": {"G15", "G30", "G45", "G60"},
		"catalogue/?kind=tool&page=-3":          {"Dice"},
	} {
		p.visit(base+query).wantText(".card h3", titles...)
	}

	p.visit(base + "tags/by-2/").click(".kinds a:last-child")
	p.wantText("h1, .card h3", "Tools", "Dice")

	p.visit(base+"games/?not=by-15").wantText("[data-total]", "56 results")
	p.click("[rel=next]")
	p.wantText(".pager [aria-current], .card:last-child h3", "G59", "2")
	p.want(`document.querySelector("[name=tag][value=by-14]")`, "null")
	p.click("[data-more]")
	p.wantText("[name=tag][value=by-14]", "by-14 4")

	p.visit(base+"games/?tag=%3Cimg+src%3Dx%3E").wantText(".empty h3, .tag", "<img src=x> 0", "No match in this hand")
	p.checkQuality("no-match")
}

func TestBrowsingWithoutJavaScript(t *testing.T) {
	base, p := sixtyGames(t), newTab(t)
	sitetest.Must(t, proto.EmulationSetScriptExecutionDisabled{Value: true}.Call(p))
	follow := func(selector, path string) {
		t.Helper()
		p.want(`document.readyState`, "complete")
		p.want(`[...document.querySelectorAll("button, select, input")].filter(e => e.checkVisibility()).length`, 0)
		box := p.MustElement(selector).MustEval(`function () { this.scrollIntoView(); const {x, y} = this.getBoundingClientRect(); return [x + 4, y + 4] }`).Arr()
		p.Mouse.MustMoveTo(box[0].Num(), box[1].Num()).MustClick(proto.InputMouseButtonLeft)
		p.want(`location.href`, base+path)
	}
	p.MustNavigate(base)
	p.want(`location.href`, base)
	follow(".menu a", "games/")
	follow("[rel=next]", "lists/games/2/")
	follow("a.language", "fr/lists/games/2/")
	follow(".card h3 a", "fr/catalogue/g49/")
	follow(".details li:last-child a", "fr/tags/by-7/")
	follow(".card h3 a", "fr/catalogue/g7/")
	follow("[data-play] .button", "games/g7/")
}

func TestThemeFollowsTheSystemThenTheVisitor(t *testing.T) {
	const dark, light = "rgb(21, 19, 28)", "rgb(250, 246, 238)"
	const background = `getComputedStyle(document.body).backgroundColor`
	base, p := demo(t), newTab(t)
	p.preferScheme("dark")
	p.visit(base).want(background, dark)
	p.click("[data-theme-toggle]")
	p.want(background, light)

	// With no script loaded, only what runs before the first paint can have set it.
	sitetest.Must(t, proto.NetworkEnable{}.Call(p))
	sitetest.Must(t, proto.NetworkSetBlockedURLs{Urls: []string{"*.js"}}.Call(p))
	p.visit(base+"games/").want(background, light)
}

func TestLanguageSwitchStaysOnThePage(t *testing.T) {
	base := demo(t)
	p := open(t, base+"catalogue/tictactoe/rules/")
	p.click("a.language")
	p.want(`[location.href, document.documentElement.lang, document.title]`, base+"fr/catalogue/tictactoe/rules/,fr,Morpion\u00a0: règles · La Table de jeu")
	p.wantText("h1", "Morpion")

	p.visit(publish(t, sitetest.New(t, `
-- site.json --
{"title": "Un salon de jeux au nom vraiment très long", "languages": ["fr", "en", "pt-BR"], "accent": "#ffe600"}
-- templates/strings.pt-BR.json --
{"language": "Português", "home.empty": "Nada na mesa", "search.hint": "Digite"}
`).Dir))
	p.click(".languages summary")
	p.checkQuality("languages")
	p.click("[hreflang=pt-BR].language")
	p.wantText(".empty h2", "Nada na mesa")
	p.MustWaitLoad()
	p.click("[data-search]")
	p.searchFor("mesa")
	p.wantText(".search > p", "Nothing found for “mesa”. Try fewer words.")
}

func TestAFailedThumbnailShowsItsEmoji(t *testing.T) {
	portal := sitetest.New(t, playerPortal)
	picture, err := os.ReadFile("../content/games/tictactoe/thumb.webp")
	sitetest.Must(t, err)
	portal.Write("games/probe/thumb.webp", picture)
	out, err := build(portal.Dir)
	sitetest.Must(t, err)
	const shown = `[document.querySelector(".thumb img")?.naturalWidth, getComputedStyle(document.querySelector(".thumb span")).visibility]`
	p := open(t, host(t, out)+"games/?players=1")
	p.want(shown, "380,hidden")

	sitetest.Must(t, os.RemoveAll(filepath.Join(out, "_site", "thumbs")))
	p.expectFault("404")
	for _, path := range []string{"games/", "games/?players=1", "catalogue/probe/"} {
		p.visit(host(t, out)+path).want(shown, ",visible")
	}
}

func TestThePortalWorksWithStorageBlockedOrDamaged(t *testing.T) {
	portal := sitetest.New(t, playerPortal)
	portal.Write("games/probe/name.js", []byte(`localStorage.getItem("player")`))
	base := publish(t, portal.Dir)
	for _, setUp := range []string{
		`Object.defineProperty(window, "localStorage", {get() { throw new Error("blocked") }})`,
		`if (location.host && window === top) Object.assign(localStorage, {"player": "7", "playsite:favourites": '"x"', "playsite:recent": "[1, null]", "playsite:best:probe": "{"})`,
	} {
		p := newTab(t)
		p.MustEvalOnNewDocument(setUp)
		p.visit(base).click("[data-theme-toggle]")
		p.visit(base+"games/?favourite=yes").wantText("[data-total]", "0 results")
		p.visit(base + "catalogue/probe/").click("[data-favourite]")
		p.MustElement("[data-name]").MustInput("Ada")
		p.click("[data-play]")
		p.wantHeard(soundOn)
		p.MustEval(`() => [-5, -9].forEach(score => game.say({type: "score", score}))`)
		p.wantText("[data-favourite][aria-pressed=true], [data-best]", "Favourite", "-5")
	}
}

func TestHomePageIsLight(t *testing.T) {
	base := demo(t)
	total := 0
	for _, address := range open(t, base).MustEval(`() => performance.getEntries().filter(e => e.initiatorType).map(e => e.name)`).Arr() {
		if !strings.HasPrefix(address.Str(), base) {
			t.Fatalf("the home page asks for %s", address.Str())
		}
		response, err := http.Get(address.Str())
		sitetest.Must(t, err)
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, err = io.Copy(packer, response.Body)
		sitetest.Must(t, err)
		sitetest.Must(t, packer.Close())
		sitetest.Must(t, response.Body.Close())
		if !strings.HasPrefix(response.Header.Get("Content-Type"), "image/") {
			total += packed.Len()
		}
	}
	if t.Logf("%d bytes", total); total == 0 || total > 40_000 {
		t.Errorf("the home page is %d bytes gzipped, want at most 40 KB", total)
	}
}

func TestThePortalWorksUnderItsSecurityPolicy(t *testing.T) {
	p := open(t, serve(t, sitetest.New(t, playerPortal).Dir)+"games/?type=real-time")
	p.want(`fetch("").then(response => response.headers.has("Content-Security-Policy"))`, true)
	p.wantText(".card h3", "Probe")
	p.click("[data-search]")
	p.searchFor("prboe")
	p.click(".search a")
	p.want(`document.querySelector("[data-action=exit]")?.title`, "Exit")
	p.click("[data-play]")
	p.wantHeard(soundOn)
}

func TestUnwieldyContentMeetsTheBars(t *testing.T) {
	long := strings.Repeat("w", 50)
	base := publish(t, sitetest.New(t, toolArchive("long", long, strings.Repeat(long, 4), long+long,
		"# "+long+"\n\n```js\n"+long+long+long+"\n```\n\n|"+long+"|"+long+"|\n|-|-|\n|a|b|\n\n- [x] done\n\n## A\n## B\n## "+long)).Dir)
	p := newTab(t)
	for name, path := range map[string]string{"home": "", "list": "tags/" + long + long + "/", "entry": "catalogue/long/",
		"rules": "catalogue/long/rules/", "tags": "tags/", "empty": "games/"} {
		p.visit(base + path).checkQuality("unwieldy-" + name)
	}
}
