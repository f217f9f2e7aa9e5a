package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/playsite/playsite/site/tools/sitetest"
)

func TestCardGallery(t *testing.T) {
	base := demo(t)
	p := open(t, base+"cards/")
	p.wantText(".card h3", "Lantern Tide") // and not the draft
	p.checkQuality("cards")

	p.visit(base + "cards/lantern-tide/")
	p.wantText("[data-gallery-count]", "11 cards")
	p.MustEval(`() => Promise.all([...document.images].map(image => { image.loading = "eager"; return image.decode() }))`)
	p.checkQuality("cards-set")
	p.MustElement("[data-gallery-filter]").MustInput("MAREE")
	p.wantText(".gallery span", "Marée d’équinoxe")
	p.MustElement("[data-gallery-filter]").MustSelectAllText().MustInput("turt fox")
	p.wantText("[data-gallery-count]", "0 cards")
	p.MustElement("[data-gallery-filter]").MustSelectAllText().MustInput("turt cottage")
	p.wantText("[data-gallery-count]", "1 card")
	p.want(`fetch(document.querySelector("a[download]").href).then(r => r.text()).then(text => text.slice(0, 5))`, "%PDF-")

	p.click(".gallery li:not([hidden]) a")
	p.wantText("h2", "Sleeping Isle", "The Isle Awake")
	const inFront = `(r => document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2).alt)(document.querySelector(".faces").getBoundingClientRect())`
	p.want(inFront, "The card Sleeping Isle")
	p.click("[data-flip]")
	p.want(inFront, "The card The Isle Awake")
	p.checkQuality("cards-double")

	p.visit(base + "fr/cards/lantern-tide/ember-fox/").checkQuality("cards-card")
	p.visit(base + "cards/_reference/").checkQuality("cards-reference")
}

func TestCardEditor(t *testing.T) {
	portal := sitetest.New(t, `
-- site.json --
{"baseURL": "https://example.org/arcade/"}
-- cards/deck/set.json --
{"parent": "mtg/creature"}
-- cards/deck/fox.json --
{"fields": {"title": "Fox", "cost": "{r}", "power": "1", "toughness": "1"}}
`)
	saved := func(name, want string) {
		t.Helper()
		if data, _ := os.ReadFile(portal.Path(name)); !strings.Contains(strings.Join(strings.Fields(string(data)), ""), want) {
			t.Errorf("%s lacks %s:\n%s", name, want, data)
		}
	}
	p := open(t, serve(t, portal.Dir)+"cards/deck/fox/")
	p.expectFault("412")
	enter := func(name, text string) {
		p.MustElement(fmt.Sprintf("[name=%q]", name)).MustSelectAllText().MustInput(text)
	}
	wantPixel := func(x, y int, test string) {
		t.Helper()
		p.want(fmt.Sprintf(`(() => {
			const c = new OffscreenCanvas(750, 1050).getContext("2d");
			c.drawImage(document.querySelector("[data-preview]"), 0, 0);
			const [r, g, b] = c.getImageData(%d, %d, 1, 1).data;
			return %s;
		})()`, x, y, test), true)
	}
	p.click("a.primary")

	wantPixel(34, 500, "r > b + 50")
	enter("fields.title", "Frost <Fox>")
	enter("fields.cost", "{u}")
	wantPixel(34, 500, "b > r + 50")
	art, _ := filepath.Abs("../content/cards/lantern-tide/art/fox.webp")
	p.MustElement("input[type=file]").MustSetFiles(art)
	wantPixel(70, 300, "r > b + 50")
	p.click(`[data-keys="components.border"] summary`)
	enter("components.border.fill", "#00ff00")
	wantPixel(5, 5, "g === 255 && r === 0")
	enter("fields.rules", "{nope}")
	p.want(`document.querySelector(".problems").textContent.includes("There is no snippet {nope}")`, true)
	p.wantText("[data-status]", "Not saved yet")
	p.checkQuality("cards-editor")
	saved("cards/deck/fox.json", `"title":"Fox"`)

	p.click("[data-save]")
	p.wantText("[data-status]", "Saved")
	saved("cards/deck/fox.json", `"title":"Frost<Fox>","cost":"{u}"`)
	saved("cards/deck/fox.json", `"art":"./art/fox.webp"`)
	saved("cards/deck/fox.json", `"components":{"border":{"fill":"#00ff00"}}`)

	p.click("[data-template]")
	p.MustElement("dialog.panel input").MustInput("Frosty").MustType(input.Enter)
	p.wantText("[data-status]", "Saved as the template frosty")
	saved("cards/templates/frosty/card.json", `"art":"./fox.webp"`)

	p.click("[data-show=json]")
	source := p.MustElement("textarea[data-view]")
	source.MustSelectAllText().MustInput(`{"parent": "frosty",}`)
	p.wantText(".problems li", "Line 1 Invalid JSON: remove this trailing comma")
	source.MustSelectAllText().MustInput(`{"parent": "frosty", "components": {"border": {"fill": "blue"}}}`)
	wantPixel(5, 5, "b === 255 && g === 0")
	wantPixel(70, 300, "r > b + 50")

	portal.Write("cards/deck/fox.json", []byte(`{"fields": {"title": "Theirs"}}`))
	p.click("[data-save]")
	p.want(`document.querySelector("[data-failure]").innerText.includes("has changed since you opened it")`, true)
	saved("cards/deck/fox.json", `"Theirs"`)
	p.want(`document.querySelector("textarea[data-view]").value.includes("blue")`, true)

	wait, answer := p.MustHandleDialog()
	go func() {
		wait()
		answer(true, "")
	}()
	p.click("[data-new]")
	p.MustElement("dialog.panel input").MustInput("Snow Owl").MustType(input.Enter)
	p.want(`document.querySelector("[data-cards]").value`, "cards/deck/snow-owl.json")
	saved("cards/deck/snow-owl.json", `{"parent":"frosty","fields":{"title":"SnowOwl"}}`)
}
