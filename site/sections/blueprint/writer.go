package blueprint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/view"
	"github.com/playsite/playsite/site/tools/words"
)

// writer words the game's data, and makes its pages, in one of the site's languages.
type writer struct {
	loadedGame
	task      *task.Task
	lang      string
	labelLang string // that of the public-assets whose labels are shown
	words     words.Words
}

func newWriter(t *task.Task, lang string) writer {
	game := gameOf(t)
	labelLang, _ := i18n.Best(lang, game.Languages)
	return writer{game, t, lang, labelLang, view.Words(t, lang)}
}

// Value is a figure, or an id shown as its label.
type Value struct {
	Text string `json:"text"`
	ID   string `json:"-"`
	Path string `json:"-"` // of its definition, from the language's root
}

// Stat is a line of a stat block.
type Stat struct {
	Name   string  `json:"name"`
	Values []Value `json:"values"`
}

// nameKey starts the keys of the strings that word names.
const nameKey = "blueprint.name."

// name words a field, a column or a vocabulary, for which public-assets has no labels.
func (w writer) name(keys ...string) string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = cmp.Or(w.words.Strings[nameKey+key], titleOf(key))
	}
	return strings.Join(names, " · ")
}

// term words an id, by preference as the named vocabulary does.
func (w writer) term(id, vocabulary string) Value {
	defining := w.VocabularyOf(id, vocabulary)
	if defining == nil {
		return Value{Text: id}
	}
	return Value{defining.Label(w.labelLang, id), id, w.definitionPath(defining, id)}
}

func (w writer) terms(ids []string, vocabulary string) []Value {
	values := make([]Value, len(ids))
	for i, id := range ids {
		values[i] = w.term(id, vocabulary)
	}
	return values
}

// distinctTerms leaves out the ids whose label is an earlier one's, as two fingers' may be.
func (w writer) distinctTerms(ids []string) (values []Value) {
	for _, term := range w.terms(ids, "") {
		if !slices.Contains(textsOf(values), term.Text) {
			values = append(values, term)
		}
	}
	return values
}

// values words some JSON values of a type, less those that are null or empty.
func (w writer) values(nodes []*jsondoc.Node, t *rules.Type) (values []Value) {
	for _, n := range nodes {
		if value := w.value(n, w.Alternative(t, n)); value.Text != "" {
			values = append(values, value)
		}
	}
	return values
}

func (w writer) value(n *jsondoc.Node, t *rules.Type) Value {
	switch {
	case w.IsBlueprint(n):
		return Value{} // it has a stat block of its own
	case n.Kind == jsondoc.Boolean:
		return Value{Text: w.words.Say(fmt.Sprint("blueprint.", n.Value()))}
	case n.Kind == jsondoc.Number:
		return Value{Text: w.number(fmt.Sprint(n.Value()))}
	case n.Kind == jsondoc.Array:
		return Value{Text: listed(w.values(n.Children, t))}
	case n.Kind == jsondoc.Object:
		var pieces []string
		for _, member := range n.Children {
			for _, fact := range w.facts(member, t) {
				pieces = append(pieces, fact.Name+" "+listed(fact.Values))
			}
		}
		return Value{Text: strings.Join(pieces, " · ")}
	case n.Text() == "":
		return Value{}
	case t.Input == rules.Reference:
		return w.reference(n.Text())
	}
	return w.term(n.Text(), t.Vocabulary)
}

// number keeps every digit as it is written, with the language's own decimal mark.
func (w writer) number(digits string) string {
	half := []rune(w.words.Number(0.5, 1))
	return strings.Replace(digits, ".", string(half[1]), 1)
}

func (w writer) reference(name string) Value {
	e, found := currentIndex.Get(w.task)[name]
	if !found {
		return Value{Text: name}
	}
	return Value{Text: w.title(e), Path: itemPath(e.ID)}
}

// title is the overlay's, or else is made from the file's name.
func (w writer) title(e entry) string {
	return cmp.Or(w.Title(w.lang, e.ID, e.name()), titleOf(e.name()))
}

func listed(values []Value) string { return strings.Join(textsOf(values), ", ") }

// publish renders a page and makes it findable, by its title and by further texts.
func (w writer) publish(page view.Page, kind string, texts ...string) {
	page.Lang = w.lang
	view.Render(w.task, page)
	w.task.Index(page.Findable(kind, texts...))
}

func textsOf(values []Value) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = value.Text
	}
	return texts
}
