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

// setting gives the member of a card that a column stands for, or "" if it is a field.
func setting(heading string) string {
	switch heading = strings.ToLower(heading); heading {
	case "id", "parent", "back", "lang", "quantity":
		return heading
	case "qty", "copies":
		return "quantity"
	}
	return ""
}

// rows reads a cards.csv.
func (l *Library) rows(name string) (refs []Ref) {
	text, err := l.Text(name)
	var records [][]Cell
	if err == nil {
		records, err = readSheet(name, text)
	}
	if err != nil {
		l.report(diag.From(name, err))
		return nil
	}
	under := func(row []Cell, heading string) string {
		if i := slices.IndexFunc(row, func(cell Cell) bool { return strings.EqualFold(cell.Heading, heading) }); i >= 0 {
			return row[i].Text
		}
		return ""
	}
	taken := map[string]int{}
	for _, row := range records {
		if id := under(row, "id"); id != "" {
			taken[Slug(id)] = 1
		}
	}
	for _, row := range records {
		id := Slug(under(row, "id"))
		if under(row, "id") == "" {
			stem := Slug(cmp.Or(under(row, namingFields[0]), under(row, namingFields[1])))
			for id = stem; taken[id] > 0; id = stem + "-" + strconv.Itoa(taken[stem]) {
				taken[stem]++
			}
			taken[id] = max(taken[id], 1)
		}
		refs = append(refs, Ref{id, name, row})
	}
	return refs
}

// readSheet gives the cells that are not empty, row by row.
func readSheet(name, text string) (rows [][]Cell, err error) {
	separator, start := findHeadings(name, text)
	if separator == 0 {
		if strings.Trim(text, ",;\t \n") == "" {
			return nil, nil
		}
		return nil, diag.File(name).Errorf("csv", "No row of headings was found; one column must be headed id, title or name")
	}
	var headings []Cell
	for record, err := range records(name, text, separator, start) {
		switch {
		case err != nil:
			return nil, err
		case headings == nil:
			headings = record
			for i, cell := range record {
				same := func(other Cell) bool {
					return strings.EqualFold(cmp.Or(setting(other.Text), other.Text), cmp.Or(setting(cell.Text), cell.Text))
				}
				if cell.Text != "" && slices.ContainsFunc(record[:i], same) {
					return nil, cell.At.Errorf("duplicate-key", "Two columns are headed '%s'; keep only one", cell.Text)
				}
			}
			continue
		case record[0].Text == "```":
			continue // the end of a Markdown fence, whose start passed for a title
		case len(rows) == MaxRows:
			return nil, record[0].At.Errorf("limit", "There are more rows than the limit of %d", MaxRows)
		}
		var row []Cell
		for i, cell := range record {
			switch {
			case cell.Text == "":
			case i >= len(headings) || headings[i].Text == "":
				return nil, cell.At.Errorf("csv", "This value has no heading above it; if it belongs to the one before, put that one in double quotes")
			case !strings.HasPrefix(headings[i].Text, "#"):
				row = append(row, Cell{headings[i].Text, cell.Text, cell.At, headings[i].At})
			}
		}
		if row != nil {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// findHeadings looks among the first lines, below any title, for the fullest one that names the cards.
func findHeadings(name, text string) (separator rune, line int) {
	const reach = 20
	fullest := 0
	for i, candidate := range strings.SplitN(text, "\n", reach+1) {
		for _, comma := range ",;\t" {
			for record, err := range records(name, candidate, comma, 0) {
				record = slices.DeleteFunc(record, func(cell Cell) bool { return cell.Text == "" })
				naming := slices.ContainsFunc(record, func(cell Cell) bool {
					return setting(cell.Text) == "id" || slices.Contains(namingFields, strings.ToLower(cell.Text))
				})
				if err == nil && naming && len(record) > fullest && i < reach {
					fullest, separator, line = len(record), comma, i
				}
				break
			}
		}
		if fullest > 1 {
			break
		}
	}
	return separator, line
}

// records yields the rows from one line on.
func records(name, text string, separator rune, start int) iter.Seq2[[]Cell, error] {
	return func(yield func([]Cell, error) bool) {
		lines := strings.Split(text, "\n")
		position := func(line, column int) diag.Position {
			before := lines[min(start+line, len(lines))-1]
			return diag.Position{File: name, Line: start + line, Column: utf8.RuneCountInString(before[:min(max(column-1, 0), len(before))]) + 1}
		}
		r := csv.NewReader(strings.NewReader(strings.Join(lines[start:], "\n")))
		r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = separator, -1, separator != '\t'
		for {
			texts, err := r.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
				yield(nil, position(syntax.StartLine, 1).Errorf("csv", `A double quote in this row is out of place; put the whole value in quotes, and write "" for each one inside it`))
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
		origin := &Value{File: ref.File, at: func() diag.Position { return cell.At }, keyAt: func() diag.Position { return cell.HeadingAt }}
		keys := strings.Split(cell.Heading, ".")
		v := origin.saying(cell.Text).named(keys[len(keys)-1])
		switch name := setting(cell.Heading); {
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
