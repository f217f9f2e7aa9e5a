package blueprint

import (
	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/view"
)

// property names one of a vocabulary of properties.
type property struct{ Vocabulary, ID string }

func (p property) path() string { return vocabularyPath(p.Vocabulary) + slug(p.ID) + "/" }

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
	Users    []Link
}

// writeProperties makes each property's page a task, since it changes with the items that use it.
func writeProperties(b *site.Build, properties []property, items []item) {
	users := map[property][]Link{}
	for _, item := range items {
		tile := item.Tiles[b.Languages[0]]
		for _, used := range item.Uses {
			users[used] = append(users[used], Link{Path: tile.Path, Title: tile.Title})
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
	texts := append(fieldNames(parameters), id)
	for _, lang := range view.Languages(t) {
		w := newWriter(t, lang)
		data := FormatPage{
			ID:         id,
			Vocabulary: Link{Path: vocabularyPath(vocabulary.Name), Title: w.name(vocabulary.Name)},
			Fields:     w.fieldRows("", parameters, nil),
			Example:    example,
			Users:      p.Users,
		}
		w.publish(view.Page{
			Template:    "blueprint/property.html",
			Path:        p.Property.path(),
			Title:       vocabulary.Label(w.labelLang, id),
			Description: id,
			Data:        data,
		}, "kind.property", texts...)
	}
}
