package model

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// template is text as it was written, with the means to fill in any part of it. A condition is
// read from this and never from the result, so that a field's own text cannot be an operator.
type template struct {
	written string
	fill    func(part string) *Value
}

var (
	comparison     = regexp.MustCompile(`^([^=!<>&|]*)(==|!=|<=|>=|<|>)\s*("[^"]*"|'[^']*'|[^=<>&|]*)$`)
	onlyReferences = regexp.MustCompile(`^(\$\{[^}]*\}\s*)+$`)
)

// holds works out a condition, if the text is one. As usual, && binds more tightly than ||.
func (t *template) holds() (holds, valid bool) {
	for alternative := range strings.SplitSeq(t.written, "||") {
		all := true
		for term := range strings.SplitSeq(alternative, "&&") {
			own, valid := t.term(strings.TrimSpace(term))
			if !valid {
				return false, false
			}
			all = all && own
		}
		holds = holds || all
	}
	return holds, true
}

func (t *template) term(text string) (holds, valid bool) {
	if parts := comparison.FindStringSubmatch(text); parts != nil {
		left, right := t.operand(parts[1]), t.operand(parts[3])
		return compare(left, parts[2], right), strings.TrimSpace(parts[1]) != ""
	}
	rest, negated := strings.CutPrefix(text, "!")
	rest = strings.TrimSpace(rest)
	if !onlyReferences.MatchString(rest) {
		return false, false
	}
	return t.fill(rest).isSet() != negated, true
}

func (t *template) operand(text string) *Value {
	text = strings.TrimSpace(text)
	for _, quote := range []string{`"`, `'`} {
		if len(text) > 1 && strings.HasPrefix(text, quote) && strings.HasSuffix(text, quote) {
			return t.fill(text[1 : len(text)-1])
		}
	}
	return t.fill(text)
}

// isSet is Flag for a value that came from a field.
func (v *Value) isSet() bool { return v.Flag() && !v.isUnset }

// compare takes two numbers as numbers, and two texts whatever their letter case.
// A number is neither more nor less than a text, and nothing is more or less than no value.
func compare(left *Value, operator string, right *Value) bool {
	a, b := left.comparable(), right.comparable()
	x, aIsNumber := asNumber(a)
	y, bIsNumber := asNumber(b)
	order := strings.Compare(a, b)
	if aIsNumber && bIsNumber {
		order = cmp.Compare(x, y)
	}
	switch {
	case operator == "==":
		return order == 0
	case operator == "!=":
		return order != 0
	case aIsNumber != bIsNumber, a == "", b == "":
		return false
	case order == 0:
		return strings.HasSuffix(operator, "=")
	}
	return (order < 0) == strings.HasPrefix(operator, "<")
}

// comparable has one spelling for each number and each flag.
func (v *Value) comparable() string {
	text := strings.ToLower(strings.TrimSpace(cmp.Or(v.plain, v.text)))
	switch {
	case slices.Contains(yesWords, text):
		return "1"
	case slices.Contains(noWords, text):
		return "0"
	}
	return strings.Replace(text, "−", "-", 1)
}

// prints reports whether some components, as they are written, show a field as text.
func (c *Card) prints(v *Value, field string) bool {
	t, _ := c.Type(v.Get("type").Text())
	for _, member := range v.Items() {
		p, _ := findParam(t.Params, member.Key)
		isText := p.Kind == KindText || p.Kind == KindLines
		if isText && strings.Contains(strings.ToLower(member.text), "${"+strings.ToLower(field)+"}") {
			return true
		}
		if c.prints(member, field) {
			return true
		}
	}
	return false
}
