package model

import (
	"regexp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Field is a plain value that a template exposes, or a plugin's parameter.
type Field struct {
	Param
	Value *Value `json:"value,omitempty"`

	used bool
}

// scope is what ${name} can stand for. Its first field of a name wins.
type scope []*Field

func (s scope) find(name string) *Field {
	if i := slices.IndexFunc(s, func(f *Field) bool { return strings.EqualFold(f.Name, name) }); i >= 0 {
		return s[i]
	}
	return nil
}

// resolveFields makes the card's scope: the fields that are exposed, any others that are given, and last its id.
func (c *Card) resolveFields() {
	var params []Param
	for _, declaration := range c.merged.Get("expose").Items() {
		if declaration.IsObject() {
			params = append(params, declare(declaration))
		}
	}
	given := c.merged.Get("fields")
	c.fields = c.bind(params, given)
	for _, field := range c.fields {
		c.Fields = append(c.Fields, *field)
	}
	for _, v := range given.Items() {
		if _, declared := findParam(params, v.Key); !declared {
			c.fields = append(c.fields, &Field{Param: Param{Name: v.Key}, Value: v})
		}
	}
	c.fields = append(c.fields, &Field{Param: Param{Name: "id"}, Value: word(c.ID)})
	for _, field := range c.fields {
		if field.Value != nil {
			field.Value = field.Value.named(field.Name)
			field.Value.Fields = []string{field.Name}
		}
	}
}

// bind gives each parameter its value: the one given, else one chosen from another's, else its default.
func (c *Card) bind(params []Param, given *Value) (bound scope) {
	for _, p := range params {
		field := &Field{Param: p}
		for _, v := range []*Value{given.Get(p.Name), c.chooseFrom(p, given), p.Default} {
			if field.Value == nil && v != nil && v.Kind != jsondoc.Null {
				field.Value = checker(c.report).value(v, p)
			}
		}
		bound = append(bound, field)
	}
	return bound
}

// chooseFrom is the first of a parameter's options whose pattern is found in the field that its 'from' names.
func (c *Card) chooseFrom(p Param, given *Value) *Value {
	from := p.declaration.Get("from")
	if from == nil {
		return nil
	}
	text := given.Get(from.text).Text()
	for _, option := range p.declaration.Get("options").Items() {
		pattern := option.Get("match")
		if pattern != nil && c.match(pattern, pattern.text, text) != nil {
			return pattern.withText(option.Key)
		}
	}
	return nil
}

// match gives a pattern's groups in some text, whatever its letter case, or nil.
func (c *Card) match(origin *Value, pattern, text string) []string {
	compile := func() (*regexp.Regexp, error) { return regexp.Compile("(?i)" + pattern) }
	compiled, err := c.memory.patterns.Get(pattern, 1, compile)
	if err != nil {
		c.Fail(origin, "invalid-value", "'%s' is not a valid pattern", pattern)
		return nil
	}
	return compiled.FindStringSubmatch(text)
}

// Field is the value of one of the card's fields.
func (c *Card) Field(name string) *Value {
	if field := c.fields.find(name); field != nil {
		return field.Value
	}
	return nil
}

// WarnOfUnusedFields reports the card's own fields that nothing declares or has used so far.
func (c *Card) WarnOfUnusedFields() {
	var declared []string
	for _, field := range c.Fields {
		declared = append(declared, field.Name)
	}
	own := c.layers[len(c.layers)-1]
	for _, v := range own.Get("fields").Items() {
		field := c.fields.find(v.Key)
		if field == nil || field.declaration != nil || field.used {
			continue
		}
		if !slices.Contains(namingFields, strings.ToLower(v.Key)) {
			hint := diag.DidYouMean(v.Key, declared)
			c.report(v.keyPos().Warnf("unknown-field", "No template uses the field '%s'%s", v.Key, hint))
		}
	}
}

// namingFields give a card its title, even if they are not drawn.
var namingFields = []string{"title", "name"}

// Title is the field that names the card, if it has one.
func (c *Card) Title() *Value {
	for _, name := range namingFields {
		if v := c.Field(name); v.Text() != "" {
			return v
		}
	}
	return nil
}

// fill replaces each ${name} in a value's strings. A string that is one reference
// becomes that value, with its origin. What is put in is not looked at again, so
// the text of a field stays text.
func (c *Card) fill(v *Value, s scope) *Value {
	return v.rewrite(func(text *Value) *Value { return c.fillString(text, s) })
}

func (c *Card) fillString(v *Value, s scope) *Value {
	if !strings.Contains(v.text, "${") {
		return v
	}
	filled := v.withText("")
	filled.Fields = []string{} // not nil, which would say that it is as it was written
	var text strings.Builder
	for rest := v.text; rest != ""; {
		before, reference, _ := strings.Cut(rest, "${")
		name, after, closed := strings.Cut(reference, "}")
		switch {
		case !closed:
			text.WriteString(rest)
			rest = ""
		case strings.HasSuffix(before, "$"): // $${ stands for ${
			text.WriteString(before + "{")
			rest = reference
		default:
			found := c.reference(v, name, s)
			if found != nil && v.text == "${"+name+"}" {
				found = found.named(v.Key)
				found.Fields = append(filled.Fields, found.Fields...)
				return found
			}
			if found.Text() != "" && len(found.Fields) > 0 {
				filled.Fields = append(filled.Fields, found.Fields[0])
				filled.at = found.at // a problem with the text more likely lies in the field than in the template
			}
			text.WriteString(before + found.Text())
			rest = after
		}
		if text.Len() > maxExpanded {
			c.Fail(v, "limit", "With its fields filled in, this text is longer than the limit of %d MB", maxExpanded>>20)
			return filled
		}
	}
	filled.text = text.String()
	return filled
}

// reference finds what name, or name.member, stands for.
func (c *Card) reference(origin *Value, reference string, s scope) *Value {
	name, member, isMember := strings.Cut(reference, ".")
	field := s.find(name)
	if field == nil {
		var known []string
		for _, field := range s {
			known = append(known, field.Name)
		}
		c.Warn(origin, "unknown-field", "There is no field '%s'%s", name, diag.DidYouMean(name, known))
		return nil
	}
	field.used = true
	if isMember {
		chosen := field.declaration.Get("options").Get(field.Value.Text())
		return chosen.Get(member)
	}
	return field.Value
}
