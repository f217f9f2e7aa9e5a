package model

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/playsite/playsite/site/tools/diag"
)

// Cell is a value in a row of cards.csv, under its column's heading.
type Cell struct {
	Heading, Text string
	At, HeadingAt diag.Position
}

// Unplaced is the same card, wherever its row lies in the sheet.
func (r Ref) Unplaced() Ref {
	r.Row = slices.Clone(r.Row)
	for i, cell := range r.Row {
		r.Row[i] = Cell{Heading: cell.Heading, Text: cell.Text}
	}
	return r
}

// settingOf gives the member of a card that a column stands for, or "" if it is a field.
func settingOf(heading string) string {
	heading = strings.ToLower(heading)
	switch heading {
	case "id", "parent", "back", "lang", "quantity":
		return heading
	case "qty", "copies":
		return "quantity"
	}
	return ""
}

// rows reads a cards.csv.
func (l *Library) rows(name string) []Ref {
	text, err := l.Text(name)
	if err != nil {
		l.report(diag.From(name, err))
		return nil
	}
	rows, err := readSheet(name, text)
	if err != nil {
		l.report(diag.From(name, err))
		return nil
	}
	refs := make([]Ref, len(rows))
	for i, id := range idsOf(rows) {
		refs[i] = Ref{id, name, rows[i]}
	}
	return refs
}

// idsOf gives each row its own id, or else its title's with a number to keep it apart.
func idsOf(rows [][]Cell) []string {
	ids := make([]string, len(rows))
	uses := map[string]int{}
	for i, row := range rows {
		if own := textUnder(row, "id"); own != "" {
			ids[i] = Slug(own)
			uses[ids[i]] = 1
		}
	}
	for i, row := range rows {
		if ids[i] != "" {
			continue
		}
		stem := Slug(textUnder(row, namingFields...))
		id := stem
		for uses[id] > 0 {
			uses[stem]++
			id = stem + "-" + strconv.Itoa(uses[stem])
		}
		ids[i] = id
		uses[id] = 1
	}
	return ids
}

// textUnder is a row's text under the first of some headings that has any.
func textUnder(row []Cell, headings ...string) string {
	for _, heading := range headings {
		for _, cell := range row {
			if strings.EqualFold(cell.Heading, heading) {
				return cell.Text
			}
		}
	}
	return ""
}

const separators = ",;\t"

// readSheet gives the cells that are not empty, row by row.
func readSheet(name, text string) (rows [][]Cell, err error) {
	if strings.Trim(text, separators+" \n") == "" {
		return nil, nil
	}
	separator, start := findHeadings(name, text)
	if separator == 0 {
		return nil, diag.File(name).Errorf("csv", "No row of headings was found; one column must be headed id, title or name")
	}
	var headings []Cell
	for record, err := range records(name, text, separator, start) {
		switch {
		case err != nil:
			return nil, err
		case headings == nil:
			headings = record
			if err := checkDistinct(headings); err != nil {
				return nil, err
			}
			continue
		case record[0].Text == "```":
			continue // the end of a Markdown fence, whose start passed for a title
		case len(rows) == MaxRows:
			return nil, record[0].At.Errorf("limit", "There are more rows than the limit of %d", MaxRows)
		}
		row, err := withHeadings(record, headings)
		if err != nil {
			return nil, err
		}
		if row != nil {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

func checkDistinct(headings []Cell) error {
	meaning := func(heading Cell) string { return cmp.Or(settingOf(heading.Text), heading.Text) }
	for i, heading := range headings {
		same := func(other Cell) bool { return strings.EqualFold(meaning(other), meaning(heading)) }
		if heading.Text != "" && slices.ContainsFunc(headings[:i], same) {
			return heading.At.Errorf("duplicate-key", "Two columns are headed '%s'; keep only one", heading.Text)
		}
	}
	return nil
}

// withHeadings leaves out empty cells, and those of a column of notes.
func withHeadings(record, headings []Cell) (row []Cell, err error) {
	for i, cell := range record {
		switch {
		case cell.Text == "":
		case i >= len(headings) || headings[i].Text == "":
			return nil, cell.At.Errorf("csv",
				"This value has no heading above it; if it belongs to the one before, put that one in double quotes")
		case !strings.HasPrefix(headings[i].Text, "#"):
			row = append(row, Cell{headings[i].Text, cell.Text, cell.At, headings[i].At})
		}
	}
	return row, nil
}

// findHeadings looks among the first lines, below any title, for the fullest one that names the cards.
func findHeadings(name, text string) (separator rune, line int) {
	const reach = 20
	lines := strings.SplitN(text, "\n", reach+1)
	fullest := 0
	for i, candidate := range lines[:min(len(lines), reach)] {
		for _, tried := range separators {
			if count := countHeadings(name, candidate, tried); count > fullest {
				fullest, separator, line = count, tried, i
			}
		}
		if fullest > 1 {
			break
		}
	}
	return separator, line
}

// countHeadings gives 0 for a line that cannot be the headings, since no column of it names the cards.
func countHeadings(name, line string, separator rune) int {
	namesCards := func(cell Cell) bool {
		return settingOf(cell.Text) == "id" || slices.Contains(namingFields, strings.ToLower(cell.Text))
	}
	for record, err := range records(name, line, separator, 0) {
		if err == nil && slices.ContainsFunc(record, namesCards) {
			return len(slices.DeleteFunc(record, func(cell Cell) bool { return cell.Text == "" }))
		}
	}
	return 0
}

// records yields the rows from one line on.
func records(name, text string, separator rune, start int) iter.Seq2[[]Cell, error] {
	return func(yield func([]Cell, error) bool) {
		lines := strings.Split(text, "\n")[start:]
		// The reader counts from 1, and its columns are bytes.
		position := func(line, column int) diag.Position {
			whole := lines[min(line, len(lines))-1]
			before := whole[:min(max(column-1, 0), len(whole))]
			return diag.Position{File: name, Line: start + line, Column: utf8.RuneCountInString(before) + 1}
		}
		r := csv.NewReader(strings.NewReader(strings.Join(lines, "\n")))
		r.Comma = separator
		r.FieldsPerRecord = -1 // any number
		r.TrimLeadingSpace = separator != '\t'
		for {
			texts, err := r.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
				yield(nil, position(syntax.StartLine, 1).Errorf("csv",
					`A double quote in this row is out of place; put the whole value in quotes, and write "" for each one inside it`))
				return
			}
			record := make([]Cell, len(texts))
			for i, text := range texts {
				record[i] = Cell{Text: strings.TrimSpace(text), At: position(r.FieldPos(i))}
			}
			if !yield(record, nil) {
				return
			}
		}
	}
}

// rowValue is a row as the card that it stands for. A heading such as art.focusX sets a component's parameter.
func rowValue(ref Ref) *Value {
	card := (&Value{File: ref.File, at: ref.Pos}).object("")
	for _, cell := range ref.Row {
		origin := &Value{
			File:  ref.File,
			at:    func() diag.Position { return cell.At },
			keyAt: func() diag.Position { return cell.HeadingAt },
		}
		keys := strings.Split(cell.Heading, ".")
		v := origin.withText(cell.Text).named(keys[len(keys)-1])
		switch name := settingOf(cell.Heading); {
		case name == "id":
			continue
		case name != "":
			v = v.named(name)
		case len(keys) == 1:
			v = origin.object("fields", v.named(strings.ToLower(v.Key)))
		default:
			for _, id := range slices.Backward(keys[:len(keys)-1]) {
				v = origin.object("components", origin.object(id, v))
			}
		}
		card = merge(card, card.object("", v))
	}
	return card
}
