package blueprint_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/sections/blueprint"
	"github.com/playsite/playsite/site/tools/sitetest"
)

const inFrenchToo = "-- site.json --\n" + `{"languages": ["en", "fr"]}` + "\n-- blueprints/public-assets.fr.json --\n" + assets

func TestAnOverlayCorrectsEveryLanguageAndIsMarked(t *testing.T) {
	s := portal(t, inFrenchToo+`
-- blueprints/overlay.json --
{"strings": {"harm": {"HARM_BURN": {"en": "Burn", "fr": "Brûlure"}}, "itemType": {"CLAW": null}},
 "data": {"itemProperty": {"SHARP": {"amp": "dice?", "harm": "harm?"}}, "bladeType": {"short-sword": {"grip": null, "weight": 0.25}}},
 "templates": {"blade": {"properties": null, "marks": "itemProperty[]"}},
 "titles": {"Épée courte": {"en": "Short sword", "fr": "Glaive"}}}
-- blueprints/items/Épée courte.json --
{"entityType": "ITEM", "itemType": "BLADE", "bladeType": "short-sword", "marks": [{"property": "SHARP", "harm": "HARM_BURN"}]}
`).Build().WantProblems()
	const item, property = "blueprints/items/épée-courte/", "blueprints/vocabularies/item-property/sharp/"
	s.WantText(item, "h1, .stat-block dd", "Short sword", "Short <b>sword</b>", "1d6", "Cut", "0.25", "Burn")
	s.WantText("fr/"+item, "h1, .stat-block dd", "Glaive", "Short <b>sword</b>", "1d6", "Cut", "0,25", "Brûlure")
	s.WantText("fr/"+property, ".users a", "Glaive")
	s.WantText(property, ".fields p .chip", "Optional", "Overlay", "Optional", "Overlay")
	s.WantAttr("blueprints/vocabularies/harm/", "tr:has(.overlaid)", "id", "HARM_BURN")
	s.WantText("blueprints/vocabularies/item-type/", "del", "CLAW")
	s.WantText("blueprints/kinds/blade/", ".fields div:has(.overlaid) dt, del", "marks", "properties")
}

func TestAnOverlaysSlipsAreReportedInIt(t *testing.T) {
	p := portal(t, `
-- blueprints/overlay.json --
{"data": {"itemProperty": {"SHARP": {"apm": null, "dc": "numbre?"}}},
 "titles": {"Épée court": "Glaive"},
 "template": {}}
`)
	p.Build().WantProblems(
		"overlay.json:1:38: warning: public-assets has no 'data.itemProperty.SHARP.apm' to remove",
		"overlay.json:1:57: warning: 'numbre?' is not a type or a vocabulary, so its values are unchecked; did you mean 'number'?",
		"overlay.json:2:13: warning: No blueprint is called 'Épée court'; did you mean 'Épée courte'?",
		"overlay.json:3:2: warning: Unknown field 'template'")
	p.Write("blueprints/overlay.json", []byte(`{"strings": []}`))
	p.BuildLikeCold().WantProblems("overlay.json:1:13: error: 'strings' must be an object")
}

const creatures = `
-- blueprints/overlay.json --
{"strings": {"entityType": {"BEAST": "Beast"}}%s}
-- blueprints/items/wolf.json --
{"entityType": "BEAST", "gear": ["Épée courte",
  {"entityType": "ITEM", "itemType": "BLADE", "bladeType": "short-sward", "properties": [{"property": "SHARP", "amp": 2}]}]}
`

func TestACreatureWithNoTemplateIsUncheckedButItsItemsAreNot(t *testing.T) {
	s := portal(t, fmt.Sprintf(creatures, "")+"-- blueprints/items/bare.json --\n"+`{"entityType": "BEAST"}`).Build().WantProblems(
		"bare.json:1:16: warning: 'BEAST' has no template, so this blueprint is unchecked",
		"wolf.json:1:16: warning: 'BEAST' has no template",
		"wolf.json:2:60: warning: 'short-sward' is not in the vocabulary 'bladeType'")
	s.WantText("blueprints/items/bare/", ".verdict .chip", "Unchecked")
	s.WantText("blueprints/items/wolf/", ".verdict .chip", "1 error", "Unchecked")
	s.WantText("blueprints/gallery/problems/", "h3 a", "Bare", "Wolf")
}

func TestACreatureFollowsTheItemsThatItNames(t *testing.T) {
	const template = `, "templates": {"beast": {"entityType": "BEAST", "gear": ["string|blueprint"]}}`
	p := portal(t, strings.Replace(fmt.Sprintf(creatures, template), "sward", "sword", 1))
	s := p.Build().WantProblems()
	const wolf = "blueprints/items/wolf/"
	s.WantText(wolf, ".part h3, .part strong", "Gear · Blade", "Sharp")
	s.WantAttr(wolf, ".stat-block > dl a", "href", "../%C3%A9p%C3%A9e-courte/")
	s.WantText("blueprints/gallery/types/beast/", "h3 a", "Wolf")
	s.WantText("blueprints/kinds/beast/", ".fields dd code", "BEAST", "(string|blueprint)[]")

	p.Write("blueprints/items/other.json", []byte(sword))
	if ran := p.Build().Ran; slices.Contains(ran, "item blueprints/items/Épée courte.json") {
		t.Errorf("ran %q", ran)
	}
	p.Write("blueprints/items/Épée courte.json", []byte(`{"entityType": "ITEM", "properties": []}`))
	p.BuildLikeCold().WantProblems("wolf.json:1:34: warning: The item 'Épée courte' has errors", "Missing required field 'itemType'")
	p.Remove("blueprints/items/Épée courte.json")
	p.BuildLikeCold().WantProblems("No blueprint is called 'Épée courte'")
}

func TestSlotsWithOneLabelAreNamedOnce(t *testing.T) {
	s := portal(t, `
-- blueprints/overlay.json --
{"strings": {"slot": {"EQUIPMENT_SLOT_LEFT_FINGER": "Finger", "EQUIPMENT_SLOT_RIGHT_FINGER": "Finger"}}}
-- blueprints/items/ring.json --
{"entityType": "ITEM", "itemType": "ITEM_TYPE_RING", "properties": [], "ref": "<a>&"}
`).Build().WantProblems()
	s.WantText("blueprints/items/ring/", ".stat-block dd", "<a>&", "Finger")
	s.WantText("blueprints/equipment-slots/", "td:nth-child(2)", "Finger")
}

func TestNamesWithOneSlugGetTheirOwnPages(t *testing.T) {
	s := sitetest.New(t, `
-- blueprints/public-assets.json --
{"strings": {"sort": {"A_B": "One", "a-b": "Two"}, "my-list": {}, "myList": {"x": "X"}, "my-list-2": {},
   "itemProperty": {"P_Q": "First", "p-q": "Second"}},
 "data": {"itemProperty": {"P_Q": {}, "p-q": {}}},
 "templates": {"myKind": {"sort": "A_B"}, "my_kind": {"sort": "a-b"}}}
-- blueprints/items/one.json --
{"sort": "A_B"}
-- blueprints/items/two.json --
{"sort": "a-b"}
`, blueprint.Section).Build().WantProblems()
	for page, title := range map[string]string{
		"kinds/my-kind/": "One", "kinds/my-kind-2/": "Two", "gallery/types/a-b/": "One", "gallery/types/a-b-2/": "Two",
		"vocabularies/my-list-2/": "My list 2", "vocabularies/my-list-3/": "My list",
		"vocabularies/item-property/p-q/": "First", "vocabularies/item-property/p-q-2/": "Second",
	} {
		s.WantText("blueprints/"+page, "h1", title)
	}
}
