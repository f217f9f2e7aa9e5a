package model

import (
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Component is ready to lay out: checked, and of one of the engine's own Types.
type Component struct {
	ID       string // with those of the components that hold it, as in header.title
	Type     Type
	Unknown  string       // the type that was asked for, if there is no such type
	Children []*Component // its components in written order, or its content
	Mask     *Component   // what it shows through, if anything

	values *Value
	depth  int
}

// Get is a parameter's value or its default, or nil if it has neither.
func (c *Component) Get(name string) *Value {
	if v := c.values.Get(name); v != nil && v.Kind != jsondoc.Null {
		return v
	}
	p, own := findParam(c.Type.Params, name)
	if !own {
		p, _ = findParam(Attributes, name)
	}
	return p.Default
}

// Has reports whether a parameter is given, rather than left to its default.
func (c *Component) Has(name string) bool { return c.Get(name) != nil && c.Get(name).File != "" }

// children makes the visible components among an object's members.
// In a row or a column, each is made as many times as it is repeated.
func (c *Card) children(members *Value, prefix string, depth int, inLine bool) (made []*Component) {
	for _, v := range members.Items() {
		first := c.component(v, prefix+v.Key, depth)
		if first == nil {
			continue
		}
		made = append(made, first)
		if !inLine {
			c.warnOfRepeat(first)
			continue
		}
		for range int(first.Get("repeat").Number()) - 1 {
			if another := c.component(v, prefix+v.Key, depth); another != nil {
				made = append(made, another)
			}
		}
	}
	return made
}

func (c *Card) warnOfRepeat(component *Component) {
	if repeat := component.Get("repeat"); repeat.Number() > 1 {
		c.Warn(repeat, "invalid-value", "'%s' is drawn once, since 'repeat' works only in a row or a column", component.ID)
	}
}

// isShown is false for a component that is hidden, or repeated by a field that is 0 or empty.
func (c *Component) isShown(written *Value) bool {
	if repeat := written.Get("repeat"); repeat != nil && c.Type.passesOn(repeat) {
		isEmptyField := repeat.Fields != nil && strings.TrimSpace(repeat.text) == ""
		if isEmptyField || c.Get("repeat").Number() == 0 {
			return false
		}
	}
	return c.Get("visible").Flag()
}

// maskOf makes a component's mask. A path stands for a picture that is stretched over the component.
func (c *Card) maskOf(masked *Component) *Component {
	mask := masked.Get("mask")
	if mask == nil {
		return nil
	}
	if mask.isScalar() {
		mask = mask.object("", word("image").named("type"), mask.named("src"), word("stretch").named("fit"))
	}
	return c.component(mask, masked.ID+".mask", masked.depth+1)
}

// component makes a component from a value whose fields are filled in. It gives nil for one that draws nothing.
func (c *Card) component(v *Value, id string, depth int) *Component {
	check := checker{c.report, c.DPI}
	v = check.value(v, Param{Name: id, Kind: KindComponent})
	if !v.IsObject() || !c.withinLimits(v, depth) {
		return nil
	}
	name := v.Get("type")
	t, known := c.Type(name.Text())
	made := &Component{ID: id, Type: t, depth: depth}
	switch {
	case known:
		v = v.filter(func(member *Value) bool { return member != name })
	case name.Text() == "":
		c.warnOfMissingType(v, id)
		made.Unknown = id
		v = v.filter(isAttribute)
	default:
		c.warnOfUnknownType(name)
		made.Unknown = name.text
		v = v.filter(isAttribute)
	}
	made.values = check.record(v, slices.Concat(t.Params, Attributes), "")
	if !made.isShown(v) {
		return nil
	}
	if t.draw != nil { // a plugin's type gives way to the component that it stands for
		parameters := c.bind(t.Params, made.values)
		drawn := c.fill(t.draw, append(parameters, c.fields...))
		attributes := made.values.filter(t.passesOn)
		return c.component(merge(drawn, attributes), id, depth+1)
	}
	made.Children = c.children(made.Get("components"), id+".", depth+1, t.Name == "row" || t.Name == "column")
	if content := made.Get("content"); content != nil {
		made.Children = c.children(content.object("", content), id+".", depth+1, false)
	}
	made.Mask = c.maskOf(made)
	return made
}

// warnOfMissingType suggests an inherited id, since a component with no type is usually meant to change a parent's.
func (c *Card) warnOfMissingType(v *Value, id string) {
	var inherited []string
	for _, other := range c.merged.Get("components").Items() {
		if other.Get("type") != nil {
			inherited = append(inherited, other.Key)
		}
	}
	c.report(v.keyPos().Warnf("unknown-component",
		"The component '%s' has no type, and no parent has one of this id%s", id, diag.DidYouMean(id, inherited)))
}

func (c *Card) warnOfUnknownType(name *Value) {
	names := c.offered("components")
	for _, t := range Types {
		names = append(names, t.Name)
	}
	c.Warn(name, "unknown-component", "There is no type of component '%s'%s", name.text, suggest(name.text, names))
}

// withinLimits counts one more component or snippet, and reports whether the card has room for it.
func (c *Card) withinLimits(v *Value, depth int) bool {
	const firstTooMany = MaxComponents + 1
	c.componentCount++
	switch {
	case c.componentCount > firstTooMany: // a limit has been reported already
	case c.componentCount == firstTooMany:
		c.Fail(v, "limit", "The card '%s' has more components and snippets than the limit of %d", c.ID, MaxComponents)
	case depth > MaxDepth:
		c.Fail(v, "limit", "Components or snippets are nested deeper than the limit of %d; does one contain itself?", MaxDepth)
		c.componentCount = firstTooMany // so that nothing more is made, or reported
	default:
		return true
	}
	return false
}
