package rules

import (
	"maps"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/jsondoc"
)

// findGaps reports what the data lacks: once, however many languages or rows lack it.
func (g *Game) findGaps() {
	strays := map[string]bool{}
	for _, v := range g.Vocabularies {
		g.findMissingLabels(v)
		unlabelled := slices.DeleteFunc(slices.Clone(v.IDs), func(id string) bool { return v.Rows[id] != v.declared[id] })
		for _, id := range v.IDs {
			if len(v.Rows) > 0 && v.Rows[id] == nil {
				g.report(v.declared[id].KeyPos().Warnf("missing-data", "'%s' has a label, but is not in 'data.%s'%s", id, v.Name, didYouMean(id, unlabelled)))
			}
		}
		if !v.Properties {
			g.findStrayIDs(v, strays)
		}
	}
}

func (g *Game) findMissingLabels(v *Vocabulary) {
	if len(v.IDs) == 0 {
		return
	}
	in := func(languages []string) string {
		if len(languages) == len(g.Languages) {
			return ""
		}
		return " in '" + strings.Join(languages, "', '") + "'"
	}
	without := slices.DeleteFunc(slices.Clone(g.Languages), func(lang string) bool { return v.labels[lang] != nil })
	if len(without) > 0 {
		g.report(v.declared[v.IDs[0]].KeyPos().Warnf("missing-label", "There is no 'strings.%s'%s, so its ids are shown", v.Name, in(without)))
	}
	for _, id := range v.IDs {
		lacking := slices.DeleteFunc(slices.Clone(g.Languages), func(lang string) bool { return v.labels[lang] == nil || v.labels[lang][id] != "" })
		if len(lacking) > 0 {
			g.report(v.declared[id].KeyPos().Warnf("missing-label", "'%s' has no label%s, so its id is shown", id, in(lacking)))
		}
	}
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
		values := slices.DeleteFunc(columns[name], func(n *jsondoc.Node) bool { return n.Text() == "" })
		home := g.usualHome(values)
		for _, n := range values {
			if id := n.Text(); home != nil && g.homes[id] == nil && !reported[id] {
				reported[id] = true
				g.report(n.Pos().Warnf("unknown-id", "'%s' is not in the vocabulary '%s'%s", id, home.Name, didYouMean(id, home.IDs)))
			}
		}
	}
}

func (g *Game) usualHome(ids []*jsondoc.Node) *Vocabulary {
	counts := map[*Vocabulary]int{}
	for _, id := range ids {
		home := g.homes[id.Text()]
		if counts[home]++; counts[home] > len(ids)/2 {
			return home
		}
	}
	return nil
}
