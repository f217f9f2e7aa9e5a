package blueprint

import (
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/search"
	"github.com/playsite/playsite/site/tools/view"
)

// TablePage is the data of blueprint/table.html: a vocabulary with its data, or the equipment slots.
type TablePage struct {
	Name        string // in public-assets
	Columns     []Column
	Rows        []Row
	Removed     []string // the ids that the overlay takes away
	DicePattern string   // so that dice sort by their mean
}

// Column heads a figure of the data.
type Column struct{ Title, Key string }

// Row is an id with a cell for each column.
type Row struct {
	Value
	Cells    [][]Value
	Overlaid bool // the overlay has changed its label or its data
}

func (w writer) writeVocabulary(vocabulary *rules.Vocabulary) {
	table := TablePage{Name: vocabulary.Name, DicePattern: rules.DicePattern}
	labels, data := w.Overlay("strings", vocabulary.Name), w.Overlay("data", vocabulary.Name)
	table.Removed = slices.DeleteFunc(removedBy(labels, data), vocabulary.Has)
	if vocabulary.Properties {
		table.Columns = []Column{{Title: w.words.Say("blueprint.parameters")}}
	}
	for _, id := range vocabulary.IDs {
		row := Row{Value: Value{Text: vocabulary.Label(w.labelLang, id), ID: id}}
		row.Overlaid = labels.Get(id) != nil || data.Get(id) != nil
		if vocabulary.IsProperty(id) {
			row.Path = w.definitionPath(vocabulary, id)
			row.Cells = [][]Value{w.parameterValues(vocabulary, id)}
		} else {
			row.Cells = w.cells(&table, vocabulary.Rows[id])
			w.indexRow(vocabulary, row)
		}
		table.Rows = append(table.Rows, row)
	}
	// A row lacks the columns that later rows added.
	for i, row := range table.Rows {
		padding := make([][]Value, len(table.Columns)-len(row.Cells))
		table.Rows[i].Cells = slices.Concat(row.Cells, padding)
	}
	w.publish(view.Page{
		Template:    "blueprint/table.html",
		Path:        w.vocabularyPaths[vocabulary.Name],
		Title:       w.name(vocabulary.Name),
		Description: w.words.Count("blueprint.table.lead", len(table.Rows), vocabulary.Name),
		Data:        table,
	}, "kind.reference", vocabulary.Name)
}

// indexRow makes an id that has no page of its own findable.
func (w writer) indexRow(vocabulary *rules.Vocabulary, row Row) {
	texts := textsOf(slices.Concat(row.Cells...))
	w.task.Index(search.Entry{
		Lang:    w.lang,
		Path:    w.definitionPath(vocabulary, row.ID),
		Kind:    "kind.term",
		Title:   row.Text,
		Summary: w.name(vocabulary.Name) + " · " + row.ID,
		Tags:    search.Words(row.ID),
		Body:    search.Words(texts...),
	})
}

// cells words a row of the data, and adds the columns that it is the first to have.
func (w writer) cells(table *TablePage, row *jsondoc.Node) [][]Value {
	cells := make([][]Value, len(table.Columns))
	for _, cell := range rules.Cells(row) {
		key := strings.Join(cell.Column, ".")
		i := slices.IndexFunc(table.Columns, func(column Column) bool { return column.Key == key })
		if i < 0 {
			i = len(cells)
			cells = append(cells, nil)
			table.Columns = append(table.Columns, Column{w.name(cell.Column...), key})
		}
		cells[i] = w.cellValues(cell)
	}
	return cells
}

func (w writer) parameterValues(vocabulary *rules.Vocabulary, id string) (values []Value) {
	for _, row := range w.fieldRows("", w.Parameters(vocabulary, id), nil, nil) {
		values = append(values, Value{Text: row.Name + " (" + row.Type + ")", Path: row.Path})
	}
	return values
}

func (w writer) writeSlots() {
	if len(w.Slots) == 0 {
		return
	}
	table := TablePage{
		Columns:     []Column{{Title: w.name("equipmentSlot")}, {Title: w.words.Say("blueprint.slots.ids")}},
		DicePattern: rules.DicePattern,
	}
	var texts []string
	for _, slot := range w.Slots {
		itemType := w.term(slot.ItemType, "")
		itemType.ID = slot.ItemType // even if no vocabulary has it
		labels := w.distinctTerms(slot.Slots)
		var ids []Value
		for _, id := range slot.Slots {
			ids = append(ids, Value{Text: id})
		}
		table.Rows = append(table.Rows, Row{Value: itemType, Cells: [][]Value{labels, ids}})
		texts = append(texts, itemType.Text)
		texts = append(texts, textsOf(labels)...)
	}
	w.publish(view.Page{
		Template:    "blueprint/table.html",
		Path:        slotsPath,
		Title:       w.words.Say("blueprint.slots"),
		Description: w.words.Say("blueprint.slots.lead"),
		Data:        table,
	}, "kind.reference", texts...)
}
