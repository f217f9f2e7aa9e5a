package native

import (
	"archive/zip"
	"bytes"
	"io"
	"regexp"

	"github.com/xuri/excelize/v2"
)

// uncalculated matches a formula with no result after it, and a request to work all of them out on opening.
var uncalculated = regexp.MustCompile(`<(/f>\s*</c>|f [^>]*/>\s*</c>|calcPr [^>]*fullCalcOnLoad="(1|true)")`)

// skim counts a workbook's cells as the library will, which makes one for every column before a row's last.
// It also tells whether a script wrote it, and left its formulas for a spreadsheet to work out.
func skim(workbook []byte) (isUncalculated, fitsInMemory bool) {
	archive, err := zip.NewReader(bytes.NewReader(workbook), int64(len(workbook)))
	if err != nil {
		return false, false
	}
	cells, room := 0, uint64(maxUnzipped)
	for _, entry := range archive.File {
		if entry.UncompressedSize64 > room {
			return false, false
		}
		room -= entry.UncompressedSize64
		part, err := entry.Open()
		if err != nil {
			return false, false
		}
		xml, _ := io.ReadAll(part) // the library reports damage
		cells += cellsIn(xml)
		if cells > maxCells {
			return false, false
		}
		isUncalculated = isUncalculated || uncalculated.Match(xml)
	}
	return isUncalculated, true
}

// cellsIn goes by the cells' addresses, or by their tags if that makes more.
func cellsIn(xml []byte) (cells int) {
	lastColumn, lastRow := 0, 0
	for after := range bytes.SplitSeq(xml, []byte(` r="`)) {
		address, _, _ := bytes.Cut(after[:min(len(after), len(`XFD1048576"`))], []byte(`"`))
		column, row, err := excelize.CellNameToCoordinates(string(address))
		if err != nil {
			continue
		}
		if row != lastRow {
			lastColumn = 0
		}
		cells += max(column-lastColumn, 1)
		if cells > maxCells {
			break
		}
		lastColumn, lastRow = column, row
	}
	tags := 0
	for _, start := range []string{"<c ", "<c/", "<c>"} {
		tags += bytes.Count(xml, []byte(start))
	}
	return max(cells, tags)
}
