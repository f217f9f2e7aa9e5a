package blueprint

import (
	"cmp"
	"fmt"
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
	*rules.Game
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

// name words a field, a column or a vocabulary, for which public-assets has no labels.
func (w writer) name(keys ...string) string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = cmp.Or(w.words.Strings["blueprint.name."+key], titleOf(key))
	}
	return strings.Join(names, " · ")
}

// term words an id, by preference as the named vocabulary does.
func (w writer) term(id, vocabulary string) Value {
	defining := w.VocabularyOf(id, vocabulary)
	if defining == nil {
		return Value{Text: id}
	}
	return Value{defining.Label(w.labelLang, id), id, definitionPath(defining, id)}
}

func (w writer) terms(ids []string, vocabulary string) []Value {
	values := make([]Value, len(ids))
	for i, id := range ids {
		values[i] = w.term(id, vocabulary)
	}
	return values
}

// values words some JSON values, less those that are null or empty.
func (w writer) values(nodes []*jsondoc.Node, vocabulary string) (values []Value) {
	for _, n := range nodes {
		switch n.Kind {
		case jsondoc.Null:
		case jsondoc.String:
			if n.Text() != "" {
				values = append(values, w.term(n.Text(), vocabulary))
			}
		case jsondoc.Boolean:
			values = append(values, Value{Text: w.words.Say(fmt.Sprint("blueprint.", n.Value()))})
		default:
			text, _ := n.MarshalJSON()
			values = append(values, Value{Text: string(text)})
		}
	}
	return values
}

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
