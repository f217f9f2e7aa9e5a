// Package search builds the index that the portal's search box reads.
package search

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Entry is one thing that a visitor can find, in one language.
type Entry struct {
	_       struct{} `cbor:",toarray"`
	Lang    string
	Path    string // of its page, from the language's root; it may end in a #fragment
	Kind    string // the key of the string that says what it is, such as "kind.game"
	Title   string
	Summary string
	Tags    string // further words that rank just under the title, from Words
	Body    string // the rest of its words, from Words
}

// Fold removes case and accents from a text, and turns all but its letters and digits into spaces.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsLetter(r) || unicode.IsNumber(r):
			return unicode.ToLower(r)
		case unicode.IsMark(r):
			return -1
		}
		return ' '
	}, norm.NFKD.String(text))
}

// Words reduces texts to their distinct folded words, sorted and separated by spaces.
func Words(texts ...string) string {
	words := strings.Fields(Fold(strings.Join(texts, " ")))
	slices.Sort(words)
	return strings.Join(slices.Compact(words), " ")
}
