package rules

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/playsite/playsite/site/tools/diag"
)

type object = map[string]any

// Schema writes the rules as a JSON Schema, with labels in one of the game's
// languages. It refuses what Check calls an error, and lets warnings pass.
func (g *Game) Schema(lang string) []byte {
	w := schemaWriter{g, lang, object{}, map[string]string{}}
	root := object{"$schema": "http://json-schema.org/draft-07/schema#", "title": "Blueprint", "definitions": w.definitions}
	maps.Copy(root, w.define(g.Types[g.Root], false))
	data, _ := json.Marshal(root) // it is plain data
	return data
}

type schemaWriter struct {
	*Game
	lang        string
	definitions object
	keys        map[string]string // of the definitions, since a type's name may not suit a reference
}

func (w schemaWriter) reference(name string, lenient bool) object {
	element := w.Types[ElementType(name)]
	lenient = lenient && (len(element.Wider) > 0 || element.Input == Either)
	variant := strconv.FormatBool(lenient) + name
	if w.keys[variant] == "" {
		w.keys[variant] = "t" + strconv.Itoa(len(w.keys))
		w.definitions[w.keys[variant]] = w.define(w.Types[name], lenient)
	}
	return object{"$ref": "#/definitions/" + w.keys[variant]}
}

func (w schemaWriter) define(t *Type, lenient bool) object {
	switch t.Input {
	case Number:
		return object{"type": "integer"}
	case Dice:
		return object{
			"type":                wholeNumbers(t.JSON),
			"pattern":             t.Pattern,
			"patternErrorMessage": "must be dice such as 1d6+2, or a whole number",
		}
	case Choice:
		return w.choice(t, lenient)
	case List:
		return object{"type": "array", "items": w.reference(t.Item, lenient)}
	case Object:
		return w.shape(w.Shapes[t.Shape])
	case Either:
		var alternatives []object
		for _, name := range t.Of {
			alternatives = append(alternatives, w.reference(name, lenient))
		}
		return object{"anyOf": alternatives}
	case Unknown:
		return object{}
	}
	return object{"type": t.JSON}
}

func wholeNumbers(jsonTypes []string) []string {
	types := slices.Clone(jsonTypes)
	if i := slices.Index(types, "number"); i >= 0 {
		types[i] = "integer"
	}
	return types
}

// blueprintsIn refers to any value in which the whole blueprints, however deep, are valid.
func (w schemaWriter) blueprintsIn() object {
	const key = "undeclared"
	self := object{"$ref": "#/definitions/" + key}
	if w.definitions[key] == nil {
		definition := object{"if": object{"type": "object", "required": []string{w.Marker()}}}
		definition["then"] = object{"$ref": "#"}
		definition["else"] = object{"items": self, "additionalProperties": self}
		w.definitions[key] = definition
	}
	return self
}

func (w schemaWriter) choice(t *Type, lenient bool) object {
	ids := t.Candidates(lenient)
	if len(ids) == 0 {
		return object{"not": object{}}
	}
	labels := slices.Clone(ids)
	for i, id := range ids {
		if v := w.VocabularyOf(id, t.Vocabulary); v != nil {
			labels[i] = v.Label(w.lang, id)
		}
	}
	return object{"title": t.Vocabulary, "enum": ids, "enumDescriptions": labels}
}

func (w schemaWriter) shape(shape *Shape) object {
	if w.Severities[shape.Open] == diag.Error {
		return object{"not": object{}}
	}
	properties, required := object{}, []string{}
	for _, name := range slices.Sorted(maps.Keys(shape.Known)) {
		if shape.Switch == "" {
			properties[name] = w.reference(shape.Known[name], false)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(shape.Strays)) {
		properties[name] = w.reference(shape.Strays[name], false)
	}
	for _, field := range shape.Fields {
		properties[field.Name] = w.reference(field.Type, field.Lenient)
		if w.Severities[field.Missing] == diag.Error {
			required = append(required, field.Name)
		}
	}
	schema := object{"type": "object", "properties": properties, "required": required}
	if shape.Known != nil && shape.Switch == "" && w.Marker() != "" {
		schema["additionalProperties"] = w.blueprintsIn()
	}
	if cases := w.cases(shape); cases != nil {
		schema["allOf"] = cases
	}
	return schema
}

// cases gives a condition for each shape that the switch can lead to.
func (w schemaWriter) cases(shape *Shape) (cases []object) {
	idsByShape := map[int][]string{}
	for _, id := range slices.Sorted(maps.Keys(shape.Cases)) {
		next := shape.Cases[id]
		idsByShape[next] = append(idsByShape[next], id)
	}
	for _, next := range slices.Sorted(maps.Keys(idsByShape)) {
		ids := idsByShape[next]
		condition := object{"properties": object{shape.Switch: object{"enum": ids}}}
		if !slices.Contains(ids, "") {
			condition["required"] = []string{shape.Switch}
		}
		cases = append(cases, object{"if": condition, "then": w.shape(w.Shapes[next])})
	}
	return cases
}
