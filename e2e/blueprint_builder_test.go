package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/playsite/playsite/site/tools/sitetest"
)

func control(name string) string { return fmt.Sprintf("#form [name=%q]", name) }

func (p *tab) choose(name, label string) {
	p.t.Helper()
	p.MustElement(control(name)).MustSelect(label)
}

func (p *tab) fill(name, text string) {
	p.t.Helper()
	p.MustElement(control(name)).MustSelectAllText().MustInput(text)
}

func (p *tab) openInBuilder() {
	p.t.Helper()
	p.click("#json + p a")
	p.want(`document.querySelector("#form")?.childElementCount > 0 && document.readyState`, "complete")
}

func (p *tab) pasteBlueprint(text string) {
	p.t.Helper()
	p.MustEval(`text => { document.querySelector("#import-text").value = text; document.querySelector("#import-action").click() }`, text)
}

func (p *tab) wantBlueprint(text string) {
	p.t.Helper()
	p.want(`JSON.stringify(JSON.parse(document.querySelector("#json").textContent))`, compactJSON(p.t, text))
}

func compactJSON(t *testing.T, text string) string {
	t.Helper()
	var out bytes.Buffer
	sitetest.Must(t, json.Compact(&out, []byte(text)))
	return out.String()
}

func TestBuilderMakesTheAdamantineLongsword(t *testing.T) {
	base, _ := realGame(t)
	p := open(t, base+"blueprints/builder/")
	p.want(`document.querySelector("[value=ENTITY_TYPE_ACTOR]").disabled`, true)
	p.wantText(".reason", "Creature is not offered, because the game’s data has no template for it.",
		"21 other types are not offered, because the game’s data has neither a template nor a slot for them.")
	p.want(`document.querySelectorAll("[name=itemType] option:not([value=''])").length`, 13)

	p.choose("itemType", "Weapon")
	p.choose("material", "Adamantine")
	p.choose("weaponType", "Longsword")
	p.click(control("add properties"))
	p.choose("properties[0].property", "Damage bonus")
	p.choose("properties[0].type", "Fire")
	p.fill("properties[0].amp", "1d")
	p.wantText(".notes .bad", "'properties[0].amp' must be dice such as 1d6+2, or a whole number, not '1d'")
	p.fill("properties[0].amp", "1d6+2")
	p.wantText("#form output", "3 to 8, mean 5.5")
	p.click(control("add properties"))
	p.choose("properties[1].property", "Enhancement")
	p.fill("properties[1].amp", "4")
	p.click(control("up properties[1]"))

	p.wantBlueprint(`{"entityType": "ENTITY_TYPE_ITEM", "itemType": "ITEM_TYPE_WEAPON", "weaponType": "weapon-type-longsword", "properties": [
		{"property": "ITEM_PROPERTY_ENHANCEMENT", "amp": 4},
		{"property": "ITEM_PROPERTY_DAMAGE_BONUS", "amp": "1d6+2", "type": "DAMAGE_TYPE_FIRE"}], "material": "MATERIAL_ADAMANTINE"}`)
	p.wantText("#verdict", "Valid")

	p.pasteBlueprint(`{"entityType": "ENTITY_TYPE_ITEM", "itemType": "ITEM_TYPE_ARMOR", "weaponType": "weapon-type-lether",
		"properties": [{"property": "ITEM_PROPERTY_AC_BONUS", "amp": 2}], "material": "MATERIAL_LEATHER"}`)
	p.wantText("#problems span", "Missing required field 'armorType'", "Unknown field 'weaponType'; did you mean 'armorType'?",
		"'weapon-type-lether' is not in the vocabulary 'weaponType'; did you mean 'weapon-type-cleaver'?")
}

func TestBuilderKeepsWhatItDoesNotKnow(t *testing.T) {
	p := open(t, demo(t)+"blueprints/builder/")
	const ring = `{"note": {"by": "me"}, "entityType": "ENTITY_TYPE_ITEM", "itemType": "ITEM_TYPE_RING", "properties": [%s]}`
	const ward, luck = `{"amp": 3, "property": "ITEM_PROPERTY_WARD", "dc": 1}`, `{"property": "ITEM_PROPERTY_LUCK", "rollTypes": ["ROLL_TYPE_SEARCH"]}`
	p.pasteBlueprint(fmt.Sprintf(ring, ward+","+luck))
	p.click(control("properties[1].rollTypes") + "[value=ROLL_TYPE_STRIKE]")
	p.fill("properties[0].amp", "-02")
	p.MustElement(control("down properties[0]")).MustType(input.Enter)
	p.want("document.activeElement.name", "remove properties[1]")
	p.wantBlueprint(fmt.Sprintf(ring, `{"property": "ITEM_PROPERTY_LUCK", "rollTypes": ["ROLL_TYPE_SEARCH", "ROLL_TYPE_STRIKE"]},
		{"amp": -2, "property": "ITEM_PROPERTY_WARD", "dc": 1}`))
	p.click(control("remove properties[0]"))
	p.click(control("remove properties[0].dc"))
	p.wantBlueprint(fmt.Sprintf(ring, `{"amp": -2, "property": "ITEM_PROPERTY_WARD"}`))

	// Browsing through the types, as the arrow keys do, costs nothing.
	p.choose("itemType", "Weapon")
	p.choose("weaponType", "Harpoon")
	p.click("[value=ENTITY_TYPE_ACTOR]")
	p.wantText("#form > .field > label", "Species specie", "Armour class ac", "Damage damage")
	p.click("[value=ENTITY_TYPE_ITEM]")
	p.wantBlueprint(`{"note": {"by": "me"}, "entityType": "ENTITY_TYPE_ITEM", "itemType": "ITEM_TYPE_WEAPON", "weaponType": "weapon-type-harpoon",
		"properties": [{"amp": -2, "property": "ITEM_PROPERTY_WARD"}]}`)

	for text, reason := range map[string]string{`{"a": 1, "a": 2}`: "Duplicate key 'a'", `{"a": 1,}`: "Invalid JSON", `[]`: "must be an object",
		strings.Repeat("[", 101) + strings.Repeat("]", 101): "limit of 100", strings.Repeat(" ", 300<<10): "limit of 256 KB"} {
		p.pasteBlueprint(text)
		p.want(fmt.Sprintf(`document.querySelector("#import-failure:not([hidden])").textContent.includes(%q)`, reason), true)
		p.wantText("#stats h2", "Weapon")
	}
}

func TestBuilderOpensSharesAndDownloads(t *testing.T) {
	const file = "../content/blueprints/items/arms/last-mooring.json"
	text, err := os.ReadFile(file)
	sitetest.Must(t, err)
	p := open(t, demo(t)+"blueprints/items/arms/last-mooring/")
	p.openInBuilder()
	p.wantBlueprint(string(text))
	p.wantText("#stats li:first-child dd", "2d4 (2 to 8, mean 5)", "Brine")
	p.checkQuality("blueprint-builder")

	p.fill("properties[0].amp", "-1d4 + 1")
	p.wantText("#form li:first-child output", "-3 to 0, mean -1.5")
	edited := strings.Replace(string(text), "2d4", "-1d4 + 1", 1)
	open(t, *p.MustElement("#share").MustAttribute("data-copy")).wantBlueprint(edited)

	p.MustActivate()
	p.click("#reset")
	p.wantBlueprint(`{"entityType": "ENTITY_TYPE_ITEM", "properties": []}`)
	p.MustEval(`() => history.back()`)
	p.wantBlueprint(edited)

	utf16 := []byte{0xff, 0xfe}
	for _, letter := range text {
		utf16 = append(utf16, letter, 0)
	}
	saved := filepath.Join(t.TempDir(), "saved.json")
	sitetest.Must(t, os.WriteFile(saved, utf16, 0o644))
	p.MustElement("#import-file").MustSetFiles(saved)
	p.wantBlueprint(string(text))
	p.want(`document.querySelector("#name").value`, "saved")

	downloaded := p.Browser().MustWaitDownload()
	p.click("#download")
	if got := downloaded(); !bytes.Equal(got, text) {
		t.Errorf("downloaded %s", got)
	}
}
