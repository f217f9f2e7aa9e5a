// Package rules reads the vocabulary that a game publishes as public-assets, and
// derives from it the rules that its blueprints must follow.
package rules

import (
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
	byID      map[string]*Vocabulary // by id: the smallest vocabulary that has it
	overlay   *jsondoc.Node
	templates []*jsondoc.Node
	problems  []diag.Problem
}

var assetsSchema = schemas.Load("public-assets")

// Load makes a game of what can be read. An error is a file that could not be
// used, and a warning is a gap in the data.
func Load(sources Sources) (*Game, []diag.Problem) {
	g := &Game{byName: map[string]*Vocabulary{}, byID: map[string]*Vocabulary{}}
	if sources.Overlay.Name != "" {
		g.overlay = g.parse(sources.Overlay, overlaySchema)
	}
	var originals []*jsondoc.Node
	for _, file := range sources.Assets {
		if root := g.parse(file, assetsSchema); root != nil {
			originals = append(originals, root)
			g.merge(file.Lang, g.withOverlay(root, file.Lang))
		}
	}
	for _, v := range g.Vocabularies {
		v.Properties = g.listsParameters(v)
		for _, id := range v.IDs {
			if other := g.byID[id]; other == nil || len(v.IDs) < len(other.IDs) {
				g.byID[id] = v
			}
		}
	}
	if g.Usable() {
		g.findIdleRemovals(g.overlay, originals)
		g.loadSlots(sources.Slots)
	}
	g.findGaps()
	g.compile()
	return g, diag.Sorted(g.problems)
}

// Usable reports whether any public-assets could be read.
func (g *Game) Usable() bool { return len(g.Languages) > 0 }

func (g *Game) report(problems ...diag.Problem) { g.problems = append(g.problems, problems...) }

func (g *Game) parse(file File, schema *jsondoc.Schema) *jsondoc.Node {
	root, err := jsondoc.Parse(file.Name, file.Text)
	if err != nil {
		g.report(diag.From(file.Name, err))
		return nil
	}
	problems := schema.Check(root)
	g.report(problems...)
	if diag.Fail(problems, false) {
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
				g.warnIfDifferent(first, row)
			} else {
				v.Rows[row.Key] = row
			}
		}
	}
	for _, template := range root.Get("templates").Items() {
		if i := slices.IndexFunc(g.templates, func(n *jsondoc.Node) bool { return n.Key == template.Key }); i >= 0 {
			g.warnIfDifferent(g.templates[i], template)
		} else {
			g.templates = append(g.templates, template)
		}
	}
}

// declare adds a table's ids to the vocabulary of its name.
func (g *Game) declare(table *jsondoc.Node) *Vocabulary {
	v := g.byName[table.Key]
	if v == nil {
		v = newVocabulary(table.Key)
		g.byName[v.Name] = v
		g.Vocabularies = append(g.Vocabularies, v)
	}
	for _, n := range table.Children {
		if !v.Has(n.Key) {
			v.declared[n.Key] = n
			v.IDs = append(v.IDs, n.Key)
		}
	}
	return v
}

func (g *Game) warnIfDifferent(first, other *jsondoc.Node) {
	if !reflect.DeepEqual(first.Value(), other.Value()) {
		g.report(other.KeyPos().Warnf("languages-differ",
			"'%s' is not the same as in %s, which is followed", other.Field(), first.Pos().File))
	}
}

// listsParameters recognises a table of properties by its cells, most of which name types.
func (g *Game) listsParameters(v *Vocabulary) bool {
	types, figures := 0, 0
	for _, row := range v.Rows {
		if row.Kind != jsondoc.Object {
			return false
		}
		for _, cell := range row.Children {
			if g.isType(withoutMark(cell.Text())) {
				types++
			} else {
				figures++
			}
		}
	}
	return types > figures || v.Name == itemProperty && len(v.Rows) > 0
}

// Vocabulary finds one by name, or gives nil.
func (g *Game) Vocabulary(name string) *Vocabulary { return g.byName[name] }

// VocabularyOf is the vocabulary that defines an id, by preference the one named, or nil.
func (g *Game) VocabularyOf(id, preferred string) *Vocabulary {
	if v := g.byName[preferred]; v.Has(id) {
		return v
	}
	return g.byID[id]
}
