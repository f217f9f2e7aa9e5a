package blueprint

import (
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// StatBlock is a blueprint as a player would read it.
type StatBlock struct {
	Type       Value  // the value that picks its kind, if that is valid
	Facts      []Stat // its own fields
	Figures    []Stat // what the game's data adds for those
	Properties []Effect
	Parts      []Part
}

// Part is a whole blueprint inside another, such as a creature's weapon.
type Part struct {
	Name string // of the field that holds it
	StatBlock
}

// Effect is a property with its parameters.
type Effect struct {
	Value
	Parameters []Stat
	property   property
}

// statBlock has a twin in static/blueprint/stats.ts. TestBuilderAgreesWithTheBuild holds the two together.
func (w writer) statBlock(root *jsondoc.Node) (block StatBlock) {
	if root == nil || root.Kind != jsondoc.Object {
		return block
	}
	shape := w.ShapeOf(w.Types[w.Root], root)
	for _, member := range root.Children {
		declared := w.declaredType(shape, member.Key)
		switch {
		case shape.By != "" && member.Key == shape.By:
			block.Type = w.term(member.Text(), declared.Vocabulary)
		case member.Key == "$schema", isFollowedSwitch(shape, member.Key):
			continue
		case declared.IsProperty():
			block.Properties = append(block.Properties, w.effects(member, declared)...)
		default:
			block.Facts = append(block.Facts, w.facts(member, declared)...)
		}
		block.Parts = append(block.Parts, w.parts(member.Key, member)...)
		if own := w.Alternative(declared, member); slices.Contains(own.Candidates(true), member.Text()) {
			block.Figures = append(block.Figures, w.figures(own.Vocabulary, member.Text())...)
		}
	}
	return block
}

// parts finds the whole blueprints in a value, however deep.
func (w writer) parts(key string, n *jsondoc.Node) (parts []Part) {
	if w.IsBlueprint(n) {
		return []Part{{w.name(key), w.statBlock(n)}}
	}
	for _, child := range n.Children {
		parts = append(parts, w.parts(key, child)...)
	}
	return parts
}

// declaredType is the type of a member, or of its items.
func (w writer) declaredType(shape *rules.Shape, key string) *rules.Type {
	if field := shape.Field(key); field != nil {
		return w.Types[rules.ElementType(field.Type)]
	}
	return w.Types[string(rules.Unknown)]
}

// isFollowedSwitch reports whether a member is one of those whose values led to the shape.
func isFollowedSwitch(shape *rules.Shape, key string) bool {
	field := shape.Field(key)
	return field != nil && field.Switch && key != shape.Switch
}

// effects words a property, or a list of them.
func (w writer) effects(n *jsondoc.Node, t *rules.Type) (effects []Effect) {
	if n.Kind != jsondoc.Object {
		for _, item := range n.Children {
			effects = append(effects, w.effects(item, t)...)
		}
		return effects
	}
	id := n.Get(rules.PropertyKey).Text()
	if id == "" {
		return nil
	}
	shape := w.ShapeOf(t, n)
	effect := Effect{Value: w.term(id, t.Vocabulary), property: property{t.Vocabulary, id}}
	for _, member := range n.Children {
		onlyAccepted := shape.Field(member.Key) == nil && shape.Allows(member)
		if member.Key == rules.PropertyKey || onlyAccepted {
			continue
		}
		effect.Parameters = append(effect.Parameters, w.facts(member, w.declaredType(shape, member.Key))...)
	}
	return []Effect{effect}
}

// facts words a member, under the keys that lead to it. An object gives a line for each value in it.
func (w writer) facts(member *jsondoc.Node, t *rules.Type, above ...string) (facts []Stat) {
	keys := append(slices.Clone(above), member.Key)
	if member.Kind == jsondoc.Object && !w.IsBlueprint(member) {
		for _, inner := range member.Children {
			facts = append(facts, w.facts(inner, t, keys...)...)
		}
		return facts
	}
	nodes := []*jsondoc.Node{member}
	if member.Kind == jsondoc.Array {
		nodes = member.Children
	}
	if values := w.values(nodes, t); values != nil {
		return []Stat{{w.name(keys...), values}}
	}
	return nil
}

// figures is what the data says of an id: where it is worn, and the cells of its row that say something.
func (w writer) figures(vocabularyName, id string) (facts []Stat) {
	if slots := w.SlotsOf(id); slots != nil {
		facts = append(facts, Stat{w.name("equipmentSlot"), w.distinctTerms(slots)})
	}
	vocabulary := w.Vocabulary(vocabularyName)
	if vocabulary == nil || vocabulary.Properties {
		return facts
	}
	for _, cell := range rules.Cells(vocabulary.Rows[id]) {
		values := w.cellValues(cell)
		if values != nil && cell.Values[0].Value() != false {
			facts = append(facts, Stat{w.name(cell.Column...), values})
		}
	}
	return facts
}

// cellValues words a cell of the data, whose column may be named after the vocabulary of its ids.
func (w writer) cellValues(cell rules.Cell) []Value {
	return w.values(cell.Values, &rules.Type{Vocabulary: cell.Column[0]})
}

// uses adds to a list those of the block's properties, and of its parts', that it lacks.
func (b StatBlock) uses(properties []property) []property {
	for _, effect := range b.Properties {
		if !slices.Contains(properties, effect.property) {
			properties = append(properties, effect.property)
		}
	}
	for _, part := range b.Parts {
		properties = part.uses(properties)
	}
	return properties
}

// summary words the block's own fields on one line.
func (b StatBlock) summary() string {
	texts := []string{b.Type.Text}
	for _, fact := range b.Facts {
		for _, value := range fact.Values {
			if value.ID != "" {
				texts = append(texts, value.Text)
			}
		}
	}
	texts = slices.DeleteFunc(texts, func(text string) bool { return text == "" })
	return strings.Join(texts, " · ")
}

// badges words each property once, without its parameters.
func (b StatBlock) badges() (badges []string) {
	for _, effect := range b.Properties {
		if !slices.Contains(badges, effect.Text) {
			badges = append(badges, effect.Text)
		}
	}
	return badges
}
