package rules

import (
	"cmp"
	"slices"

	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Vocabulary is a set of ids, with their labels from "strings" and their rows from "data".
type Vocabulary struct {
	Name string
	IDs  []string
	Rows map[string]*jsondoc.Node
	// Properties says that the rows are not figures, but the types of each id's parameters.
	Properties bool

	labels   map[string]map[string]string // by language, then id
	declared map[string]*jsondoc.Node     // where each id is first written
}

func newVocabulary(name string) *Vocabulary {
	return &Vocabulary{
		Name:     name,
		Rows:     map[string]*jsondoc.Node{},
		labels:   map[string]map[string]string{},
		declared: map[string]*jsondoc.Node{},
	}
}

// Has reports whether an id is in the vocabulary, which may be nil.
func (v *Vocabulary) Has(id string) bool { return v != nil && v.declared[id] != nil }

// Label is an id's label in one of the game's languages, or else the id.
func (v *Vocabulary) Label(lang, id string) string { return cmp.Or(v.labels[lang][id], id) }

// IsProperty reports whether an id is a property whose parameters are known.
func (v *Vocabulary) IsProperty(id string) bool { return v.Properties && v.Rows[id] != nil }

// Usable lists the ids that a blueprint may hold: all, but for a property that is only a label.
func (v *Vocabulary) Usable() []string {
	return filter(v.IDs, func(id string) bool { return !v.Properties || v.IsProperty(id) })
}

// Rowless lists the ids that its data leaves out, if it has any data.
func (v *Vocabulary) Rowless() []string {
	return filter(v.IDs, func(id string) bool { return len(v.Rows) > 0 && v.Rows[id] == nil })
}

// Cell is one figure of a row.
type Cell struct {
	Column []string        // the keys that lead to it
	Values []*jsondoc.Node // one, or a list's items
}

// Cells flattens a row, so that a nested object gives several columns.
func Cells(n *jsondoc.Node, column ...string) (cells []Cell) {
	switch {
	case n == nil:
	case n.Kind == jsondoc.Object:
		for _, member := range n.Children {
			inner := append(slices.Clone(column), member.Key)
			cells = append(cells, Cells(member, inner...)...)
		}
	case column == nil:
		return Cells(n, "value")
	case n.Kind == jsondoc.Array:
		return []Cell{{column, n.Children}}
	default:
		return []Cell{{column, []*jsondoc.Node{n}}}
	}
	return cells
}
