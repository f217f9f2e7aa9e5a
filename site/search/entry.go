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

// Words reduces texts to their distinct words, without case or accents, sorted
// and separated by spaces.
func Words(texts ...string) string {
	var words []string
	for _, text := range texts {
		plain := strings.Map(func(r rune) rune {
			switch {
			case unicode.IsLetter(r) || unicode.IsNumber(r):
				return unicode.ToLower(r)
			case unicode.IsMark(r):
				return -1
			}
			return ' '
		}, norm.NFKD.String(text))
		words = append(words, strings.Fields(plain)...)
	}
	slices.Sort(words)
	return strings.Join(slices.Compact(words), " ")
}
