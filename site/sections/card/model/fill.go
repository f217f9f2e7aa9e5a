package model

import (
	"strings"

	"github.com/playsite/playsite/site/tools/diag"
)

// fill replaces each ${name} in a value's strings. A string that is one reference
// becomes that value, with its origin. What is put in is not looked at again, so
// the text of a field stays text.
func (c *Card) fill(v *Value, s scope) *Value {
	return v.rewrite(filler{Card: c, scope: s, whole: v}.fillString)
}

type filler struct {
	*Card
	scope    scope
	whole    *Value // all that is being filled in
	inOption bool   // an option's member may use fields, but those that it leads to may not
}

func (f filler) fillString(v *Value) *Value {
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
			found := f.reference(v, name)
			if found != nil && v.text == "${"+name+"}" {
				found = found.named(v.Key)
				found.Fields = append(filled.Fields, found.Fields...)
				found.isUnset = isZero(found) && !f.prints(f.whole, name) // a power of 0 is still a power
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
			f.Fail(v, "limit", "With its fields filled in, this text is longer than the limit of %d MB", maxExpanded>>20)
			return filled
		}
	}
	filled.text = text.String()
	fillPart := func(part string) *Value { return f.fillString(v.withText(part)) }
	filled.template = &template{v.text, fillPart}
	return filled
}

func isZero(v *Value) bool {
	n, isNumber := asNumber(v.text)
	return isNumber && n == 0
}

// reference finds what name, or name.member, stands for. On a back, card.name is always the card's.
func (f filler) reference(origin *Value, reference string) *Value {
	rest, isOfCard := strings.CutPrefix(reference, "card.")
	isOfCard = isOfCard && f.scope.find("card") == nil
	if isOfCard {
		reference = rest
	}
	name, member, isMember := strings.Cut(reference, ".")
	var field *Field
	if isOfCard && f.front != nil {
		field = f.fieldOfFront(name)
	} else {
		field = f.lookUpField(name, f.scope)
	}
	if field == nil {
		var known []string
		for _, field := range f.scope {
			known = append(known, field.Name)
		}
		f.Warn(origin, "unknown-field", "There is no field '%s'%s", name, diag.DidYouMean(name, known))
		return nil
	}
	field.used = true
	if isMember {
		chosen := field.declaration.Get("options").Get(field.Value.Text())
		if v := chosen.Get(member); v != nil && !f.inOption {
			return v.rewrite(filler{f.Card, f.scope, f.whole, true}.fillString)
		}
		return chosen.Get(member)
	}
	return field.Value
}
