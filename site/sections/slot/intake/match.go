package intake

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/sections/slot/phrase"
)

// matcher finds keys. It is sure of one only if the key accounts for every word of a name, the name and its
// folders give every word that the key needs, the size is plausible, and nothing else fits as well.
type matcher struct {
	*theme
	candidates []candidate
	known      map[string]bool // the words that tell one asset from another
	stems      map[string]bool // of all the pieces, in lower case
}

// candidate is a row, with its key in words.
type candidate struct {
	checklist.Row
	words, understood []string
}

// reading is a piece's name and folders, in the words of keys.
type reading struct {
	name    []string
	folders [][]string
}

func newMatcher(t *theme) *matcher {
	m := &matcher{theme: t, known: map[string]bool{}, stems: map[string]bool{}}
	for _, row := range t.List.Rows(t.game) {
		c := candidate{row, plainWords(row.Key), understood(row)}
		if !row.Spec.Sheet {
			m.candidates = append(m.candidates, c)
		}
		for _, word := range c.words {
			m.known[word] = m.known[word] || !slices.Contains(c.understood, word)
		}
	}
	for _, language := range t.List.Languages {
		m.known[language] = true
	}
	return m
}

func (m *matcher) read(p piece) (r reading) {
	const nearest = 3
	r.name = wordsOf(p.stem, m.ID)
	for _, folder := range p.folders[:min(len(p.folders), nearest)] {
		if words := wordsOf(folder, m.ID); len(words) > 0 {
			r.folders = append(r.folders, words)
		}
	}
	if len(r.name) == 0 && len(r.folders) > 0 { // frames that have only a number
		r.name, r.folders = r.folders[0], r.folders[1:]
	}
	if slices.Contains(slices.Concat(r.name, slices.Concat(r.folders...)), "symbol") {
		for i, word := range r.name {
			r.name[i] = cmp.Or(symbolLetters[word], word)
		}
	}
	return r
}

// matchAll gives a job to each piece whose key is sure and is no other's too. The rest come back with the reason.
func (m *matcher) matchAll(pieces []piece) (jobs []*job, unsure []piece) {
	for _, p := range pieces {
		m.stems[strings.ToLower(p.stem)] = true
	}
	rivals := map[string][]string{}
	for _, p := range m.joinFrames(pieces) {
		row, isSure := m.match(p)
		if isSure {
			jobs = append(jobs, &job{piece: p, row: row})
			rivals[claimOf(row, p)] = append(rivals[claimOf(row, p)], p.label)
		} else {
			unsure = append(unsure, p)
		}
	}
	for i := range unsure {
		unsure[i].why = m.likely(unsure[i], jobs)
	}
	jobs = slices.DeleteFunc(jobs, func(j *job) bool {
		others := slices.DeleteFunc(slices.Clone(rivals[claimOf(j.row, j.piece)]), func(label string) bool { return label == j.label })
		if len(others) > 0 {
			j.why = phrase.Of("add.rival", j.row.Key, others[0])
			unsure = append(unsure, j.piece)
		}
		return len(others) > 0
	})
	return jobs, unsure
}

// claimOf is what only one piece can be: a row's asset, or the sound beside it.
func claimOf(row checklist.Row, p piece) string { return fmt.Sprint(row.Key, p.kind == media.Audio) }

// match gives a piece's row, if it is sure.
func (m *matcher) match(p piece) (checklist.Row, bool) {
	for _, folder := range p.folders {
		if slices.ContainsFunc(plainWords(folder), func(word string) bool { return slices.Contains(asideWords, word) }) {
			return checklist.Row{}, false
		}
	}
	row, found := m.spelt(p)
	if !found {
		row, found = m.described(p)
	}
	if !found || !p.isAnimation() || row.Spec.Sheet {
		return row, found
	}
	// A few numbered pictures of what is usually still may well be an artist's proposals.
	const manyFrames = 8
	usuallyMoves := row.Spec.Atlas && row.Base != "" || row.Spec.Takes(media.Video)
	sheet, found := m.List.Row(m.game, checklist.SheetKey(row.Key))
	return sheet, found && (usuallyMoves || len(p.frames) >= manyFrames)
}

// spelt finds the row of a name that is already a key, with or without the theme in front.
func (m *matcher) spelt(p piece) (checklist.Row, bool) {
	key := strings.TrimPrefix(checklist.Dotted(strings.ToLower(p.stem)), checklist.Dotted(m.ID)+".")
	first, _, _ := strings.Cut(key, ".")
	if !slices.ContainsFunc(m.List.Items, func(item checklist.Item) bool { return strings.HasPrefix(item.Key, first) }) {
		return checklist.Row{}, false // which spares most names the search
	}
	row, found := m.List.Row(m.game, key)
	isFrame := row.Variant == checklist.Numbered && p.kind == media.Image
	return row, found && row.Spec.Takes(p.kind) && !isFrame && (!row.Spec.Sheet || p.isAnimation())
}

// described finds the row that a name describes, or the variant of one that its last word makes.
func (m *matcher) described(p piece) (checklist.Row, bool) {
	r := m.read(p)
	if row, found := m.best(p, r); found || len(r.name) < 2 {
		return row, found
	}
	last := r.name[len(r.name)-1]
	number, notNumber := strconv.Atoi(last)
	hasEnglishTwin := m.stems[strings.TrimSuffix(strings.ToLower(p.stem), last)+"en"]
	switch {
	case notNumber == nil && p.kind == media.Audio:
		last = fmt.Sprintf("%02d", number)
	case notNumber == nil, last == "sheet", slices.Contains(unclearLanguages, last) && !hasEnglishTwin:
		return checklist.Row{}, false
	}
	r.name = r.name[:len(r.name)-1]
	plain, found := m.best(p, r)
	if !found {
		return checklist.Row{}, false
	}
	row, found := m.List.Row(m.game, plain.Key+"."+last)
	return row, found && row.Varies == plain.Key
}

// best is the one row that fits a reading and takes in the most of its folders.
func (m *matcher) best(p piece, r reading) (row checklist.Row, isSure bool) {
	most := -1
	for _, c := range m.candidates {
		if !isPlausible(c.Spec, p) {
			continue
		}
		switch folders, fits := m.fit(c, p, r); {
		case fits && folders > most:
			row, most, isSure = c.Row, folders, true
		case fits && folders == most:
			isSure = false
		}
	}
	return row, isSure
}

// fit reports whether a reading says a key and nothing else, and how many of its folders agree.
func (m *matcher) fit(c candidate, p piece, r reading) (folders int, fits bool) {
	unsaid := slices.Clone(c.words)
	say := func(word string) bool {
		i := slices.Index(unsaid, word)
		if i >= 0 {
			unsaid = slices.Delete(unsaid, i, i+1)
		}
		return i >= 0
	}
	for _, word := range r.name {
		if !say(word) && (p.kind != media.Audio || !slices.Contains(soundWords, word)) {
			return 0, false
		}
	}
	if len(unsaid) == len(c.words) {
		return 0, false
	}
	isForeign := func(word string) bool {
		isNumber := word[0] <= '9'
		return !slices.Contains(unsaid, word) && (isNumber || !slices.Contains(c.words, word))
	}
	for i, folder := range r.folders {
		switch {
		case !slices.ContainsFunc(folder, isForeign):
			folders++
			for _, word := range folder {
				say(word)
			}
		case i == 0 && c.shared(folder) == 0 && m.namesAnother(folder):
			return 0, false
		}
	}
	if slices.Contains(c.words, "bg") {
		say(orientation(p.size))
	}
	return folders, !slices.ContainsFunc(unsaid, func(word string) bool { return !slices.Contains(c.understood, word) })
}

// namesAnother reports whether all that a folder's name says is in our keys, so that a key with none of it is not meant.
func (m *matcher) namesAnother(folder []string) bool {
	return !slices.ContainsFunc(folder, func(word string) bool { return !m.known[word] })
}

func orientation(size image.Point) string {
	if size.X >= size.Y {
		return "landscape"
	}
	return "portrait"
}

// isPlausible reports whether a piece is of a row's kind, and a picture near its shape and size.
func isPlausible(spec checklist.Spec, p piece) bool {
	const otherShape, otherSize = 1.5, 8.0
	if !slices.ContainsFunc(spec.Formats, func(format string) bool { return media.KindOf(format) == p.kind }) {
		return false
	}
	want := spec.UsualSize()
	if p.kind != media.Image || want == (image.Point{}) {
		return true
	}
	apart := func(a, b float64) float64 { return max(a/b, b/a) }
	shape := apart(float64(p.size.X)/float64(p.size.Y), float64(want.X)/float64(want.Y))
	return (spec.Fit == "width" || shape <= otherShape) && apart(float64(p.size.X), float64(want.X)) <= otherSize
}
