package intake

import (
	"cmp"
	"slices"

	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/words"
)

// likely names the keys that share most with a piece: its words, its folders, its size, and still being missing.
func (m *matcher) likely(p piece, jobs []*job) words.Phrase {
	const few = 3
	r := m.read(p)
	scores := map[string]int{}
	var keys []string
	for _, c := range m.candidates {
		isTaken := m.has(c.Row) || slices.ContainsFunc(jobs, func(j *job) bool { return cmp.Or(j.row.Varies, j.row.Key) == c.Key })
		isUnderstood := func(word string) bool { return slices.Contains(c.understood, word) }
		named := c.shared(slices.DeleteFunc(slices.Clone(r.name), isUnderstood))
		score := 4*named + c.shared(slices.Concat(r.folders...))
		if p.kind == media.Image && p.size == c.Spec.UsualSize() {
			score += 4
		}
		isOffered := c.Listed || len(c.Unneeded) > 0 && c.Base == ""
		if score < 4 || !isOffered || !isPlausible(c.Spec, p) {
			continue
		}
		score -= len(c.words) - named
		if c.Required && !isTaken {
			score += 2
		} else if isTaken {
			score -= 2
		}
		scores[c.Key], keys = score, append(keys, c.Key)
	}
	if len(keys) == 0 {
		return phrase.Of("add.no-key")
	}
	slices.SortStableFunc(keys, func(a, b string) int { return scores[b] - scores[a] })
	return phrase.Of("add.likely", phrase.Either(keys[:min(len(keys), few)]))
}

// shared counts the words, but for numbers and lone letters, that are in the key.
func (c candidate) shared(words []string) (count int) {
	for _, word := range words {
		if word[0] > '9' && len(word) > 1 && slices.Contains(c.words, word) {
			count++
		}
	}
	return count
}
