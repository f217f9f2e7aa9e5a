package e2e

import (
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"github.com/playsite/playsite/site/tools/sitetest"
)

// shownErrors is each error of the overlay: its place, its message, and the character that is marked.
const shownErrors = `[...` + overlay + `.querySelectorAll("li")]` +
	`.map(li => [...li.querySelectorAll("code, p, mark")].map(e => e.textContent).join(" ")).sort().join("\n")`

func TestAGamesErrorsShowWithTheirFileAndLine(t *testing.T) {
	portal := sitetest.New(t, gameWith("plain", `, "storage": "own"`, `<!doctype html><title>🎲</title><script>gone()</script>
<script src="game.js"></script>
<script src="lost.js"></script>`)+`-- games/plain/game.js --
const ship = null;
setInterval(() => { throw new Error("Each frame") }, 5);
(async () => ship.fly())();
`+gameWith("typed", "", `<script type="module" src="main.ts"></script>`)+`-- games/typed/main.ts --
type Ship = { fuel: number };

const ships: Ship[] = [];
console.log(ships[0].fuel);
`)
	base := serve(t, portal.Dir)
	p := newTab(t)
	p.expectFault("script error|lost.js")
	p.play(base, "plain")
	p.want(shownErrors, `games/plain/game.js:2:27 Uncaught Error: Each frame n
games/plain/game.js:3:19 Uncaught (in promise) TypeError: Cannot read properties of null (reading 'fly') f
games/plain/index.html:1:40 Uncaught ReferenceError: gone is not defined g
games/plain/index.html:3:14 'lost.js' could not be loaded l`)
	p.checkQuality("run-errors")
	p.click("[data-action=exit]")
	p.want(overlay, "undefined")

	p.visit(base + "games/typed/")
	p.want(shownErrors, `games/typed/main.ts:4:22 Uncaught TypeError: Cannot read properties of undefined (reading 'fuel') f`)
	p.MustEval(`() => { window.before = true }`)
	edit(t, portal, "games/typed/main.ts", "[0].fuel", ".length")
	p.want(`[window.before, document.readyState, `+overlay+`]`, ",complete,")
}

func TestTheOverlayCanBeClosedInFullScreen(t *testing.T) {
	portal := sitetest.New(t, editedPortal)
	p := newTab(t)
	p.play(serve(t, portal.Dir), "snake")
	breakAndHide := func(old, new string, meanwhile func()) {
		t.Helper()
		edit(t, portal, "games/snake/game.json", old, new)
		p.want(overlay+`?.textContent.includes('`+new+`')`, true)
		meanwhile()
		p.want(`document.fullscreenElement?.contains(document.querySelector("playsite-errors")) && !!`+overlay, true)
		box := p.MustEval(`() => ` + overlay + `.querySelector("button").getBoundingClientRect().toJSON()`)
		p.Mouse.MustMoveTo(box.Get("x").Num()+5, box.Get("y").Num()+5).MustClick(proto.InputMouseButtonLeft)
		p.want(overlay, "undefined")
	}
	breakAndHide(`"real-time"`, `"before"`, func() {
		p.MustEval(`() => document.querySelector("[data-action=fullscreen]").click()`)
	})
	breakAndHide(`"before"`, `"during"`, func() {})
}
