package diag

import (
	"slices"
	"unicode/utf8"
)

// Lines gives many positions in one text, each without reading it from the start.
type Lines struct {
	name, text string
	starts     []int
	last       Position // on a minified file's one line, columns are counted on from here
	lastOffset int
}

// NewLines indexes a file's text.
func NewLines(name, text string) *Lines {
	l := &Lines{name: name, text: text, starts: []int{0}}
	for i := range len(text) {
		if text[i] == '\n' {
			l.starts = append(l.starts, i+1)
		}
	}
	return l
}

// At is the position of a byte offset.
func (l *Lines) At(offset int) Position {
	offset = min(max(offset, 0), len(l.text))
	line, _ := slices.BinarySearch(l.starts, offset+1)
	if line != l.last.Line || offset < l.lastOffset {
		l.last, l.lastOffset = Position{l.name, line, 1}, l.starts[line-1]
	}
	l.last.Column += utf8.RuneCountInString(l.text[l.lastOffset:offset])
	l.lastOffset = offset
	return l.last
}
