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
	Figures []Fact `json:"figures,omitempty"`
}

func (v voice) writeBuilder() {
	page := BuilderPage{Rules: v.Rules, Names: map[string]string{}, Terms: map[string]map[string]Term{}}
	for _, shape := range v.Shapes {
		for _, field := range shape.Fields {
			page.Names[field.Name] = v.name(field.Name)
		}
	}
	for _, t := range v.Types {
		if t.Input != rules.Choice {
			continue
		}
		if page.Terms[t.Vocabulary] == nil {
			page.Terms[t.Vocabulary] = map[string]Term{}
		}
		for _, id := range t.Candidates(true) {
			page.Terms[t.Vocabulary][id] = Term{v.term(id, t.Vocabulary).Text, v.figures(v.Vocabulary(t.Vocabulary), id)}
		}
	}
	v.publish(view.Page{Template: "builder.html", Path: builderPath, Title: v.say("builder"), Description: v.say("builder.lead"), Data: page}, "reference")
}
