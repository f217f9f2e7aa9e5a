package blueprint

import (
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/view"
)

// BuilderPage is the data of blueprint/builder.html: all that the form knows of the game.
type BuilderPage struct {
	Rules *rules.Rules               `json:"rules"`
	Names map[string]string          `json:"names"` // of the fields
	Terms map[string]map[string]Term `json:"terms"` // by vocabulary, then id
}

// Term is an id as the form shows it.
type Term struct {
	Label   string `json:"label"`
	Figures []Stat `json:"figures,omitempty"`
}

func (w writer) writeBuilder() {
	w.publish(view.Page{
		Template:    "blueprint/builder.html",
		Path:        builderPath,
		Title:       w.words.Say("blueprint.builder"),
		Description: w.words.Say("blueprint.builder.lead"),
		Data:        BuilderPage{Rules: w.Rules, Names: w.fieldTitles(), Terms: w.choiceTerms()},
	}, "kind.reference")
}

func (w writer) fieldTitles() map[string]string {
	titles := map[string]string{}
	for _, shape := range w.Shapes {
		for _, field := range shape.Fields {
			titles[field.Name] = w.name(field.Name)
		}
	}
	return titles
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
		for _, id := range t.Candidates(true) {
			terms[t.Vocabulary][id] = Term{Label: w.term(id, t.Vocabulary).Text, Figures: w.figures(t.Vocabulary, id)}
		}
	}
	return terms
}
