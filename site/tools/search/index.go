package search

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// Index is the one file that a browser asks for by name, in each language.
type Index struct {
	File    string   `json:"file"` // every other file's path, with * for its hash
	Names   Layer    `json:"names"`
	Text    Layer    `json:"text"`
	Results []string `json:"results"`
	PerFile int      `json:"perFile"` // results in each of those files
}

// Layer indexes either the entries' names or their text.
type Layer struct {
	Words Table `json:"words"`
	Typos Table `json:"typos"`
}

// ResultsPerFile is small because a search's results are seldom neighbours.
const ResultsPerFile = 16

// Result is what the search box shows of an entry: its path, kind, title and summary.
type Result [4]string

// Fields is two texts of an entry. The first ranks higher and is as it was written; the second is from Words.
type Fields [2]string

// Sort puts entries in the order that numbers them and settles ties. Short titles
// come first, so "Snake" is found ahead of "Big Snake".
func Sort(entries []*Entry) {
	type ranked struct {
		*Entry
		words int
		title string
	}
	all := make([]ranked, len(entries))
	for i, entry := range entries {
		title := Fold(entry.Title)
		words := len(strings.Fields(title)) + strings.Count(entry.Title, "#") // so that #chess comes after Chess
		all[i] = ranked{entry, words, title}
	}
	slices.SortFunc(all, func(a, b ranked) int {
		return cmp.Or(a.words-b.words, strings.Compare(a.title, b.title), strings.Compare(a.Path, b.Path))
	})
	for i, entry := range all {
		entries[i] = entry.Entry
	}
}

// Names is an entry's title, then its tags and the titles that it has in other languages.
func (e *Entry) Names(translations []string) Fields {
	lesser := e.Tags
	for _, title := range translations {
		if title != e.Title {
			lesser = Words(lesser, withRunTogether(title))
		}
	}
	return Fields{withRunTogether(e.Title), lesser}
}

// withRunTogether adds a title as one word, so that "tictactoe" finds "Tic-Tac-Toe".
func withRunTogether(title string) string {
	return title + " " + strings.ReplaceAll(Fold(title), " ", "")
}

// Text is an entry's summary and body.
func (e *Entry) Text() Fields { return Fields{e.Summary, e.Body} }

// WriteResults stores results as JSON, in order.
func WriteResults(results []Result, store Store) []string {
	files := []string{}
	for chunk := range slices.Chunk(results, ResultsPerFile) {
		data, _ := json.Marshal(chunk) // strings cannot fail
		files = append(files, store(data))
	}
	return files
}

// WriteWords stores, under each word of a part, the entries that have it. It also gives the words
// that a typo may stand for, which numbers are not.
// Each entry is one number: twice its distance from the one before, plus the field.
func WriteWords(entries []Fields, part Part, store Store) (Table, string) {
	rows := map[string]*row{}
	for i, fields := range entries {
		for field, words := range [2]string{part.Of(Words(fields[0])), part.Of(fields[1])} {
			for word := range strings.SplitSeq(words, " ") {
				r := rowOf(rows, word)
				if r.last == i+1 {
					continue
				}
				distance := i + 1 - r.last
				r.value = appendNumber(r.value, 2*distance+field)
				r.last = i + 1
			}
		}
	}
	delete(rows, "")
	table, words := writeTable(rows, store)
	hasDigit := func(word string) bool { return strings.ContainsAny(word, "0123456789") }
	return table, strings.Join(slices.DeleteFunc(words, hasDigit), " ")
}

// appendNumber writes five bits to a character, low bits first: from '0' for the last, and from 'P' for the others.
func appendNumber(text []byte, number int) []byte {
	const base = 32
	for ; number >= base; number /= base {
		text = append(text, 'P'+byte(number%base))
	}
	return append(text, '0'+byte(number))
}

// WriteTypos stores each word under its first four letters less any one of them.
// Two words that are one typo apart share such a key, wherever the typo is, so a
// browser finds every correction in four look-ups.
func WriteTypos(words string, store Store) Table {
	rows := map[string]*row{}
	var beginning string
	var targets []*row
	for word := range strings.SplitSeq(words, " ") {
		if first := firstLetters(word, 4); first != beginning {
			beginning, targets = first, targets[:0]
			for _, key := range typoKeys([]rune(first)) {
				targets = append(targets, rowOf(rows, key))
			}
		}
		for _, r := range targets {
			r.value = append(r.value, word...)
			r.value = append(r.value, ' ')
		}
	}
	table, _ := writeTable(rows, store)
	return table
}

func typoKeys(letters []rune) (keys []string) {
	switch len(letters) {
	case 3:
		keys = []string{string(letters)}
	case 4:
		for i := range letters {
			keys = append(keys, string(letters[:i])+string(letters[i+1:]))
		}
	}
	return slices.Compact(keys)
}
