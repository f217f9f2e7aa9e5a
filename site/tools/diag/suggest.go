package diag

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest finds the candidate that word is most likely a slip for. No suggestion is better
// than a far one, so the shorter the word, the fewer slips it may hold.
func Nearest(word string, candidates []string) (nearest string, found bool) {
	word = strings.ToLower(word)
	length := utf8.RuneCountInString(word)
	reach := min(length/3, 4)
	for _, candidate := range candidates {
		if gap := utf8.RuneCountInString(candidate) - length; max(gap, -gap) > reach {
			continue
		}
		distance := slips(word, strings.ToLower(candidate))
		if distance < reach || distance == reach && (!found || candidate < nearest) {
			reach, nearest, found = distance, candidate, true
		}
	}
	return nearest, found
}

// slips counts the letters to add, drop or change. Two that have changed places count once.
func slips(from, to string) int {
	distance := levenshtein.ComputeDistance(from, to)
	if distance == 2 && slices.Equal(sortedLetters(from), sortedLetters(to)) {
		return 1
	}
	return distance
}

func sortedLetters(word string) []rune { return slices.Sorted(slices.Values([]rune(word))) }

// DidYouMean is a clause to end a message with, or "" when nothing is near.
func DidYouMean(word string, candidates []string) string {
	if nearest, found := Nearest(word, candidates); found {
		return "; did you mean '" + nearest + "'?"
	}
	return ""
}
