package search

import (
	"sort"
	"strings"
)

// Part is the words from one up to, but without, another. A large index is written
// part by part, so that a new word leaves most of it alone.
type Part struct{ From, To string }

// Parts divides all words, in order, as befits a number of entries.
func Parts(entries int) []Part {
	const last = "\xff" // after all of UTF-8
	if entries < 200 {
		return []Part{{"", last}}
	}
	return []Part{{"", "c"}, {"c", "e"}, {"e", "h"}, {"h", "m"}, {"m", "p"}, {"p", "s"}, {"s", "t"}, {"t", last}}
}

// Of is the part's share of a text from Words.
func (p Part) Of(words string) string {
	// A space sorts before any letter, so the rest of the text stands for the word that starts it.
	start := func(bound string) int {
		return sort.Search(len(words), func(i int) bool { return words[strings.LastIndexByte(words[:i], ' ')+1:] >= bound })
	}
	return strings.TrimSuffix(words[start(p.From):start(p.To)], " ")
}

// Append adds the shards of a later part.
func (t *Table) Append(later Table) {
	t.Starts, t.Shards = append(t.Starts, later.Starts...), append(t.Shards, later.Shards...)
}
