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

// checker holds values to their declarations.
type checker func(diag.Problem)

// synonyms is our name for what people know by another, for use in suggestions.
var synonyms = map[string]string{"color": "fill", "colour": "fill", "fontSize": "size"}

// record keeps the members of an object that are declared and valid, under their declared names.
func (report checker) record(v *Value, params []Param, hint string) *Value {
	var members []*Value
	for _, member := range v.items {
		if p, known := findParam(params, member.Key); known {
			if checked := report.value(member.named(p.Name), p); checked != nil {
				members = append(members, checked)
			}
		} else if member.Key != "$schema" {
			meant := cmp.Or(synonyms[member.Key], member.Key)
			suggestion := cmp.Or(diag.DidYouMean(meant, namesOf(params)), hint)
			report(member.keyPos().Warnf("unknown-field", "Unknown field '%s' is ignored%s", member.Key, suggestion))
		}
	}
	return v.withItems(members)
}

// recordNeeding is record for an object that is of no use without one of its members.
func (report checker) recordNeeding(name string, v *Value, params []Param) *Value {
	if !v.Get(name).Flag() {
		report(v.Pos().Errorf("missing-field", "Missing required field '%s'", name))
	}
	checked := report.record(v, params, "")
	if !checked.Get(name).Flag() {
		return nil
	}
	return checked
}

// mustBe reports what a value should have been. It gives nil, to use in the value's place.
func (report checker) mustBe(v *Value, p Param, format string, args ...any) *Value {
	report(v.Pos().Errorf("invalid-value", "'%s' must be %s", p.Name, fmt.Sprintf(format, args...)))
	return nil
}

var flagWords = []string{"true", "false", "yes", "no"}

// value gives v in its usual form, or nil if it is empty or not what p takes.
func (report checker) value(v *Value, p Param) *Value {
	text := strings.TrimSpace(v.text)
	switch {
	case v.Kind == jsondoc.Null, p.Kind == kindAny:
		return v
	case p.Kind == KindText, p.Kind == KindLines, p.Kind == KindImage:
		if !v.isScalar() {
			return report.mustBe(v, p, "text, not %s", v.describe())
		}
		return v
	case p.Kind == KindFlag:
		fromField := v.Fields != nil // any value of a field can turn a flag on
		if !fromField && !slices.Contains(flagWords, strings.ToLower(text)) {
			return report.mustBe(v, p, "true or false, not %s", v.describe())
		}
		return v
	case v.Kind == jsondoc.String && text == "": // for the other kinds, empty text is no value
		return nil
	}
	switch p.Kind {
	case KindNumber, KindLength, kindInteger:
		return report.number(v, p)
	case KindChoice:
		i := slices.IndexFunc(p.Options, func(option string) bool { return strings.EqualFold(option, text) })
		if i < 0 {
			options := strings.Join(p.Options, ", ")
			return report.mustBe(v, p, "one of %s, not %s%s", options, v.describe(), diag.DidYouMean(text, p.Options))
		}
		return v.withText(p.Options[i])
	case KindPaint, kindColour:
		if p.Kind == KindPaint && v.IsObject() {
			return report.recordNeeding("gradient", v, gradientParams)
		}
		if _, ok := scene.ParseColour(text); !ok {
			return report.mustBe(v, p, "a colour such as #3a7bd5 or gold, not %s", v.describe())
		}
		return v
	case KindFont, kindWords:
		if p.Kind == KindFont && v.IsObject() {
			return report.recordNeeding("regular", v, fontParams)
		}
		if v.Kind == jsondoc.Array {
			return report.mustBe(v, p, "text or an object, not a list")
		}
		return v
	case kindList:
		return report.list(v, p)
	default:
		return report.object(v, p)
	}
}

// numberWords is how a message calls each kind of number.
var numberWords = map[Kind]string{
	KindNumber:  "a number",
	kindInteger: "a whole number",
	KindLength:  "a number or a percentage",
}

func (report checker) number(v *Value, p Param) *Value {
	text := strings.TrimSpace(v.text)
	if p.Kind == KindLength {
		text = strings.TrimSpace(strings.TrimSuffix(text, "%"))
	}
	n, err := strconv.ParseFloat(text, 64)
	isNumber := err == nil && !math.IsNaN(n)
	if !isNumber || p.Kind == kindInteger && n != math.Trunc(n) {
		return report.mustBe(v, p, "%s, not %s", numberWords[p.Kind], v.describe())
	}
	if low, high := p.limits(); n < low || n > high {
		return report.mustBe(v, p, "from %v to %v, not %s", low, high, v.describe())
	}
	return v
}

// list refuses a whole list for one bad item, since its items mean something by their places.
func (report checker) list(v *Value, p Param) *Value {
	count := float64(len(v.items))
	if v.Kind != jsondoc.Array || count < p.Min || count > p.Max {
		if p.Min == p.Max {
			return report.mustBe(v, p, "a list of %v values", p.Max)
		}
		return report.mustBe(v, p, "a list of %v to %v values", p.Min, p.Max)
	}
	checked := report.items(v, p)
	if len(checked.items) < len(v.items) {
		return nil
	}
	return checked
}

func (report checker) object(v *Value, p Param) *Value {
	switch {
	case !v.IsObject():
		return report.mustBe(v, p, "an object, not %s", v.describe())
	case p.Members != nil:
		return report.record(v, p.Members, "")
	case p.Item != nil:
		return report.items(v, p)
	}
	return v
}

// items keeps what is valid in a list or a table.
func (report checker) items(v *Value, p Param) *Value {
	var items []*Value
	for _, item := range v.items {
		rule := *p.Item
		rule.Name = p.Name
		if v.IsObject() {
			rule.Name = item.Key
		}
		if checked := report.value(item, rule); checked != nil {
			items = append(items, checked)
		}
	}
	return v.withItems(items)
}
