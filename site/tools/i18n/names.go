package i18n

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Title makes a name for people from a file's or an id: "first-card" gives "First card".
func Title(name string) string {
	words := strings.NewReplacer("-", " ", "_", " ").Replace(name)
	first, size := utf8.DecodeRuneInString(words)
	if size == 0 {
		return ""
	}
	return string(unicode.ToTitle(first)) + words[size:]
}

// Split gives the words, in lower case, of a name from a program, such as maxDexterity or ITEM_TYPE.
func Split(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	isSeparator := func(r rune) bool { return strings.ContainsRune(" _-./", r) }
	return strings.FieldsFunc(strings.ToLower(spaced.String()), isSeparator)
}

// Shorten cuts a text to at most so many characters, the last being an ellipsis.
func Shorten(text string, length int) string {
	if runes := []rune(text); len(runes) > length {
		return string(runes[:length-1]) + "…"
	}
	return text
}
