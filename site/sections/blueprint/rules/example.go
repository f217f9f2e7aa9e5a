package rules

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Example is a valid blueprint of a kind, as indented JSON.
func (g *Game) Example(kind *Kind) string { return indent(g.kindExample(kind, 0)) }

func (g *Game) kindExample(kind *Kind, depth int) string {
	fixed := map[string]string{}
	for field, ids := range kind.Fixed {
		fixed[field] = ids[0]
	}
	return g.objectExample(kind.Fields, fixed, depth)
}

// itemExample is of the first kind that is an item and holds none.
func (g *Game) itemExample() string {
	for _, kind := range g.Kinds {
		ids := kind.Fixed[g.Marker()]
		first := g.Shapes[g.Types[g.Item].Shape]
		isItem := ids == nil || g.Shapes[first.Cases[ids[0]]].Open != notAnItem
		if isItem && !g.requiresItem(kind.Fields) {
			return g.kindExample(kind, maxExampleDepth)
		}
	}
	return "{}"
}

func (g *Game) requiresItem(fields []Field) bool {
	return slices.ContainsFunc(fields, func(field Field) bool {
		t := g.exampleType(g.Types[field.Type])
		isGroup := t.Input == Object && g.Shapes[t.Shape].Known == nil
		holds := t == g.Types[g.Item] || isGroup && g.requiresItem(g.Shapes[t.Shape].Fields)
		return field.Missing != "" && holds
	})
}

// exampleType is the type itself, or the first of its alternatives that needs no other file.
func (g *Game) exampleType(t *Type) *Type {
	if i := slices.IndexFunc(t.Of, func(name string) bool { return name != referenceType }); i >= 0 {
		return g.exampleType(g.Types[t.Of[i]])
	}
	return t
}

// PropertyExample is a valid use of a property, as indented JSON.
func (g *Game) PropertyExample(v *Vocabulary, id string) string {
	first := g.Shapes[g.Types[v.Name].Shape]
	return indent(g.caseExample(first, id, 1))
}

func (g *Game) caseExample(first *Shape, id string, depth int) string {
	return g.objectExample(g.Shapes[first.Cases[id]].Fields, map[string]string{first.Switch: id}, depth)
}

func (g *Game) objectExample(fields []Field, fixed map[string]string, depth int) string {
	var members []string
	for _, field := range fields {
		id, isFixed := fixed[field.Name]
		tooDeep := field.Missing != missingField && depth >= maxExampleDepth
		switch {
		case !isFixed && !tooDeep:
			members = append(members, jsonText(field.Name)+":"+g.valueExample(g.Types[field.Type], depth+1))
		case id != "":
			members = append(members, jsonText(field.Name)+":"+jsonText(id))
		}
	}
	return "{" + strings.Join(members, ",") + "}"
}

// maxExampleDepth ends the example of a property that holds properties.
const maxExampleDepth = 3

func (g *Game) valueExample(t *Type, depth int) string {
	t = g.exampleType(t)
	if t == g.Types[g.Item] {
		return g.itemExample()
	}
	switch t.Input {
	case Choice:
		// The first id is often a stand-in, such as "unknown" or "any".
		ids := filter(t.IDs, func(id string) bool { return !slices.Contains(t.Rowless, id) })
		laterHalf := ids[len(ids)/2:]
		return jsonText(cmp.Or(laterHalf...))
	case List:
		item := g.Types[t.Item]
		hasValues := item.Input != Choice || len(item.IDs) > 0
		if hasValues && depth < maxExampleDepth {
			return "[" + g.valueExample(item, depth) + "]"
		}
		return "[]"
	case Object:
		shape := g.Shapes[t.Shape]
		if shape.Switch == "" {
			return g.objectExample(shape.Fields, nil, depth)
		}
		properties := g.Types[shape.Fields[0].Type].IDs
		return g.caseExample(shape, properties[0], depth)
	}
	return builtinExamples[t.Input]
}

var builtinExamples = map[Input]string{Number: "2", Dice: `"1d6+2"`, String: `"text"`, Boolean: "true", Unknown: "{}"}

func jsonText(text string) string { return string(jsondoc.Quote(text)) }

func indent(text string) string {
	var out bytes.Buffer
	_ = json.Indent(&out, []byte(text), "", "  ") // it was made as JSON
	return out.String()
}
