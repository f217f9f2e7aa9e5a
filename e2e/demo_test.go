package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
)

var demoEntries = map[string]struct{ path, french string }{
	"tictactoe":      {"games/tictactoe/", "Morpion"},
	"connect-four":   {"games/connect-four/", "Puissance 4"},
	"bricks":         {"games/bricks/", "Casse-briques"},
	"lanterns":       {"games/lanterns/", "Lanternes"},
	"calculator":     {"tools/calculator.html", "Calculatrice"},
	"json-formatter": {"tools/json-formatter.html", "Formateur JSON"},
	"particles":      {"tools/particles/", "Particules"},
}

// openEntry opens a demo entry on its own, with the same luck every time.
func openEntry(t *testing.T, id string) *tab {
	t.Helper()
	p := newTab(t)
	p.MustEvalOnNewDocument(`{ let seed = 20240; Math.random = () => (seed = seed * 48271 % 2147483647) / 2147483647 }`)
	return p.visit(demo(t) + demoEntries[id].path)
}

// frameEntry shows an entry as `game` in a bare French page, which lists its messages in `heard`.
func frameEntry(p *tab, base, id string) {
	p.t.Helper()
	p.visit(base+"robots.txt").MustEval(`address => {
		document.documentElement.lang = "fr"
		window.heard = []
		addEventListener("message", event => heard.push(Object.values(event.data).join(" ")))
		const frame = Object.assign(document.createElement("iframe"), {src: address, width: 640, height: 360})
		window.game = document.body.appendChild(frame).contentWindow
	}`, base+demoEntries[id].path)
	p.want(`heard[0]`, "ready "+id)
}

func TestDemoEntriesFitEveryFrame(t *testing.T) {
	base, p := demo(t), newTab(t)
	for id, entry := range demoEntries {
		p.visit(base + entry.path).checkQuality("demo-" + id)
		for _, size := range [][2]int{{280, 320}, {320, 560}, {568, 300}, {1000, 560}} {
			p.resize(size[0], size[1])
			p.want(`[...document.querySelectorAll("main, .board, button, select, input")].filter(e => {
				const box = e.getBoundingClientRect()
				return box.left < 0 || box.top < 0 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1
			}).map(e => location.pathname + " at " + innerWidth + ": " + e.cloneNode().outerHTML)`, "")
		}
	}
}

func TestDemoEntriesFollowThePortalsLanguageAndTheme(t *testing.T) {
	base, p := demo(t), newTab(t)
	for id, entry := range demoEntries {
		frameEntry(p, base, id)
		p.want(`game.document.title`, entry.french)
		p.want(`[...game.document.querySelectorAll("[data-text], [data-label]")].filter(e => !e.textContent && !e.ariaLabel).length`, 0)
		for _, theme := range []string{"dark", "light"} {
			p.MustEval(`theme => localStorage.setItem("playsite:theme", JSON.stringify(theme))`, theme)
			p.want(`game.getComputedStyle(game.document.body).colorScheme`, theme)
		}
	}
}

func TestDemoEntriesOpenWithStorageBlocked(t *testing.T) {
	base, p := demo(t), newTab(t)
	p.MustEvalOnNewDocument(`Object.defineProperty(window, "localStorage", {get() { throw new Error("blocked") }})`)
	for id := range demoEntries {
		frameEntry(p, base, id)
	}
}

func TestDemoTicTacToeIsPlayedToTheEnd(t *testing.T) {
	p := openEntry(t, "tictactoe")
	p.MustEval(`() => localStorage.setItem("player", '{"name":"<b>Zoé"}')`)
	p.MustElement("#opponent").MustSelect("A friend")
	for _, cell := range []int{1, 4, 2, 5, 3, 6} { // a move after the end does nothing
		p.click(fmt.Sprintf(".board :nth-child(%d)", cell))
		p.Keyboard.MustType(input.Enter) // nor does one on a taken cell
	}
	p.wantText("#status, dd", "<b>Zoé wins!", "1", "0")
	p.want(`[...document.querySelectorAll(".board button")].map(b => b.dataset.mark || ".").join("")`, "XXXOO....")

	p.MustElement("#opponent").MustSelect("Perfect")
	for p.MustEval(`() => document.body.dataset.turn`).Str() != "none" {
		p.click(`.board [aria-disabled="false"]`)
		p.want(`document.body.dataset.turn === "1"`, false)
	}
	p.wantText("#status", "Perfect wins!")
	p.want(`Object.keys(localStorage).sort()`, "player,tictactoe:opponent")
}

func TestDemoPerfectBotNeverLoses(t *testing.T) {
	p := openEntry(t, "tictactoe")
	// Every move of the person is tried against each of the bot's equally good replies.
	const canLose = `(async () => {
		const {start, moves, play} = await import("./engine.js"), {choose} = await import("./bots/%s.js")
		const replies = state => [...new Set(moves(state).map((_, i, all) => (Math.random = () => (i + 0.5) / all.length, choose(state))))]
		const loses = state => state.winner === 0 || (state.turn ? replies : moves)(state).some(move => loses(play(state, move)))
		return [loses(start(0)), loses(start(1))]
	})()`
	p.want(fmt.Sprintf(canLose, "perfect"), "false,false")
	p.want(fmt.Sprintf(canLose, "blocker"), "true,true")
}

func TestDemoConnectFourIsPlayedToTheEndByKeyboard(t *testing.T) {
	p := openEntry(t, "connect-four")
	p.Keyboard.MustType(input.ArrowLeft, input.ArrowLeft, input.Enter)
	p.want(`document.activeElement.ariaLabel.startsWith("Column 3, from the bottom: red")`, true)
	for {
		p.want(`document.body.dataset.turn === "1"`, false)
		column := p.MustEval(`() => [...document.querySelectorAll(".board button")].findIndex(b => b.ariaDisabled === "false")`).Int()
		if column < 0 {
			break
		}
		p.Keyboard.MustType(input.Key('1' + column))
	}
	p.wantText("#status, dd", "Minimax wins!", "0", "1")
	p.want(`document.querySelectorAll('.won[data-player="1"]').length`, 4)
}

func TestDemoMinimaxLooksSixMovesAhead(t *testing.T) {
	p := openEntry(t, "connect-four")
	// In positions from random games, a plain search finds wins within five moves and losses within six.
	found := p.MustEval(`async () => {
		const {start, moves, play} = await import("./dist/engine.js")
		const minimax = await import("./bots/dist/minimax.js"), random = await import("./bots/dist/random.js")
		const wins = (state, move, depth) => {
			const next = play(state, move), replies = moves(next)
			return next.winner !== null || depth > 1 && replies.length > 0 && replies.every(reply => canWin(play(next, reply), depth - 2))
		}
		const canWin = (state, depth) => moves(state).some(move => wins(state, move, depth))
		const found = {wins: 0, escapes: 0, blunders: 0}
		for (let i = 0, state = start(); i < 60; i++) {
			const chosen = minimax.choose(state), safe = move => !canWin(play(state, move), 5)
			if (canWin(state, 5)) found[wins(state, chosen, 5) ? "wins" : "blunders"]++
			else if (moves(state).some(safe) && !moves(state).every(safe)) found[safe(chosen) ? "escapes" : "blunders"]++
			state = play(state, random.choose(state))
			if (moves(state).length === 0) state = start()
		}
		return found
	}`)
	if found.Get("blunders").Int() > 0 || found.Get("wins").Int() < 5 || found.Get("escapes").Int() < 5 {
		t.Errorf("got %s, want five or more wins and escapes, and no blunder", found.JSON("", ""))
	}
}

func TestDemoBricksScoresPausesAndQuits(t *testing.T) {
	p := newTab(t)
	frameEntry(p, demo(t), "bricks")
	p.MustEval(`() => game.focus()`)
	p.Keyboard.MustType(input.Space)
	p.want(`heard[1]`, "score bricks 10")
	p.want(`localStorage["bricks:best"] >= 10`, true)
	p.MustEval(`() => { if (game.banner.textContent) game.toggle.click(); game.postMessage({type: "pause"}, "*") }`)
	p.want(`game.banner.textContent`, "En pause")
	p.MustEval(`() => game.quit.click()`)
	p.want(`heard.at(-1)`, "quit")
}

func TestDemoBricksTakesTouchAndRegainsTheKeyboard(t *testing.T) {
	p := newTab(t)
	frameEntry(p, demo(t), "bricks")
	p.MustEval(`() => {
		game.AudioContext = class { constructor() { throw new Error("sound while muted") } }
		game.postMessage({type: "preference", key: "sound", value: false}, "*")
	}`)
	frame := p.MustElement("iframe").MustFrame()
	frame.MustElement("canvas").MustTap()
	p.want(`heard[1]`, "score bricks 10")
	p.click("pre") // outside the frame
	p.want(`[game.document.hasFocus(), game.toggle.textContent === "Pause"]`, "false,false")
	frame.MustElement("canvas").MustTap()
	p.want(`game.document.hasFocus()`, true)
}

func TestDemoBricksCanBeClearedAndLost(t *testing.T) {
	openEntry(t, "bricks").want(`(async () => {
		const {start, serve, step, movePaddle} = await import("./engine.js"), game = start()
		for (let i = 0; i < 2e6 && game.balls > 0; i++) {
			if (!game.ball) serve(game)
			movePaddle(game, game.level < 5 ? game.ball.x + 60 * (Math.random() - 0.5) : (game.ball.x + 300) % 600)
			step(game, 1 / 240, () => {})
		}
		return [game.level, game.balls]
	})()`, "5,0")
}

func TestDemoLanternsAreSolvedOnParByHints(t *testing.T) {
	p := openEntry(t, "lanterns")
	for range 2 {
		p.click("#hint")
		p.Keyboard.MustType(input.Enter)
	}
	p.wantText("#status", "All lit, and on par!")
	p.MustReload()
	p.wantText("dd", "2", "0", "3")
	p.want(`import("./engine.js").then(({puzzle, solve, press, solved}) => [5, 11, 40].map(puzzle)
		.map(board => solved(solve(board).reduce(press, board)) && solve(board).length))`, "6,12,12")
}

// replaceText pastes over what a field holds.
func replaceText(p *tab, selector, text string) {
	p.t.Helper()
	p.MustElement(selector).MustSelectAllText().MustInput(text)
}

func TestDemoCalculator(t *testing.T) {
	p := openEntry(t, "calculator")
	const mistyped = "This sum is incomplete or mistyped"
	for sum, answer := range map[string]string{
		"1 + 2 * 3": "7", "2(3 + 4)": "14", "0.1+0.2": "0.3", "-2^2": "-4", "2^3^2": "512", "8/4/2": "1", "sqrt 81": "9",
		"80 * 115%": "92", "2pi": "6.28318530718", "99999999*9999999": "999999890000001", "2^64": "1.84467440737e+19",
		"1/0": "This sum has no answer to show", "1,000": mistyped, "2+": mistyped, "alert(1)": mistyped,
	} {
		replaceText(p, "input", sum)
		p.Keyboard.MustType(input.Enter)
		p.want(`document.querySelector("output").value.split(" = ").at(-1)`, answer)
	}
	for key := range strings.FieldsSeq("C 1 − 3 9 ⌫ = ^ 2 =") {
		p.MustElementR("button", "^["+strings.ReplaceAll(key, "^", `\^`)+"]$").MustClick()
	}
	p.wantText("output", "(-2)^2 = 4")
	p.Keyboard.MustType(input.Digit1, input.Slash, input.Digit3, input.Enter, input.NumpadMultiply, input.Digit3, input.Enter)
	p.wantText("output", "0.333333333333*3 = 1")
}

func TestDemoFormatterChangesOnlyTheLayout(t *testing.T) {
	p := openEntry(t, "json-formatter")
	replaceText(p, "textarea", `{"b":[12345678901234567890,1.50,1e999,-0,{}],"a":"<b>\u00e9","2":1,"2":2}`)
	p.want(`document.querySelector("pre").textContent.slice(0, 37)`, "{\n  \"b\": [\n    12345678901234567890,\n")
	p.MustElement("#indent").MustSelect("Compact")
	p.click("#sort")
	p.wantText("pre", `{"2":1,"2":2,"a":"<b>\u00e9","b":[12345678901234567890,1.50,1e999,-0,{}]}`)

	for source, problem := range map[string]string{
		"{\n  \"a\": 1,\n}":      "Line 3, column 1: expected a key in double quotes",
		`[01]`:                   "Line 1, column 3: expected ',' or ']'",
		`["a\x"]`:                "Line 1, column 2: this string is not closed, or holds a tab or a bad escape",
		`{} {}`:                  "Line 1, column 4: expected the end of the text",
		strings.Repeat("[", 999): "Line 1, column 202: more than 200 levels deep",
	} {
		replaceText(p, "textarea", source)
		p.wantText("pre, #status", "", problem)
	}
}

func TestDemoFormatterAgreesWithTheBrowser(t *testing.T) {
	openEntry(t, "json-formatter").want(`(() => {
		const [input, output] = document.querySelectorAll("textarea, pre"), sample = input.value
		const pick = text => Math.floor(Math.random() * text.length), signs = ' \t\u00a0{}[]:,"\\/-+.0eEu'
		const meaning = text => { try { return JSON.stringify(JSON.parse(text)) } catch { return "invalid" } }
		return Array.from({length: 1000}, () => {
			const at = pick(sample)
			return sample.slice(0, at) + signs[pick(signs)] + sample.slice(at + pick("012"))
		}).filter(text => {
			input.value = text
			input.dispatchEvent(new Event("input", {bubbles: true}))
			return meaning(text) !== meaning(output.textContent) || (meaning(text) === "invalid") !== (output.textContent === "")
		}).slice(0, 3)
	})()`, "")
}

func TestDemoParticlesMoveUntilPaused(t *testing.T) {
	const moving = `(async () => {
		const picture = () => document.querySelector("canvas").toDataURL(), before = picture()
		for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame)
		return picture() !== before
	})()`
	p := openEntry(t, "particles")
	p.want(moving, true)
	p.click("#toggle")
	p.want(moving, false)
}
