package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/sitetest"
)

// The checks, the suggestions and the stat block exist in Go, for the build, and in TypeScript, for the builder.

// readStatBlock is a script's function that lists what a stat block says, less the emoji and the ranges of rolls.
const readStatBlock = `block => {
	const copy = block.cloneNode(true);
	for (const extra of copy.querySelectorAll("[aria-hidden], [data-range]")) extra.remove();
	return [...copy.querySelectorAll("h2, h3, strong, dt, dd")].map(e => e.localName + " " + e.textContent.trim()).join(" | ");
}`

func TestBuilderAgreesWithTheBuild(t *testing.T) {
	portal := sitetest.New(t, fleetPortal)
	var files []string
	for i, text := range generatedItems(t, 200) {
		name := "blueprints/items/" + generatedName(i) + ".json"
		portal.Write(name, text)
		files = append(files, portal.Path(name))
	}
	p := open(t, publish(t, portal.Dir)+"blueprints/builder/")

	shown, problems := p.wantAgreement(portal.Dir, files)
	seen := map[string]int{}
	for _, problem := range problems {
		seen[problem.Code]++
		if strings.Contains(problem.Message, "did you mean") {
			seen["suggestion"]++
		}
	}
	for sort := range strings.FieldsSeq(`wrong-type unknown-id wider-id missing-field unknown-field
		missing-parameter unknown-parameter no-template no-type missing-data
		not-an-item unknown-reference faulty-reference suggestion`) {
		if seen[sort] == 0 {
			t.Errorf("no item has a %s, so too little is compared: %v", sort, seen)
		}
	}

	published := p.MustEval(`count => Promise.all(Array.from({length: count}, async (_, i) => {
		const response = await fetch("../items/craft-" + i + "/");
		const page = new DOMParser().parseFromString(await response.text(), "text/html");
		const block = page.querySelector(".stat-block");
		const verdict = [...page.querySelectorAll(".verdict .chip")].map(e => e.textContent).join("");
		return verdict + " " + (block ? (`+readStatBlock+`)(block) : "h2 Stat block");
	}))`, len(files)).Arr()
	for i, want := range published {
		if shown[i].Stats != want.Str() {
			t.Errorf("%s:\nthe builder shows %s\nthe item's page  %s", compactJSON(t, shown[i].JSON), shown[i].Stats, want.Str())
		}
	}
}

// builderView is what the builder shows of a blueprint.
type builderView struct {
	JSON, Stats string
	Problems    []string
}

// importAll pastes each text in turn, in one script for speed.
func (p *tab) importAll(texts []string) (views []builderView) {
	p.t.Helper()
	result := p.MustEval(`texts => texts.map(text => {
		document.querySelector("#import-text").value = text;
		document.querySelector("#import-action").click();
		return {
			json: document.querySelector("#json").textContent,
			stats: document.querySelector("#verdict").textContent + " " + (`+readStatBlock+`)(document.querySelector("#stats")),
			problems: [...document.querySelectorAll("#problems li")].map(e => e.dataset.code + " " + e.textContent),
		};
	})`, texts)
	sitetest.Must(p.t, json.Unmarshal([]byte(result.JSON("", "")), &views))
	return views
}

// wantAgreement imports each file, and wants it back unchanged, with the very problems that the command finds.
func (p *tab) wantAgreement(portal string, files []string) ([]builderView, []diag.Problem) {
	p.t.Helper()
	var texts []string
	for _, file := range files {
		text, err := os.ReadFile(file)
		sitetest.Must(p.t, err)
		texts = append(texts, string(text))
	}
	views := p.importAll(texts)
	problems, _ := checkBlueprints(p.t, portal, files...)
	labels := map[diag.Severity]string{diag.Error: "Error", diag.Warning: "Warning"}
	byFile := map[string][]string{}
	for _, problem := range problems {
		byFile[problem.File] = append(byFile[problem.File], problem.Code+" "+labels[problem.Severity]+" "+problem.Message)
	}

	for i, file := range files {
		if compactJSON(p.t, views[i].JSON) != compactJSON(p.t, texts[i]) {
			p.t.Errorf("%s comes back as %s", texts[i], views[i].JSON)
		}
		got := slices.Sorted(slices.Values(views[i].Problems))
		want := slices.Sorted(slices.Values(byFile[file]))
		if !slices.Equal(got, want) {
			p.t.Errorf("%s:\nthe form says %q\nthe command   %q", texts[i], got, want)
		}
	}
	return views, problems
}

func TestBuilderAgreesWithTheCommandOnRealItems(t *testing.T) {
	base, portal := realGame(t)
	files, _ := filepath.Glob(filepath.Join(portal, "blueprints/items/*/*.json"))
	if len(files) != 98 {
		t.Fatalf("found %d items", len(files))
	}
	open(t, base+"blueprints/builder/").wantAgreement(portal, files)
}

func TestBuilderAgreesWithTheCommandOnOddItems(t *testing.T) {
	const item = `{"entityType": "ENTITY_TYPE_ITEM", "itemType": `
	dir := t.TempDir()
	var files []string
	for i, text := range []string{
		`{}`,
		`{"entityType": 3, "2": 0, "1": 0}`,
		`{"entityType": "ENTITY_TYPE_ACTOR", "specie": "crab", "ac": 1.5, "damage": "0d6", "propertys": []}`,
		`{"entityType": "ENTITY_TYPE_ACTOR", "specie": "SPECIE_GUL", "ac": 2.0, "damage": 1e2, "properties": {}}`,
		item + `"constructor", "properties": [null, [], {"property": "toString"}, {}]}`,
		item + `"ITEM_TYPE_RING", "__proto__": {"a": 12345678901234567890}, "constructor": "<b>é</b>", "ref": 1, "material": "", "properties": []}`,
		item + `"ITEM_TYPE_RING", "properties": [{"property": "ITEM_PROPERTY_GLOW", "amp": 0}, {"property": "ITEM_PROPERTY_GLOW", "amp": "0"},
			{"property": "ITEM_PROPERTY_LUCK", "rollTypes": ["ROLL_STRIKE", 1]}, {"property": "ITEM_PROPERTY_LUCK", "rollType": "x"},
			{"property": "ITEM_PROPERTY_ON_STRIKE", "amp": " -1d4 + 2", "script": true, "data": null}]}`,
		item + `"ITEM_TYPE_WEAPON", "weaponType": "` + strings.Repeat("é", 70) + `", "material": ["MATERIAL_BRASS"], "properties": [` + strings.Repeat("1,", 210) + `1]}`,
	} {
		files = append(files, filepath.Join(dir, fmt.Sprint(i, ".json")))
		sitetest.Must(t, os.WriteFile(files[i], []byte(text), 0o644))
	}
	open(t, demo(t)+"blueprints/builder/").wantAgreement("../content", files)
}
