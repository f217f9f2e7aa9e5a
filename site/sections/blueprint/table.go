package blueprint

import (
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/search"
	"github.com/playsite/playsite/site/tools/view"
)

// TablePage is the data of blueprint/table.html: a vocabulary with its data, or the equipment slots.
type TablePage struct {
	Name        string // in public-assets
	Columns     []Column
	Rows        []Row
	DicePattern string // so that dice sort by their mean
}

// Column heads a figure of the data.
type Column struct{ Title, Key string }

// Row is an id with a cell for each column.
type Row struct {
	Value
	Cells [][]Value
}

func (v voice) writeVocabulary(vocabulary *rules.Vocabulary) {
	table := TablePage{Name: vocabulary.Name, DicePattern: rules.DicePattern}
	if vocabulary.Properties {
		table.Columns = []Column{{Title: v.say("parameters")}}
	}
	for _, id := range vocabulary.IDs {
		row := Row{Value: Value{Text: vocabulary.Label(v.labels, id), ID: id}}
		if vocabulary.Properties && vocabulary.Rows[id] != nil {
			row.Path, row.Cells = definitionPath(vocabulary, id), [][]Value{v.parameterValues(vocabulary, id)}
		} else {
			row.Cells = v.cells(&table, vocabulary, id)
			v.task.Index(search.Entry{Lang: v.lang, Path: definitionPath(vocabulary, id), Kind: "kind.term", Title: row.Text,
				Summary: v.name(vocabulary.Name) + " · " + id, Tags: search.Words(id), Body: search.Words(textsOf(slices.Concat(row.Cells...))...)})
		}
		table.Rows = append(table.Rows, row)
	}
	for i, row := range table.Rows {
		table.Rows[i].Cells = slices.Concat(row.Cells, make([][]Value, len(table.Columns)-len(row.Cells)))
	}
	description := v.strings.Count("blueprint.table.lead", len(table.Rows), vocabulary.Name)
	v.publish(view.Page{Template: "table.html", Path: vocabularyPath(vocabulary.Name), Title: v.name(vocabulary.Name), Description: description, Data: table},
		"reference", vocabulary.Name)
}

// cells words an id's row, and adds the columns that it is the first to have.
func (v voice) cells(table *TablePage, vocabulary *rules.Vocabulary, id string) [][]Value {
	cells := make([][]Value, len(table.Columns))
	for _, cell := range rules.Cells(vocabulary.Rows[id]) {
		key := strings.Join(cell.Column, ".")
		i := slices.IndexFunc(table.Columns, func(column Column) bool { return column.Key == key })
		if i < 0 {
			i, cells, table.Columns = len(cells), append(cells, nil), append(table.Columns, Column{v.name(cell.Column...), key})
		}
		cells[i] = v.values(cell.Values, cell.Column[0])
	}
	return cells
}

func (v voice) parameterValues(vocabulary *rules.Vocabulary, id string) (values []Value) {
	for _, row := range v.fieldRows("", v.Parameters(vocabulary, id), nil) {
		values = append(values, Value{Text: row.Name + " (" + row.Type + ")", Path: row.Path})
	}
	return values
}

func (v voice) writeSlots() {
	if len(v.Slots) == 0 {
		return
	}
	table := TablePage{Columns: []Column{{Title: v.name("equipmentSlot")}, {Title: v.say("slots.ids")}}, DicePattern: rules.DicePattern}
	var texts []string
	for _, slot := range v.Slots {
		row := Row{v.term(slot.ItemType, ""), [][]Value{v.terms(slot.Slots, ""), nil}}
		for _, id := range slot.Slots {
			row.Cells[1] = append(row.Cells[1], Value{Text: id})
		}
		row.ID = slot.ItemType
		table.Rows, texts = append(table.Rows, row), append(append(texts, row.Text), textsOf(row.Cells[0])...)
	}
	v.publish(view.Page{Template: "table.html", Path: slotsPath, Title: v.say("slots"), Description: v.say("slots.lead"), Data: table}, "reference", texts...)
}
