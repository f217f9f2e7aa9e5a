// Package rules reads the vocabulary that a game publishes as public-assets, and
// derives from it the rules that its blueprints must follow.
package rules

import (
	"cmp"
	_ "embed"
	"reflect"
	"slices"
	"strings"

	"github.com/playsite/playsite/schemas"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Game is the public-assets of every language, merged.
type Game struct {
	*Rules
	Languages    []string
	Vocabularies []*Vocabulary
	Kinds        []*Kind
	Slots        []Slot

	byName    map[string]*Vocabulary
	homes     map[string]*Vocabulary // by id: the smallest vocabulary that has it
	templates []*jsondoc.Node
	problems  []diag.Problem
}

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

// Slot says where a type of item is worn.
type Slot struct {
	ItemType string
	Slots    []string
}

var (
	assetsSchema = schemas.Load("public-assets")
	slotsSchema  = schemas.Load("equipment-slots")

	//go:embed equipment-slots.json
	defaultSlots string
)

// Load makes a game of what can be read. An error is a file that could not be
// used, and a warning is a gap in the data.
func Load(sources Sources) (*Game, []diag.Problem) {
	g := &Game{byName: map[string]*Vocabulary{}, homes: map[string]*Vocabulary{}}
	for _, file := range sources.Assets {
		if root := g.parse(file, assetsSchema); root != nil {
			g.merge(file.Lang, root)
		}
	}
	for _, v := range g.Vocabularies {
		v.Properties = g.listsParameters(v)
		for _, id := range v.IDs {
			if home := g.homes[id]; home == nil || len(v.IDs) < len(home.IDs) {
				g.homes[id] = v
			}
		}
	}
	if len(g.Languages) > 0 {
		g.loadSlots(sources.Slots)
	}
	g.findGaps()
	g.compile()
	return g, diag.Sorted(g.problems)
}

func (g *Game) report(problems ...diag.Problem) { g.problems = append(g.problems, problems...) }

func (g *Game) parse(file File, schema *jsondoc.Schema) *jsondoc.Node {
	root, err := jsondoc.Parse(file.Name, file.Text)
	if err != nil {
		g.report(diag.From(file.Name, err))
		return nil
	}
	problems := schema.Check(root)
	if g.report(problems...); diag.Fail(problems, false) {
		return nil
	}
	return root
}

// merge adds what a language's file has and the earlier ones lack.
func (g *Game) merge(lang string, root *jsondoc.Node) {
	g.Languages = append(g.Languages, lang)
	for _, table := range root.Get("strings").Items() {
		v := g.declare(table)
		v.labels[lang] = map[string]string{}
		for _, label := range table.Children {
			v.labels[lang][label.Key] = strings.TrimSpace(label.Text())
		}
	}
	for _, table := range root.Get("data").Items() {
		v := g.declare(table)
		for _, row := range table.Children {
			if first := v.Rows[row.Key]; first != nil {
				g.compare(first, row)
			} else {
				v.Rows[row.Key] = row
			}
		}
	}
	for _, template := range root.Get("templates").Items() {
		if i := slices.IndexFunc(g.templates, func(n *jsondoc.Node) bool { return n.Key == template.Key }); i >= 0 {
			g.compare(g.templates[i], template)
		} else {
			g.templates = append(g.templates, template)
		}
	}
}

func (g *Game) declare(table *jsondoc.Node) *Vocabulary {
	v := g.byName[table.Key]
	if v == nil {
		v = &Vocabulary{Name: table.Key, Rows: map[string]*jsondoc.Node{}, labels: map[string]map[string]string{}, declared: map[string]*jsondoc.Node{}}
		g.byName[v.Name], g.Vocabularies = v, append(g.Vocabularies, v)
	}
	for _, n := range table.Children {
		if !v.Has(n.Key) {
			v.declared[n.Key], v.IDs = n, append(v.IDs, n.Key)
		}
	}
	return v
}

func (g *Game) compare(first, other *jsondoc.Node) {
	if !reflect.DeepEqual(first.Value(), other.Value()) {
		g.report(other.KeyPos().Warnf("languages-differ", "'%s' is not the same as in %s, which is followed", other.Field(), first.Pos().File))
	}
}

// listsParameters recognises a table of properties by its cells, most of which name types.
func (g *Game) listsParameters(v *Vocabulary) bool {
	balance := 0
	for _, row := range v.Rows {
		if row.Kind != jsondoc.Object {
			return false
		}
		for _, cell := range row.Children {
			if g.isType(cell.Text()) {
				balance++
			} else {
				balance--
			}
		}
	}
	return balance > 0 || v.Name == itemProperty && len(v.Rows) > 0
}

// loadSlots reads the portal's table, or else keeps the rows of ours that the game has ids for.
func (g *Game) loadSlots(own File) {
	for _, row := range g.parse(cmp.Or(own, File{Name: slotsFile, Text: defaultSlots}), slotsSchema).Items() {
		if row.Kind != jsondoc.Array || own.Name == "" && g.homes[row.Key] == nil {
			continue
		}
		if g.homes[row.Key] == nil {
			g.report(row.KeyPos().Warnf("unknown-id", "No vocabulary has the id '%s'", row.Key))
		}
		slot := Slot{ItemType: row.Key}
		for _, id := range row.Children {
			slot.Slots = append(slot.Slots, id.Text())
		}
		g.Slots = append(g.Slots, slot)
	}
}

// Vocabulary finds one by name, or gives nil.
func (g *Game) Vocabulary(name string) *Vocabulary { return g.byName[name] }

// Home is the vocabulary that defines an id, by preference the one named, or nil.
func (g *Game) Home(id, preferred string) *Vocabulary {
	if v := g.byName[preferred]; v.Has(id) {
		return v
	}
	return g.homes[id]
}

// SlotsOf lists where a type of item is worn.
func (g *Game) SlotsOf(itemType string) []string {
	if i := slices.IndexFunc(g.Slots, func(slot Slot) bool { return slot.ItemType == itemType }); i >= 0 {
		return g.Slots[i].Slots
	}
	return nil
}

// Language picks the file that serves one of the site's languages, and says whether it is written for it.
func (g *Game) Language(lang string) (string, bool) {
	base, _, _ := strings.Cut(strings.ToLower(lang), "-")
	for _, wanted := range []string{strings.ToLower(lang), base, ""} {
		if slices.Contains(g.Languages, wanted) {
			return wanted, true
		}
	}
	return cmp.Or(g.Languages...), false
}

// Has reports whether an id is in the vocabulary, which may be nil.
func (v *Vocabulary) Has(id string) bool { return v != nil && v.declared[id] != nil }

// Label is an id's label in one of the game's languages, or else the id.
func (v *Vocabulary) Label(lang, id string) string { return cmp.Or(v.labels[lang][id], id) }

// Usable lists the ids that a blueprint may hold: all, but for a property that is only a label.
func (v *Vocabulary) Usable() []string {
	return slices.DeleteFunc(slices.Clone(v.IDs), func(id string) bool { return v.Properties && v.Rows[id] == nil })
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
			cells = append(cells, Cells(member, append(slices.Clone(column), member.Key)...)...)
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
