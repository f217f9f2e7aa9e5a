package rules_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/sitetest"
)

// spaceGame shares no name with the engine that the format comes from.
const spaceGame = `{
"strings": {
  "craft": {"SHIP": "Ship", "DRONE": "Drone", "STATION": "Station"},
  "hull": {"light-hull": "Light", "heavy-armoured-hull": "Heavy"},
  "beam": {"RED": "Red"}, "signal": {"RED": "Red", "RADIO": "Radio"},
  "module": {"LASER": "Laser", "BAY": "Bay", "WINDOW": "Window"}},
"data": {"module": {"LASER": {"power": "dice", "beams": "beam[]"}, "BAY": {"holds": "module[]", "note": "unknown"}, "WINDOW": {}}},
"templates": {
  "ship": {"craft": "SHIP", "hull": "hull", "beam": "beam", "crew": {"size": "number", "paid": true}, "modules": ["module"]},
  "drone": {"craft": "DRONE", "name": "string"}}}`

func load(t testing.TB, text string) *rules.Game {
	t.Helper()
	game, problems := rules.Load(rules.Sources{Assets: []rules.File{{Name: "assets.json", Lang: "en", Text: text}}})
	if diag.Fail(problems, false) {
		t.Fatal(problems)
	}
	return game
}

func check(t testing.TB, game *rules.Game, text string) []rules.Finding {
	t.Helper()
	root, err := rules.Parse("item.json", text)
	if err != nil {
		t.Fatal(err)
	}
	return game.Check(root, nil)
}

func ship(modules string) string {
	return `{"craft": "SHIP", "hull": "light-hull", "beam": "RED", "crew": {"size": 3, "paid": false}, "modules": [` + modules + `]}`
}

// spaceItems has a blueprint for each fault, with its findings.
var spaceItems = map[string]string{
	ship(`{"property": "WINDOW", "amp": 0}`):                                 "",
	`{"craft": "DRONE", "name": "Pip", "ref": "d1", "identified": true}`:     "",
	ship(`{"property": "WINDOW", "amp": 1}`):                                 "warning unknown-parameter modules[0].amp",
	ship(`{"property": "LASER", "power": 2, "beams": ["RADIO"]}`):            "warning wider-id modules[0].beams[0]",
	ship(`{"property": "LASER", "power": 2, "beam": []}`):                    "warning missing-parameter modules[0].beams, warning unknown-parameter modules[0].beam beams",
	ship(`{"property": "BAY", "note": 1, "holds": [{"property": "LAZER"}]}`): "error unknown-id modules[0].holds[0].property LASER",
	strings.Replace(ship(""), "RED", "RADIO", 1):                             "error unknown-id beam",
	strings.Replace(ship(""), "light-hull", "heavy-hull", 1):                 "error unknown-id hull heavy-armoured-hull",
	strings.Replace(ship(""), `"size": 3`, `"size": 1.5`, 1):                 "error wrong-type.number crew.size",
	`{"craft": "DRONE"}`:                                           "error missing-field name",
	`{"craft": "DRONE", "name": "", "hull": "wood"}`:               "warning unknown-field hull, error unknown-id hull",
	`{"craft": "STATION", "docks": 2, "rings": 1}`:                 "warning no-template craft",
	`{"craft": "STATION"}`:                                         "warning no-template craft",
	`{"craft": "STATION", "docked": [{"at": {"craft": "DRONE"}}]}`: "warning no-template craft, error missing-field docked[0].at.name",
	`{"craft": "DRONE", "name": "", "ref": 1, "identified": "no"}`: "error wrong-type.string ref, error wrong-type.boolean identified",
	`[]`: "error wrong-type.blueprint",
}

func TestAnotherGameNeedsNoCode(t *testing.T) {
	game := load(t, spaceGame)
	for text, want := range spaceItems {
		if got := faults(t, game, nil, text); got != want {
			t.Errorf("%s\ngives %q\nwant %q", text, got, want)
		}
	}
}

func TestDice(t *testing.T) {
	game := load(t, spaceGame)
	for valid, values := range map[bool][]string{
		true:  {`"1d6"`, `"1d6+2"`, `"2d4 - 1"`, `"-1d4"`, `"2"`, `2`, `-3`, `2.0`},
		false: {`"1D6"`, `"d6"`, `"1d"`, `"1d0"`, `"1d6+"`, `"1d6+1d4"`, `"1d6\n"`, `""`, `1.5`, `null`, `["1d6"]`},
	} {
		for _, value := range values {
			if findings := check(t, game, ship(`{"property": "LASER", "beams": [], "power": `+value+`}`)); (findings == nil) != valid {
				t.Errorf("%s gives %v", value, findings)
			}
		}
	}
}

// games gives a small game, the demo's and, if REAL_FILES names a folder of other people's files, a real engine's.
func games(t *testing.T) []*rules.Game {
	const assets = "/blueprints/public-assets.en.json"
	demo, err := os.ReadFile("../../../../content" + assets)
	if err != nil {
		t.Fatal(err)
	}
	all := []*rules.Game{load(t, spaceGame), load(t, dungeonGame), load(t, string(demo))}
	if folder := os.Getenv("REAL_FILES"); folder != "" {
		real, err := os.ReadFile(folder + assets)
		sitetest.Must(t, err)
		all = append(all, load(t, string(real)))
	}
	return all
}

func TestExamplesAreValid(t *testing.T) {
	emptyVocabulary := load(t, `{"strings": {"flag": {}}, "templates": {"ship": {"flags": ["flag"]}}}`)
	for _, game := range append(games(t), emptyVocabulary) {
		for _, kind := range game.Kinds {
			if findings := check(t, game, game.Example(kind)); findings != nil {
				t.Errorf("%s: %v", game.Example(kind), findings)
			}
		}
		for _, v := range game.Vocabularies {
			if !v.Properties {
				continue
			}
			for _, id := range v.Usable() {
				root, err := rules.Parse(id, game.PropertyExample(v, id))
				if err != nil || game.CheckExample(root, v.Name) != nil {
					t.Errorf("the example of %s is not valid: %s", id, game.PropertyExample(v, id))
				}
			}
		}
	}
}

// damage replaces or removes a few of a value's parts.
func damage(random *rand.Rand, value any, spares []any) any {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			value[key] = damage(random, value[key], spares)
			if random.IntN(20) == 0 {
				delete(value, key)
			}
		}
	case []any:
		for i := range value {
			value[i] = damage(random, value[i], spares)
		}
	}
	if random.IntN(12) == 0 {
		return spares[random.IntN(len(spares))]
	}
	return value
}

func TestSchemaFollowsTheSeverityOfEachFault(t *testing.T) {
	schema := jsonschema.MustCompileString("playsite:///blueprint.json", string(load(t, spaceGame).Schema("en")))
	for text, findings := range spaceItems {
		var value any
		if err := json.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(value); (err != nil) != strings.Contains(findings, "error") {
			t.Errorf("%s has %q, but the schema says %v", text, findings, err)
		}
	}
}

func TestSchemaRefusesExactlyTheErrors(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, game := range games(t) {
		schema := jsonschema.MustCompileString("playsite:///blueprint.json", string(game.Schema("en")))
		spares := []any{nil, 1.5, 3.0, true, "2d6", "", []any{}, map[string]any{}}
		for _, v := range game.Vocabularies {
			spares = append(spares, v.IDs[0], v.IDs[len(v.IDs)-1])
		}
		verdicts := map[bool]int{}
		for i := range 400 {
			var value any
			if err := json.Unmarshal([]byte(game.Example(game.Kinds[i%len(game.Kinds)])), &value); err != nil {
				t.Fatal(err)
			}
			value = damage(random, value, spares)
			text, _ := json.Marshal(value)
			faulty := slices.ContainsFunc(check(t, game, string(text)), func(f rules.Finding) bool { return f.Severity == diag.Error })
			if err := schema.Validate(value); (err != nil) != faulty {
				t.Errorf("%s: faulty is %v, but the schema says %v", text, faulty, err)
			}
			verdicts[faulty]++
		}
		if min(verdicts[true], verdicts[false]) < 50 {
			t.Errorf("the verdicts are too alike to show much: %v", verdicts)
		}
	}
}

func TestFindingsAreLimited(t *testing.T) {
	findings := check(t, load(t, spaceGame), ship(strings.Repeat("1,", 50_000)+"1"))
	if last := findings[len(findings)-1]; len(findings) != 201 || last.Fault != "too-many" {
		t.Errorf("%d findings, ending with %v", len(findings), last)
	}
}

func FuzzAnyGameGivesUsableRules(f *testing.F) {
	f.Add(spaceGame, ship(`{"property": "LASER", "power": "1d6+2"}`))
	f.Add(`{"strings": {"": {"": ""}, "none": {}}, "data": {"itemProperty": {"": {"a": "none[]", "property": []}}},
		"templates": {"a": {"itemType": "X", "p": [["itemProperty"]]}, "b": {"sort": "Y", "n": ""}, "c": {}, "d": {"n": null}}}`, `{"sort": "Y"}`)
	f.Fuzz(func(t *testing.T, assets, item string) {
		game, _ := rules.Load(rules.Sources{Assets: []rules.File{{Name: "assets.json", Text: assets}}})
		if !json.Valid(game.Schema("")) {
			t.Error("the schema is not JSON")
		}
		for _, kind := range game.Kinds {
			check(t, game, game.Example(kind))
		}
		if root, err := rules.Parse("item.json", item); err == nil {
			game.Check(root, nil)
		}
	})
}

func TestOnlyANearFieldIsSuggested(t *testing.T) {
	game := load(t, strings.Replace(spaceGame, `"name": "string"`, `"signal": "signal"`, 1))
	for member, want := range map[string]string{
		`"note": "mine"`:         "",
		`"armour": "light-hull"`: "hull", // the value is one of its ids
		`"signal": "RADIO"`:      "hull", // the field is another template's
	} {
		findings := check(t, game, strings.Replace(ship(""), `"hull": "light-hull"`, member, 1))
		if got := findings[len(findings)-1].Hint; got != want {
			t.Errorf("%s suggests %q, want %q", member, got, want)
		}
	}
}
