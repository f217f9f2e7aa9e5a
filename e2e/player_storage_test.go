package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/sitetest"
)

// gameWith is a game with some more fields in its manifest, and a page.
func gameWith(id, fields, page string) string {
	return fmt.Sprintf(`-- games/%[1]s/game.json --
{"id": %[1]q, "name": %[1]q, "description": "A game", "tags": [], "players": {"min": 1, "max": 1}, "type": "real-time" %[2]s}
-- games/%[1]s/index.html --
%[3]s
`, id, fields, page)
}

func publishGames(t *testing.T, games ...string) string {
	t.Helper()
	return publish(t, sitetest.New(t, strings.Join(games, "")).Dir)
}

// play starts a game, and waits for its page.
func (p *tab) play(base, id string) {
	p.t.Helper()
	p.visit(base + "catalogue/" + id + "/").click("[data-play]")
	p.want(`frames[0]?.location.pathname.includes("/games/") && frames[0].document.readyState`, "complete")
}

// inGame is an expression as the game in the player would have it.
func inGame(expression string) string { return fmt.Sprintf("frames[0].eval(%q)", expression) }

// runInGame is for code that must run only once.
func (p *tab) runInGame(code string) { p.MustEval("() => { " + inGame(code) + " }") }

func TestNoGameErasesWhatThePortalKeeps(t *testing.T) {
	const packed = `<script>wipe = () => eval(atob("bG9jYWxTdG9yYWdlLmNsZWFyKCk="))</script>`
	base := publishGames(t,
		gameWith("saver", `, "storage": "own"`, `<script>localStorage.level ??= 1</script>`),
		gameWith("plain", "", `<script>wipe = () => localStorage.clear()</script>`),
		gameWith("shared", `, "storage": "shared"`, `<script>wipe = () => localStorage.clear()</script>`),
		gameWith("renamed", "", `<script>const s = localStorage; wipe = () => s.clear()</script>`),
		gameWith("packed", "", packed),
		gameWith("looping", "", `<script>wipe = () => Object.keys(localStorage).forEach(k => delete localStorage[k])</script>`))
	p := newTab(t)
	p.preferScheme("light")
	p.play(base, "saver")
	p.runInGame(`localStorage.level = 7; parent.postMessage({type: "score", score: 40}, "*")`)
	p.wantText("[data-best]", "40")
	p.click("[data-theme-toggle]")

	const kept = `["playsite:theme", "playsite:best:saver"].map(key => localStorage[key])`
	for i, id := range []string{"plain", "shared", "renamed", "packed", "looping"} {
		p.play(base, id)
		p.click("[data-favourite]")
		p.runInGame(`localStorage.mine = 1; wipe()`)
		p.want(inGame(`localStorage.mine`), "undefined")
		p.want(kept+` + " " + JSON.parse(localStorage["playsite:favourites"]).length`, fmt.Sprint(`"dark",40 `, i+1))
	}
	// With no page of the portal open.
	for _, id := range []string{"plain", "shared", "renamed"} {
		p.visit(base + "games/" + id + "/").MustEval(`() => wipe()`)
		p.visit(base).want(kept, `"dark",40`)
	}
	p.play(base, "saver")
	p.want(inGame(`localStorage.level`), 7)
}

func TestOwnStorageKeepsSavesApartAndFindsOlderOnes(t *testing.T) {
	const page = `<!doctype html><head><title>Saves</title><meta charset="utf-8">` +
		`<script>var Storage = {}, Reflect = 1, Set = 2; first = localStorage.save</script><p>é`
	base := publishGames(t,
		gameWith("one", `, "storage": "own"`, page),
		"-- games/one/shop.html --\n"+page+"\n",
		gameWith("two", `, "storage": "own"`, page),
		gameWith("moved", `, "storage": "own", "aliases": ["former"]`, page),
		gameWith("old", "", page))
	p := open(t, base)
	p.MustEval(`() => Object.assign(localStorage, {save: "older", bonus: "3", player: '{"name":"Ada"}'})`)

	p.play(base, "one")
	p.want(inGame(`[first, Object.keys(localStorage), document.compatMode, document.scripts.length, document.body.textContent.trim()]`),
		"older,bonus,save,CSS1Compat,1,é")
	p.runInGame(`localStorage.setItem("save", "one"); localStorage.removeItem("bonus")`)
	p.visit(base+"games/one/shop.html").want(`[first, localStorage.getItem("bonus") === null]`, "one,true")

	p.play(base, "two")
	p.want(inGame(`[first, localStorage.bonus]`), "older,3")
	p.runInGame(`localStorage.clear()`)
	p.play(base, "two")
	p.want(inGame(`[String(first), localStorage.length, localStorage.player]`), `undefined,0,{"name":"Ada"}`)

	p.play(base, "old")
	p.want(inGame(`[first, localStorage.bonus]`), "older,3")

	p.MustEval(`() => Object.assign(localStorage, {"playsite:own:former:save": "kept", "playsite:removed:former:bonus": ""})`)
	p.MustEval(`() => localStorage["playsite:best:former"] = 12`)
	p.play(base, "moved")
	p.wantText("[data-best]", "12")
	p.want(inGame(`[first, "bonus" in localStorage]`), "kept,false")
	p.runInGame(`localStorage.clear()`)
	p.play(base, "moved")
	p.want(inGame(`first`), "undefined")

	// Visitors' saves are under these keys in every release.
	p.want(`[localStorage["playsite:own:one:save"], "playsite:removed:one:bonus" in localStorage]`, "one,true")

	p.play(base, "one")
	p.runInGame(`addEventListener("storage", e => heard = [e.key, e.newValue, e.storageArea === localStorage])`)
	other := &tab{t: t, Page: p.Browser().MustPage(base + "games/one/").MustWaitLoad()}
	other.MustEval(`() => { localStorage.move = "e4" }`)
	p.want(inGame(`window.heard`), "move,e4,true")
}

// The browser's own sessionStorage says what each use of a Storage must give.
func TestOwnStorageBehavesAsTheBrowsersDoes(t *testing.T) {
	p := open(t, publishGames(t, gameWith("one", `, "storage": "own"`, `<script></script>`))+"games/one/")
	p.want(`(() => {
		let seed = 1
		const pick = list => list[(seed = seed * 48271 % 2147483647) % list.length]
		Storage.prototype.twice = function (key) { return this.getItem(key) + this.getItem(key) }
		const uses = [
			(s, k, v) => s.setItem(k, v), (s, k, v) => { s[k] = v }, (s, k, v) => Storage.prototype.setItem.call(s, k, v),
			(s, k) => s.getItem(k), (s, k) => s[k], (s, k) => k in s, (s, k) => s.hasOwnProperty(k), (s, k) => s.twice(k),
			(s, k) => s.removeItem(k), (s, k) => delete s[k], (s, k) => k === "a" && s.clear(),
			s => s.length, s => Object.entries({...s}).sort(), s => Object.keys(JSON.parse(JSON.stringify(s))).sort(),
			s => Array.from({length: s.length + 1}, (_, i) => s.key(i)).sort(), s => [s instanceof Storage, String(s)],
			s => { const keys = []; for (const k in s) keys.push(k); return keys.sort() },
		]
		for (let i = 0; i < 2000; i++) {
			const [use, key, value] = [pick(uses), pick(["a", "b", "", 3, "é:"]), pick(["", "x", 0, null, undefined, {}])]
			const [got, want] = [localStorage, sessionStorage].map(s => JSON.stringify([typeof use(s, key, value), use(s, key, value)]))
			if (got !== want) return [i, use, key, got, want].join(" ")
		}
		return "alike, " + (Object.getOwnPropertyDescriptor(window, "localStorage").get.toString().includes("native code") ? "native" : "own")
	})()`, "alike, own")
}

func TestTheBestScoreHoldsAfterBack(t *testing.T) {
	base := publishGames(t, gameWith("one", "", "<p>One"))
	p := open(t, base+"catalogue/one/")
	p.MustEval(`() => addEventListener("pageshow", event => window.fromCache = event.persisted)`)
	p.play(base, "one/?from=")
	p.runInGame(`parent.postMessage({type: "score", score: 90}, "*")`)
	p.wantText("[data-best]", "90")
	p.click("[data-action=sound]")
	p.MustEval(`() => history.back()`)
	p.want(`window.fromCache`, true)
	p.wantText("[data-best]", "90")
	p.want(`document.querySelector("[data-action=sound]").ariaPressed`, false)
}

// These are the keys and values that the first version wrote. Visitors still hold them, so they must never change.
const firstStorage = `{
	"player": {"name": "Ada"}, "playsite:theme": "dark", "playsite:sound": false, "playsite:best:bricks": 120,
	"playsite:favourites": ["bricks", "lanterns"], "playsite:recent": ["tictactoe", "bricks"],
	"lanterns:level": 7, "tictactoe:opponent": "random"}`

func TestAVisitorOfTheFirstVersionFindsAllThatTheyLeft(t *testing.T) {
	base := demo(t)
	p := open(t, base)
	p.MustEval(`() => Object.entries(` + firstStorage + `).forEach(([key, value]) => localStorage[key] = JSON.stringify(value))`)
	p.visit(base).want("document.documentElement.dataset.theme", "dark")
	p.wantText("[data-kept=favourites] h3", "Bricks", "Lanterns")
	p.wantText("[data-kept=recent] h3", "Tic-Tac-Toe", "Bricks")

	p.visit(base+"catalogue/bricks/").wantText("[data-best]", "120")
	p.want(`["[data-favourite]", "[data-action=sound]"].map(button => document.querySelector(button).ariaPressed)`, "true,false")
	p.play(base, "tictactoe")
	p.want(`document.querySelector("[data-name]").value`, "Ada")
	p.want(inGame(`document.querySelector("#opponent").value`), "random")
	p.play(base, "lanterns")
	p.want(inGame(`document.querySelector("#level").textContent`), 7)

	p.visit(base + "blueprints/builder/#json=%7B%22itemType%22%3A%22ITEM_TYPE_RING%22%7D&name=Old+ring")
	p.want(`JSON.parse(document.querySelector("#json").textContent).itemType`, "ITEM_TYPE_RING")
}
