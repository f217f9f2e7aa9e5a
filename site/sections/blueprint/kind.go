package blueprint

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/jsondoc"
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
	Users      []Link   // the items that have a property
	Removed    []string // the fields that the overlay takes away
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
	Optional bool
	Overlaid bool // the overlay has added or changed it
}

// writeReference makes the pages that depend on the game alone.
func writeReference(t *task.Task, lang string) {
	w := newWriter(t, lang)
	for _, kind := range w.Kinds {
		w.writeKind(kind)
	}
	for _, vocabulary := range w.Vocabularies {
		w.writeVocabulary(vocabulary)
	}
	w.writeSlots()
}

func (w writer) writeKind(kind *rules.Kind) {
	changes := w.Overlay("templates", kind.Name)
	data := FormatPage{
		Fields:  w.fieldRows("", kind.Fields, kind.Fixed, changes),
		Example: blueprintCode(w.Example(kind), url.Values{"name": {kind.Name}}),
		Removed: removedBy(changes),
	}
	if !kind.Shared {
		data.ID = kind.Name
	}
	texts := append(fieldNames(kind.Fields), kind.Name)
	w.publish(view.Page{
		Template:    "blueprint/kind.html",
		Path:        w.kindPaths[kind.Name],
		Title:       w.kindTitle(kind),
		Description: w.kindSummary(kind),
		Data:        data,
	}, "kind.reference", texts...)
}

// kindTitle is the label of the constant that picks a template, since templates have no labels.
func (w writer) kindTitle(kind *rules.Kind) string {
	title := w.name(kind.Name)
	for _, field := range kind.Fields {
		ids := kind.Fixed[field.Name]
		if len(ids) != 1 || kind.Shared {
			continue
		}
		label := w.term(ids[0], w.Types[field.Type].Vocabulary).Text
		if label != ids[0] {
			title = label
		}
	}
	return title
}

func (w writer) kindSummary(kind *rules.Kind) string {
	if kind.Shared {
		return w.words.Say("blueprint.kind.shared")
	}
	var names []string
	for _, field := range kind.Fields {
		if !field.Switch {
			names = append(names, w.name(field.Name))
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

// fieldRows documents some fields, given the overlay's changes to them. A group of fields gives a
// row for each, named as in crew.size or parts[].name.
func (w writer) fieldRows(prefix string, fields []rules.Field, fixed map[string][]string, changes *jsondoc.Node) (rows []FieldRow) {
	for _, field := range fields {
		change := cmp.Or(changes.Get(field.Name+"?"), changes.Get(field.Name))
		element := rules.ElementType(field.Type)
		t := w.Types[element]
		if t.Input != rules.Object || t.IsProperty() || element == w.Item {
			row := w.fieldRow(prefix, field, fixed[field.Name])
			row.Overlaid = change != nil
			rows = append(rows, row)
			continue
		}
		for change != nil && change.Kind == jsondoc.Array && len(change.Children) > 0 {
			change = change.Children[0]
		}
		name := prefix + field.Name
		if field.Missing == "" {
			name += "?"
		}
		brackets := strings.TrimPrefix(field.Type, element)
		rows = append(rows, w.fieldRows(name+brackets+".", w.Shapes[t.Shape].Fields, nil, change)...)
	}
	return rows
}

// removedBy lists the keys that some parts of the overlay take away.
func removedBy(changes ...*jsondoc.Node) (keys []string) {
	for _, part := range changes {
		for _, change := range part.Items() {
			if change.Kind == jsondoc.Null && !slices.Contains(keys, change.Key) {
				keys = append(keys, change.Key)
			}
		}
	}
	return keys
}

// typeWords says what a type takes.
func (w writer) typeWords(t *rules.Type) string {
	switch {
	case t.IsProperty():
		return w.words.Say("blueprint.type.property")
	case t == w.Types[w.Item]:
		return w.words.Say("blueprint.type.blueprint")
	case t.Input == rules.List:
		return w.words.Say("blueprint.type.list", w.typeWords(w.Types[t.Item]))
	case t.Input == rules.Dice && len(t.JSON) == 1:
		return w.words.Say("blueprint.type.diceText")
	case t.Input != rules.Either:
		return w.words.Say("blueprint.type." + string(t.Input))
	}
	var alternatives []string
	for _, name := range t.Of {
		if one := w.Types[name]; one.Input == rules.Choice {
			alternatives = append(alternatives, w.words.Say("blueprint.type.id", one.Vocabulary))
		} else {
			alternatives = append(alternatives, w.typeWords(one))
		}
	}
	return strings.Join(alternatives, w.words.Say("blueprint.type.or"))
}

// fieldRow documents one field. If it is a switch, fixed is its values in the kind at hand.
func (w writer) fieldRow(prefix string, field rules.Field, fixed []string) FieldRow {
	element := rules.ElementType(field.Type)
	t := w.Types[element]
	vocabulary := w.Vocabulary(t.Vocabulary)
	row := FieldRow{Name: prefix + field.Name, Words: w.typeWords(t)}
	var allowed []string
	switch {
	case field.Switch && len(fixed) == 1:
		row.Words = w.words.Say("blueprint.type.constant")
		row.Constant = fixed[0]
	case field.Switch:
		allowed = fixed
	case t.IsProperty():
		allowed = vocabulary.Usable()
	default:
		allowed = t.IDs
	}
	if !field.Switch {
		row.Type = w.Written(field.Type)
		row.Optional = field.Missing == ""
	}
	if element != field.Type {
		row.Words = w.words.Say("blueprint.type.list", row.Words)
	}
	if vocabulary != nil {
		row.Path = w.vocabularyPaths[vocabulary.Name]
	}
	shown := min(len(allowed), maxAllowed)
	row.Allowed = w.terms(allowed[:shown], t.Vocabulary)
	row.More = len(allowed) - shown
	return row
}
