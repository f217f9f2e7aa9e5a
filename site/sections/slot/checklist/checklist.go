// Package checklist knows which files a slot theme needs, and what each must be like.
//
// The list itself is data: checklist.json, which a portal can extend.
package checklist

import (
	_ "embed"
	"encoding/json"
	"maps"
	"slices"

	"github.com/playsite/playsite/site/sections/slot/mathpack"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Builtin is the text of our own checklist.
//
//go:embed checklist.json
var Builtin string

// Checklist is checklist.json; schemas/slot-checklist.schema.json describes each field.
type Checklist struct {
	StudioLogo string
	Features   map[string]Feature
	Types      map[string]Type
	States     []State
	Categories []Category
	Items      []Item
	PassOn     []string // patterns of the other files in assets/ that a game gets as they are
	Languages  []string
	Restricted map[string]string
	Approval   mathpack.Approval
}

// Feature is a mechanic that a game may have.
type Feature struct {
	Needs []string // it makes sense only with one of these
}

// Type is what several items' files have in common.
type Type struct {
	Formats     []string // by preference
	Beside      []string // of files that may go with the main one, under the same name
	Margin      float64  // in per cent of the width, on each side
	Kbps        []int
	MaxSeconds  float64
	MaxBytes    int64
	Silent      bool
	NoOpaquePNG bool
	Atlas       bool
	Sheet       bool
	OutsideGame bool
}

// State is a variation of a symbol or a button.
type State struct {
	Name   string
	From   string // the state that it varies, and falls back to
	Effect string
	Or     string // a state that stands in for it
	Type   string
	Rare   bool // it has no fallback unless an item names it
}

// Category is a heading of the list.
type Category struct {
	ID    string
	Title map[string]string // not an i18n.Text, so that a portal's languages are added to ours
}

// TitleIn is the heading in a language, else the next best.
func (c Category) TitleIn(lang string) string { return i18n.Text(c.Title).In(lang) }

// Item is one thing for an artist to make, in one or more states.
type Item struct {
	Key      string
	Category string
	Title    map[string]string
	Type     string
	Size     []int
	Fit      string
	Alpha    bool
	Notes    []string

	Required bool
	Features []string // any of these makes it required
	Unlisted bool
	States   []string
	Advised  []string
	Aliases  []string
	Or       [][]string

	From        string
	Effect      string
	Engine      bool
	Placeholder string
}

// Load gives a fresh copy of our own checklist.
func Load() *Checklist {
	var c Checklist
	if err := json.Unmarshal([]byte(Builtin), &c); err != nil {
		panic(err)
	}
	return &c
}

// Extend lays a portal's checklist, which its schema has passed, over this one.
// An entry with a known name changes only the fields that it gives.
func (c *Checklist) Extend(root *jsondoc.Node) (problems []diag.Problem) {
	decode := func(node *jsondoc.Node, into any) {
		if err := node.Decode(into); err != nil {
			problems = append(problems, diag.From(node.Pos().File, err))
		}
	}
	for _, node := range root.Get("types").Items() {
		changed := c.Types[node.Key]
		decode(node, &changed)
		c.Types[node.Key] = changed
		if len(changed.Formats) == 0 {
			problems = append(problems, node.Pos().Errorf("missing-field", "Missing required field '%s.formats'", node.Field()))
		}
	}
	for _, node := range root.Get("states").Items() {
		isSame := func(state State) bool { return state.Name == node.Get("name").Text() }
		decode(node, findOrAdd(&c.States, isSame, State{}))
	}
	for _, node := range root.Get("categories").Items() {
		isSame := func(category Category) bool { return category.ID == node.Get("id").Text() }
		decode(node, findOrAdd(&c.Categories, isSame, Category{}))
	}
	for _, node := range root.Get("items").Items() {
		isSame := func(item Item) bool { return item.Key == node.Get("key").Text() }
		decode(node, findOrAdd(&c.Items, isSame, Item{Type: "image", Category: "frames"}))
	}
	plainFields := map[string]any{
		"studioLogo": &c.StudioLogo,
		"features":   &c.Features,
		"passOn":     &c.PassOn,
		"languages":  &c.Languages,
		"restricted": &c.Restricted,
		"approval":   &c.Approval,
	}
	for key, into := range plainFields {
		if node := root.Get(key); node != nil {
			decode(node, into)
		}
	}
	return append(problems, c.checkNames(root)...)
}

func findOrAdd[T any](list *[]T, is func(T) bool, fresh T) *T {
	if i := slices.IndexFunc(*list, is); i >= 0 {
		return &(*list)[i]
	}
	*list = append(*list, fresh)
	return &(*list)[len(*list)-1]
}

// checkNames finds what an extension refers to, but nothing defines.
func (c *Checklist) checkNames(root *jsondoc.Node) (problems []diag.Problem) {
	check := func(what string, known []string, nodes ...*jsondoc.Node) {
		problems = append(problems, unknown(what, known, nodes)...)
	}
	var states, categories []string
	for _, state := range c.States {
		states = append(states, state.Name)
	}
	for _, category := range c.Categories {
		categories = append(categories, category.ID)
	}
	types := slices.Sorted(maps.Keys(c.Types))
	for _, node := range root.Get("states").Items() {
		check("type", types, node.Get("type"))
		check("state", states, node.Get("from"), node.Get("or"))
	}
	for _, node := range root.Get("items").Items() {
		check("type", types, node.Get("type"))
		check("category", categories, node.Get("category"))
		check("feature", slices.Sorted(maps.Keys(c.Features)), node.Get("features").Items()...)
		check("state", states, slices.Concat(node.Get("states").Items(), node.Get("advised").Items())...)
		if from := node.Get("from"); from != nil && !c.knows(from.Text()) {
			problems = append(problems, from.Pos().Errorf("invalid-value", "No item has the key '%s'", from.Text()))
		}
	}
	return problems
}

// CheckFeatures checks the list of features in a theme's manifest.
func (c *Checklist) CheckFeatures(list *jsondoc.Node) []diag.Problem {
	problems := unknown("feature", slices.Sorted(maps.Keys(c.Features)), list.Items())
	listed := map[string]bool{}
	for _, node := range list.Items() {
		listed[node.Text()] = true
	}
	for _, node := range list.Items() {
		needs := c.Features[node.Text()].Needs
		if len(needs) == 0 || slices.ContainsFunc(needs, func(need string) bool { return listed[need] }) {
			continue
		}
		var quoted []string
		for _, need := range needs {
			quoted = append(quoted, "'"+need+"'")
		}
		choice := phrase.InEnglish(phrase.Either(quoted))
		problems = append(problems, node.Pos().Warnf("feature", "The feature '%s' needs %s too", node.Text(), choice))
	}
	return problems
}

func unknown(what string, known []string, nodes []*jsondoc.Node) (problems []diag.Problem) {
	for _, node := range nodes {
		if name := node.Text(); node != nil && !slices.Contains(known, name) {
			hint := diag.DidYouMean(name, known)
			problems = append(problems, node.Pos().Errorf("invalid-value", "Unknown %s '%s'%s", what, name, hint))
		}
	}
	return problems
}
