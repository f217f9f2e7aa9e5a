package filename

import (
	"regexp"
	"strings"
)

var digits = regexp.MustCompile(`\d+`)

// Compare orders names as a file manager does: whatever their case, and with 2 before 10.
func Compare(a, b string) int { return strings.Compare(SortKey(a), SortKey(b)) }

// SortKey is what Compare compares.
func SortKey(name string) string {
	const width = 20
	return digits.ReplaceAllStringFunc(Fold(name), func(number string) string {
		return strings.Repeat("0", max(width-len(number), 0)) + number
	})
}
