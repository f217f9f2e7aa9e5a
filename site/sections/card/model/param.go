package model

import (
	"slices"
	"strconv"
	"strings"

	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Kind is the sort of value that a parameter takes.
type Kind string

// The kinds that templates and plugins can declare.
const (
	KindText       Kind = "text"
	KindLines      Kind = "lines"
	KindNumber     Kind = "number"
	KindLength     Kind = "length"
	KindFlag       Kind = "flag"
	KindChoice     Kind = "choice"
	KindPaint      Kind = "paint"
	KindImage      Kind = "image"
	KindFont       Kind = "font"
	KindComponent  Kind = "component"
	KindComponents Kind = "components"
)

// The kinds that only our own declarations use.
const (
	kindInteger Kind = "integer"
	kindColour  Kind = "colour"
	kindWords   Kind = "words"
	kindList    Kind = "list"
	kindRecord  Kind = "record"
	kindTable   Kind = "table"
	kindTexts   Kind = "texts" // one text, or a list of them
	kindMask    Kind = "mask"  // a picture's path, or a component
	kindAny     Kind = "any"
)

// Param declares a value once, for checking, the schema, the reference and the editor.
type Param struct {
	Name    string            `json:"name"`
	Kind    Kind              `json:"kind"`
	Doc     string            `json:"doc,omitempty"`
	Label   map[string]string `json:"label,omitempty"`
	Default *Value            `json:"default,omitempty"`
	Options []string          `json:"options,omitempty"`
	Min     float64           `json:"-"` // with Max, the range of a number, or of a list's length
	Max     float64           `json:"-"`
	Members []Param           `json:"-"` // of a record
	Item    *Param            `json:"-"` // of a list or a table

	absolute    bool   // a length that cannot be a percentage
	declaration *Value // if a template or a plugin declared it
}

func word(text string) *Value { return &Value{Kind: jsondoc.String, text: text} }

func number(n float64) *Value {
	return &Value{Kind: jsondoc.Number, text: strconv.FormatFloat(n, 'f', -1, 64)}
}

func flag(on bool) *Value { return &Value{Kind: jsondoc.Boolean, text: strconv.FormatBool(on)} }

// declare reads the checked declaration of a template's field or a plugin's parameter.
func declare(v *Value) Param {
	p := Param{
		Name:        v.Key,
		Kind:        Kind(v.Get("kind").Text()),
		Doc:         v.Get("doc").Text(),
		Label:       v.Get("label").Words(),
		Default:     v.Get("default"),
		declaration: v,
	}
	options := v.Get("options")
	for _, option := range options.Items() {
		if options.IsObject() {
			p.Options = append(p.Options, option.Key)
		} else {
			p.Options = append(p.Options, option.text)
		}
	}
	if p.Options != nil {
		p.Kind = KindChoice
	} else if p.Kind == "" {
		p.Kind = KindText
	}
	return p
}

func findParam(params []Param, name string) (Param, bool) {
	if i := slices.IndexFunc(params, func(p Param) bool { return strings.EqualFold(p.Name, name) }); i >= 0 {
		return params[i], true
	}
	return Param{}, false
}

func namesOf(params []Param) []string {
	names := make([]string, len(params))
	for i, p := range params {
		names[i] = p.Name
	}
	return names
}

// limits is the range of a number.
func (p Param) limits() (low, high float64) {
	if p.Max == 0 {
		return -farthest, farthest
	}
	return p.Min, p.Max
}
