// Package textedit changes parts of a text, and leaves every other byte as it is.
package textedit

import (
	"cmp"
	"slices"
)

// Edit replaces the bytes from Start up to End.
type Edit struct {
	Start, End int
	Text       string
}

// Apply makes the edits, given in any order. One that starts inside another is left out.
func Apply(text []byte, edits []Edit) []byte {
	inOrder := slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int {
		return cmp.Or(a.Start-b.Start, a.End-b.End)
	})
	var changed []byte
	done := 0
	for _, edit := range inOrder {
		if edit.Start >= done {
			changed = append(changed, text[done:edit.Start]...)
			changed = append(changed, edit.Text...)
			done = edit.End
		}
	}
	return append(changed, text[done:]...)
}
