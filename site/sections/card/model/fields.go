package model

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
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
	c.fillFromFront()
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

// fillFromFront gives its card's value to each field that a back's own file exposes and leaves empty.
// Those of a parent or a plugin stay empty, or a stock back would show each card's title.
func (c *Card) fillFromFront() {
	if c.front == nil || slices.ContainsFunc(c.plugins, func(p plugin) bool { return filename.Contains(p.dir, c.File) }) {
		return
	}
	for _, field := range c.fields {
		if field.Value != nil || field.declaration.File != c.File {
			continue
		}
		if theirs := c.fieldOfFront(field.Name); theirs != nil && theirs.Value != nil {
			field.Value = checker{report: c.report}.value(theirs.Value, field.Param)
		}
	}
}

// fieldOfFront finds a field of the card that a back is on.
func (c *Card) fieldOfFront(name string) *Field {
	c.usesFront = true
	field := c.front.lookUpField(name, c.front.fields)
	if field != nil {
		field.used = true
	}
	return field
}

// lookUpField finds a field in a scope, or else among those that a card has without declaring them.
func (c *Card) lookUpField(name string, s scope) *Field {
	if field := s.find(name); field != nil {
		return field
	}
	isName := func(other string) bool { return strings.EqualFold(other, name) }
	isBlankIn := func(l layer) bool { return slices.ContainsFunc(l.ref.Blank, isName) }
	var v *Value
	switch {
	case c.front != nil:
		return c.fieldOfFront(name)
	case slices.ContainsFunc(c.layers, isBlankIn):
		v = word("")
	case isName("index"), isName("count"):
		if c.Count == 0 {
			c.Index, c.Count = c.numberOf(c.Ref)
		}
		v = number(float64(c.Count))
		if isName("index") {
			v = number(float64(c.Index))
		}
	default:
		return nil
	}
	v = v.named(strings.ToLower(name))
	v.Fields = []string{v.Key}
	if !slices.ContainsFunc(c.supplied, func(other *Value) bool { return other.Key == v.Key }) {
		c.supplied = append(c.supplied, v)
	}
	return &Field{Param: Param{Name: name}, Value: v}
}

// bind gives each parameter its value: the one given, else one chosen from another's, else its default.
func (c *Card) bind(params []Param, given *Value) (bound scope) {
	for _, p := range params {
		field := &Field{Param: p}
		for _, v := range []*Value{given.Get(p.Name), c.chooseFrom(p, given), p.Default} {
			if field.Value == nil && v != nil && v.Kind != jsondoc.Null {
				field.Value = checker{report: c.report}.value(v, p)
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
		for _, pattern := range option.Get("match").Texts() {
			if c.match(pattern, pattern.text, text) != nil {
				return pattern.withText(option.Key)
			}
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

// Choices is what the card has for each field with options, such as its rarity, with any labels of those options.
func (c *Card) Choices() (words []string) {
	for _, field := range c.Fields {
		if field.Kind == KindChoice && field.Value != nil {
			option := field.declaration.Get("options").Get(field.Value.text)
			words = append(words, field.Value.text)
			words = slices.AppendSeq(words, maps.Values(option.Get("label").Words()))
		}
	}
	return words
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
	if back := c.setting("back"); back != nil && c.front == nil && c.unusedFields() != nil {
		quiet := c.quiet() // the back reports its own problems
		if ref, found := quiet.find(back); found {
			quiet.ResolveBack(ref, c) // which marks those that it uses
		}
	}
	for _, v := range c.unusedFields() {
		hint := diag.DidYouMean(v.Key, declared)
		c.report(v.keyPos().Warnf("unknown-field", "No template uses the field '%s'%s", v.Key, hint))
	}
}

func (c *Card) unusedFields() (unused []*Value) {
	own := c.layers[len(c.layers)-1]
	for _, v := range own.Get("fields").Items() {
		field := c.fields.find(v.Key)
		isUsed := field == nil || field.declaration != nil || field.used
		if !isUsed && !slices.Contains(namingFields, strings.ToLower(v.Key)) {
			unused = append(unused, v)
		}
	}
	return unused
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
