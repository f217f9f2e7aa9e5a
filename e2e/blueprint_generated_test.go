package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/sitetest"
)

// fleetGame has every sort of type, a wider vocabulary, two levels of switch, and ids that are near each other.
const fleetGame = `{
"strings": {
  "realm": {"REALM_SKY": "Sky", "REALM_SEA": "Sea", "REALM_VOID": "Void", "REALM_SHORE": "Shore"},
  "itemType": {"SHIP": "Ship", "SKIFF": "Skiff", "RAFT": "Raft", "BUOY": "Buoy"},
  "unused": {"NOWHERE": "Nowhere", "RED": "Red, in the smallest vocabulary"},
  "hull": {"light-hull": "Light", "light-hall": "Hall", "heavy-armoured-hull": "Heavy",
    "coque-légère": "Légère", "oak": "<b>Oak</b>", "rowless": "Rowless"},
  "beam": {"RED": "Red", "RED_HOT": "Red hot", "BLUE": "Blue"},
  "signal": {"RED": "Red", "RED_HOT": "Red hot", "RADIO": "Radio", "RADAR": "Radar", "BLUE": "Blue"},
  "module": {"MODULE_LASER": "Laser", "MODULE_BAY": "Bay", "MODULE_WINDOW": "Window"}},
"data": {
  "hull": {"light-hull": {"armour": 1.5, "floats": true}, "light-hall": {}, "coque-légère": {"floats": false},
    "heavy-armoured-hull": {"plates": {"fore": 3, "glow": ["RED", "RADIO"]}}, "oak": {"armour": null}},
  "module": {"MODULE_LASER": {"amp": "dice", "beams": "beam[]"}, "MODULE_WINDOW": {"tint": "beam", "isOpen": "boolean?", "amp": "number"},
    "MODULE_BAY": {"holds": "module[]", "note": "unknown", "capacity": "number"}}},
"templates": {
  "ship": {"realm": "REALM_SEA", "itemType": "SHIP", "hull": "hull", "beam": "beam",
    "crew": {"size": "number", "paid": true}, "modules": ["module"]},
  "skiff": {"realm": "REALM_SEA", "itemType": "SKIFF", "signal": "signal", "callSign": "string",
    "oars": [{"reach": "dice"}], "modules": ["module"]},
  "kite": {"realm": "REALM_SKY", "tail": "dice", "spareHulls": ["hull"], "main": "module"},
  "dock": {"realm": "REALM_SHORE", "moored": ["string|blueprint"], "flagship": "blueprint?", "fee": "diceText?", "tide": "nmber?",
    "lights": "beam|hull|number?", "flags": "beam[]|hull[]|module?",
    "sheds?": [{"size": "number", "holds": "string|blueprint?"}]}}}`

const fleetSlots = `{"RAFT": ["LEFT_DAVIT", "RIGHT_DAVIT"]}`

const fleetPortal = "-- blueprints/public-assets.en.json --\n" + fleetGame +
	"\n-- blueprints/equipment-slots.json --\n" + fleetSlots

// itemMaker makes blueprints with the faults that people make, from valid ones.
type itemMaker struct {
	*rand.Rand
	keys, ids []string
	names     []string // of other blueprints, and of none
	examples  []string
	widerIDs  []string // those that a parameter takes with a warning
}

func pick[T any](m itemMaker, choices []T) T { return choices[m.IntN(len(choices))] }

func generatedName(i int) string { return fmt.Sprint("craft-", i) }

func (m itemMaker) decode(text string) (object map[string]any) {
	if err := json.Unmarshal([]byte(text), &object); err != nil {
		panic(err)
	}
	return object
}

func (m itemMaker) misspell(word string) string {
	letters := []rune(word)
	if len(letters) < 2 {
		return word + "x"
	}
	i := m.IntN(len(letters) - 1)
	switch m.IntN(7) {
	case 0:
		letters = slices.Delete(letters, i, i+1)
	case 1:
		letters = slices.Insert(letters, i, 'é')
	case 2:
		letters[i], letters[i+1] = letters[i+1], letters[i]
	case 3:
		letters = letters[i:]
	case 4:
		return strings.ToUpper(word)
	case 5:
		return pick(m, strings.Split(strings.ReplaceAll(word, "_", "-"), "-"))
	default:
		return m.misspell(m.misspell(word))
	}
	return string(letters)
}

func (m itemMaker) anyValue() any {
	switch m.IntN(6) {
	case 4:
		return []any{m.decode(pick(m, m.examples)), pick(m, m.names)}
	case 5:
		return []any{map[string]any{pick(m, m.keys): m.anyValue(), "<b>": json.Number("2.0")}, []any{m.anyScalar(), "<&>"}}
	case 0:
		return pick(m, m.ids)
	case 1:
		return m.misspell(pick(m, m.ids))
	case 2:
		return pick(m, []any{[]any{m.anyScalar(), pick(m, m.ids)}, map[string]any{pick(m, m.keys): m.anyScalar()}})
	}
	return m.anyScalar()
}

func (m itemMaker) anyScalar() any {
	return pick(m, []any{nil, true, false, 0, -3, 1.5, json.Number("2.50"),
		"", "0", "2d6 - 1", "1D6", "1d", strings.Repeat("long", 16)})
}

func (m itemMaker) damage(value any) any {
	switch value := value.(type) {
	case string:
		switch m.IntN(15) {
		case 0:
			return m.misspell(value)
		case 1:
			return pick(m, m.ids)
		case 2:
			return pick(m, m.widerIDs)
		}
	case []any:
		if m.IntN(6) == 0 {
			value = append(value, pick(m, m.names))
		}
		for i := range value {
			value[i] = m.damage(value[i])
		}
		if m.IntN(12) > 0 {
			return value
		}
	case map[string]any:
		m.damageObject(value)
	}
	if m.IntN(12) == 0 {
		return m.anyValue()
	}
	return value
}

func (m itemMaker) damageObject(object map[string]any) {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		member := m.damage(object[key])
		delete(object, key)
		switch m.IntN(25) {
		case 0: // it is forgotten
		case 1:
			object[m.misspell(key)] = member
		case 2:
			object[pick(m, m.keys)] = member
		default:
			object[key] = member
		}
	}
	switch m.IntN(12) {
	case 0, 1, 2:
		object[pick(m, m.keys)] = m.anyValue()
	case 3:
		object["amp"] = 0 // accepted on any property
	}
}

// generatedItems gives damaged examples of each of a game's kinds, with any of its properties.
func generatedItems(t *testing.T, count int) (texts [][]byte) {
	game, _ := rules.Load(rules.Sources{
		Assets: []rules.File{{Name: "fleet.json", Text: fleetGame}},
		Slots:  rules.File{Name: "slots.json", Text: fleetSlots},
	})
	m := itemMaker{Rand: rand.New(rand.NewPCG(1, 2))}
	m.keys = []string{"$schema", "ref", "identified", "dc", "constructor", "reachInFeet", "OLD_NAME"}
	for _, shape := range game.Shapes {
		for _, field := range shape.Fields {
			m.keys = append(m.keys, field.Name)
		}
	}
	m.keys = slices.Compact(slices.Sorted(slices.Values(m.keys)))
	for _, vocabulary := range game.Vocabularies {
		m.ids = append(m.ids, vocabulary.IDs...)
	}
	m.widerIDs = slices.Sorted(maps.Keys(game.Types["beam"].Wider))
	for i := range count {
		m.names = append(m.names, generatedName(i), m.misspell(generatedName(i)))
	}
	for _, kind := range game.Kinds {
		m.examples = append(m.examples, game.Example(kind))
	}
	modules := game.Vocabulary("module")
	for range count {
		kind := pick(m, game.Kinds)
		item := m.decode(game.Example(kind))
		for _, field := range kind.Fields {
			if ids := kind.Fixed[field.Name]; ids != nil {
				item[field.Name] = pick(m, ids)
			} else if ids := game.Types[field.Type].IDs; ids != nil {
				item[field.Name] = pick(m, ids)
			}
		}
		if list, has := item["modules"].([]any); has {
			item["modules"] = append(list, m.decode(game.PropertyExample(modules, pick(m, modules.IDs))))
		}
		if list, has := item["moored"].([]any); has {
			item["moored"] = append(list, pick(m, m.names), pick(m, m.names), m.decode(pick(m, m.examples)))
			item["lights"], item["flags"] = pick(m, m.ids), []any{pick(m, m.ids)}
		}
		if m.IntN(5) == 0 { // a field of another template, in place of one of its own
			delete(item, "signal")
			item["hull"] = pick(m, game.Vocabulary("hull").IDs)
		}
		m.damageObject(item)
		var text bytes.Buffer
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		sitetest.Must(t, encoder.Encode(item))
		texts = append(texts, text.Bytes())
	}
	return texts
}
