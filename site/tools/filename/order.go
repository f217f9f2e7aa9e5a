package filename

import (
	"regexp"
	"strings"
)

var digits = regexp.MustCompile(`\d+`)

// Compare orders names as a file manager does: whatever their case, and with 2 before 10.
func Compare(a, b string) int { return strings.Compare(padNumbers(Fold(a)), padNumbers(Fold(b))) }

func padNumbers(name string) string {
	const width = 20
	return digits.ReplaceAllStringFunc(name, func(number string) string {
		return strings.Repeat("0", max(width-len(number), 0)) + number
	})
}
