package typeset

import (
	"strings"
	"unicode"
)

// Span is a stretch of text in one style, or what stood between a pair of braces.
type Span struct {
	Text   string
	Style  Style
	Braced bool
}

// Markup reads **bold**, *italic* and {braces}. A backslash keeps the next * { } or \
// as it is, and \n is a line break. Marks that pair with nothing are plain text, as are
// the stars in "*/*" and "2*3*4".
func Markup(text string) []Span {
	runes := []rune(text)
	closers := pairBraces(runes)
	marks := pairStars(runes, closers)
	var spans []Span
	var style Style
	var plain strings.Builder
	flush := func() {
		if plain.Len() > 0 {
			spans = append(spans, Span{Text: plain.String(), Style: style})
			plain.Reset()
		}
	}
	for i := 0; i < len(runes); i++ {
		toggled, isMark := marks[i]
		end, isBrace := closers[i]
		switch {
		case isMark:
			flush()
			style ^= toggled
		case isBrace:
			flush()
			spans = append(spans, Span{Text: string(runes[i+1 : end]), Style: style, Braced: true})
			i = end
		case escapes(runes, i):
			i++
			plain.WriteRune(unescape(runes[i]))
		default:
			plain.WriteRune(runes[i])
		}
	}
	flush()
	return spans
}

func escapes(runes []rune, i int) bool {
	return runes[i] == '\\' && i+1 < len(runes) && strings.ContainsRune(`*{}\n`, runes[i+1])
}

// unescape is what a character stands for after a backslash.
func unescape(r rune) rune {
	if r == 'n' {
		return '\n'
	}
	return r
}

// pairBraces maps each opening brace to the one that closes it.
func pairBraces(runes []rune) map[int]int {
	closers := map[int]int{}
	var open []int
	for i := 0; i < len(runes); i++ {
		switch {
		case escapes(runes, i):
			i++
		case runes[i] == '{':
			open = append(open, i)
		case runes[i] == '}' && len(open) > 0:
			innermost := len(open) - 1
			closers[open[innermost]] = i
			open = open[:innermost]
		}
	}
	return closers
}

// starMarks is how many stars mark each style. Of three stars, bold takes the first two.
var starMarks = []struct {
	style Style
	width int
}{{Bold, 2}, {Italic, 1}}

// pairStars finds the stars that are marks, with the style that each one toggles.
// The second star of a pair toggles nothing.
func pairStars(runes []rune, closers map[int]int) map[int]Style {
	marks := map[int]Style{}
	open := map[Style]int{}
	for i := 0; i < len(runes); i++ {
		closer, isBrace := closers[i]
		switch {
		case isBrace:
			i = closer
		case escapes(runes, i):
			i++
		case runes[i] == '*':
			end, opens, closes := readStars(runes, i)
			at := i
			for _, mark := range starMarks {
				if end-at < mark.width {
					continue
				}
				if start, isOpen := open[mark.style]; isOpen && closes {
					for _, first := range []int{start, at} {
						marks[first+mark.width-1] = regular
						marks[first] = mark.style
					}
					delete(open, mark.style)
				} else if opens {
					open[mark.style] = at
				}
				at += mark.width
			}
			i = end - 1
		}
	}
	return marks
}

// readStars finds the end of a run of stars, and whether what stands around it lets it open or close a style.
func readStars(runes []rune, start int) (end int, opens, closes bool) {
	runeAt := func(i int) rune {
		if i < 0 || i >= len(runes) {
			return ' '
		}
		return runes[i]
	}
	end = start
	for runeAt(end) == '*' {
		end++
	}
	before, after := runeAt(start-1), runeAt(end)
	if before == '/' || after == '/' { // as in a creature's */*
		return end, false, false
	}
	inWord := (unicode.IsLetter(before) || unicode.IsDigit(before)) && !joinsWords(before) && !joinsWords(after)
	opens = !inWord && !unicode.IsSpace(after)
	closes = !unicode.IsSpace(before)
	return end, opens, closes
}

// joinsWords recognises the scripts in which no space need come before a word.
func joinsWords(r rune) bool {
	return r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan)
}
