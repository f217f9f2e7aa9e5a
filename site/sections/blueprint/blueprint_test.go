package blueprint_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/sections/blueprint"
	"github.com/playsite/playsite/site/tools/sitetest"
)

const assets = `{
"strings": {
  "entityType": {"ITEM": "Item"},
  "itemType": {"BLADE": "Blade", "ITEM_TYPE_RING": "Ring", "CLAW": "Claw"},
  "bladeType": {"short-sword": "Short <b>sword</b>"},
  "harm": {"HARM_CUT": "Cut"},
  "itemProperty": {"SHARP": "Sharp"}},
"data": {
  "bladeType": {"short-sword": {"damage": "1d6", "harm": "HARM_CUT", "grip": {"hands": 1}}},
  "itemProperty": {"SHARP": {"amp": "dice"}}},
"templates": {"blade": {"entityType": "ITEM", "itemType": "BLADE", "bladeType": "bladeType", "properties": ["itemProperty"]}}}
`

const sword = `{"entityType": "ITEM", "itemType": "BLADE", "bladeType": "short-sword", "properties": [{"property": "SHARP", "amp": "1d4"}]}` + "\n"

func portal(t *testing.T, archive string) *sitetest.Portal {
	return sitetest.New(t, "-- blueprints/public-assets.en.json --\n"+assets+"-- blueprints/items/Épée courte.json --\n"+sword+archive, blueprint.Section)
}

func TestPagesComeFromTheData(t *testing.T) {
	s := portal(t, "").Build().WantProblems()
	const table, item = "blueprints/vocabularies/blade-type/", "blueprints/items/épée-courte/"
	s.WantText(table, "thead th", "Label and id", "Damage", "Harm", "Grip · Hands")
	s.WantText(table, "#short-sword > *", "Short <b>sword</b> short-sword", "1d6", "Cut", "1")
	s.WantAttr(table, "td a", "href", "../harm/#HARM_CUT")
	s.WantAttr(table, "tbody [data-copy]", "data-copy", "short-sword")
	s.WantText(item, ".stat-block dd", "Short <b>sword</b>", "1d6", "Cut", "1", "1d4")
	s.WantText("blueprints/kinds/blade/", "dt", "entityType", "itemType", "bladeType", "properties")
	s.WantText("blueprints/kinds/other-item/", "dd .chip", "Sharp")
	s.WantText("blueprints/vocabularies/item-property/sharp/", ".users a", "Épée courte")
	s.WantAttr("blueprints/equipment-slots/", "tbody tr", "id", "ITEM_TYPE_RING")
	if builder := s.Text("blueprints/builder/index.html"); strings.Contains(builder, "<b>") || !s.Has("blueprints/blueprint.schema.json") {
		t.Error("a label became markup, or there is no schema")
	}
}

func TestFaultyItemsOnlyWarn(t *testing.T) {
	const claw = `{"entityType": "ITEM", "itemType": "CLAW", "properties": [], "reach": 1}`
	s := portal(t, `
-- blueprints/items/broken.json --
{"a": "<i>",}
-- blueprints/items/claw-1.json --
`+claw+`
-- blueprints/items/claw-2.json --
`+claw+`
-- blueprints/items/slip.json --
`+strings.Replace(sword, "short-sword", "short-sward", 1)).Build().WantProblems(
		"broken.json:1:12: warning: Invalid JSON: remove this trailing comma",
		"claw-1.json:1:36: warning: 'CLAW' has no template",
		"claw-2.json:1:36: warning: 'CLAW' has no template",
		"slip.json:1:58: warning: 'short-sward' is not in the vocabulary 'bladeType'; did you mean 'short-sword'?")
	s.WantText("blueprints/items/slip/", ".verdict .chip", "1 error")
	s.WantText("blueprints/items/broken/", "#json", `{"a": "<i>",}`)
	s.WantText("blueprints/gallery/problems/", "h3 a", "Broken", "Claw 1", "Claw 2", "Slip")
}

func TestAnItemsProblemsAreInThePagesLanguage(t *testing.T) {
	p := portal(t, "-- site.json --\n"+`{"languages": ["en", "fr"]}`+"\n-- blueprints/public-assets.fr.json --\n"+assets)
	p.Write("blueprints/items/slip.json", []byte(strings.Replace(sword, "short-sword", "short-sward", 1)))
	p.Write("blueprints/items/torn.json", []byte("{"))
	s := p.Build().WantProblems("'short-sward' is not in the vocabulary", "Invalid JSON")
	s.WantText("fr/blueprints/items/torn/", ".problems span", "Ce JSON n’est pas valide, à la ligne 1, colonne 2")
	for root, want := range map[string]string{"": "did you mean", "fr/": "vouliez-vous dire"} {
		page := root + "blueprints/items/slip/"
		if got := s.Page(page).Find(".problems").Text(); !strings.Contains(got, want) {
			t.Errorf("%s says %q, which lacks %q", page, got, want)
		}
	}
}

func TestAnUnknownIDInATableIsReportedOnce(t *testing.T) {
	sitetest.New(t, `
-- blueprints/public-assets.json --
{"strings": {"harm": {"HARM_CUT": "Cut"}, "blade": {"a": "A", "b": "B", "c": "C", "d": "D", "e": "E"}},
 "data": {"blade": {"a": "HARM_CUT", "b": "HARM_CUT", "c": "HARM_CUT", "d": "HARM_CAT", "e": "HARM_CAT"}},
 "templates": {"weapon": {"blade": "blade"}}}
`, blueprint.Section).Build().WantProblems("'HARM_CAT' is not in the vocabulary 'harm'; did you mean 'HARM_CUT'?")
}

func TestEachGapIsReportedOnce(t *testing.T) {
	french := strings.NewReplacer(`"BLADE": "Blade"`, `"BLADE": "Lame"`, `{"HARM_CUT": "Cut"}`, `{}`, `"1d6"`, `"1d8"`,
		`{"SHARP": "Sharp"}`, `{"SHARP": "Affûtée", "BLUNT": "Émoussée"}`).Replace(assets)
	s := portal(t, "-- site.json --\n"+`{"languages": ["en", "fr", "fr-CA"]}`+"\n-- blueprints/public-assets.fr.json --\n"+french).Build().WantProblems(
		"en.json:6:12: warning: 'HARM_CUT' has no label in 'fr'",
		"'BLUNT' has a label, but is not in 'data.itemProperty'",
		"'BLUNT' has no label in 'en'",
		"fr.json:9:17: warning: 'data.bladeType.short-sword' is not the same as in blueprints/public-assets.en.json")
	s.WantText("fr-ca/blueprints/vocabularies/blade-type/", "td", "1d6", "HARM_CUT", "1")
	s.WantText("fr/blueprints/kinds/blade/", "h1", "Lame")
}

func TestGuidesAreLinkedAndChecked(t *testing.T) {
	s := portal(t, "-- blueprints/how.md --\n"+strings.ReplaceAll(`# How
See __public-assets.strings.harm__, 'public-assets.data.itemProperty.SHARP', 'public-assets.templates.blade', _short-sword_,
[this one](<items/Épée courte.json>), 'public-assets.en.json' and 'public-assets.strings.harms'.

'''json
{"entityType": "ITEM", "itemType": "BLADE", "bladeType": "bladeType", "properties": ["itemProperty"]}
'''

'''json
{
  "property": "SHARP", "amp": "d"
}
'''

'''json
{"entityType": "ITEM", "itemType": "BLADE", "properties": []}
'''

'''json
{"anything": "else"}
'''
`, "'", "`")).Build().WantProblems(
		"how.md:3:68: warning: There is no 'public-assets.strings.harms'; did you mean 'public-assets.strings.harm'?",
		"how.md:11:31: warning: 'amp' must be dice",
		"how.md:16:1: warning: Missing required field 'bladeType'")
	s.WantAttr("blueprints/guides/how/", "article a", "href", "../../vocabularies/harm/", "../../vocabularies/item-property/sharp/",
		"../../kinds/blade/", "../../vocabularies/blade-type/#short-sword", "../../items/%C3%A9p%C3%A9e-courte/")
}

func TestWhereTheVocabularyComesFrom(t *testing.T) {
	p := portal(t, "")
	p.Remove("blueprints/public-assets.en.json")
	p.BuildLikeCold().WantProblems("The items are not published, since there is no blueprints/public-assets.en.json")

	p.Write("src/public-assets/Public-Assets.EN.json", []byte("\ufeff"+strings.ReplaceAll(assets, "\n", "\r\n")))
	p.Write("blueprints/equipment-slots.json", []byte(`{"CLAW": ["PAW"]}`))
	p.BuildLikeCold().WantProblems().WantAttr("blueprints/equipment-slots/", "tbody tr", "id", "CLAW")

	p.Write("blueprints/public-assets.en.json", []byte(`{"strings": {"itemType": {"CLAW": "Claw"}}}`))
	p.BuildLikeCold().WantProblems("so this blueprint is unchecked", "There are no 'templates'")

	p.Write("blueprints/public-assets.en.json", []byte(`{"strings": []}`))
	p.BuildLikeCold().WantProblems("public-assets.en.json:1:13: error: 'strings' must be an object")
}

func TestEditingAnItemRedoesLittle(t *testing.T) {
	p := portal(t, "")
	for i := range 130 {
		p.Write(fmt.Sprintf("blueprints/items/%03d.json", i), []byte(sword))
	}
	p.Build().WantProblems().WantText("blueprints/gallery/3/", ".pager > a, .pager [aria-current]", "Previous", "3")

	p.Write("blueprints/items/070.json", []byte(strings.Replace(sword, "1d4", "1d8", 1)))
	if ran := p.BuildLikeCold().Ran; !slices.Equal(ran, []string{"item blueprints/items/070.json"}) {
		t.Errorf("ran %q", ran)
	}
	p.Write("blueprints/public-assets.en.json", []byte(strings.Replace(assets, `"Sharp"`, `"Keen"`, 1)))
	p.Remove("blueprints/items/001.json")
	p.BuildLikeCold().WantText("blueprints/items/070/", ".stat-block strong", "Keen")
}

func TestOddNamesStayTextAndInsideTheSection(t *testing.T) {
	s := sitetest.New(t, `
-- blueprints/public-assets.json --
{"strings": {"../../up": {"a b#c?\"": "</script>", "": ""}, "none": {}, "sort": {"../X": "X"}},
 "data": {"../../up": {"a b#c?\"": [1, {"k": null}], "": 2}, "itemProperty": {"../p": {"a": "none[]", "b": "../../up", "c": {"d": "itemProperty"}}}},
 "templates": {"../t": {"sort": "../X", "u": "../../up", "p": [["itemProperty"]], "g": [{"n": 1}]}, "plain": {"n": "number"}}}
-- blueprints/items/a#b?.json --
{"sort": "../X", "u": "a b#c?\"", "p": [[{"property": "../p", "a": [], "b": "", "c": {"d": {"property": "../p"}}}]], "g": []}
-- blueprints/items/plain.json --
{"n": 1}
`, blueprint.Section).Build()
	for _, problem := range s.Problems {
		if problem.Code != "missing-label" && problem.Code != "missing-parameter" {
			t.Error(problem)
		}
	}
	for _, path := range s.Paths("") {
		if strings.Contains(path, "..") || strings.Contains(path, "up/") && !strings.HasPrefix(path, "blueprints/") {
			t.Errorf("%s is published", path)
		}
	}
	s.WantText("blueprints/items/ab/", ".stat-block > dl a", "</script>")
	s.WantAttr("blueprints/items/ab/", ".stat-block > dl a", "href", "../../vocabularies/up/#a%20b%23c%3F%22")
	s.WantText("blueprints/kinds/t/", "dt", "sort", "u", "p", "g[].n")
}
