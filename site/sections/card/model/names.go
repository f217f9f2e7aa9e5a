package model

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

var deviceName = regexp.MustCompile(`^(con|prn|aux|nul|com[0-9]|lpt[0-9])$`)

// Slug turns a name into an id that is safe as a file name and in an address, on any system.
func Slug(name string) string {
	const longest = 60
	plain := strings.Map(inSlug, withoutAccents(name))
	runes := []rune(strings.Join(strings.Fields(plain), "-"))
	id := strings.Trim(string(runes[:min(len(runes), longest)]), "-_")
	if deviceName.MatchString(id) { // Windows keeps these names for itself
		return id + "-card"
	}
	return cmp.Or(id, "card")
}

// withoutAccents leaves Cyrillic as it is, since й is a letter of its own.
func withoutAccents(name string) string {
	var plain strings.Builder
	for _, r := range norm.NFC.String(name) {
		if unicode.Is(unicode.Cyrillic, r) {
			plain.WriteRune(r)
			continue
		}
		for _, part := range norm.NFD.String(string(r)) {
			if !isAccent(part) {
				plain.WriteRune(part)
			}
		}
	}
	return norm.NFC.String(plain.String())
}

func isAccent(r rune) bool { return r >= '\u0300' && r <= '\u036f' }

// inSlug gives what a character becomes: a space between words, or -1 for nothing.
func inSlug(r rune) rune {
	switch {
	case r == '\'' || r == '’' || isAccent(r):
		return -1
	case r == '_' || unicode.In(r, unicode.L, unicode.N, unicode.M):
		return unicode.ToLower(r)
	}
	return ' '
}
