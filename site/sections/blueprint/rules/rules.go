package rules

import (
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
	Types      map[string]*Type         `json:"types"`
	Shapes     []*Shape                 `json:"shapes"`
	Severities map[string]diag.Severity `json:"severities"` // by fault, up to its dot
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
)

// Type is what a value may be.
type Type struct {
	Input   Input    `json:"input"`
	JSON    []string `json:"json,omitempty"`    // the JSON types allowed, if not all
	Pattern string   `json:"pattern,omitempty"` // for its text, or for a number's digits
	Wrong   string   `json:"wrong,omitempty"`   // the fault when either is not met

	Vocabulary string            `json:"vocabulary,omitempty"`
	IDs        []string          `json:"ids,omitempty"`
	Wider      map[string]string `json:"wider,omitempty"` // further ids, each with the wider vocabulary that has it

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
	Open     string            `json:"open,omitempty"`     // or the one fault for all of them
	Accepted map[string]string `json:"accepted,omitempty"` // keys that are no fault: with this value, or with any if ""
	Strays   map[string]string `json:"strays,omitempty"`   // other keys whose values are still checked, with their types
	Unusable bool              `json:"unusable,omitempty"` // nothing is known of such an object
}

// Allows reports whether a member is one of the shape's fields, or is accepted beside them.
func (s *Shape) Allows(member *jsondoc.Node) bool {
	if only, ok := s.Accepted[member.Key]; ok && (only == "" || only == quote(member)) {
		return true
	}
	return s.Field(member.Key) != nil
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
	tooMany          = "too-many"
)

// DicePattern captures a roll's sign, dice, sides and bonus, or else a plain number.
const DicePattern = `^ *(?:([+-]?) *([1-9]\d{0,5}) *[dD] *([1-9]\d{0,5})(?: *([+-] *\d{1,9}))?|([+-]?\d+)) *$`

const wholePattern = `^-?\d+$`

func newRules() *Rules {
	r := &Rules{
		Types: map[string]*Type{
			"number":  {Input: Number, JSON: []string{"number"}, Pattern: wholePattern},
			"dice":    {Input: Dice, JSON: []string{"string", "number"}, Pattern: DicePattern},
			"string":  {Input: String, JSON: []string{"string"}},
			"boolean": {Input: Boolean, JSON: []string{"boolean"}},
			"unknown": {Input: Unknown},
		},
		Severities: map[string]diag.Severity{
			wrongType: diag.Error, unknownID: diag.Error, missingField: diag.Error, tooMany: diag.Error,
			// The data does not say which parameters are optional.
			missingParameter: diag.Warning, unknownParameter: diag.Warning,
			widerID: diag.Warning, unknownField: diag.Warning, NoTemplate: diag.Warning,
		},
		Limits: Limits{Size: MaxSize, Depth: jsondoc.MaxDepth, Findings: 200},
	}
	for name, t := range r.Types {
		t.Wrong = wrongType + "." + name
	}
	return r
}

var builtinTypes = []string{string(Number), string(Dice), string(String), string(Boolean), string(Unknown)}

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

// ElementType is a type's own name, or for a list that of its innermost items.
func ElementType(name string) string {
	for strings.HasSuffix(name, "[]") {
		name = strings.TrimSuffix(name, "[]")
	}
	return name
}
