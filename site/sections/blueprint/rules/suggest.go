package rules

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/playsite/playsite/site/tools/diag"
)

// suggest finds what a word is a slip for. Ids lose whole words as often as letters,
// so the shortest that has all its words comes before the nearest in spelling.
//
// It has a twin in static/blueprint/suggest.ts. TestBuilderAgreesWithTheBuild holds the two together.
func suggest(word string, candidates []string) string {
	wanted := wordsOf(word)
	fuller := filter(candidates, func(candidate string) bool { return containsAll(wordsOf(candidate), wanted) })
	if len(wanted) > 0 && len(fuller) > 0 {
		return slices.MinFunc(fuller, func(a, b string) int { return utf8.RuneCountInString(a) - utf8.RuneCountInString(b) })
	}
	nearest, _ := diag.Nearest(word, candidates)
	return nearest
}

func containsAll(words, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(words, word) })
}

func didYouMean(word string, candidates []string) string {
	if best := suggest(word, candidates); best != "" {
		return "; did you mean '" + best + "'?"
	}
	return ""
}

func wordsOf(id string) []string {
	return strings.FieldsFunc(strings.ToLower(id), func(r rune) bool { return r == '_' || r == '-' || r == ' ' })
}
