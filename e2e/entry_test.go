package e2e

import (
	"image/color"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/playsite/playsite/site/tools/sitetest"
)

const showcase = `
-- site.json --
{"languages": ["en", "fr"], "tags": {"maze": {"fr": "labyrinthe"}}}
-- games/cave/game.json --
{"id": "cave", "name": "Cave", "description": "Dark.", "players": {"min": 1, "max": 1}, "type": "real-time", "tags": ["maze"],
 "controls": "keyboard", "page": false, "aliases": ["grotto"], "date": "2025-01-01", "video": "https://youtu.be/abcdefghijk"}
-- games/duel/game.json --
{"id": "duel", "name": "Duel", "description": "Fast.", "players": {"min": 2, "max": 2}, "type": "turn-based", "tags": ["short"],
 "controls": "mouse", "date": "2026-01-01"}
-- games/duel/index.html --
-- tools/map.json --
{"id": "map", "name": "Map", "description": "Draws.", "tags": ["maze"]}
-- tools/map.html --
`

func publishShowcase(t *testing.T) string {
	portal := sitetest.New(t, showcase)
	for _, name := range []string{"1", "2", "3"} {
		portal.Write("games/cave/screenshots/"+name+".png", sitetest.PNG(900, 1400, color.Gray{name[0]}))
	}
	return publish(t, portal.Dir)
}

func TestScreenshotsOpenInAViewer(t *testing.T) {
	p := open(t, publishShowcase(t)+"catalogue/cave/")
	p.MustElement(".screenshots li:nth-child(2) a").MustType(input.Enter)
	p.wantText("[data-place]", "2 / 3")
	p.want(`(img => [img.naturalWidth, img.getBoundingClientRect().bottom <= innerHeight])(document.querySelector(".viewer img"))`, "900,true")
	p.checkQuality("viewer")
	for _, press := range []struct {
		key   input.Key
		place string
	}{{input.ArrowRight, "3 / 3"}, {input.ArrowRight, "1 / 3"}, {input.End, "3 / 3"}, {input.ArrowLeft, "2 / 3"}} {
		p.Keyboard.MustType(press.key)
		p.wantText("[data-place]", press.place)
	}

	p.resize(360, 640)
	sitetest.Must(t, proto.EmulationSetTouchEmulationEnabled{Enabled: true}.Call(p))
	finger := &proto.InputTouchPoint{X: 280, Y: 300}
	p.Touch.MustStart(finger)
	for _, x := range []float64{240, 160, 80} {
		finger.MoveTo(x, 305)
		p.Touch.MustMove(finger)
	}
	p.Touch.MustEnd()
	p.wantText("[data-place]", "3 / 3")

	p.Keyboard.MustType(input.Escape)
	p.want(`document.activeElement.matches(".screenshots li:last-child a")`, true)
}

func TestAVideoOnAnotherSiteWaitsToBePressed(t *testing.T) {
	p := newTab(t)
	asked := make(chan string, 10)
	router := p.HijackRequests().MustAdd("https://*", answerWith(asked))
	go router.Run()
	defer router.MustStop()

	p.visit(publishShowcase(t) + "catalogue/cave/").checkQuality("trailer")
	if len(asked) > 0 {
		t.Fatalf("the page asks for %s", <-asked)
	}
	p.click("a.trailer")
	p.want(`document.querySelector("iframe.trailer")?.src`, "https://www.youtube-nocookie.com/embed/abcdefghijk?autoplay=1")
}

// answerWith stands in for every other site, and notes what is asked of them.
func answerWith(asked chan<- string) func(*rod.Hijack) {
	return func(h *rod.Hijack) {
		asked <- h.Request.URL().String()
		h.Response.SetBody("A video")
	}
}

func TestTheFavouriteHoldsAfterBackAndARename(t *testing.T) {
	const pressed = `document.querySelector("[data-favourite]").ariaPressed`
	base := publishShowcase(t)
	p := open(t, base+"catalogue/cave/")
	p.want(pressed, false)
	p.MustEval(`() => addEventListener("pageshow", event => window.fromCache = event.persisted)`)
	p.click(".breadcrumbs a")
	p.wantText("h1", "Games")
	p.MustEval(`() => { localStorage["playsite:favourites"] = '["grotto"]'; history.back() }`)
	p.want(`window.fromCache + " " + `+pressed, "true true")

	p.visit(base).wantText("[data-kept=favourites] :is(h3, p)", "Cave")
	p.visit(base+"games/?favourite=yes").wantText(".card h3", "Cave")
	p.visit(base + "catalogue/cave/").click("[data-favourite]")
	p.want(`localStorage["playsite:favourites"]`, "[]")
}

func TestNoFilterIsOnUnseen(t *testing.T) {
	base := publishShowcase(t)
	p := open(t, base+"fr/games/?type=real-time&tag=maze")
	p.wantText(".filters [aria-pressed=true], .card h3", "labyrinthe 1", "Cave")
	p.resize(320, 800)
	p.wantText("[data-unfold]", "Filtres 2")
	p.click(".kinds a:last-child")
	p.wantText("h1, [data-unfold], .card h3", "Outils", "Filtres 1", "Map")
	p.want(`location.search`, "?tag=maze")

	p.resize(1280, 800)
	p.visit(base+"tools/?players=2").wantText(".filters [aria-pressed=true], [data-total]", "2 players", "0 results")
	p.click(".filters [aria-pressed=true]")
	p.wantText(".filters [aria-pressed=true], .card h3", "Map")
}

func TestTheOrderAndTheFiltersKeepEachOther(t *testing.T) {
	p := open(t, publishShowcase(t)+"catalogue/?not=short")
	p.wantText(".card h3", "Cave", "Map")
	p.click(".order a:last-child")
	p.want(`location.pathname + location.search`, "/arcade/lists/newest/catalogue/?not=short")
	p.wantText(".filters [aria-pressed=true], .card h3", "", "Cave", "Map")
	p.click("[name=not][value=short]")
	p.wantText(".card h3", "Duel", "Cave", "Map")
	p.click("[name=not][value=maze]")
	p.wantText(".card h3", "Duel")
}

func TestAMenusWordsAreNotCutOff(t *testing.T) {
	const cut = `[...document.querySelectorAll("select")].filter(menu => {
		const free = document.body.appendChild(menu.cloneNode(true))
		Object.assign(free.style, {position: "fixed", font: getComputedStyle(menu).font})
		const needed = free.offsetWidth
		free.remove()
		return menu.offsetWidth < needed
	}).map(menu => menu.name)`
	p := open(t, publishShowcase(t)+"fr/games/")
	p.want(`document.querySelector("[name=controls]").selectedOptions[0].text`, "Toutes commandes")
	p.want(cut, "")
	p.resize(360, 800)
	p.click("[data-unfold]")
	p.want(cut, "")
}

func TestAListSaysThatItsFiltersAreLoadingOrHaveFailed(t *testing.T) {
	site, err := url.Parse(publishShowcase(t))
	sitetest.Must(t, err)
	site.Path = ""
	fail := make(chan struct{})
	slow := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.Contains(r.URL.Path, "/data/filters.") {
			httputil.NewSingleHostReverseProxy(site).ServeHTTP(w, r)
			return
		}
		select {
		case <-fail:
		case <-r.Context().Done():
		}
		w.WriteHeader(http.StatusServiceUnavailable)
	}))
	t.Cleanup(slow.Close)

	const seen = `[...document.querySelectorAll(":is(.loading, .notice, .kept p, .list h3)")]
		.filter(e => e.checkVisibility({visibilityProperty: true})).map(e => e.textContent.slice(0, 31))`
	list, home := newTab(t), newTab(t)
	list.expectFault("503")
	home.expectFault("503")
	home.MustEvalOnNewDocument(`if (location.host) localStorage["playsite:recent"] = '["duel"]'`)
	list.visit(slow.URL+"/arcade/games/?tag=maze").want(seen, "Loading…,Cave,Duel")
	home.visit(slow.URL+"/arcade/").want(seen, "Loading…")
	close(fail)
	list.want(seen, "The filters could not be loaded,Cave,Duel")
	home.want(seen, "This row could not be loaded. C")
}

func TestSearchFindsAuthorsCollectionsTagsAndRules(t *testing.T) {
	for home, firsts := range map[string]map[string]string{
		"":    {"bricks rules": "Bricks", "playsite lab": "Playsite Lab", "coffee": "Best for a coffee break", "authors": "Authors"},
		"fr/": {"détente": "#détente", "morpion règles": "Morpion", "collections": "Collections"},
	} {
		p := open(t, demo(t)+home)
		p.click("[data-search]")
		for query, first := range firsts {
			p.searchFor(query)
			p.wantText("[aria-selected=true] strong", first)
		}
	}
}
