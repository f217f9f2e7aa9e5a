package rules

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Rules describes a valid blueprint as plain data. Check, the JSON Schema and the
// builder's form all follow it, and know no field, id or severity of their own.
type Rules struct {
	Root       string                   `json:"root"` // the type of a whole blueprint
	Item       string                   `json:"item"` // that of one which another holds
	Types      map[string]*Type         `json:"types"`
	Shapes     []*Shape                 `json:"shapes"`
	Severities map[string]diag.Severity `json:"severities"` // by fault, up to its dot
	Unchecked  []string                 `json:"unchecked"`  // the faults that say what could not be checked
	Limits     Limits                   `json:"limits"`
}

// Limits bounds the work that one blueprint can cause.
type Limits struct {
	Size     int `json:"size"` // in bytes
	Depth    int `json:"depth"`
	Findings int `json:"findings"`
}

// MaxSize is the limit on a blueprint's text.
const MaxSize = 256 << 10

// Input is the sort of value that a type takes.
type Input string

// The inputs. The first five are also the names of built-in types.
const (
	Number  Input = "number"
	Dice    Input = "dice"
	String  Input = "string"
	Boolean Input = "boolean"
	Unknown Input = "unknown"
	Choice  Input = "choice"
	List    Input = "list"
	Object  Input = "object"
	Either  Input = "either"
	// Reference is the name of another blueprint.
	Reference Input = "reference"
)

// Type is what a value may be.
type Type struct {
	Input   Input    `json:"input"`
	JSON    []string `json:"json,omitempty"`    // the JSON types allowed, if not all
	Pattern string   `json:"pattern,omitempty"` // for its text, or for a number's digits
	Wrong   string   `json:"wrong,omitempty"`   // the fault when either is not met
	Always  string   `json:"always,omitempty"`  // or the fault of any value

	Vocabulary string            `json:"vocabulary,omitempty"`
	IDs        []string          `json:"ids,omitempty"`
	Wider      map[string]string `json:"wider,omitempty"`   // further ids, each with the wider vocabulary that has it
	Rowless    []string          `json:"rowless,omitempty"` // the ids that the vocabulary's data leaves out

	Of      []string `json:"of,omitempty"`      // the alternatives
	Written string   `json:"written,omitempty"` // all of them, as a template has it

	Item  string `json:"item,omitempty"`  // a list's type of item
	Shape int    `json:"shape,omitempty"` // an object's first shape
}

// IsProperty reports whether it is an object that names one of a vocabulary of properties.
func (t *Type) IsProperty() bool { return t.Input == Object && t.Vocabulary != "" }

// Candidates lists every id that is no error.
func (t *Type) Candidates(lenient bool) []string {
	if !lenient {
		return t.IDs
	}
	return slices.Concat(t.IDs, slices.Sorted(maps.Keys(t.Wider)))
}

// Shape is the fields of an object. While the value of its Switch is one of its
// Cases, an object takes that case's shape instead.
type Shape struct {
	Fields []Field        `json:"fields"`
	Switch string         `json:"switch,omitempty"`
	Cases  map[string]int `json:"cases,omitempty"`
	By     string         `json:"by,omitempty"` // the switch that led here

	Extra    string            `json:"extra,omitempty"`    // the fault for any other key
	Open     string            `json:"open,omitempty"`     // or the fault of the object itself, whatever it holds
	Known    map[string]string `json:"known,omitempty"`    // keys that any whole blueprint may have, with their types
	Accepted map[string]string `json:"accepted,omitempty"` // keys that are no fault: with this value
	Strays   map[string]string `json:"strays,omitempty"`   // other keys whose values are still checked, with their types
	Unusable bool              `json:"unusable,omitempty"` // the builder does not offer it
}

// Allows reports whether a member is one of the shape's fields, or is accepted beside them.
func (s *Shape) Allows(member *jsondoc.Node) bool {
	return s.Field(member.Key) != nil || s.Known[member.Key] != "" || s.Accepted[member.Key] == quote(member)
}

// Field finds a field by name, or gives nil.
func (s *Shape) Field(name string) *Field {
	if i := slices.IndexFunc(s.Fields, func(field Field) bool { return field.Name == name }); i >= 0 {
		return &s.Fields[i]
	}
	return nil
}

// Field is a member of an object.
type Field struct {
	Name    string `json:"name"`
	Type    string `json:"type"`
	Missing string `json:"missing,omitempty"` // the fault when it is absent
	Lenient bool   `json:"lenient,omitempty"` // it may take its type's wider ids
	Switch  bool   `json:"switch,omitempty"`  // its value decides which fields follow
}

// The faults, which are also the problems' codes.
const (
	wrongType        = "wrong-type"
	unknownID        = "unknown-id"
	widerID          = "wider-id"
	missingField     = "missing-field"
	unknownField     = "unknown-field"
	missingParameter = "missing-parameter"
	unknownParameter = "unknown-parameter"
	NoTemplate       = "no-template"
	noType           = "no-type"
	missingData      = "missing-data"
	notAnItem        = "not-an-item"
	unknownReference = "unknown-reference"
	faultyReference  = "faulty-reference"
	tooMany          = "too-many"
)

var uncheckedFaults = []string{NoTemplate, noType}

// IsUnchecked reports whether a problem's code says that part of a blueprint could not be checked.
func IsUnchecked(code string) bool { return slices.Contains(uncheckedFaults, code) }

// The types that no template can name.
const (
	rootType      = "[]blueprint"
	referenceType = "[]reference"
	mistypedType  = "[]mistyped"
)

// The built-in types that are not named after their input.
const (
	diceTextType  = "diceText"
	blueprintType = "blueprint"
)

// DicePattern captures a roll's sign, dice, sides and bonus, or else a plain number.
const DicePattern = `^ *(?:([+-]?) *([1-9]\d{0,5}) *d *([1-9]\d{0,5})(?: *([+-] *\d{1,9}))?|([+-]?\d+)) *$`

const wholePattern = `^-?\d+$`

func newRules() *Rules {
	r := &Rules{
		Root: rootType,
		Item: blueprintType,
		Types: map[string]*Type{
			diceTextType: {Input: Dice, JSON: []string{"string"}, Pattern: DicePattern},
			"number":     {Input: Number, JSON: []string{"number"}, Pattern: wholePattern},
			"dice":       {Input: Dice, JSON: []string{"string", "number"}, Pattern: DicePattern},
			"string":     {Input: String, JSON: []string{"string"}},
			"boolean":    {Input: Boolean, JSON: []string{"boolean"}},
			"unknown":    {Input: Unknown},
		},
		Severities: map[string]diag.Severity{
			wrongType: diag.Error, unknownID: diag.Error, missingField: diag.Error, tooMany: diag.Error,
			notAnItem: diag.Error,
			// Without an overlay, the data does not say which parameters are optional.
			missingParameter: diag.Warning, unknownParameter: diag.Warning,
			widerID: diag.Warning, unknownField: diag.Warning, NoTemplate: diag.Warning, noType: diag.Warning,
			// The game may have more than the portal is shown.
			missingData: diag.Warning, unknownReference: diag.Warning, faultyReference: diag.Warning,
		},
		Unchecked: uncheckedFaults,
		Limits:    Limits{Size: MaxSize, Depth: jsondoc.MaxDepth, Findings: 200},
	}
	for name, t := range r.Types {
		t.Wrong = wrongType + "." + name
	}
	r.Types[referenceType] = &Type{Input: Reference, JSON: []string{"string"}}
	r.Types[mistypedType] = &Type{Input: Unknown, Always: noType}
	return r
}

var builtinTypes = []string{
	string(Number), string(Dice), string(String), string(Boolean), string(Unknown), diceTextType, blueprintType,
}

// ShapeOf follows an object's switches to the shape that it has.
func (r *Rules) ShapeOf(t *Type, n *jsondoc.Node) *Shape {
	shape := r.Shapes[t.Shape]
	for {
		next, ok := shape.Cases[n.Get(shape.Switch).Text()]
		if !ok {
			return shape
		}
		shape = r.Shapes[next]
	}
}

// Alternative is the one of a type's alternatives that a value is meant as: the first that takes it, or else
// the first of its JSON type. With none such, and for any other type, it is the type itself.
func (r *Rules) Alternative(t *Type, n *jsondoc.Node) *Type {
	for _, name := range t.Of {
		if r.takes(r.Types[name], n) {
			return r.Alternative(r.Types[name], n)
		}
	}
	for _, name := range t.Of {
		if r.Types[name].hasJSONType(n) {
			return r.Alternative(r.Types[name], n)
		}
	}
	return t
}

// takes looks at a value just closely enough to tell alternatives apart.
func (r *Rules) takes(t *Type, n *jsondoc.Node) bool {
	switch {
	case !t.fits(n):
		return false
	case t.Input == Choice:
		return slices.Contains(t.IDs, n.Text())
	case t.Input == List:
		return !slices.ContainsFunc(n.Children, func(item *jsondoc.Node) bool { return !r.takes(r.Types[t.Item], item) })
	case t.Input == Object:
		return n.Get(r.Shapes[t.Shape].Switch) != nil
	case t.Input == Either:
		return slices.ContainsFunc(t.Of, func(name string) bool { return r.takes(r.Types[name], n) })
	}
	return true
}

// Written is a type's name as a template would have it.
func (r *Rules) Written(name string) string {
	return cmp.Or(r.Types[name].Written, strings.Replace(name, mistypedType, string(Unknown), 1))
}

// ElementType is a type's own name, or for a list that of its innermost items.
func ElementType(name string) string {
	for strings.HasSuffix(name, "[]") {
		name = strings.TrimSuffix(name, "[]")
	}
	return name
}
