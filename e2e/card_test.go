package e2e

import (
	"testing"
)

func TestCardGallery(t *testing.T) {
	base := demo(t)
	p := open(t, base+"cards/")
	p.wantText(".card h3", "Lantern Tide") // and not the draft
	p.checkQuality("cards")

	p.visit(base + "cards/lantern-tide/")
	p.wantText("[data-gallery-count]", "17 cards")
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
