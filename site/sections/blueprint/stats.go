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
	Facts      []Fact // its own fields
	Figures    []Fact // what the game's data adds for those
	Properties []Effect
}

// Effect is a property with its parameters.
type Effect struct {
	Value
	Parameters []Fact
	property   property
}

func (v voice) statBlock(root *jsondoc.Node) (block StatBlock) {
	if root == nil || root.Kind != jsondoc.Object {
		return block
	}
	shape := v.ShapeOf(v.Types[v.Root], root)
	for _, member := range root.Children {
		declared := v.declared(shape, member.Key)
		switch {
		case member.Key == shape.By && shape.Switch == "":
			block.Type = v.term(member.Text(), declared.Vocabulary)
		case member.Key == "$schema", isSwitch(shape, member.Key) && member.Key != shape.Switch:
			continue
		case declared.Input == rules.Object && declared.Vocabulary != "":
			block.Properties = append(block.Properties, v.effects(member, declared)...)
		default:
			block.Facts = append(block.Facts, v.facts(member, declared.Vocabulary)...)
		}
		block.Figures = append(block.Figures, v.figures(v.Vocabulary(declared.Vocabulary), member.Text())...)
	}
	return block
}

// declared is the type of a member, or of its items.
func (v voice) declared(shape *rules.Shape, key string) *rules.Type {
	if field := shape.Field(key); field != nil {
		return v.Types[rules.Element(field.Type)]
	}
	return v.Types[string(rules.Unknown)]
}

func isSwitch(shape *rules.Shape, key string) bool {
	field := shape.Field(key)
	return field != nil && field.Switch
}

func (v voice) effects(n *jsondoc.Node, t *rules.Type) (effects []Effect) {
	if n.Kind != jsondoc.Object {
		for _, item := range n.Children {
			effects = append(effects, v.effects(item, t)...)
		}
		return effects
	}
	shape, id := v.ShapeOf(t, n), n.Get(rules.PropertyKey).Text()
	if id == "" {
		return nil
	}
	effect := Effect{Value: v.term(id, t.Vocabulary), property: property{t.Vocabulary, id}}
	for _, member := range n.Children {
		if accepted := shape.Allows(member) && shape.Field(member.Key) == nil; !accepted && member.Key != rules.PropertyKey {
			effect.Parameters = append(effect.Parameters, v.facts(member, v.declared(shape, member.Key).Vocabulary)...)
		}
	}
	return []Effect{effect}
}

func (v voice) facts(member *jsondoc.Node, vocabulary string) (facts []Fact) {
	for _, cell := range rules.Cells(member, member.Key) {
		if values := v.values(cell.Values, vocabulary); values != nil {
			facts = append(facts, Fact{v.name(cell.Column...), values})
		}
	}
	return facts
}

// figures is what the data says of an id: where it is worn, and the cells of its row that say something.
func (v voice) figures(vocabulary *rules.Vocabulary, id string) (facts []Fact) {
	if slots := v.SlotsOf(id); slots != nil {
		values := slices.CompactFunc(v.terms(slots, ""), func(a, b Value) bool { return a.Text == b.Text })
		facts = append(facts, Fact{v.name("equipmentSlot"), values})
	}
	if vocabulary == nil || vocabulary.Properties {
		return facts
	}
	for _, cell := range rules.Cells(vocabulary.Rows[id]) {
		if values := v.values(cell.Values, cell.Column[0]); values != nil && cell.Values[0].Value() != false {
			facts = append(facts, Fact{v.name(cell.Column...), values})
		}
	}
	return facts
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
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), " · ")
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
