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
		if toggled, isMark := marks[i]; isMark {
			flush()
			style ^= toggled
		} else if end, isBrace := closers[i]; isBrace {
			flush()
			spans, i = append(spans, Span{string(runes[i+1 : end]), style, true}), end
		} else if !escapes(runes, i) {
			plain.WriteRune(runes[i])
		} else if i++; runes[i] == 'n' {
			plain.WriteByte('\n')
		} else {
			plain.WriteRune(runes[i])
		}
	}
	flush()
	return spans
}

func escapes(runes []rune, i int) bool {
	return runes[i] == '\\' && i+1 < len(runes) && strings.ContainsRune(`*{}\n`, runes[i+1])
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
			closers[open[len(open)-1]], open = i, open[:len(open)-1]
		}
	}
	return closers
}

// pairStars finds the stars that are marks, with the style that each one toggles.
func pairStars(runes []rune, closers map[int]int) map[int]Style {
	marks := map[int]Style{}
	open := map[Style]int{}
	around := func(i int) rune {
		if i < 0 || i >= len(runes) {
			return ' '
		}
		return runes[i]
	}
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for i := 0; i < len(runes); i++ {
		if end, isBrace := closers[i]; isBrace {
			i = end
		} else if escapes(runes, i) {
			i++
		} else if runes[i] == '*' {
			at, end := i, i
			for around(end) == '*' {
				end++
			}
			before, after := around(i-1), around(end)
			opens := !inWord(before) && before != '/' && !unicode.IsSpace(after) && after != '/'
			closes := !unicode.IsSpace(before) && before != '/' && after != '/'
			for _, style := range []Style{Bold, Italic} {
				width := 3 - int(style)
				start, isOpen := open[style]
				switch {
				case end-at < width:
					continue
				case isOpen && closes:
					marks[start+width-1], marks[at+width-1] = 0, 0
					marks[start], marks[at] = style, style
					delete(open, style)
				case opens:
					open[style] = at
				}
				at += width
			}
			i = end - 1
		}
	}
	return marks
}
