// Package i18n puts things into a visitor's language: it chooses among translations, and
// words the interface's strings, numbers, names and problems.
package i18n

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// Best chooses among the languages that something has. It takes the one wanted, or that one without
// its region, or the version with no language; these are its own. Failing those it takes English, or the first.
func Best(wanted string, available []string) (choice string, own bool) {
	base, _, _ := strings.Cut(wanted, "-")
	for _, code := range []string{wanted, base, ""} {
		if i := indexOf(available, code); i >= 0 {
			return available[i], true
		}
	}
	if i := indexOf(available, English); i >= 0 {
		return available[i], false
	}
	if len(available) == 0 {
		return "", false
	}
	return slices.Min(available), false
}

// English is the language that every built-in string has.
const English = "en"

func indexOf(codes []string, code string) int {
	return slices.IndexFunc(codes, func(other string) bool { return strings.EqualFold(other, code) })
}

// Text is some words by language code. In JSON it may also be one string for all.
type Text map[string]string

// In gives the words in a language, else the next best.
func (t Text) In(lang string) string {
	if words, ok := t[lang]; ok {
		return words
	}
	choice, _ := Best(lang, slices.Sorted(maps.Keys(t)))
	return t[choice]
}

// UnmarshalJSON accepts a string or an object.
func (t *Text) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*t = Text{"": text}
		return nil
	}
	*t = nil
	return json.Unmarshal(data, (*map[string]string)(t))
}
