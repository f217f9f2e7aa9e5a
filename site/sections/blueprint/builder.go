package blueprint

import (
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/view"
)

// BuilderPage is the data of blueprint/builder.html: all that the form knows of the game.
type BuilderPage struct {
	Rules      *rules.Rules               `json:"rules"`
	Names      map[string]string          `json:"names"`  // of the fields that have a wording
	Terms      map[string]map[string]Term `json:"terms"`  // by vocabulary, then id
	Labels     map[string]string          `json:"labels"` // of every id, where no vocabulary is declared
	References map[string]Reference       `json:"references"`
}

// Term is an id as the form shows it.
type Term struct {
	Label   string `json:"label"`
	Figures []Stat `json:"figures,omitempty"`
}

// Reference is a blueprint that another may name.
type Reference struct {
	Title string `json:"title"`
	Fault string `json:"fault,omitempty"` // of naming it
}

type builderParams struct {
	Lang       string
	References map[string]Reference
}

// referencesOf agrees with the index on which of several blueprints a name stands for.
func referencesOf(items []item, lang string) map[string]Reference {
	references := map[string]Reference{}
	for _, item := range slices.Backward(items) {
		references[item.Name] = Reference{item.Tiles[lang].Title, item.ReferenceFault}
	}
	return references
}

func writeBuilder(t *task.Task, p builderParams) {
	w := newWriter(t, p.Lang)
	w.publish(view.Page{
		Template:    "blueprint/builder.html",
		Path:        builderPath,
		Title:       w.words.Say("blueprint.builder"),
		Description: w.words.Say("blueprint.builder.lead"),
		Data:        BuilderPage{w.Rules, w.fieldTitles(), w.choiceTerms(), w.labels(), p.References},
	}, "kind.reference")
}

func (w writer) fieldTitles() map[string]string {
	titles := map[string]string{}
	for key, title := range w.words.Under(nameKey) {
		titles[strings.TrimPrefix(key, nameKey)] = title
	}
	return titles
}

func (w writer) labels() map[string]string {
	labels := map[string]string{}
	for _, vocabulary := range w.Vocabularies {
		for _, id := range vocabulary.IDs {
			labels[id] = w.term(id, "").Text
		}
	}
	return labels
}

func (w writer) choiceTerms() map[string]map[string]Term {
	terms := map[string]map[string]Term{}
	for _, t := range w.Types {
		if t.Input != rules.Choice {
			continue
		}
		if terms[t.Vocabulary] == nil {
			terms[t.Vocabulary] = map[string]Term{}
		}
		ids := t.Candidates(true)
		if vocabulary := w.Vocabulary(t.Vocabulary); vocabulary != nil {
			ids = slices.Concat(ids, vocabulary.IDs)
		}
		for _, id := range ids {
			terms[t.Vocabulary][id] = Term{Label: w.term(id, t.Vocabulary).Text, Figures: w.figures(t.Vocabulary, id)}
		}
	}
	return terms
}
