package model

import (
	"math"
	"strconv"
	"strings"
	"testing"
)

func FuzzConditionsAgreeWithOneAnother(f *testing.F) {
	f.Add("2", "10", "${a} < ${b} && !${b} || ${a} == 'x'")
	f.Add("Oui", "1 || 1", `${a} != "${b}"`)
	f.Add("", "−3", "${a}${b}")
	f.Fuzz(func(t *testing.T, a, b, written string) {
		fields := strings.NewReplacer("${a}", a, "${b}", b)
		read := func(condition string) (holds, valid bool) {
			fill := func(part string) *Value { return &Value{text: fields.Replace(part)} }
			return (&template{condition, fill}).holds()
		}
		holds := func(condition string) bool {
			holds, _ := read(condition)
			return holds
		}
		for one, opposite := range map[string]string{"${a}": "!${a}", "${a} == ${b}": "${b} != ${a}"} {
			if holds(one) == holds(opposite) {
				t.Errorf("%s is as %s for %q and %q", one, opposite, a, b)
			}
		}
		if holds("${a} < ${b}") != (holds("${b} >= ${a}") && holds("${a} != ${b}")) {
			t.Errorf("%q and %q are in no one order", a, b)
		}
		if once, valid := read(written); valid && holds(written+" || "+written) != once {
			t.Errorf("%q changes when it is said twice", written)
		}
	})
}

func FuzzALengthIsItsNumberAndItsUnit(f *testing.F) {
	for _, text := range []string{"63.5mm", " 9 PT", "-50%", "12px", "1e3", "infin"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		l, ok := parseLength(text)
		if !ok {
			return
		}
		again, _ := parseLength(strconv.FormatFloat(l.number, 'f', -1, 64) + l.unit)
		if again != l || l.isPhysical() && math.IsNaN(l.pixels(300)) {
			t.Errorf("%q is %v, which is read again as %v", text, l, again)
		}
	})
}
