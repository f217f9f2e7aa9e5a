package search

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxWord is the number of letters by which a word is known.
const maxWord = 40

// respelt is the letters that people type as others, and that Unicode does not take apart.
var respelt = map[rune]string{'æ': "ae", 'œ': "oe", 'ß': "ss", 'ø': "o", 'đ': "d", 'ł': "l", 'ı': "i", 'ς': "σ"}

// Fold removes case and accents from a text, and turns all but its letters and digits
// into spaces. In scripts written without spaces, each character becomes a word.
//
// The browser does the same to a query in static/site/search/words.ts, and a test
// compares the two on every character.
func Fold(text string) string {
	folded := make([]byte, 0, len(text))
	for _, r := range norm.NFKD.String(text) {
		r = unicode.ToLower(r)
		switch {
		case 'a' <= r && r <= 'z' || '0' <= r && r <= '9':
			folded = append(folded, byte(r))
		case r < utf8.RuneSelf:
			folded = append(folded, ' ')
		case unicode.IsMark(r):
		case !unicode.IsLetter(r) && !unicode.IsNumber(r):
			folded = append(folded, ' ')
		case respelt[r] != "":
			folded = append(folded, respelt[r]...)
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
			folded = append(folded, " "+string(r)+" "...)
		default:
			folded = utf8.AppendRune(folded, r)
		}
	}
	return string(folded)
}

// Words reduces texts to their distinct folded words, sorted and separated by spaces.
func Words(texts ...string) string {
	words := strings.Fields(Fold(strings.Join(texts, " ")))
	for i, word := range words {
		if len(word) > maxWord {
			words[i] = firstLetters(word, maxWord)
		}
	}
	slices.Sort(words)
	return strings.Join(slices.Compact(words), " ")
}

func firstLetters(word string, count int) string {
	for i := range word {
		if count == 0 {
			return word[:i]
		}
		count--
	}
	return word
}
