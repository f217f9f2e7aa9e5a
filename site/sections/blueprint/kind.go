package blueprint

import (
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/view"
)

// maxAllowed is how many of a field's values are listed beside it; its vocabulary's page has them all.
const maxAllowed = 100

// FormatPage is the data of blueprint/kind.html and blueprint/property.html.
type FormatPage struct {
	ID         string // the template's name, or the property's id
	Vocabulary Link   // a property's
	Fields     []FieldRow
	Example    Code
	Users      []Link // the items that have a property
}

// FieldRow documents a field or a parameter.
type FieldRow struct {
	Name     string
	Type     string // as public-assets writes it; "" if it picks the kind
	Words    string
	Constant string // its only value, if it has only one
	Path     string // of its vocabulary
	Allowed  []Value
	More     int // further allowed values
}

func (s section) writeReference(t *task.Task, lang string) task.None {
	v := s.voice(t, lang)
	for _, kind := range v.Kinds {
		page := FormatPage{Fields: v.fieldRows("", kind.Fields, kind.Fixed), Example: blueprintCode(v.Example(kind), kind.Name)}
		if !kind.Shared {
			page.ID = kind.Name
		}
		v.publish(view.Page{Template: "kind.html", Path: kindPath(kind.Name), Title: v.kindTitle(kind), Description: v.kindSummary(kind), Data: page},
			"reference", append(fieldNames(kind.Fields), kind.Name)...)
	}
	for _, vocabulary := range v.Vocabularies {
		v.writeVocabulary(vocabulary)
	}
	v.writeSlots()
	v.writeBuilder()
	return task.None{}
}

// kindTitle is the label of the constant that picks a template, since templates have no labels.
func (v voice) kindTitle(kind *rules.Kind) string {
	title := v.name(kind.Name)
	for _, field := range kind.Fields {
		if ids := kind.Fixed[field.Name]; len(ids) == 1 && !kind.Shared {
			if term := v.term(ids[0], v.Types[field.Type].Vocabulary); term.Text != ids[0] {
				title = term.Text
			}
		}
	}
	return title
}

func (v voice) kindSummary(kind *rules.Kind) string {
	if kind.Shared {
		return v.say("kind.shared")
	}
	var names []string
	for _, field := range kind.Fields {
		if !field.Switch {
			names = append(names, v.name(field.Name))
		}
	}
	return strings.Join(names, " · ")
}

func fieldNames(fields []rules.Field) (names []string) {
	for _, field := range fields {
		names = append(names, field.Name)
	}
	return names
}

func (v voice) fieldRows(prefix string, fields []rules.Field, fixed map[string][]string) (rows []FieldRow) {
	for _, field := range fields {
		name := rules.Element(field.Type)
		t := v.Types[name]
		row, ids := FieldRow{Name: prefix + field.Name, Type: field.Type, Words: v.say("type." + string(t.Input))}, t.IDs
		if t.Input == rules.Object && t.Vocabulary == "" {
			rows = append(rows, v.fieldRows(row.Name+field.Type[len(name):]+".", v.Shapes[t.Shape].Fields, nil)...)
			continue
		}
		vocabulary := v.Vocabulary(t.Vocabulary)
		if t.Input == rules.Object {
			row.Words, ids = v.say("type.property"), vocabulary.Usable()
		}
		if field.Switch {
			if row.Type, ids = "", fixed[field.Name]; len(ids) == 1 {
				row.Words, row.Constant, ids = v.say("type.constant"), ids[0], nil
			}
		}
		if name != field.Type {
			row.Words = v.say("type.list", row.Words)
		}
		if vocabulary != nil {
			row.Path = vocabularyPath(vocabulary.Name)
		}
		row.Allowed, row.More = v.terms(ids[:min(len(ids), maxAllowed)], t.Vocabulary), max(0, len(ids)-maxAllowed)
		rows = append(rows, row)
	}
	return rows
}

type propertyParams struct {
	Property property
	Users    []Link
}

// writeProperties makes each property's page a task, since it changes with the items that use it.
func (s section) writeProperties(properties []property, items []item) {
	users := map[property][]Link{}
	for _, item := range items {
		tile := item.Tiles[s.Languages[0]]
		for _, used := range item.Uses {
			users[used] = append(users[used], Link{Path: tile.Path, Title: tile.Title})
		}
	}
	task.Each(s.Runner, properties, func(p property) {
		do(s, "property", p.Vocabulary+"."+p.ID, propertyParams{p, users[p]}, s.writeProperty)
	})
}

func (s section) writeProperty(t *task.Task, p propertyParams) task.None {
	for _, lang := range s.Languages {
		v, id := s.voice(t, lang), p.Property.ID
		vocabulary := v.Vocabulary(p.Property.Vocabulary)
		parameters := v.Parameters(vocabulary, id)
		page := FormatPage{
			ID: id, Vocabulary: Link{Path: vocabularyPath(vocabulary.Name), Title: v.name(vocabulary.Name)},
			Fields: v.fieldRows("", parameters, nil), Example: Code{HTML: highlight(v.PropertyExample(vocabulary, id))}, Users: p.Users,
		}
		v.publish(view.Page{Template: "property.html", Path: p.Property.path(), Title: vocabulary.Label(v.labels, id), Description: id, Data: page},
			"property", append(fieldNames(parameters), id)...)
	}
	return task.None{}
}
