package model

import (
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/card/codec"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/textfile"
)

// ReadWorkbook is the codec for XLSX files.
type ReadWorkbook func(data []byte, maxRows int) ([]codec.Sheet, error)

func isWorkbook(name string) bool { return filename.Ext(name) == ".xlsx" }

// table reads the tab of some name or, with none, the first that holds cards. A problem's line and column are a cell's.
func (read ReadWorkbook) table(file, wanted string, data []byte) (table, error) {
	at := diag.File(file)
	if err := textfile.CheckPulled(file, data); err != nil {
		return table{}, err
	}
	if read == nil {
		return table{}, at.Errorf("xlsx", "An XLSX file cannot be read here")
	}
	sheets, err := read(data, maxLines)
	if err != nil {
		return table{}, at.Errorf("xlsx", "This file %v", err)
	}
	var tabs []tab
	var names []string
	for _, sheet := range sheets {
		t := tabOf(file, sheet)
		names = append(names, sheet.Name)
		if strings.EqualFold(sheet.Name, wanted) {
			return t.table()
		}
		if !sheet.Hidden && t.records != nil {
			tabs = append(tabs, t)
		}
	}
	if wanted != "" {
		return table{}, at.Errorf("xlsx", "There is no tab '%s'; this file has %s", wanted, strings.Join(names, ", "))
	}
	return firstWithCards(tabs)
}

// firstWithCards prefers a tab that names its cards, and warns of any other that is like it.
func firstWithCards(tabs []tab) (table, error) {
	if slices.ContainsFunc(tabs, tab.namesCards) {
		tabs = slices.DeleteFunc(tabs, func(t tab) bool { return !t.namesCards() })
	}
	if len(tabs) == 0 {
		return table{}, nil
	}
	cards, err := tabs[0].table()
	for _, other := range tabs[1:] {
		cards.warnings = append(cards.warnings, diag.File(other.file).Warnf("unread-sheet",
			"Only the tab '%s' is read, and not '%s'; name those that hold cards in the set's 'data', as in cards.xlsx#%s",
			tabs[0].Name, other.Name, other.Name))
	}
	return cards, err
}

// tab is a workbook's sheet, from its headings on.
type tab struct {
	codec.Sheet
	file    string
	records [][]Cell
}

func tabOf(file string, sheet codec.Sheet) tab {
	t := tab{Sheet: sheet, file: file}
	var firstLines [][][]Cell
	for y, row := range sheet.Rows {
		record := make([]Cell, len(row))
		for x, cell := range row {
			text := strings.ReplaceAll(strings.TrimSpace(cell.Shown), "\r\n", "\n")
			record[x] = Cell{Text: text, At: diag.Position{File: file, Line: y + 1, Column: x + 1}}
			if !isNumeric(record[x]) { // as with 1,200 or 50%
				record[x].Number = cell.Stored
			}
		}
		if countFilled(record) > 0 {
			t.records = append(t.records, record)
			firstLines = append(firstLines, [][]Cell{record})
		}
	}
	start, _ := findHeadings(firstLines[:min(len(firstLines), headingsReach)])
	t.records = t.records[start:]
	return t
}

func (t tab) namesCards() bool { return namesCards(t.records[0]) }

func (t tab) table() (table, error) {
	if len(t.Rows) == maxLines {
		return table{}, errTooManyRows(diag.File(t.file))
	}
	if t.records == nil {
		return table{}, nil
	}
	headings := t.records[0]
	for y := headings[0].At.Line; y < len(t.Rows); y++ {
		for x, cell := range t.Rows[y] {
			if cell.Fault != "" && x < len(headings) && !isNotes(headings[x]) {
				at := diag.Position{File: t.file, Line: y + 1, Column: x + 1}
				return table{}, at.Errorf("xlsx", "In row %d, '%s' %s", y+1, headings[x].Text, cell.Fault)
			}
		}
	}
	return tableOf(t.file, t.records)
}
