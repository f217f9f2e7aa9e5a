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
