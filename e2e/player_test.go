package e2e

import (
	"fmt"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/playsite/playsite/site/tools/sitetest"
)

// probeGame tells its page, in `heard`, of every message and key. Like many canvas games, it cancels mouse presses.
const probeGame = `<!doctype html><title>Probe</title><body style="margin: 0"><canvas style="width: 100%; height: 90vh"></canvas>
<script>
parent.heard ??= []
parent.game = window
window.say = message => parent.postMessage(message, "*")
addEventListener("message", ({data}) => parent.heard.push(JSON.stringify(data)))
addEventListener("keydown", ({key}) => parent.lastKey = key)
addEventListener("mousedown", event => event.preventDefault())
window.playerName = () => localStorage.getItem("player") // so its page has a field for that
say({type: "ready", game: "probe"})
</script>
`

const playerPortal = `
-- games/probe/game.json --
{"id": "probe", "name": "Probe", "description": "Listens", "tags": [], "players": {"min": 1, "max": 1}, "type": "real-time",
 "orientation": "landscape", "minWidth": 800, "minHeight": 400}
-- games/probe/index.html --
` + probeGame

const (
	soundOn  = `{"type":"preference","key":"sound","value":true}`
	soundOff = `{"type":"preference","key":"sound","value":false}`
	noFrame  = `document.querySelector("iframe") === null`
)

func openProbe(t *testing.T) *tab {
	t.Helper()
	return open(t, publish(t, sitetest.New(t, playerPortal).Dir)+"catalogue/probe/")
}

// wantHeard waits for the messages that the probe has had since the last call.
func (p *tab) wantHeard(messages string) {
	p.t.Helper()
	p.want(`window.heard`, messages)
	p.MustEval(`() => { heard.length = 0 }`)
}

// wantKeysReachGame types a key, with no click first.
func (p *tab) wantKeysReachGame(key input.Key) {
	p.t.Helper()
	p.want(`document.activeElement.localName`, "iframe")
	p.Keyboard.MustType(key)
	p.want(`window.lastKey`, key.Info().Key)
}

func (p *tab) clickGame() {
	p.t.Helper()
	p.MustElement(".stage").MustScrollIntoView().MustWaitStable()
	middle := p.MustElement(".stage").MustShape().OnePointInside()
	p.Mouse.MustMoveTo(middle.X, middle.Y).MustClick(proto.InputMouseButtonLeft)
}

func TestPlayerSpeaksTheProtocol(t *testing.T) {
	p := openProbe(t)
	p.want(noFrame, true)
	p.click("[data-play]")
	p.wantHeard(soundOn)
	p.click("[data-action=sound]")
	p.wantHeard(soundOff)

	p.MustEval(`() => {
		postMessage({type: "score", score: 9999}, "*") // not from the frame
		postMessage({type: "quit"}, "*")
		for (const score of [40, 1200, 7, "<b>", NaN, Infinity, null]) game.say({type: "score", game: "probe", score})
		for (const junk of [null, "text", {}, {type: "other"}]) game.say(junk)
		game.say({type: "error", error: "<i>Oops</i>"})
	}`)
	p.wantText("[role=alert], [data-best]", "Something went wrong: <i>Oops</i>", "1,200")

	for _, hidden := range []bool{true, false} {
		p.MustEval(`value => {
			Object.defineProperty(document, "hidden", {value, configurable: true})
			document.dispatchEvent(new Event("visibilitychange"))
		}`, hidden)
	}
	p.wantHeard(`{"type":"pause"},{"type":"resume"}`)

	p.click("[data-action=restart]")
	p.wantHeard(`{"type":"unload"},` + soundOff)
	p.wantText("[role=alert]")
	p.want(`document.querySelectorAll("iframe").length`, 1)
	p.MustEval(`() => game.say({type: "quit"})`)
	p.want(noFrame, true)
	p.wantHeard(`{"type":"unload"}`)

	p.MustReload().MustWaitLoad()
	p.wantText("[data-best]", "1,200")
	p.click("[data-play]")
	p.wantHeard(soundOff)
	p.click("[data-action=exit]")
	p.wantHeard(`{"type":"unload"}`)
	p.want(noFrame+` && document.activeElement.matches("[data-play]")`, true)
}

func TestPlayerGivesTheGameTheKeyboard(t *testing.T) {
	p := openProbe(t)
	p.MustElement("[data-play]").MustType(input.Enter)
	p.wantHeard(soundOn)
	p.wantKeysReachGame(input.KeyA)

	p.click("[data-name]")
	p.want(`document.querySelector(".player.focused")`, "null")
	p.clickGame()
	p.wantKeysReachGame(input.KeyB)
	p.want(`document.querySelector(".player.focused") !== null`, true)

	p.Keyboard.MustType(input.Tab, input.Tab, input.Tab, input.Enter)
	p.want(`document.fullscreenElement?.matches(".player.full")`, true)
	p.wantKeysReachGame(input.KeyC)
	p.MustEval(`() => document.exitFullscreen()`)
	p.want(`document.querySelector(".full")`, "null")
	p.wantKeysReachGame(input.KeyD)

	p.MustEval(`() => { heard.length = 0 }`)
	p.click("[data-action=restart]")
	p.wantHeard(`{"type":"unload"},` + soundOn)
	p.wantKeysReachGame(input.KeyE)
}

func TestPlayerFitsASmallScreen(t *testing.T) {
	p := openProbe(t)
	p.resize(375, 667)
	p.click("[data-play]")
	p.want(`heard.at(-1)`, `{"type":"pause"}`)
	p.wantText(".rotate p", "Turn your device sideways to play.")
	p.checkQuality("rotate")

	const fits = `(([frame, stage]) => game.innerWidth >= 800 && game.innerHeight >= 400 &&
		["left", "top", "right", "bottom"].every(side => Math.abs(frame[side] - stage[side]) < 2)
	)(["iframe", ".stage"].map(selector => document.querySelector(selector).getBoundingClientRect()))`
	for _, size := range [][2]int{{667, 375}, {1280, 800}} {
		p.resize(size[0], size[1])
		p.MustElement(".stage").MustScrollIntoView()
		p.want(fits, true)
		p.want(`heard.at(-1)`, `{"type":"resume"}`)
	}
	p.resize(375, 667)
	p.click("[data-action=anyway]")
	p.wantText(".rotate p")
	p.want(fits, true)
}

func TestPlayerWithholdsNothingFromTheGame(t *testing.T) {
	p := openProbe(t)
	p.click("[data-play]")
	p.wantHeard(soundOn)
	p.want(`Array.isArray(game.navigator.getGamepads())`, true)

	download := p.Browser().Timeout(patience).MustWaitDownload()
	p.MustEval(`() => game.eval('Object.assign(document.createElement("a"), {href: URL.createObjectURL(new Blob(["saved"])), download: "save.txt"}).click()')`)
	if saved := string(download()); saved != "saved" {
		t.Errorf("downloaded %q", saved)
	}

	p.MustEval(`() => game.eval('onclick = () => document.querySelector("canvas").requestPointerLock()')`)
	p.clickGame()
	p.want(`game.document.pointerLockElement?.localName`, "canvas")

	wait, answer := p.MustHandleDialog()
	p.MustEval(`() => game.eval('setTimeout(() => parent.answer = prompt("Name?"))')`)
	wait()
	answer(true, "Ada")
	p.want(`window.answer`, "Ada")

	p.MustEval(`() => game.eval('location.href = "../../index.html"')`)
	p.want(`location.pathname`, "/arcade/")
}

func TestAVisitorPlaysADemoGameToTheEnd(t *testing.T) {
	base := demo(t)
	p := newTab(t)
	p.MustNavigate(base + "#/games/tictactoe")
	p.want(`location.href`, base+"catalogue/tictactoe/")
	p.MustWaitLoad().MustElement("[data-name]").MustInput("Zoé")
	p.want(`localStorage.player`, `{"name":"Zoé"}`)
	p.click("[data-favourite]")
	p.click(`a[href="rules/"]`)
	p.want(`[location.pathname, document.readyState]`, "/arcade/catalogue/tictactoe/rules/,complete")
	p.click(`a[href$="#play"]`)

	p.want(`frames[0]?.document.querySelector("#name-0")?.textContent`, "Zoé")
	game := p.MustElement("iframe").MustFrame()
	game.MustElement("#opponent").MustSelect("A friend")
	for _, cell := range []int{1, 4, 2, 5, 3} {
		game.MustElement(fmt.Sprintf(".board :nth-child(%d)", cell)).MustClick()
	}
	p.want(`frames[0].document.querySelector("#status").textContent`, "Zoé wins!")
	p.checkQuality("playing")

	p.visit(base).MustEval(`() => { location.hash = "#/tools/calculator" }`)
	p.want(`document.querySelector("[data-action=exit]")?.title`, "Exit")
	p.click("[data-play]")
	p.visit(base + "fr/")
	p.wantText("[data-kept=recent] h3", "Calculatrice", "Morpion")
	p.wantText("[data-kept=favourites] h3", "Morpion")
	p.wantNoShift()
	p.checkQuality("home-kept")
	p.click("[data-forget]")
	p.wantText(".kept h2", "Favoris")
	p.click("[data-kept=favourites] header a")
	p.wantText(".list .card h3", "Morpion")
}
