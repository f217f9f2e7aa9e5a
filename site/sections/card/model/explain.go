package model

import (
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Setting is one value of a merged card, with where it came from.
type Setting struct {
	Name   string         `json:"name"` // as in components.title.size
	Value  *Value         `json:"value"`
	From   *diag.Position `json:"from"` // nil for a default
	Fields []string       `json:"fields,omitempty"`
}

// Chain lists the files that are merged into the card, first to last.
func (c *Card) Chain() (files []string) {
	for _, layer := range c.layers {
		files = append(files, layer.File)
	}
	return files
}

// IsBuiltin reports whether a file belongs to a built-in plugin rather than to the portal.
func IsBuiltin(file string) bool { return strings.HasPrefix(file, builtin) }

// Settings is the card's plain members, such as its parent and its size.
func (c *Card) Settings() (settings []Field) {
	for _, p := range cardFormat.params {
		if p.Kind != kindTable && p.Kind != KindComponents {
			settings = append(settings, Field{Param: p, Value: c.setting(p.Name)})
		}
	}
	return settings
}

// Explain lists the card's values, once merged and with its fields filled in.
func (c *Card) Explain() (settings []Setting) {
	add := func(name string, v *Value) {
		s := Setting{Name: name, Value: v, Fields: v.Fields}
		if at := v.Pos(); at.File != "" {
			s.From = &at
		}
		settings = append(settings, s)
	}
	for _, setting := range c.Settings() {
		if setting.Value != nil {
			add(setting.Name, setting.Value)
		}
	}
	written := c.fields[:len(c.fields)-1] // the last is the card's id
	for _, field := range written {
		if field.Value != nil {
			v := field.Value.named(field.Name)
			v.Fields = nil
			add("fields."+field.Name, v)
		}
	}
	for _, part := range c.Parts() {
		prefix := strings.Join(part.Path, ".") + "."
		for _, v := range part.Values.items {
			add(prefix+v.Key, v)
		}
		t, _ := c.Type(part.Type)
		for _, p := range slices.Concat(t.Params, Attributes) {
			if part.Values.Get(p.Name) == nil && p.Default != nil {
				add(prefix+p.Name, p.Default)
			}
		}
	}
	return settings
}

// Part is a component as it is written, before plugins' types are expanded.
type Part struct {
	Path   []string `json:"path"` // the keys that lead to it in a card's file
	Type   string   `json:"type"`
	Values *Value   `json:"values"` // with its fields filled in, and without the parts within it
}

// Parts lists the card's components, each followed by those within it.
func (c *Card) Parts() (parts []Part) {
	components := c.merged.Get("components")
	if components == nil {
		return nil
	}
	for _, v := range c.fill(components, c.fields).items {
		parts = c.appendParts(parts, v, []string{components.Key})
	}
	return parts
}

// appendParts appends a component and those within it, given the keys that lead to what holds it.
func (c *Card) appendParts(parts []Part, v *Value, holder []string) []Part {
	if !v.IsObject() || len(parts) > MaxComponents {
		return parts
	}
	path := slices.Concat(holder, []string{v.Key})
	t, _ := c.Type(v.Get("type").Text())
	kindOf := func(member *Value) Kind {
		p, _ := findParam(t.Params, member.Key)
		return p.Kind
	}
	values := v.filter(func(member *Value) bool {
		kind := kindOf(member)
		return member.Kind != jsondoc.Null && kind != KindComponent && kind != KindComponents
	})
	parts = append(parts, Part{Path: path, Type: t.Name, Values: values})
	for _, member := range v.items {
		switch kindOf(member) {
		case KindComponent:
			parts = c.appendParts(parts, member, path)
		case KindComponents:
			memberPath := slices.Concat(path, []string{member.Key})
			for _, child := range member.items {
				parts = c.appendParts(parts, child, memberPath)
			}
		}
	}
	return parts
}
