package model

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/playsite/playsite/site/tools/diag"
)

// Cell is a value in a row of a sheet, under its column's heading.
type Cell struct {
	Heading, Text string
	Number        string // how we spell it, if it is a number that the sheet spells in its own way
	At, HeadingAt diag.Position
}

func (c Cell) number() (float64, bool) { return asNumber(cmp.Or(c.Number, c.Text)) }

// Unplaced is the same card, wherever its row lies in the sheet.
func (r Ref) Unplaced() Ref {
	r.Row = slices.Clone(r.Row)
	for i, cell := range r.Row {
		r.Row[i] = Cell{Heading: cell.Heading, Text: cell.Text, Number: cell.Number}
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

// table is the cards of one sheet, whatever its format.
type table struct {
	cards    []Ref
	warnings []diag.Problem
}

// tableOf reads some records, of which the first is the headings.
func tableOf(file string, records [][]Cell) (t table, err error) {
	if len(records) == 0 {
		return t, nil
	}
	for _, record := range records {
		if len(record) > MaxColumns {
			return t, record[MaxColumns].At.Errorf("limit", "There are more columns than the limit of %d", MaxColumns)
		}
	}
	headings := records[0]
	if err := checkHeadings(headings); err != nil {
		return t, err
	}
	var rows [][]Cell
	sums := columnSums{all: map[string]float64{}, part: map[string]float64{}}
	for _, record := range records[1:] {
		row, err := withHeadings(record, headings)
		switch {
		case err != nil:
			return t, err
		case row == nil:
			continue
		case len(rows) == MaxRows:
			return t, errTooManyRows(row[0].At)
		case sums.isTotal(row, namesCards(headings)):
			clear(sums.part)
			continue
		case isCalledTotal(row):
			t.warnings = append(t.warnings, row[0].At.Warnf("total-row",
				"This row looks like a total, but is not the sum of those above, so it is taken for a card"))
		}
		sums.add(row)
		rows = append(rows, row)
	}
	if namesCards(headings) && startsWithUnits(rows) {
		t.warnings = append(t.warnings, rows[0][0].At.Warnf("units-row",
			"This row looks like the columns' units, but is taken for a card; delete it, or give it a name"))
	}
	for i, id := range idsOf(rows, namesCards(headings)) {
		t.cards = append(t.cards, Ref{ID: id, File: file, Row: rows[i], Blank: blanksOf(rows[i], headings)})
	}
	return t, nil
}

// maxLines is the most that is read of a sheet: MaxRows, with room for titles, totals and notes.
const maxLines = 2 * MaxRows

func errTooManyRows(at diag.Position) error {
	return at.Errorf("limit", "There are more rows than the limit of %d", MaxRows)
}

// headingsReach is how many lines of titles can lie above the headings.
const headingsReach = 20

// findHeadings picks among a sheet's first lines, each of which may be read in several ways. It takes the
// fullest that names the cards or, in a sheet that names none, the first that is as full as the next.
func findHeadings(lines [][][]Cell) (line, reading int) {
	fullest := 0
	for i, readings := range lines {
		for j, record := range readings {
			if count := countFilled(record); count > fullest && namesCards(record) {
				fullest, line, reading = count, i, j
			}
		}
		if fullest > 1 {
			break
		}
	}
	if fullest > 0 {
		return line, reading
	}
	for i, readings := range lines {
		for j, record := range readings {
			count := countFilled(record)
			if count > fullest && (i+1 == len(lines) || canHead(count, lines[i+1], j)) {
				fullest, line, reading = count, i, j
			}
		}
		if fullest > 1 {
			break
		}
	}
	return line, reading
}

// canHead reports whether some headings are enough for the next line, in a reading that suits that line too.
func canHead(count int, next [][]Cell, reading int) bool {
	isSplit := func(record []Cell) bool { return countFilled(record) > 1 }
	suits := count == 1 || len(next[reading]) > 1 || !slices.ContainsFunc(next, isSplit)
	return suits && count >= countFilled(next[reading])
}

func countFilled(record []Cell) (count int) {
	for _, cell := range record {
		if cell.Text != "" {
			count++
		}
	}
	return count
}

func namesCards(headings []Cell) bool {
	return slices.ContainsFunc(headings, func(cell Cell) bool {
		return settingOf(cell.Text) == "id" || slices.Contains(namingFields, strings.ToLower(cell.Text))
	})
}

func checkHeadings(headings []Cell) error {
	meaning := func(heading Cell) string { return cmp.Or(settingOf(heading.Text), heading.Text) }
	for i, heading := range headings {
		same := func(other Cell) bool { return strings.EqualFold(meaning(other), meaning(heading)) }
		if heading.Text != "" && slices.ContainsFunc(headings[:i], same) {
			return heading.At.Errorf("duplicate-key", "Two columns are headed '%s'; keep only one", heading.Text)
		}
		if strings.Count(heading.Text, ".") > MaxDepth {
			return heading.At.Errorf("limit", "This heading names components within each other past the limit of %d deep", MaxDepth)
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
			return nil, errNoHeading(cell)
		case !isNotes(headings[i]):
			cell.Heading, cell.HeadingAt = headings[i].Text, headings[i].At
			row = append(row, cell)
		}
	}
	return row, nil
}

func errNoHeading(cell Cell) error {
	if isWorkbook(cell.At.File) {
		return cell.At.Errorf("csv", "'%.60s' has no heading above it; give its column one, such as #notes", cell.Text)
	}
	return cell.At.Errorf("csv", "This value has no heading above it; if it belongs to the one before, put that one in double quotes")
}

func isNotes(heading Cell) bool { return strings.HasPrefix(heading.Text, "#") }

// blanksOf lists the fields that have a column, and no value in this row.
func blanksOf(row, headings []Cell) (blank []string) {
	for _, heading := range headings {
		isField := heading.Text != "" && !isNotes(heading) && settingOf(heading.Text) == ""
		if isField && textUnder(row, heading.Text) == "" {
			blank = append(blank, heading.Text)
		}
	}
	return blank
}

// idsOf gives each row its own id, or else its title's with a number to keep it apart.
// In a sheet that names no card, they are card-1, card-2 and so on.
func idsOf(rows [][]Cell, haveNames bool) []string {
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
		if !haveNames {
			stem += "-" + strconv.Itoa(i+1)
		}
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
		v.plain = cell.Number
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
