package typeset_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/playsite/playsite/site/sections/card/typeset"
)

var markups = map[string]string{
	"a **b** *c* ***d***":  "a |b:b| |i:c| |bi:d",
	"*a **b** c*":          "i:a |bi:b|i: c",
	"**Fly** *(Up {t}.)*":  "b:Fly| |i:(Up |i:{t}|i:.)",
	"*/* 2*3*4 1+*/1+* a*": "*/* 2*3*4 1+*/1+* a*",
	"* one\n* two":         "* one\n* two",
	`\*a\* \{b} c\nd \x`:   "*a* {b} c\nd \\x",
	`{"a": {"b": "*"}} {`:  `{"a": {"b": "*"}}| {`,
	"*a *b":                "*a *b",
	"*a {b*} c":            "*a |{b*}| c",
	`{a\}b}`:               `{a\}b}`,
	"持つ*ショック*を":            "持つ|i:ショック|を",
	"2**点**の":              "2|b:点|の",
	"**never closed":       "**never closed",
}

func TestMarkup(t *testing.T) {
	prefixes := map[typeset.Style]string{typeset.Bold: "b:", typeset.Italic: "i:", typeset.Bold | typeset.Italic: "bi:"}
	for text, want := range markups {
		var got []string
		for _, span := range typeset.Markup(text) {
			if span.Braced {
				span.Text = "{" + span.Text + "}"
			}
			got = append(got, prefixes[span.Style]+span.Text)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q is read as %q, want %q", text, strings.Join(got, "|"), want)
		}
	}
}

// FuzzMarkup holds that nothing but marks is ever lost.
func FuzzMarkup(f *testing.F) {
	for text := range markups {
		f.Add(text)
	}
	unmarked := strings.NewReplacer("*", "", "{", "", "}", "", `\`, "", "n", "", "\n", "")
	f.Fuzz(func(t *testing.T, text string) {
		var kept strings.Builder
		for _, span := range typeset.Markup(text) {
			kept.WriteString(span.Text)
		}
		if utf8.ValidString(text) && unmarked.Replace(kept.String()) != unmarked.Replace(text) {
			t.Errorf("%q became %q", text, &kept)
		}
	})
}
