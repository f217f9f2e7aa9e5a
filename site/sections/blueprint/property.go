package blueprint

import (
	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/view"
)

// property names one of a vocabulary of properties.
type property struct{ Vocabulary, ID string }

func propertiesOf(game *rules.Game) (properties []property) {
	for _, vocabulary := range game.Vocabularies {
		for _, id := range vocabulary.IDs {
			if vocabulary.IsProperty(id) {
				properties = append(properties, property{vocabulary.Name, id})
			}
		}
	}
	return properties
}

type propertyParams struct {
	Property property
	Users    map[string][]Link // by language
}

// writeProperties makes each property's page a task, since it changes with the items that use it.
func writeProperties(b *site.Build, properties []property, items []item) {
	users := map[property]map[string][]Link{}
	for _, item := range items {
		for _, used := range item.Uses {
			if users[used] == nil {
				users[used] = map[string][]Link{}
			}
			for lang, tile := range item.Tiles {
				users[used][lang] = append(users[used][lang], Link{Path: tile.Path, Title: tile.Title})
			}
		}
	}
	task.Each(b.Runner, properties, func(p property) {
		task.Do(b.Runner, "property", p.Vocabulary+"."+p.ID, propertyParams{p, users[p]}, writeProperty)
	})
}

func writeProperty(t *task.Task, p propertyParams) {
	game := gameOf(t)
	id := p.Property.ID
	vocabulary := game.Vocabulary(p.Property.Vocabulary)
	parameters := game.Parameters(vocabulary, id)
	example := Code{HTML: highlight(game.PropertyExample(vocabulary, id))}
	changes := game.Overlay("data", vocabulary.Name, id)
	texts := append(fieldNames(parameters), id)
	for _, lang := range view.Languages(t) {
		w := newWriter(t, lang)
		data := FormatPage{
			ID:         id,
			Vocabulary: Link{Path: w.vocabularyPaths[vocabulary.Name], Title: w.name(vocabulary.Name)},
			Fields:     w.fieldRows("", parameters, nil, changes),
			Example:    example,
			Users:      p.Users[lang],
			Removed:    removedBy(changes),
		}
		w.publish(view.Page{
			Template:    "blueprint/property.html",
			Path:        w.definitionPath(vocabulary, id),
			Title:       vocabulary.Label(w.labelLang, id),
			Description: id,
			Data:        data,
		}, "kind.property", texts...)
	}
}
