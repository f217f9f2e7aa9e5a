package typeset

import (
	"strings"
	"unicode"
)

// spaceInFrench puts a no-break space before : ; ! ? » and after «, whether or not one was typed.
func spaceInFrench(text []character) []character {
	const full, narrow = '\u00a0', '\u202f'
	var spaced []character
	for i, c := range text {
		before, after := rune(0), ' '
		if i > 0 {
			before = text[i-1].rune
		}
		if i+1 < len(text) {
			after = text[i+1].rune
		}
		space := character{rune: full, look: c.look}
		if strings.ContainsRune(";!?", c.rune) {
			space.rune = narrow
		}
		switch {
		case before == '«' && c.rune == ' ':
			c = space
		case before == '«' && !unicode.IsSpace(c.rune):
			spaced = append(spaced, space)
		case !strings.ContainsRune(":;!?»", c.rune) || before == 0: // it needs no space
		case before == ' ':
			spaced[len(spaced)-1] = space
		case unicode.IsSpace(before): // the writer chose a kind of space
		case c.rune == '»' || endsPhrase(before, after):
			spaced = append(spaced, space)
		}
		spaced = append(spaced, c)
	}
	return spaced
}

// endsPhrase reports whether a mark between two characters is the first of those that
// end a phrase, unlike the colon in 12:30, the second mark of ?! and the one in (?).
func endsPhrase(before, after rune) bool {
	isFirst := !strings.ContainsRune("!?(", before)
	atEnd := unicode.IsSpace(after) || strings.ContainsRune("!?»)", after)
	return isFirst && atEnd
}
