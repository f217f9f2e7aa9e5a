package e2e

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/playsite/playsite/site/tools/sitetest"
)

func demoItem(itemType, members string) string {
	return fmt.Sprintf(`{"entityType": "ENTITY_TYPE_ITEM", "itemType": "ITEM_TYPE_%s", %s}`, itemType, members)
}

// pick chooses by value, where choose goes by label.
func (p *tab) pick(name, value string) {
	p.t.Helper()
	p.MustElement(control(name)).MustEval(`function(value) { this.value = value; this.dispatchEvent(new Event("change")) }`, value)
}

func TestBuilderBringsBackWhatAChoiceSetAside(t *testing.T) {
	p := open(t, demo(t)+"blueprints/builder/")
	ring := demoItem("RING", `"material": "MATERIAL_BRASS", "properties": [{"property": "ITEM_PROPERTY_%s", %s}]`)
	imported := fmt.Sprintf(ring, "KEEN", `"type": "DAMAGE_TYPE_EMBER", "amp": 2`)
	p.pasteBlueprint(imported)
	p.choose("itemType", "Shield")
	p.choose("itemType", "Ring")
	p.pick("properties[0].property", "ITEM_PROPERTY_EXTRA_DAMAGE")
	p.wantBlueprint(strings.Replace(imported, "KEEN", "EXTRA_DAMAGE", 1))
	p.pick("properties[0].property", "ITEM_PROPERTY_KEEN")
	p.wantBlueprint(imported)

	p.pasteBlueprint(fmt.Sprintf(ring, "EXTRA_DAMAGE", `"amp": "3"`))
	p.pick("properties[0].property", "ITEM_PROPERTY_KEEN")
	p.wantBlueprint(fmt.Sprintf(ring, "KEEN", `"amp": 3`))
	p.pick("properties[0].property", "ITEM_PROPERTY_EXTRA_DAMAGE")
	p.wantBlueprint(fmt.Sprintf(ring, "EXTRA_DAMAGE", `"amp": "3"`))

	// The parameters of a mistyped property are the mended one's, and do not follow it further.
	p.pasteBlueprint(fmt.Sprintf(ring, "KEAN", `"amp": 3`))
	p.pick("properties[0].property", "ITEM_PROPERTY_KEEN")
	p.wantBlueprint(fmt.Sprintf(ring, "KEEN", `"amp": 3`))
	p.pick("properties[0].property", "ITEM_PROPERTY_GLOW")
	p.wantBlueprint(demoItem("RING", `"material": "MATERIAL_BRASS", "properties": [{"property": "ITEM_PROPERTY_GLOW"}]`))
}

// randomEdits imports each text, and takes detours through its menus, with an edit between one and the next.
// It gives the detours that did not lead back to the same blueprint, and how many there were.
const randomEdits = `texts => {
	let seed = 1, detours = 0;
	const anyOf = list => list[(seed = seed * 48271 % 2147483647) % list.length];
	const all = selector => [...document.querySelectorAll("#form " + selector)];
	const isSwitch = control => /(^|\.)(realm|itemType|property)$/.test(control.name) && control.localName != "textarea";
	const named = name => all("[name]").filter(control => control.name == name);
	const chosen = name => named(name).find(control => control.type != "radio" || control.checked)?.value;
	const optionsOf = name => named(name).flatMap(control => [...control.options ?? [control]]);
	const offers = name => optionsOf(name).filter(one => !one.disabled).map(one => one.value);
	const choose = (name, value) => {
		const [first] = named(name);
		if (first.type == "radio") return named(name).find(radio => radio.value == value).click();
		first.value = value;
		first.dispatchEvent(new Event("change"));
	};
	const json = () => document.querySelector("#json").textContent;
	const edit = () => {
		const control = anyOf(all(":is(input, select, textarea, button):enabled").filter(one => !isSwitch(one)));
		if (!control) return;
		if (control.options) return choose(control.name, anyOf(offers(control.name)));
		if (!["text", "textarea"].includes(control.type)) return control.click();
		control.value = anyOf(["", "7", "2d6", "[1"]);
		control.dispatchEvent(new Event("input"));
	};
	const detour = depth => {
		const name = anyOf(all("[name]").filter(isSwitch))?.name;
		const start = chosen(name);
		if (!name || !start || !isValid(name)) return;
		const before = json(), steps = [];
		for (let i = anyOf([1, 2, 3]); i > 0; i--) {
			steps.push(anyOf(offers(name)));
			choose(name, steps.at(-1));
			if (depth > 0) detour(depth - 1);
		}
		choose(name, start);
		detours++;
		// An empty list or group that the format requires may have been added.
		const bare = text => text.replace(/"\w+": (\[\]|\{\})/g, "").replace(/[\s,]/g, "");
		if (bare(json()) != bare(before)) losses.push(name + " by " + steps + ": " + before + " became " + json());
	};
	const notesOf = name => named(name)[0].closest("[aria-describedby]").getAttribute("aria-describedby");
	const isValid = name => !document.getElementById(notesOf(name)).querySelector(".bad");
	const losses = [];
	for (const text of texts) {
		document.querySelector("#import-text").value = text;
		document.querySelector("#import-action").click();
		for (let i = 0; i < 4; i++) {
			detour(1);
			edit();
		}
	}
	return {losses, detours};
}`

func TestRandomEditsLoseNothing(t *testing.T) {
	portal := sitetest.New(t, fleetPortal)
	var texts []string
	for _, text := range generatedItems(t, 25) {
		texts = append(texts, string(text))
	}
	result := open(t, publish(t, portal.Dir)+"blueprints/builder/").MustEval(randomEdits, texts)
	if losses := result.Get("losses").Arr(); len(losses) > 0 {
		t.Errorf("%d detours lost something, such as %s", len(losses), losses[len(losses)-1].Str())
	}
	if detours := result.Get("detours").Int(); detours < 100 {
		t.Errorf("only %d detours were taken", detours)
	}
}

func TestTypingInAMenuFindsTheWholeWord(t *testing.T) {
	p := open(t, demo(t)+"blueprints/builder/")
	p.MustElement(control("itemType")).MustFocus()
	p.Keyboard.MustType(input.KeyW, input.KeyE, input.KeyA, input.KeyP, input.KeyO, input.KeyN)
	p.wantText("#stats h2", "Weapon")
	p.want("document.activeElement.name", "itemType")
}

func TestBuilderShowsEachFaultAtItsField(t *testing.T) {
	p := open(t, demo(t)+"blueprints/builder/")
	p.pasteBlueprint(demoItem("WEAPON", `"properties": [], "material": 3`))
	p.wantText("#form .notes .bad", "Missing required field 'weaponType'",
		"'material' must be an id from the vocabulary 'material', not 3")
	p.want(`[...document.querySelectorAll("select[aria-invalid]")].map(e => e.name).join()`, "weaponType,material")
	p.pick("material", "MATERIAL_BRASS")
	p.wantBlueprint(demoItem("WEAPON", `"properties": [], "material": "MATERIAL_BRASS"`))
}

func TestUnfinishedJSONIsAnErrorAndIsKept(t *testing.T) {
	p := open(t, demo(t)+"blueprints/items/arms/last-mooring/")
	p.openInBuilder()
	p.fill("properties[1].data", `{"rounds": `)
	p.click(control("up properties[1]"))
	p.MustReload().MustWaitLoad()
	p.wantText("#verdict", "1 error")
	p.wantText("#form .notes .bad", "'properties[0].data' is not JSON yet")
	p.want(`document.querySelector("[name='properties[0].data']").value`, `{"rounds": `)
	p.want(`document.querySelector("#download").disabled`, true)
	p.fill("properties[0].data", `{"rounds": 3}`)
	p.wantText("#verdict", "Valid")
	p.want(`document.querySelector("#download").disabled`, false)
}

func TestSkippingToTheContentKeepsTheWork(t *testing.T) {
	p := open(t, demo(t)+"blueprints/builder/")
	ring := demoItem("RING", `"properties": []`)
	p.pasteBlueprint(ring)
	p.MustElement(".skip").MustType(input.Enter)
	p.want(`location.hash.startsWith("#json=")`, true)
	p.MustReload().MustWaitLoad()
	p.wantBlueprint(ring)
}

func TestBuilderOffersOnlyWhatItCanCheck(t *testing.T) {
	portal := sitetest.New(t, fleetPortal)
	p := open(t, publish(t, portal.Dir)+"blueprints/builder/")
	p.click("[value=REALM_SEA]")
	p.want(`[...document.querySelector("[name=itemType]").options].map(e => e.text).join()`, "Choose…,Raft,Ship,Skiff")
	p.pasteBlueprint(`{"realm": "REALM_SEA", "itemType": "BUOY", "modules": []}`)
	p.wantText("#verdict", "Unchecked")

	portal.Write("buoy.json", []byte(`{"realm": "REALM_SEA", "itemType": "BUOY", "modules": []}`))
	said, _ := exec.Command(binary, "blueprint", "check", portal.Path("buoy.json"), "--portal", portal.Dir, "--cache", t.TempDir()).
		CombinedOutput()
	if !strings.Contains(string(said), "Checked 0 blueprints, and left 1 unchecked: 1 warning.") {
		t.Errorf("the command says %s", said)
	}
}

func TestTheFormHasItsListsLast(t *testing.T) {
	portal := sitetest.New(t, `
-- blueprints/public-assets.json --
{"strings": {"material": {"OAK": "Oak"}, "itemProperty": {"GLOW": "Glow"}}, "data": {"itemProperty": {"GLOW": {}}},
 "templates": {"club": {"properties": ["itemProperty"], "material": "material"}}}
`)
	p := open(t, publish(t, portal.Dir)+"blueprints/builder/")
	p.wantText("#form > * > :is(label, legend) code", "material", "properties")
	p.choose("material", "Oak")
	p.wantBlueprint(`{"properties": [], "material": "OAK"}`)
}

func TestBuilderEquipsACreature(t *testing.T) {
	p := open(t, demo(t)+"fr/blueprints/builder/")
	p.click("[value=ENTITY_TYPE_ACTOR]")
	p.pick("specie", "SPECIE_GULL")
	p.fill("ac", "2")
	p.fill("damage", "1d4")
	p.click(control("add equipment"))
	p.choose("equipment[0]", "Cape de brume")
	p.click(control("add equipment") + ":last-child")
	p.pick("equipment[1].itemType", "ITEM_TYPE_RING")
	p.wantBlueprint(`{"entityType": "ENTITY_TYPE_ACTOR", "specie": "SPECIE_GULL", "ac": 2, "damage": "1d4", "properties": [],
		"equipment": ["fog-cloak", ` + demoItem("RING", `"properties": []`) + `]}`)
	p.wantText("#verdict, #stats h3", "Équipement · Anneau", "Valide")
	p.wantText("#form output", "de 1 à 4, moyenne 2,5")
	p.checkQuality("blueprint-creature-builder")
}

const smallRepository = `
-- site.json --
{"blueprints": {"items": ["src/gear"]}}
-- src/public-assets/public-assets.json --
{"strings": {}, "templates": {"rope": {"length": "number"}}}
-- src/gear/rope.json --
{"length": 1}
`

func TestBuilderSavesUnderServe(t *testing.T) {
	portal := sitetest.New(t, smallRepository)
	wantFile := func(name string, length int) {
		t.Helper()
		if got := readText(t, portal.Path(name)); compactJSON(t, got) != fmt.Sprintf(`{"length":%d}`, length) {
			t.Errorf("%s holds %s, want the length %d", name, got, length)
		}
	}
	base := serve(t, portal.Dir)
	p := open(t, base+"blueprints/items/rope/")
	p.expectFault("412")
	portal.Write("src/gear/rope.json", []byte(`{"length": 7}`))
	p.wantText(".stat-block dd", "7")
	p.openInBuilder()
	p.fill("length", "2")
	p.MustEval(`() => { const save = document.querySelector("#save button"); save.click(); save.click() }`)
	p.wantText("#saved", "Saved in src/gear/rope.json.")
	wantFile("src/gear/rope.json", 2)

	portal.Write("src/gear/rope.json", []byte(`{"length": 9}`))
	p.fill("length", "3")
	p.click("#save button")
	p.want(`document.querySelector("#saved").textContent.includes("has changed on disk")`, true)
	wantFile("src/gear/rope.json", 9)
	p.checkQuality("blueprint-saving")
	p.click("#saved button")
	p.wantText("#saved", "Saved in src/gear/rope.json.")
	wantFile("src/gear/rope.json", 3)

	p.pasteBlueprint(`{"length": 4}`)
	p.MustElement("#name").MustInput("cord")
	p.click("#save button")
	p.wantText("#saved", "Saved in blueprints/items/cord.json.")
	wantFile("blueprints/items/cord.json", 4)
	wantFile("src/gear/rope.json", 3)

	open(t, publish(t, portal.Dir)+"blueprints/builder/").want(`document.querySelector("#save") === null`, true)
}

func TestSavingStaysAmongTheBlueprints(t *testing.T) {
	portal := sitetest.New(t, smallRepository)
	sitetest.Must(t, os.Symlink("rope.json", portal.Path("src/gear/alias.json")))
	sitetest.Must(t, os.Symlink("../../site.json", portal.Path("src/gear/settings.json")))
	api := serve(t, portal.Dir) + "_api/blueprints/file?path="
	const body = `{"length": 5}`
	for name, want := range map[string]int{
		"site.json": 400, "src/gear/../../site.json": 400, "src/gear/a.js": 400, "src/gear/.a.json": 400,
		"blueprints/overlay.json": 400, "src/gear/rope.json": 412, "src/gear/ROPE.json": 412, "src/gear/new/cord.json": 201,
	} {
		if got := ask(t, http.MethodPut, api+name, body, "If-None-Match", "*"); got.StatusCode != want {
			t.Errorf("a new %s gives %d, want %d", name, got.StatusCode, want)
		}
	}
	for name, want := range map[string]int{"src/gear/settings.json": 403, "src/gear/alias.json": 200} {
		version := ask(t, http.MethodGet, api+name, "").Header.Get("ETag")
		if got := ask(t, http.MethodPut, api+name, body, "If-Match", version); got.StatusCode != want {
			t.Errorf("saving %s gives %d, want %d", name, got.StatusCode, want)
		}
	}
	if readText(t, portal.Path("src/gear/rope.json")) != body || readText(t, portal.Path("site.json")) == body {
		t.Error("a link was replaced, or led out of the blueprints")
	}
	if got := ask(t, http.MethodPut, api+"src/gear/rope.json", body); got.StatusCode != http.StatusPreconditionRequired {
		t.Errorf("saving with no version gives %d", got.StatusCode)
	}
}

func TestTheOutputStaysApartFromWhatPatternsName(t *testing.T) {
	portal := sitetest.New(t, smallRepository)
	run := func(out string) (string, error) {
		build := exec.Command(binary, "build", portal.Dir, "--strict", "--out", portal.Path(out), "--cache", portal.CacheDir)
		said, err := build.CombinedOutput()
		return string(said), err
	}
	if said, err := run("src/gear/out"); err == nil || !strings.Contains(said, "overlaps the portal's src/gear/ folder") {
		t.Errorf("an output among the blueprints gives %v: %s", err, said)
	}
	portal.Write("site.json", []byte(`{"blueprints": {"items": ["**/*.json"]}}`))
	for range 2 {
		if said, err := run("public"); err != nil || !strings.Contains(said, "Built 1 blueprint in") {
			t.Errorf("an output that a pattern matches gives %v: %s", err, said)
		}
	}
}

func TestATableSortsMixedCellsAndKeepsItsFilter(t *testing.T) {
	portal := sitetest.New(t, `
-- blueprints/public-assets.json --
{"strings": {"gun": {"a": "Fusil d'assaut", "b": "Arc d’if", "c": "C", "d": "D", "e": "E", "f": "F", "g": "G"}},
 "data": {"gun": {"a": {"harm": "vast"}, "b": {"harm": 10}, "c": {}, "d": {"harm": "2d6"}, "e": {"harm": -1.5},
   "f": {"harm": "little"}, "g": {"harm": 2}}},
 "templates": {"gun": {"gun": "gun"}}}
`)
	base := publish(t, portal.Dir)
	p := open(t, base+"blueprints/vocabularies/gun/")
	p.click("thead th:nth-child(2) button")
	p.wantText("td", "-1.5", "2", "2d6", "10", "little", "vast", "")
	p.click("thead th:nth-child(2) button")
	p.wantText("td", "10", "2d6", "2", "-1.5", "vast", "little", "")

	for _, c := range [][2]string{{"d'if", "Arc d’if"}, {"d’assaut", "Fusil d'assaut"}} {
		p.MustElement("#_filter").MustSelectAllText().MustInput(c[0])
		p.wantText("tbody th > a", c[1])
	}
	p.MustEval(`() => addEventListener("unload", () => {})`) // so that Back loads the page again
	p.visit(base)
	p.MustEval(`() => history.back()`)
	p.want(`document.querySelector("#_filter")?.value`, "d’assaut")
	p.wantText("tbody th > a", "Fusil d'assaut")
}

func TestAWideTableIsUsableOnAPhone(t *testing.T) {
	p := open(t, demo(t)+"fr/blueprints/vocabularies/weapon-type/")
	p.resize(360, 700)
	p.MustEval(`() => document.querySelector(".terms").scrollTo(9999, 0)`)
	p.want(`(() => {
		const [label, last] = ["tbody th", "tbody td:last-child"].map(s => document.querySelector(s).getBoundingClientRect());
		return label.left >= 0 && label.right <= 180 && last.left >= label.right && last.right <= 360;
	})()`, true)
	p.want(`getComputedStyle(document.querySelector(".terms")).backgroundImage.includes("gradient")`, true)
}
