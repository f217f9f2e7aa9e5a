//go:build browsers

package e2e

import "testing"

// mainPaths is what most visitors do, given the demo's address.
var mainPaths = map[string]func(w window, base string){
	"home": func(w window, base string) {
		w.visit(base)
		w.want(`[...document.querySelectorAll(".hand img")].map(image => image.naturalWidth > 0)`, "true,true,true")
		const ground = `getComputedStyle(document.body).backgroundColor`
		w.want(ground, "rgb(250, 246, 238)")
		w.click("[data-theme-toggle]")
		w.visit(base + "fr/")
		w.want(ground, "rgb(21, 19, 28)")
		w.click("[data-theme-toggle]")
	},
	"search": func(w window, base string) {
		w.visit(base)
		w.click("[data-search]")
		w.press("brciks")
		w.wantText("[aria-selected=true] strong", "Bricks")
		w.press(enterKey)
		w.want("location.href", base+"catalogue/bricks/")
	},
	"filters": func(w window, base string) {
		w.visit(base + "games/")
		w.click("[name=bots]")
		w.want(`location.search`, "?bots=yes")
		w.want(`document.querySelector("main").innerText.match(/Bricks|Connect Four/g)`, "Connect Four")
	},
	"player": func(w window, base string) {
		const game = `document.querySelector("iframe")?.contentWindow`
		w.visit(base + "catalogue/bricks/")
		w.click("[data-play]")
		w.want(game+`.document.querySelector("canvas.board").width > 300`, true)
		w.want(`!`+game+`.addEventListener("keydown", ({key}) => window.heard = key)`, true)
		w.press("a")
		w.want("window.heard", "a")
		w.wantText("[role=alert]")
		w.click("[data-action=exit]")
		w.want(game, "undefined")
	},
	"builder": func(w window, base string) {
		const properties = `JSON.parse(document.querySelector("#json").textContent).properties.length`
		w.visit(base + "blueprints/builder/")
		w.want(`!!Object.assign(document.querySelector("[name=itemType]"), {selectedIndex: 1}).dispatchEvent(new Event("change"))`, true)
		w.click(control("add properties"))
		w.want(properties, 1)
		address, _ := w.text("location.href")
		w.visit(base)
		w.visit(address)
		w.want(properties, 1)
	},
	"mockup": func(w window, base string) {
		w.visit(base + "slots/stargazer/")
		w.click(`[data-round="win"]`)
		w.wantText("[data-mockup] [role=status]", "Win")
		w.want(`document.querySelectorAll(".game canvas").length`, 2)
	},
	"editor": func(w window, base string) {
		const isGreen = `(([r, g]) => g > r + 20)(document.querySelector("[data-preview]").getContext("2d").getImageData(34, 500, 1, 1).data)`
		w.visit(base + "cards/_editor/")
		w.want(`[...document.querySelectorAll("[data-templates] img")].filter(image => image.naturalWidth > 0).length`, 5)
		w.click("[data-create]")
		w.click("[name='fields.cost']")
		w.press("{g}")
		w.want(isGreen, true)
		w.want(`dispatchEvent(new Event("playsite:reload", {cancelable: true}))`, true) // it is saved
		w.visit(base + "cards/_editor/")
		w.want(isGreen, true)
	},
}

func TestOtherBrowsers(t *testing.T) {
	base := demo(t)
	for name, start := range map[string]func(*testing.T) driver{"firefox": firefox, "webkit": webKit} {
		t.Run(name, func(t *testing.T) {
			send := start(t)
			window{t, send}.must("SetWindowRect", object{"width": 1280, "height": 900})
			for path, follow := range mainPaths {
				t.Run(path, func(t *testing.T) {
					w := window{t, send}
					defer w.picture()
					follow(w, base)
					w.want(`document.documentElement.scrollWidth - document.documentElement.clientWidth`, 0)
				})
			}
		})
	}
}
