package e2e

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"

	"github.com/playsite/playsite/site/tools/sitetest"
)

// editor is a tab on the card editor.
type editor struct{ *tab }

func (e editor) enter(name, text string) {
	e.t.Helper()
	field := e.MustElement(fmt.Sprintf("[name=%q]", name)).MustWaitVisible().MustSelectAllText()
	if text == "" {
		field.MustType(input.Backspace)
	} else {
		field.MustInput(text)
	}
}

func (e editor) wantValue(name, value string) {
	e.t.Helper()
	e.want(fmt.Sprintf(`document.querySelector("[name='%s']").value`, name), value)
}

func (e editor) wantOpen(path string) {
	e.t.Helper()
	e.want(`document.querySelector(".editor-card").checkVisibility() && new URLSearchParams(location.search).get("path")`, path)
}

// wantPixel waits until a pixel of the preview passes a test on its r, g and b.
func (e editor) wantPixel(x, y int, test string) {
	e.t.Helper()
	const pixel = `document.querySelector("[data-preview]").getContext("2d").getImageData(%d, %d, 1, 1).data`
	e.want(fmt.Sprintf("(([r, g, b]) => %s)("+pixel+")", test, x, y), true)
}

func (e editor) writeJSON(text string) {
	e.t.Helper()
	e.click("[data-show=json]")
	e.MustElement("textarea[data-view]").MustSelectAllText().MustInput(text)
}

// choose clicks on a button of a menu.
func (e editor) choose(button string) {
	e.t.Helper()
	e.click("details:has(" + button + ") > summary")
	e.click("details " + button)
}

func (e editor) answer(text string) {
	e.t.Helper()
	e.MustElement("dialog[open] input").MustSelectAllText().MustInput(text).MustType(input.Enter)
}

// create fills in the form for a new card, which must be showing.
func (e editor) create(title, template string) {
	e.t.Helper()
	e.click(fmt.Sprintf("[data-chooser]:not([hidden]) [name=parent][value=%q]", template))
	e.enter("title", title)
	e.click("[data-create]")
}

// wantInView holds some elements to be wholly on the screen, with nothing over them.
func (e editor) wantInView(selectors ...string) {
	e.t.Helper()
	for _, selector := range selectors {
		e.want(fmt.Sprintf(`(element => {
			const box = element.getBoundingClientRect();
			const front = document.elementFromPoint(box.x + 8, box.y + box.height / 2);
			return box.top >= 0 && box.bottom <= innerHeight && box.height > 20 && element.contains(front);
		})(document.querySelector(%q))`, selector), true)
	}
}

// portalEditor is the editor under site serve, with a card open.
type portalEditor struct {
	editor
	portal *sitetest.Portal
}

const fox = "cards/deck/fox.json"

func editPortal(t *testing.T) portalEditor {
	portal := sitetest.New(t, `
-- site.json --
{"baseURL": "https://example.org/arcade/"}
-- cards/deck/set.json --
{"parent": "mtg/creature", "fields": {"flavour": "From the set"}, "components": {"border": {"fill": "black"}}}
-- cards/deck/fox.json --
{"Fields": {"Title": "Fox", "cost": "{r}", "power": "1", "toughness": "1"}}
-- cards/deck/owl.json --
{"fields": {"title": "Owl"}}
`)
	e := portalEditor{editor{open(t, serve(t, portal.Dir)+"cards/deck/fox/")}, portal}
	e.resize(1280, 720)
	e.click("a.primary")
	e.wantValue("fields.title", "Fox")
	return e
}

// wantSaved waits until a file holds some text, whatever its spaces.
func (e portalEditor) wantSaved(name, want string) {
	e.t.Helper()
	var data []byte
	for deadline := time.Now().Add(patience / 3); time.Now().Before(deadline); time.Sleep(25 * time.Millisecond) {
		data, _ = os.ReadFile(e.portal.Path(name))
		if strings.Contains(strings.Join(strings.Fields(string(data)), ""), want) {
			return
		}
	}
	e.t.Fatalf("%s lacks %s:\n%s", name, want, data)
}

func TestCardEditorFormEditsTheFile(t *testing.T) {
	e := editPortal(t)
	e.wantPixel(34, 500, "r > b + 50")
	e.enter("fields.title", "Frost <Fox>")
	e.enter("fields.cost", "{u}")
	e.wantPixel(34, 500, "b > r + 50")
	art, _ := filepath.Abs("../content/cards/lantern-tide/art/fox.webp")
	e.MustElement("[name='fields.art'] ~ [type=file]").MustSetFiles(art)
	e.wantPixel(70, 300, "r > b + 50")

	e.wantValue("fields.flavour", "From the set")
	e.enter("fields.flavour", "")
	e.click(`[data-keys="components.border"] summary`)
	e.enter("components.border.fill", "#00ff00")
	e.wantPixel(5, 5, "g === 255 && r === 0")
	e.wantValue("fields.flavour", "")
	e.wantText("[data-status]", "Not saved yet")
	e.wantSaved(fox, `"Title":"Fox"`)

	e.MustEval(`() => { const save = document.querySelector("[data-save]"); save.click(); save.click() }`)
	e.wantText("[data-status]", "Saved")
	e.wantText("[role=alert]")
	e.wantSaved(fox, `{"Fields":{"Title":"Frost<Fox>","cost":"{u}"`)
	e.wantSaved(fox, `"art":"./art/fox.webp","flavour":""},"components":{"border":{"fill":"#00ff00"}}`)

	e.click(`[data-keys="components.border"] .controls > .button`)
	e.wantPixel(5, 5, "g === 0")
	e.click("[data-undo]")
	e.wantPixel(5, 5, "g === 255")
	e.click("[name='fields.flavour'] ~ .quiet")
	e.wantValue("fields.flavour", "From the set")

	e.enter("name", "badge")
	e.MustElement("[data-add] select").MustSelect("shape")
	e.click("[data-add] button")
	e.wantPixel(375, 600, "r > 200 && b < 60")
	e.checkQuality("cards-editor")

	e.choose("[data-command=template]")
	e.answer("Frosty")
	e.wantText("[data-status]", "Saved as the template frosty")
	e.want(`document.querySelector("[data-overruled]").innerText.includes("components.border.fill")`, true)
	e.wantSaved("cards/templates/frosty/card.json", `"art":"./fox.webp"`)
}

func TestCardEditorLeadsToProblems(t *testing.T) {
	e := editPortal(t)
	e.expectFault("409")
	e.enter("name", "BORDER")
	e.click("[data-add] button")
	e.wantText("[data-failure]", "There is already a component 'border'")
	e.enter("fields.rules", "{nope}")
	e.want(`document.querySelector(".problems").textContent.includes("There is no snippet {nope}")`, true)
	e.wantText("[data-failure]")
	e.wantInView("[data-save]", ".editor-card", ".problems li")
	e.click(".problems button")
	e.want(`(s => s.value.slice(s.selectionStart, s.selectionEnd).trim())(document.activeElement)`, `"rules": "{nope}"`)

	e.writeJSON("{\n\"dpi\": 300,\n}")
	e.wantText(".problems li", "Line 2 Invalid JSON: remove this trailing comma")
	e.click("[data-show=form]")
	e.wantText("[data-broken] p", "The form needs valid JSON, and this card’s has a mistake.")
}

func TestCardEditorFollowsTheDisk(t *testing.T) {
	e := editPortal(t)
	e.expectFault("412|404")
	change := func(title string) { e.portal.Write(fox, fmt.Appendf(nil, `{"fields": {"title": %q}}`, title)) }
	change("Followed")
	e.wantValue("fields.title", "Followed")

	e.enter("fields.title", "Mine")
	e.wantText("[data-status]", "Not saved yet")
	change("Theirs")
	e.click("[data-save]")
	e.click("[data-conflict]:not([hidden]) [data-take-theirs]")
	e.wantValue("fields.title", "Theirs")
	e.click("[data-undo]")
	e.wantValue("fields.title", "Mine")

	change("Theirs again")
	e.wantInView("[data-keep-mine]", "[data-save]", ".editor-card")
	e.wantSaved(fox, "Theirsagain")
	e.click("[data-keep-mine]")
	e.wantSaved(fox, `"Mine"`)

	e.enter("fields.title", "Moved")
	sitetest.Must(t, os.Rename(e.portal.Path(fox), e.portal.Path("cards/deck/vixen.json")))
	e.wantText("[data-conflict] p", "This card’s file has been renamed or deleted. Your version is still here.")
	e.click("[data-conflict] [data-command]")
	e.answer("Vixen")
	e.wantOpen("cards/deck/vixen-2.json")
	e.wantSaved("cards/deck/vixen.json", `"Mine"`)
}

func TestCardEditorStartsCards(t *testing.T) {
	e := editPortal(t)
	e.portal.Add("-- cards/templates/plain.json --\n" + `{"expose": {"name": {}}, "components": {"all": {"type": "shape", "fill": "lime"}}}`)
	e.click("[data-new]")
	e.want(`document.querySelector("[name=parent]:checked").value`, "mtg/creature")
	e.want(`[...document.querySelectorAll("[data-templates] img")].filter(image => image.naturalWidth > 0).length`, 10)
	e.checkQuality("cards-editor-new")
	e.create("Ówl", "")
	e.wantOpen("cards/deck/owl-2.json")
	e.wantSaved("cards/deck/owl-2.json", `{"parent":"",`)

	e.MustElement("[data-cards]").MustSelect("plain")
	e.wantOpen("cards/templates/plain.json")
	e.click("[data-new]")
	e.want(`document.querySelector("[name=parent]:checked").value`, "plain")
	e.MustElement("[name=set]").MustSelect("A new set")
	e.enter("newSet", "Templates")
	e.enter("title", "Set")
	e.click("[data-create]")
	e.wantSaved("cards/templates-2/set-2.json", `{"parent":"plain","fields":{"name":"Set"}}`)
}

func TestCardEditorUploadsToTheCardThatAsked(t *testing.T) {
	e := editPortal(t)
	e.portal.Write("green.png", sitetest.PNG(40, 40, color.RGBA{0, 255, 0, 255}))
	e.MustEval(`() => {
		const send = fetch;
		const held = new Promise(release => Object.assign(window, {release}));
		window.fetch = async (address, init) => (address.includes("/asset?") && await held, send(address, init));
		window.confirm = () => false;
	}`)
	e.MustElement("[name='fields.art'] ~ [type=file]").MustSetFiles(e.portal.Path("green.png"))
	e.MustElement("[data-cards]").MustSelect("owl")
	e.MustEval(`() => release()`)
	e.wantValue("fields.art", "./art/green.png")
	e.wantOpen(fox)
	e.want(`document.querySelector("[data-cards]").value`, fox)
}
