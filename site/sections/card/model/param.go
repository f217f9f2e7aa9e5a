package model

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/tools/diag"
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

	declaration *Value // if a template or a plugin declared it
}

func word(text string) *Value { return &Value{Kind: jsondoc.String, text: text} }

func number(n float64) *Value {
	return &Value{Kind: jsondoc.Number, text: strconv.FormatFloat(n, 'f', -1, 64)}
}

func flag(on bool) *Value { return &Value{Kind: jsondoc.Boolean, text: strconv.FormatBool(on)} }

// declare reads the checked declaration of a template's field or a plugin's parameter.
func declare(v *Value) Param {
	p := Param{Name: v.Key, Kind: Kind(v.Get("kind").Text()), Doc: v.Get("doc").Text(), Label: v.Get("label").Words(), Default: v.Get("default"), declaration: v}
	for _, option := range v.Get("options").Items() {
		if v.Get("options").IsObject() {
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

// checker holds values to their declarations.
type checker func(diag.Problem)

// record keeps the members of an object that are declared and valid, under their declared names.
func (report checker) record(v *Value, params []Param, hint string) *Value {
	var members []*Value
	for _, member := range v.items {
		if p, known := findParam(params, member.Key); known {
			if member = report.value(member.named(p.Name), p); member != nil {
				members = append(members, member)
			}
		} else if member.Key != "$schema" {
			meant := cmp.Or(map[string]string{"color": "fill", "colour": "fill", "fontSize": "size"}[member.Key], member.Key)
			suggestion := cmp.Or(diag.DidYouMean(meant, namesOf(params)), hint)
			report(member.keyPos().Warnf("unknown-field", "Unknown field '%s' is ignored%s", member.Key, suggestion))
		}
	}
	return v.holding(members)
}

// value gives v in its usual form, or nil if it is empty or not what p takes.
func (report checker) value(v *Value, p Param) *Value {
	must := func(format string, args ...any) *Value {
		report(v.Pos().Errorf("invalid-value", "'%s' must be %s", p.Name, fmt.Sprintf(format, args...)))
		return nil
	}
	text := strings.TrimSpace(v.text)
	switch {
	case v.Kind == jsondoc.Null, p.Kind == kindAny:
		return v
	case p.Kind == KindText, p.Kind == KindLines, p.Kind == KindImage:
		if !v.isScalar() {
			return must("text, not %s", v.describe())
		}
		return v
	case p.Kind == KindFlag:
		if v.Fields == nil && !slices.Contains([]string{"true", "false", "yes", "no"}, strings.ToLower(text)) {
			return must("true or false, not %s", v.describe())
		}
		return v
	case v.Kind == jsondoc.String && text == "":
		return nil
	}
	switch p.Kind {
	case KindNumber, KindLength, kindInteger:
		if p.Kind == KindLength {
			text = strings.TrimSpace(strings.TrimSuffix(text, "%"))
		}
		n, err := strconv.ParseFloat(text, 64)
		low, high := p.limits()
		if err != nil || math.IsNaN(n) || p.Kind == kindInteger && n != math.Trunc(n) {
			return must("%s, not %s", map[Kind]string{KindNumber: "a number", kindInteger: "a whole number", KindLength: "a number or a percentage"}[p.Kind], v.describe())
		} else if n < low || n > high {
			return must("from %v to %v, not %s", low, high, v.describe())
		}
	case KindChoice:
		i := slices.IndexFunc(p.Options, func(option string) bool { return strings.EqualFold(option, text) })
		if i < 0 {
			return must("one of %s, not %s%s", strings.Join(p.Options, ", "), v.describe(), diag.DidYouMean(text, p.Options))
		}
		return v.saying(p.Options[i])
	case KindPaint, kindColour:
		if p.Kind == KindPaint && v.IsObject() {
			return report.needing("gradient", v, gradientParams)
		}
		if _, ok := scene.ParseColour(text); !ok {
			return must("a colour such as #3a7bd5 or gold, not %s", v.describe())
		}
	case KindFont, kindWords:
		if p.Kind == KindFont && v.IsObject() {
			return report.needing("regular", v, fontParams)
		}
		if v.Kind == jsondoc.Array {
			return must("text or an object, not a list")
		}
	case kindList:
		if count := float64(len(v.items)); v.Kind != jsondoc.Array || count < p.Min || count > p.Max {
			return must("a list of %s", strings.TrimPrefix(fmt.Sprint(p.Min, " to ", p.Max, " values"), fmt.Sprint(p.Max, " to ")))
		}
		if checked := report.items(v, p); len(checked.items) == len(v.items) {
			return checked
		}
		return nil
	default:
		switch {
		case !v.IsObject():
			return must("an object, not %s", v.describe())
		case p.Members != nil:
			return report.record(v, p.Members, "")
		case p.Item != nil:
			return report.items(v, p)
		}
	}
	return v
}

func (report checker) items(v *Value, p Param) *Value {
	var items []*Value
	for _, item := range v.items {
		rule := *p.Item
		if rule.Name = p.Name; v.IsObject() {
			rule.Name = item.Key
		}
		if item = report.value(item, rule); item != nil {
			items = append(items, item)
		}
	}
	return v.holding(items)
}

// needing is record for an object that is of no use without one of its members.
func (report checker) needing(name string, v *Value, params []Param) *Value {
	if !v.Get(name).Flag() {
		report(v.Pos().Errorf("missing-field", "Missing required field '%s'", name))
	}
	if v = report.record(v, params, ""); !v.Get(name).Flag() {
		return nil
	}
	return v
}

func (p Param) limits() (low, high float64) {
	if p.Max == 0 {
		return -farthest, farthest
	}
	return p.Min, p.Max
}
