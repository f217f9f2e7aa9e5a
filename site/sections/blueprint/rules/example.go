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
func (g *Game) Example(kind *Kind) string {
	fixed := map[string]string{}
	for field, ids := range kind.Fixed {
		worn := slices.IndexFunc(ids, func(id string) bool { return g.SlotsOf(id) != nil })
		fixed[field] = ids[max(worn, 0)]
	}
	return indent(g.objectExample(kind.Fields, fixed, 0))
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
		tooDeep := field.Missing == missingParameter && depth >= maxExampleDepth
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
	switch t.Input {
	case Choice:
		// The first id is often a stand-in, such as "unknown" or "any".
		laterHalf := t.IDs[len(t.IDs)/2:]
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
