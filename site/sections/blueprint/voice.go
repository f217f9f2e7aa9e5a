package blueprint

import (
	"fmt"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/search"
	"github.com/playsite/playsite/site/tools/view"
	"github.com/playsite/playsite/site/tools/words"
)

// voice words the game's data, and makes its pages, in one of the site's languages.
type voice struct {
	*rules.Game
	task    *task.Task
	theme   *view.Theme
	lang    string
	labels  string // the language of the public-assets that serves it
	strings words.Words
}

func (s section) voice(t *task.Task, lang string) voice {
	view.Current.Get(t)
	labels, _ := s.game().Language(lang)
	return voice{s.game(), t, s.Theme, lang, labels, s.Theme.Words[lang]}
}

// Value is a figure, or an id shown as its label.
type Value struct {
	Text string `json:"text"`
	ID   string `json:"-"`
	Path string `json:"-"` // of its definition, from the language's root
}

// Fact is a line of a stat block.
type Fact struct {
	Name   string  `json:"name"`
	Values []Value `json:"values"`
}

func (v voice) say(key string, args ...any) string { return say(v.strings, key, args...) }

// name words a field, a column or a vocabulary, for which public-assets has no labels.
func (v voice) name(keys ...string) string {
	names := make([]string, len(keys))
	for i, key := range keys {
		if names[i] = v.strings.Strings["blueprint.name."+key]; names[i] == "" {
			names[i] = humanise(key)
		}
	}
	return strings.Join(names, " · ")
}

// term words an id, by preference as the named vocabulary does.
func (v voice) term(id, vocabulary string) Value {
	home := v.Home(id, vocabulary)
	if home == nil {
		return Value{Text: id}
	}
	return Value{home.Label(v.labels, id), id, definitionPath(home, id)}
}

func (v voice) terms(ids []string, vocabulary string) []Value {
	values := make([]Value, len(ids))
	for i, id := range ids {
		values[i] = v.term(id, vocabulary)
	}
	return values
}

func (v voice) values(nodes []*jsondoc.Node, vocabulary string) (values []Value) {
	for _, n := range nodes {
		switch n.Kind {
		case jsondoc.Null:
		case jsondoc.String:
			if n.Text() != "" {
				values = append(values, v.term(n.Text(), vocabulary))
			}
		case jsondoc.Boolean:
			values = append(values, Value{Text: v.say(fmt.Sprint(n.Value()))})
		default:
			text, _ := n.MarshalJSON()
			values = append(values, Value{Text: string(text)})
		}
	}
	return values
}

// publish renders a page and makes it findable, by its title and by further texts.
func (v voice) publish(page view.Page, kind string, texts ...string) {
	page.Lang, page.Template = v.lang, "blueprint/"+page.Template
	view.Render(v.task, page)
	v.task.Index(search.Entry{Lang: v.lang, Path: page.Path, Kind: "kind." + kind, Title: page.Title, Summary: page.Description, Body: search.Words(texts...)})
}

func textsOf(values []Value) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = value.Text
	}
	return texts
}
