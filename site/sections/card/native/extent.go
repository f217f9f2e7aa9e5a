package native

import (
	"archive/zip"
	"bytes"
	"io"

	"github.com/xuri/excelize/v2"
)

// fitsInMemory counts a workbook's cells as the library will, which makes one for every column before a row's last.
func fitsInMemory(workbook []byte) bool {
	archive, err := zip.NewReader(bytes.NewReader(workbook), int64(len(workbook)))
	if err != nil {
		return false
	}
	cells, room := 0, uint64(maxUnzipped)
	for _, entry := range archive.File {
		if entry.UncompressedSize64 > room || cells > maxCells {
			return false
		}
		room -= entry.UncompressedSize64
		part, err := entry.Open()
		if err != nil {
			return false
		}
		xml, _ := io.ReadAll(part) // the library reports damage
		cells += cellsIn(xml)
	}
	return cells <= maxCells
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
