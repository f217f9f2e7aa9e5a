package rules

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Kind is a format of blueprint: a template, or the one shared by the types that have only a slot.
type Kind struct {
	Name   string
	Shared bool
	Fields []Field
	Fixed  map[string][]string // the values that make a blueprint of this kind, by field
}

// compile derives the rules. Templates are told apart by their constants, such as
// the entity type and then the item type, which become the switches of a tree of shapes.
func (g *Game) compile() {
	g.Rules = newRules()
	if g.byName[blueprintType] != nil {
		g.Item = rootType + ".item" // the game's own vocabulary keeps its name
	}
	g.Types[g.Item] = objectType(0) // its shape comes last, since templates may name it
	for _, v := range g.Vocabularies {
		if v.Properties {
			g.defineNamed(v.Name)
		}
	}
	tree := kindTree{Game: g, strays: map[string]string{}}
	first := tree.branch(g.templates, nil, map[string][]string{})
	g.Types[rootType] = objectType(first)
	g.Types[rootType].Wrong = wrongType + ".blueprint"
	g.Types[g.Item].Shape = tree.itemShape(first)
}

type kindTree struct {
	*Game
	strays map[string]string // every template's fields that take an id
}

func (k kindTree) isConstant(n *jsondoc.Node) bool {
	return n.Text() != "" && !k.isType(n.Text()) && !hasTypeSigns(n.Text())
}

// itemShape is a blueprint's first shape, less the cases that lead to no type of item, if the game tells them apart.
func (k kindTree) itemShape(first int) int {
	shape := *k.Shapes[first]
	items := filter(k.templates, func(t *jsondoc.Node) bool { return k.isConstant(t.Get(itemType)) })
	if len(items) == 0 || shape.Switch == itemType {
		return first
	}
	refused := k.addShape(&Shape{Fields: shape.Fields, By: shape.Switch, Open: notAnItem, Unusable: true})
	shape.Cases = maps.Clone(shape.Cases)
	for id := range shape.Cases {
		if !slices.ContainsFunc(items, func(t *jsondoc.Node) bool { return t.Get(shape.Switch).Text() == id }) {
			shape.Cases[id] = refused
		}
	}
	return k.addShape(&shape)
}

// branch makes the shape for templates that the switches so far do not tell apart.
func (k kindTree) branch(templates []*jsondoc.Node, switches []Field, fixed map[string][]string) int {
	if len(templates) == 0 {
		return k.uncheckedLeaf(switches, append([]Field{}, switches...))
	}
	name := k.nextConstant(templates, fixed)
	if name == "" {
		return k.addKind(templates, switches, fixed)
	}
	field := Field{Name: name, Type: k.switchType(name), Missing: missingField, Switch: true}
	rest := filter(templates, func(t *jsondoc.Node) bool { return !k.isConstant(t.Get(name)) })
	if len(rest) > 0 && rest[0].Get(name) == nil {
		field.Missing = "" // its absence picks a template too
	}
	switches = append(slices.Clone(switches), field)
	shape := &Shape{Fields: switches, Switch: name, Cases: map[string]int{}, Known: knownInBlueprints}
	fixedWith := func(ids ...string) map[string][]string {
		inner := maps.Clone(fixed)
		inner[name] = ids
		return inner
	}
	var others []string // the values that no template has as its constant
	for _, id := range k.Types[field.Type].IDs {
		own := filter(templates, func(t *jsondoc.Node) bool { return t.Get(name).Text() == id })
		if len(own) > 0 {
			shape.Cases[id] = k.branch(own, switches, fixedWith(id))
		} else {
			others = append(others, id)
		}
	}
	if field.Missing == "" {
		others = append(others, "")
	}
	picksItemType := len(switches) > 1 || name == itemType
	switch {
	case len(others) == 0:
	case len(rest) == 0 && picksItemType:
		shape.Fields = slices.Concat(switches, k.commonProperties(templates))
		k.addSharedKind(shape, switches, others, fixedWith(others...))
	default:
		other := k.branch(rest, switches, fixedWith(others...))
		for _, id := range others {
			shape.Cases[id] = other
		}
	}
	return k.addShape(shape)
}

func (k kindTree) nextConstant(templates []*jsondoc.Node, fixed map[string][]string) string {
	for _, template := range templates {
		for _, n := range template.Children {
			if _, used := fixed[n.Key]; !used && k.isConstant(n) {
				return n.Key
			}
		}
	}
	return ""
}

// switchType allows a field's constants, and the other ids of the vocabulary that they come from.
func (k kindTree) switchType(field string) string {
	t := choiceType(field, nil)
	for _, template := range k.templates {
		n := template.Get(field)
		if !k.isConstant(n) {
			continue
		}
		if v := k.VocabularyOf(n.Text(), field); v != nil && t.IDs == nil {
			t.Vocabulary, t.IDs = v.Name, slices.Clone(v.IDs)
		}
		if !slices.Contains(t.IDs, n.Text()) {
			t.IDs = append(t.IDs, n.Text())
		}
	}
	k.Types[rootType+"."+field] = t
	return rootType + "." + field
}

// leaf adds a shape that has no further switch.
func (k kindTree) leaf(switches []Field, shape Shape) int {
	shape.Known, shape.Strays = knownInBlueprints, k.strays
	if len(switches) > 0 {
		shape.By = switches[len(switches)-1].Name
	}
	return k.addShape(&shape)
}

// uncheckedLeaf adds the shape of what has no template. The game may want more of it, or not know it at all.
func (k kindTree) uncheckedLeaf(switches, fields []Field) int {
	fault := NoTemplate
	if len(switches) == 0 {
		fault += ".any"
	}
	return k.leaf(switches, Shape{Fields: fields, Open: fault, Unusable: true})
}

// addKind makes a kind of the first of some templates that no constant tells apart, and gives its shape.
func (k kindTree) addKind(templates []*jsondoc.Node, switches []Field, fixed map[string][]string) int {
	template := templates[0]
	for _, twin := range templates[1:] {
		k.report(twin.KeyPos().Warnf("same-template",
			"No constant tells the template '%s' from '%s', so it is not used", twin.Key, template.Key))
	}
	// The switches come first, since the other fields depend on them.
	fields := append([]Field{}, switches...)
	for _, n := range template.Children {
		if _, isSwitch := fixed[n.Key]; isSwitch {
			continue
		}
		field := k.fieldOf(n, missingField)
		fields = append(fields, field)
		if k.Types[field.Type].Input == Choice && field.Name == field.Type {
			k.strays[field.Name] = field.Type
		}
	}
	k.Kinds = append(k.Kinds, &Kind{Name: template.Key, Fields: fields, Fixed: fixed})
	return k.leaf(switches, Shape{Fields: fields, Extra: unknownField})
}

// commonProperties gives the lists of properties that all the templates have.
func (k kindTree) commonProperties(templates []*jsondoc.Node) (fields []Field) {
	for _, n := range templates[0].Children {
		if k.isConstant(n) {
			continue
		}
		field := k.fieldOf(n, missingField)
		lacks := func(t *jsondoc.Node) bool { return t.Get(n.Key) == nil }
		if v := k.byName[ElementType(field.Type)]; v != nil && v.Properties && !slices.ContainsFunc(templates, lacks) {
			fields = append(fields, field)
		}
	}
	return fields
}

// addSharedKind gives the shared format to the types that have no template. Only of those
// that are worn is it known that the game takes them.
func (k kindTree) addSharedKind(parent *Shape, switches []Field, ids []string, fixed map[string][]string) {
	worn := k.leaf(switches, Shape{Fields: parent.Fields, Extra: unknownField})
	open := k.uncheckedLeaf(switches, parent.Fields)
	for _, id := range ids {
		if k.SlotsOf(id) != nil {
			parent.Cases[id] = worn
		} else {
			parent.Cases[id] = open
		}
	}
	fixed[parent.Switch] = filter(ids, func(id string) bool { return parent.Cases[id] == worn })
	if len(fixed[parent.Switch]) == 0 {
		return
	}
	name := "other-" + strings.TrimSuffix(parent.Switch, "Type")
	if slices.ContainsFunc(k.Kinds, func(kind *Kind) bool { return kind.Name == name }) {
		name += "-" + cmp.Or(fixed[switches[0].Name]...)
	}
	k.Kinds = append(k.Kinds, &Kind{Name: name, Shared: true, Fields: parent.Fields, Fixed: fixed})
}

// filter is a new list of the items that keep accepts.
func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}
