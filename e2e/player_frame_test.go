package e2e

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-rod/rod/lib/input"
)

// settled is true once the browser has had the time to start any scrolling.
const settled = `await new Promise(done => setTimeout(done, 400, true))`

func TestAGamesKeysNeverScrollThePage(t *testing.T) {
	const listens = `<script>keys = []; for (const type of ["keydown", "keypress"]) ` +
		`addEventListener(type, e => { e.stopImmediatePropagation(); keys.push(e.defaultPrevented ? "cancelled" : type[3]) })</script>`
	base := publishGames(t,
		gameWith("plain", "", listens),
		gameWith("rewritten", "", `<script>onload = () => setTimeout(() => { document.write("<p>"); document.close(); done = true })</script>`),
		gameWith("nested", "", `<iframe src="../plain/index.html" onload="this.focus()"></iframe>`),
		gameWith("long", "", `<input><div style="height: 4000px"></div>`))
	p := newTab(t)
	p.resize(900, 500)
	pressAll := func() {
		t.Helper()
		p.MustEval(`async () => {
			scrollTo({top: 120, behavior: "instant"})
			` + settled + `
			addEventListener("scroll", () => window.moved = true)
		}`)
		p.Keyboard.MustType(input.ArrowDown, input.Space, input.PageDown, input.End, input.ArrowUp, input.Home)
		p.want(settled+` && [scrollY, window.moved]`, "120,")
	}
	p.play(base, "plain")
	pressAll()
	p.want(inGame(`keys.join("")`), "ddpdddd")

	// The wheel still scrolls the page, over the game too.
	p.Mouse.MustMoveTo(450, 300).MustScroll(0, 60)
	p.want(`scrollY > 120`, true)

	p.play(base, "rewritten")
	p.want(inGame(`window.done`), true)
	pressAll()
	p.play(base, "nested")
	p.runInGame(`frames[0].focus()`)
	pressAll()
	p.want(inGame(`frames[0].keys.length`), 7)

	p.play(base, "long")
	p.Keyboard.MustType(input.Space)
	p.want(inGame(`scrollY > 0`), true)
	p.runInGame(`document.querySelector("input").focus()`)
	p.Keyboard.MustType(input.KeyA, input.Space, input.ArrowLeft, input.KeyB)
	p.want(inGame(`document.querySelector("input").value + "."`), "ab .")
}

func TestTheKeyboardLeavesAGameThatCancelsEveryKey(t *testing.T) {
	p := newTab(t)
	p.play(publishGames(t, gameWith("greedy", "", `<script>onkeydown = e => { last = e.key; e.preventDefault() }</script>`)), "greedy")
	p.Keyboard.MustType(input.Tab)
	p.want(inGame(`window.last`)+` + document.activeElement.localName`, "Tabiframe")
	p.KeyActions().Press(input.ShiftLeft).Type(input.Tab).MustDo()
	p.want(`document.activeElement.dataset.action`, "sound")
}

func TestBackAlwaysDoesSomethingAfterLinksInAGame(t *testing.T) {
	const page = `<a id="shop" href="shop.html">Shop</a> <a id="level" href="#level">Level</a> <a id="home" href="../../games/">Games</a>`
	base := publishGames(t, gameWith("maze", "", page), "-- games/maze/shop.html --\n"+page+"\n")
	p := newTab(t)
	follow := func(link, arrived string) {
		t.Helper()
		p.MustElement("iframe").MustFrame().MustElement(link).MustClick()
		p.want(`frames[0].location.href.endsWith("`+arrived+`") && frames[0].document.readyState`, "complete")
	}
	back := func(path string) {
		t.Helper()
		p.MustEval(`() => history.back()`)
		p.want(`location.pathname + " " + document.readyState`, path+" complete")
	}

	for _, links := range [][][2]string{nil, {{"#shop", "shop.html"}, {"#level", "#level"}}} {
		p.visit(base).play(base, "maze")
		for _, link := range links {
			follow(link[0], link[1])
		}
		p.runInGame(`document.querySelector("#home").click()`)
		p.want(`location.pathname + " " + document.readyState`, "/arcade/games/ complete")
		back("/arcade/catalogue/maze/")
		back("/arcade/")
	}
	for _, link := range [][2]string{{"#shop", "shop.html"}, {"#level", "#level"}} {
		p.visit(base).play(base, "maze")
		follow(link[0], link[1])
		p.click("[data-action=exit]")
		p.want(noFrame, true)
		back("/arcade/")
	}
}

func TestThePlayerSaysWhenAGameCannotBeLoaded(t *testing.T) {
	base, _ := url.Parse(publishGames(t, gameWith("one", "", "<p>One")))
	site := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: base.Host})
	var failure atomic.Pointer[http.HandlerFunc]
	flaky := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if fail := failure.Load(); fail != nil && strings.Contains(r.URL.Path, "/games/one/") {
			(*fail)(w, r)
			return
		}
		site.ServeHTTP(w, r)
	}))
	t.Cleanup(flaky.Close)

	p := open(t, flaky.URL+"/arcade/catalogue/one/")
	p.expectFault("/games/one/|X-Frame-Options")
	for _, fail := range []http.HandlerFunc{
		func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		http.NotFound,
		func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("X-Frame-Options", "DENY")
			_, _ = w.Write([]byte("<p>One"))
		},
	} {
		failure.Store(&fail)
		p.click("[data-play]")
		p.wantText("[role=alert]", "This could not be loaded. Check your connection, and try again.")
		p.want(noFrame, true)
	}
	p.checkQuality("unloaded")
	failure.Store(nil)
	p.click("[data-play]")
	p.want(`frames[0]?.document.body?.textContent.trim()`, "One")
	p.wantText("[role=alert]")
}
