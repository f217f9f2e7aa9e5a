package rules

import (
	"cmp"
	"slices"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// What engines agree on without writing it in public-assets.
const (
	// PropertyKey is the member that says which property an object is.
	PropertyKey  = "property"
	itemProperty = "itemProperty"
	itemType     = "itemType"
)

var (
	knownInBlueprints    = map[string]string{"$schema": "string", "ref": "string", "identified": "boolean"}
	acceptedInProperties = map[string]string{"amp": "0"}
)

func (g *Game) addShape(shape *Shape) int {
	g.Shapes = append(g.Shapes, shape)
	return len(g.Shapes) - 1
}

// fieldOf reads a template's field or a parameter, given the fault of leaving out one that is required.
func (g *Game) fieldOf(n *jsondoc.Node, missing string) Field {
	field := Field{Name: withoutMark(n.Key), Type: g.typeOf(n)}
	if !isOptional(n) {
		field.Missing = missing
	}
	return field
}

// typeOf defines the type that a template's field or a parameter declares, and gives its name.
func (g *Game) typeOf(n *jsondoc.Node) string {
	switch {
	case n.Kind == jsondoc.Object:
		shape := &Shape{Fields: []Field{}, Extra: unknownField}
		for _, member := range n.Children {
			shape.Fields = append(shape.Fields, g.fieldOf(member, missingField))
		}
		g.Types[n.Field()] = objectType(g.addShape(shape))
		return n.Field()
	case n.Kind == jsondoc.Array && len(n.Children) > 0:
		return g.listOf(g.typeOf(n.Children[0]))
	case n.Kind == jsondoc.Array:
		return g.listOf(string(Unknown))
	case n.Kind == jsondoc.Number:
		return string(Number)
	case n.Kind == jsondoc.Boolean:
		return string(Boolean)
	case g.isType(withoutMark(n.Text())):
		return g.define(withoutMark(n.Text()))
	}
	known := slices.Clone(builtinTypes)
	for _, v := range g.Vocabularies {
		known = append(known, v.Name)
	}
	mistyped := filter(namesIn(n.Text()), func(name string) bool { return !g.isTypeName(name) })
	hint := diag.DidYouMean(cmp.Or(mistyped...), known)
	g.report(n.Pos().Warnf("unknown-type", "%s is not a type or a vocabulary, so its values are unchecked%s", n.Describe(), hint))
	return mistypedType
}

func objectType(shape int) *Type {
	return &Type{Input: Object, JSON: []string{"object"}, Wrong: wrongType + ".object", Shape: shape}
}

func choiceType(vocabulary string, ids []string) *Type {
	return &Type{Input: Choice, JSON: []string{"string"}, Wrong: wrongType + ".choice", Vocabulary: vocabulary, IDs: ids}
}

func (g *Game) listOf(item string) string {
	g.Types[item+"[]"] = &Type{Input: List, JSON: []string{"array"}, Wrong: wrongType + ".list", Item: item}
	return item + "[]"
}

// defineNamed defines, on first use, the type that a name stands for.
func (g *Game) defineNamed(name string) string {
	if g.Types[name] != nil {
		return name
	}
	if v := g.byName[name]; v.Properties {
		g.defineProperties(v)
	} else {
		g.Types[name] = choiceType(name, v.IDs)
		g.Types[name].Wider = g.widerIDs(v)
		g.Types[name].Rowless = v.Rowless()
	}
	return name
}

// widerIDs lists the further ids of the vocabularies that contain all of v.
func (g *Game) widerIDs(v *Vocabulary) map[string]string {
	ids := map[string]string{}
	for _, wider := range g.Vocabularies {
		if len(v.IDs) == 0 || slices.ContainsFunc(v.IDs, func(id string) bool { return !wider.Has(id) }) {
			continue
		}
		for _, id := range wider.IDs {
			if !v.Has(id) && ids[id] == "" {
				ids[id] = wider.Name
			}
		}
	}
	return ids
}

// defineProperties makes an object whose shape depends on the property that it names.
func (g *Game) defineProperties(v *Vocabulary) {
	which := Field{Name: PropertyKey, Type: v.Name + "." + PropertyKey, Missing: missingField, Switch: true}
	first := &Shape{Fields: []Field{which}, Switch: PropertyKey, Cases: map[string]int{}}
	g.Types[which.Type] = choiceType(v.Name, v.Usable())
	g.Types[v.Name] = objectType(g.addShape(first)) // before its parameters, which may be properties too
	g.Types[v.Name].Vocabulary = v.Name
	for _, id := range v.Usable() {
		shape := &Shape{Fields: []Field{which}, By: PropertyKey, Extra: unknownParameter, Accepted: acceptedInProperties}
		for _, parameter := range v.Rows[id].Children {
			if parameter.Key == PropertyKey {
				continue
			}
			field := g.fieldOf(parameter, missingParameter)
			field.Lenient = true
			shape.Fields = append(shape.Fields, field)
		}
		first.Cases[id] = g.addShape(shape)
	}
}

// Parameters lists a property's parameters.
func (g *Game) Parameters(v *Vocabulary, id string) []Field {
	first := g.Shapes[g.Types[v.Name].Shape]
	own := g.Shapes[first.Cases[id]]
	return own.Fields[1:] // after the one that names the property
}
