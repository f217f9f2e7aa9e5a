package rules

import (
	"maps"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/jsondoc"
)

// findGaps reports what the data lacks: once, however many languages or rows lack it.
func (g *Game) findGaps() {
	reportedIDs := map[string]bool{}
	for _, v := range g.Vocabularies {
		g.findMissingLabels(v)
		g.findMissingRows(v)
		if !v.Properties {
			g.findStrayIDs(v, reportedIDs)
		}
	}
}

func (g *Game) findMissingRows(v *Vocabulary) {
	unlabelled := filter(v.IDs, func(id string) bool { return v.Rows[id] == v.declared[id] })
	for _, id := range v.Rowless() {
		at := v.declared[id].KeyPos()
		g.report(at.Warnf(missingData, "'%s' has a label, but is not in 'data.%s'%s", id, v.Name, didYouMean(id, unlabelled)))
	}
}

func (g *Game) findMissingLabels(v *Vocabulary) {
	if len(v.IDs) == 0 {
		return
	}
	withoutTable := filter(g.Languages, func(lang string) bool { return v.labels[lang] == nil })
	if len(withoutTable) > 0 {
		at := v.declared[v.IDs[0]].KeyPos()
		g.report(at.Warnf("missing-label", "There is no 'strings.%s'%s, so its ids are shown", v.Name, g.inLanguages(withoutTable)))
	}
	for _, id := range v.IDs {
		withoutLabel := filter(g.Languages, func(lang string) bool { return v.labels[lang] != nil && v.labels[lang][id] == "" })
		if len(withoutLabel) > 0 {
			at := v.declared[id].KeyPos()
			g.report(at.Warnf("missing-label", "'%s' has no label%s, so its id is shown", id, g.inLanguages(withoutLabel)))
		}
	}
}

// inLanguages is a clause that names some languages, or "" if they are all of the game's.
func (g *Game) inLanguages(languages []string) string {
	if len(languages) == len(g.Languages) {
		return ""
	}
	return " in '" + strings.Join(languages, "', '") + "'"
}

// findStrayIDs looks at each column whose cells are mostly ids of one vocabulary, for those that are not.
func (g *Game) findStrayIDs(v *Vocabulary, reported map[string]bool) {
	columns := map[string][]*jsondoc.Node{}
	for _, id := range v.IDs {
		for _, cell := range Cells(v.Rows[id]) {
			name := strings.Join(cell.Column, ".")
			columns[name] = append(columns[name], cell.Values...)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(columns)) {
		values := filter(columns[name], func(n *jsondoc.Node) bool { return n.Text() != "" })
		usual := g.majorityVocabulary(values)
		if usual == nil {
			continue
		}
		for _, n := range values {
			id := n.Text()
			if g.byID[id] != nil || reported[id] {
				continue
			}
			reported[id] = true
			g.report(n.Pos().Warnf("unknown-id", "'%s' is not in the vocabulary '%s'%s", id, usual.Name, didYouMean(id, usual.IDs)))
		}
	}
}

// majorityVocabulary is the one that defines more than half of some ids, or nil.
func (g *Game) majorityVocabulary(ids []*jsondoc.Node) *Vocabulary {
	counts := map[*Vocabulary]int{}
	for _, id := range ids {
		v := g.byID[id.Text()]
		counts[v]++
		if counts[v] > len(ids)/2 {
			return v
		}
	}
	return nil
}
