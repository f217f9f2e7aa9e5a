package diag

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest finds the candidate that word is most likely a slip for.
func Nearest(word string, candidates []string) (nearest string, found bool) {
	word = strings.ToLower(word)
	best := min(max(2, len(word)/3), len(word)-1, 4) + 1
	for _, candidate := range candidates {
		if gap := len(candidate) - len(word); gap >= best || -gap >= best {
			continue
		}
		distance := levenshtein.ComputeDistance(word, strings.ToLower(candidate))
		if distance < best || distance == best && found && candidate < nearest {
			best, nearest, found = distance, candidate, true
		}
	}
	return nearest, found
}

// DidYouMean is a clause to end a message with, or "" when nothing is near.
func DidYouMean(word string, candidates []string) string {
	if nearest, found := Nearest(word, candidates); found {
		return "; did you mean '" + nearest + "'?"
	}
	return ""
}
