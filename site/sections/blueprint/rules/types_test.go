package rules_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/sitetest"
)

// dungeonGame has optional fields, alternatives, and blueprints that hold others.
const dungeonGame = `{
"strings": {
  "entityType": {"THING": "Thing", "BEAST": "Beast", "PLACE": "Place"},
  "itemType": {"CLAW": "Claw", "SACK": "Sack"},
  "stat": {"MIGHT": "Might"}, "fear": {"FIRE": "Fire"}},
"templates": {
  "beast": {"entityType": "BEAST", "gear": ["string|blueprint"], "level": "number?", "dreads": "stat | fear | number?",
    "tricks?": [{"name": "string", "uses": "number?"}], "stats": ["stat?"]},
  "claw": {"entityType": "THING", "itemType": "CLAW", "damage": "diceText"},
  "sack": {"entityType": "THING", "itemType": "SACK", "holds": "blueprint[]", "tags": "stat[]|fear[]?"}}}`

const claw = `{"entityType": "THING", "itemType": "CLAW", "damage": "1d4"}`

func beast(members string) string { return `{"entityType": "BEAST", ` + members + `}` }

// shelf is a library of some texts.
type shelf map[string]string

func (s shelf) Names() []string { return slices.Sorted(maps.Keys(s)) }

func (s shelf) Read(name string) (*jsondoc.Node, bool) {
	text, found := s[name]
	root, _ := rules.Parse(name, text)
	return root, found
}

func faults(t *testing.T, game *rules.Game, library rules.Library, text string) string {
	t.Helper()
	root, err := rules.Parse("item.json", text)
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, f := range game.Check(root, library) {
		found = append(found, strings.TrimSpace(fmt.Sprint(f.Severity, " ", f.Fault, " ", f.Args[0], " ", f.Hint)))
	}
	return strings.Join(found, ", ")
}

func TestOptionalFieldsAndAlternatives(t *testing.T) {
	game := load(t, dungeonGame)
	schema := jsonschema.MustCompileString("playsite:///blueprint.json", string(game.Schema("en")))
	const sack = `{"entityType": "THING", "itemType": "SACK", "holds": [%s], "tags": [%s]}`
	for _, c := range [][2]string{
		{beast(`"gear": []`), ""},
		{beast(`"gear": ["any", ` + claw + `], "level": 2, "tricks": [{"name": "bite"}], "stats": ["MIGHT"]`), ""},
		{beast(`"gear": [], "dreads": "FIRE"`), ""},
		{beast(`"gear": [], "dreads": 3`), ""},
		{fmt.Sprintf(sack, claw, `"FIRE"`), ""},
		{fmt.Sprintf(sack, `"claw"`, `"FIRE", "MIGHT"`), "error wrong-type.object holds[0], error unknown-id tags[0]"},
		{beast(`"level": null`), "error missing-field gear, error wrong-type.number level"},
		{beast(`"gear": [], "dreads": "MIHGT"`), "error unknown-id dreads MIGHT"},
		{beast(`"gear": [], "tricks": [{"uses": 1}]`), "error missing-field tricks[0].name"},
		{beast(`"gear": [3]`), "error wrong-type.either gear[0]"},
		{beast(`"gear": [` + strings.Replace(claw, `"1d4"`, "4", 1) + `]`), "error wrong-type.diceText gear[0].damage"},
		{beast(`"gear": [` + beast(`"gear": []`) + `]`), "error not-an-item gear[0].entityType"},
		{`{"entityType": "PLACE"}`, "warning no-template entityType"},
		{`{"entityType": "PLACE", "loot": [{"entityType": "THING"}]}`,
			"warning no-template entityType, error missing-field loot[0].itemType"},
	} {
		text, want := c[0], c[1]
		if got := faults(t, game, nil, text); got != want {
			t.Errorf("%s\ngives %q\nwant  %q", text, got, want)
		}
		var value any
		if err := json.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(value); (err != nil) != strings.Contains(want, "error") {
			t.Errorf("%s has %q, but the schema says %v", text, want, err)
		}
	}
}

func TestNamesMustLeadToSoundItems(t *testing.T) {
	game := load(t, dungeonGame)
	library := shelf{"long-claw": claw, "blunt": `{"entityType": "THING", "itemType": "CLAW"}`, "torn": "{"}
	library["rat"] = beast(`"gear": []`)
	for name, want := range map[string]string{
		"long-claw": "",
		"long-clow": "warning unknown-reference gear[0] long-claw",
		"blunt":     "warning faulty-reference gear[0]",
		"torn":      "warning faulty-reference gear[0]",
		"rat":       "error not-an-item gear[0]",
	} {
		if got := faults(t, game, library, beast(`"gear": ["`+name+`"]`)); got != want {
			t.Errorf("%s gives %q, want %q", name, got, want)
		}
	}
}

func TestWhatCannotBeCheckedIsSaidToBe(t *testing.T) {
	for _, c := range [][3]string{
		{`{"strings": {}}`, `{}`, "warning no-template.any"},
		{`{"strings": {}, "templates": {"a": {"n": "numbr?"}}}`, `{"n": 1}`, "warning no-type n"},
		{`{"strings": {}, "templates": {"a": {"n": "number` + strings.Repeat("[]", 101) + `"}}}`, `{"n": []}`, "warning no-type n"},
		{`{"strings": {"axe": {"A": "A", "B": "B"}}, "data": {"axe": {"A": 1}}, "templates": {"a": {"axe": "axe"}}}`,
			`{"axe": "B"}`, "warning missing-data axe"},
	} {
		if got := faults(t, load(t, c[0]), nil, c[1]); got != c[2] {
			t.Errorf("%s in %s gives %q, want %q", c[1], c[0], got, c[2])
		}
	}
}

func TestAVocabularyMayBeCalledBlueprint(t *testing.T) {
	game := load(t, `{"strings": {"blueprint": {"HUT": "Hut"}}, "templates": {"plan": {"of": "blueprint"}}}`)
	if got := faults(t, game, nil, `{"of": "HUT"}`); got != "" {
		t.Error(got)
	}
}

func FuzzAnyOverlayGivesRulesThatItsSchemaAgreesWith(f *testing.F) {
	f.Add(`{"strings": {"fear": {"FIRE": null, "ICE": {"en": "Ice", "fr": "Glace"}}}, "titles": {"claw": "Claw"}}`, "(string|blueprint)[]?")
	f.Add(`{"templates": {"sack": null, "claw": {"damage": "dice?"}}, "data": {"stat": {"MIGHT": {"a": "fear[]"}}}}`, "stat | number[][]")
	f.Fuzz(func(t *testing.T, overlay, expression string) {
		quoted, _ := json.Marshal(expression)
		assets := strings.Replace(dungeonGame, `"diceText"`, string(quoted), 1)
		game, _ := rules.Load(rules.Sources{
			Assets:  []rules.File{{Name: "assets.json", Lang: "en", Text: assets}},
			Overlay: rules.File{Name: "overlay.json", Text: overlay},
		})
		schema, err := jsonschema.CompileString("schema.json", string(game.Schema("en")))
		sitetest.Must(t, err)
		for _, kind := range game.Kinds {
			var example any
			sitetest.Must(t, json.Unmarshal([]byte(game.Example(kind)), &example))
			found := faults(t, game, nil, game.Example(kind))
			if err := schema.Validate(example); err != nil && !strings.Contains(found, "error") {
				t.Errorf("%s has %q, but the schema says %v", game.Example(kind), found, err)
			}
		}
	})
}
