package rules

import (
	"maps"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/diag"
)

// Candidates lists every id that is no error.
func (t *Type) Candidates(lenient bool) []string {
	if !lenient {
		return t.IDs
	}
	return slices.Concat(t.IDs, slices.Sorted(maps.Keys(t.Wider)))
}

// suggest finds what a word is a slip for. Ids lose whole words as often as letters,
// so the shortest that has all its words comes before the nearest in spelling.
func suggest(word string, candidates []string) (best string) {
	words := wordsOf(word)
	for _, candidate := range candidates {
		if len(words) == 0 || best != "" && len(candidate) >= len(best) {
			continue
		}
		own := wordsOf(candidate)
		if !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(own, word) }) {
			best = candidate
		}
	}
	if best == "" {
		best, _ = diag.Nearest(word, candidates)
	}
	return best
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
