package native

import (
	"bytes"
	"cmp"
	"errors"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/playsite/playsite/site/sections/card/codec"
)

// These are far above what a workbook of the most rows allowed holds.
const maxUnzipped, maxCells = 256 << 20, 4_000_000

var errWorkbook = errors.New("is not an XLSX workbook that can be read: it is damaged, has a password, or is too large")

// workbook is an open file, and the work that has been spent on it.
type workbook struct {
	*excelize.File
	isUncalculated        bool
	cellsRead, calculated int
}

func readWorkbook(data []byte, maxRows int) ([]codec.Sheet, error) {
	isUncalculated, fitsInMemory := skim(data)
	if !fitsInMemory {
		return nil, errWorkbook
	}
	// With both limits alike, nothing is unpacked to disk.
	options := excelize.Options{UnzipSizeLimit: maxUnzipped, UnzipXMLSizeLimit: maxUnzipped}
	file, err := excelize.OpenReader(bytes.NewReader(data), options)
	if err != nil {
		return nil, errWorkbook
	}
	defer file.Close()
	book := &workbook{File: file, isUncalculated: isUncalculated}
	var sheets []codec.Sheet
	for _, name := range book.GetSheetList() {
		sheet, err := readTab(book, name, maxRows)
		if err != nil {
			return nil, errWorkbook
		}
		sheets = append(sheets, sheet)
	}
	return sheets, nil
}

func readTab(book *workbook, name string, maxRows int) (codec.Sheet, error) {
	visible, _ := book.GetSheetVisible(name) // the name is the book's own
	sheet := codec.Sheet{Name: name, Hidden: !visible}
	shown, err := rowsOf(book, name, maxRows, excelize.Options{})
	if err != nil {
		return sheet, err
	}
	stored, err := rowsOf(book, name, maxRows, excelize.Options{RawCellValue: true})
	if err != nil {
		return sheet, err
	}
	for y, texts := range shown[:min(len(shown), len(stored))] {
		row := make([]codec.Cell, len(texts))
		for x, text := range texts {
			row[x].Shown = text
			if x < len(stored[y]) && stored[y][x] != text {
				row[x].Stored = stored[y][x]
			}
			row[x].Fault = faultOf(book, name, x, y, row[x])
		}
		sheet.Rows = append(sheet.Rows, row)
	}
	return sheet, spreadMerged(book, sheet)
}

// rowsOf reads a tab as far as its last value. If that lies further down than maxRows, it gives that many rows.
func rowsOf(book *workbook, tab string, maxRows int, options excelize.Options) (all [][]string, err error) {
	rows, err := book.Rows(tab)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for y := 1; rows.Next() && len(all) < maxRows; y++ {
		row, err := rows.Columns(options)
		book.cellsRead += len(row)
		if err != nil || book.cellsRead > 2*maxCells { // each is read as it is shown, and as it is stored
			return nil, errWorkbook
		}
		if len(row) > 0 {
			all = append(all, make([][]string, min(y, maxRows)-len(all))...)
			all[len(all)-1] = row
		}
	}
	return all, rows.Error()
}

var formulaError = regexp.MustCompile(`^#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC)!)$`)

// faultOf finds a formula that failed, or whose result was never saved, as when a script wrote the file.
func faultOf(book *workbook, sheet string, x, y int, value codec.Cell) string {
	if formulaError.MatchString(value.Shown) {
		return "holds the error " + value.Shown
	}
	isStandIn := book.isUncalculated && cmp.Or(value.Stored, value.Shown) == "0" // as XlsxWriter saves every formula
	if value.Shown != "" && !isStandIn {
		return ""
	}
	cell, _ := excelize.CoordinatesToCellName(x+1, y+1) // the cell exists
	if formula, _ := book.GetCellFormula(sheet, cell); formula != "" && lacksResult(book, sheet, cell, formula) {
		return "has a formula whose result was not saved; open the file in a spreadsheet, and save it again"
	}
	return ""
}

// lacksResult tells a formula that was never worked out from one that gives an empty text. Working one
// out is slow, and REPT can take any memory, so the rest go by whether a text is said to be their result.
func lacksResult(book *workbook, sheet, cell, formula string) bool {
	const mostCalculated = 50
	if book.isUncalculated {
		return true
	}
	if book.calculated == mostCalculated || strings.Contains(strings.ToUpper(formula), "REPT(") {
		kind, _ := book.GetCellType(sheet, cell)
		return kind != excelize.CellTypeFormula
	}
	book.calculated++
	result, _ := book.CalcCellValue(sheet, cell)
	return result != ""
}

// spreadMerged gives a value that spans several rows to each of them.
func spreadMerged(book *workbook, sheet codec.Sheet) error {
	merged, err := book.GetMergeCells(sheet.Name, true)
	for _, area := range merged {
		x, top, _ := excelize.CellNameToCoordinates(area.GetStartAxis())
		_, bottom, _ := excelize.CellNameToCoordinates(area.GetEndAxis())
		if top < 1 || top > len(sheet.Rows) || x > len(sheet.Rows[top-1]) {
			continue
		}
		for y := top; y < min(bottom, len(sheet.Rows)); y++ {
			row := sheet.Rows[y]
			if len(row) == 0 { // one card takes up both rows
				continue
			}
			row = append(row, make([]codec.Cell, max(x-len(row), 0))...)
			row[x-1] = sheet.Rows[top-1][x-1]
			sheet.Rows[y] = row
		}
	}
	return err
}
