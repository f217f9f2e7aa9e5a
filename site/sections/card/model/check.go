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
type checker struct {
	report func(diag.Problem)
	dpi    float64 // if it is known, lengths such as 12mm are turned into pixels
}

// synonyms is our name for what people know by another, for use in suggestions.
var synonyms = map[string]string{"color": "fill", "colour": "fill", "fontSize": "size"}

// record keeps the members of an object that are declared and valid, under their declared names.
func (check checker) record(v *Value, params []Param, hint string) *Value {
	var members []*Value
	for _, member := range v.items {
		if p, known := findParam(params, member.Key); known {
			if checked := check.value(member.named(p.Name), p); checked != nil {
				members = append(members, checked)
			}
		} else if member.Key != "$schema" {
			meant := cmp.Or(synonyms[member.Key], member.Key)
			suggestion := cmp.Or(diag.DidYouMean(meant, namesOf(params)), hint)
			check.report(member.keyPos().Warnf("unknown-field", "Unknown field '%s' is ignored%s", member.Key, suggestion))
		}
	}
	return v.withItems(members)
}

// recordNeeding is record for an object that is of no use without one of its members.
func (check checker) recordNeeding(name string, v *Value, params []Param) *Value {
	if !v.Get(name).Flag() {
		check.report(v.Pos().Errorf("missing-field", "Missing required field '%s'", name))
	}
	checked := check.record(v, params, "")
	if !checked.Get(name).Flag() {
		return nil
	}
	return checked
}

// mustBe reports what a value should have been. It gives nil, to use in the value's place.
func (check checker) mustBe(v *Value, p Param, format string, args ...any) *Value {
	check.report(v.Pos().Errorf("invalid-value", "'%s' must be %s", p.Name, fmt.Sprintf(format, args...)))
	return nil
}

// value gives v in its usual form, or nil if it is empty or not what p takes.
func (check checker) value(v *Value, p Param) *Value {
	text := strings.TrimSpace(v.text)
	switch {
	case v.Kind == jsondoc.Null, p.Kind == kindAny:
		return v
	case p.Kind == KindText, p.Kind == KindLines, p.Kind == KindImage:
		if !v.isScalar() {
			return check.mustBe(v, p, "text, not %s", v.describe())
		}
		return v
	case p.Kind == KindFlag:
		return check.flag(v, p)
	case v.Kind == jsondoc.String && text == "": // for the other kinds, empty text is no value
		return nil
	}
	switch p.Kind {
	case KindNumber, KindLength, kindInteger:
		return check.number(v, p)
	case KindChoice:
		i := slices.IndexFunc(p.Options, func(option string) bool { return strings.EqualFold(option, text) })
		if i < 0 {
			options := strings.Join(p.Options, ", ")
			return check.mustBe(v, p, "one of %s, not %s%s", options, v.describe(), diag.DidYouMean(text, p.Options))
		}
		return v.withText(p.Options[i])
	case KindPaint, kindColour:
		if p.Kind == KindPaint && v.IsObject() {
			return check.recordNeeding("gradient", v, gradientParams)
		}
		if _, ok := scene.ParseColour(text); !ok {
			return check.mustBe(v, p, "a colour such as #3a7bd5 or gold, not %s", v.describe())
		}
		return v
	case KindFont:
		return check.font(v, p)
	case kindTexts:
		if v.Kind == jsondoc.Array {
			return check.items(v, Param{Name: p.Name, Item: &Param{Kind: KindText}})
		}
		return check.value(v, Param{Name: p.Name, Kind: KindText})
	case kindWords, kindMask:
		if v.Kind == jsondoc.Array {
			return check.mustBe(v, p, "text or an object, not a list")
		}
		return v
	case kindList:
		return check.list(v, p)
	default:
		return check.object(v, p)
	}
}

func (check checker) flag(v *Value, p Param) *Value {
	text := strings.ToLower(strings.TrimSpace(v.text))
	switch {
	case v.template != nil:
		holds, valid := v.template.holds()
		if !valid {
			return check.mustBe(v, p, "a condition such as ${a}, !${a} or ${a} == b, not '%.60s'", v.template.written)
		}
		return v.withText(strconv.FormatBool(holds))
	case v.Fields != nil: // any value of a field can turn a flag on
		return v.withText(strconv.FormatBool(v.isSet()))
	case text == "0" || text == "1":
		return v.withText(strconv.FormatBool(text == "1"))
	case !slices.Contains(yesWords, text) && !slices.Contains(noWords, text):
		return check.mustBe(v, p, "true or false, not %s", v.describe())
	}
	return v
}

// font takes a name, a file, an object of files, or a list of those.
func (check checker) font(v *Value, p Param) *Value {
	const most = 16
	isList := func(v *Value) bool { return v.Kind == jsondoc.Array }
	switch {
	case v.IsObject():
		return check.recordNeeding("regular", v, fontParams)
	case slices.ContainsFunc(v.items, isList):
		return check.mustBe(v, p, "a list of fonts, not of lists")
	case isList(v):
		return check.list(v, Param{Name: p.Name, Min: 1, Max: most, Item: &Param{Kind: KindFont}})
	}
	return v
}

// wanted is how a message calls a kind of number.
func (p Param) wanted() string {
	switch {
	case p.Kind == kindInteger:
		return "a whole number"
	case p.Kind == KindNumber:
		return "a number"
	case p.absolute:
		return "a number of pixels or a size such as 63mm"
	}
	return "a number, a percentage or a size such as 12mm"
}

func (p Param) takes(l length) bool {
	if p.Kind == KindLength {
		return l.unit != "%" || !p.absolute
	}
	return l.unit == "" && (p.Kind != kindInteger || l.number == math.Trunc(l.number))
}

// isAmbiguous recognises 1,250 and, for a whole number, 1.000.
func (p Param) isAmbiguous(v *Value) bool {
	text := v.text
	if p.Kind == kindInteger && v.Kind == jsondoc.String {
		text = strings.Replace(text, ".", ",", 1)
	}
	return v.plain == "" && maybeThousands.MatchString(text)
}

func (check checker) number(v *Value, p Param) *Value {
	if p.isAmbiguous(v) {
		return check.mustBe(v, p, "a number with no mark between its thousands, not %s, which can be read in two ways", v.describe())
	}
	l, isLength := parseLength(v.text)
	if !isLength || !p.takes(l) {
		if v.plain == "" {
			return check.mustBe(v, p, "%s, not %s", p.wanted(), v.describe())
		}
		return check.number(v.withText(v.plain), p)
	}
	checked := v
	if l.isPhysical() {
		if check.dpi == 0 {
			return v
		}
		l.number = l.pixels(check.dpi)
		checked = v.withText(number(l.number).text)
		checked.hadUnit = true
	}
	if low, high := p.limits(); l.number < low || l.number > high {
		if checked.hadUnit {
			return check.mustBe(v, p, "from %v to %v pixels, and %s makes %.0f", low, high, v.describe(), l.number)
		}
		return check.mustBe(v, p, "from %v to %v, not %s", low, high, v.describe())
	}
	return checked
}

// list refuses a whole list for one bad item, since its items mean something by their places.
func (check checker) list(v *Value, p Param) *Value {
	count := float64(len(v.items))
	if v.Kind != jsondoc.Array || count < p.Min || count > p.Max {
		if p.Min == p.Max {
			return check.mustBe(v, p, "a list of %v values", p.Max)
		}
		return check.mustBe(v, p, "a list of %v to %v values", p.Min, p.Max)
	}
	checked := check.items(v, p)
	if len(checked.items) < len(v.items) {
		return nil
	}
	return checked
}

func (check checker) object(v *Value, p Param) *Value {
	switch {
	case !v.IsObject():
		return check.mustBe(v, p, "an object, not %s", v.describe())
	case p.Members != nil:
		return check.record(v, p.Members, "")
	case p.Item != nil:
		return check.items(v, p)
	}
	return v
}

// items keeps what is valid in a list or a table.
func (check checker) items(v *Value, p Param) *Value {
	var items []*Value
	for _, item := range v.items {
		rule := *p.Item
		rule.Name = p.Name
		if v.IsObject() {
			rule.Name = item.Key
		}
		if checked := check.value(item, rule); checked != nil {
			items = append(items, checked)
		}
	}
	return v.withItems(items)
}
