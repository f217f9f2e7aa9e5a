// Package codec is what the card engine asks of the machine that it runs on: to read, scale and write pictures.
package codec

import "image"

// Set is one machine's codecs, which are safe for concurrent use. An error from
// Measure or Decode is the end of a sentence about the file.
type Set struct {
	// Measure checks a picture without decoding it, and gives its size when upright.
	Measure func(data []byte) (image.Point, error)
	// Decode gives a picture upright and in sRGB, shrunk if need be to fit within a box.
	Decode func(data []byte, width, height int) (*image.NRGBA, error)
	// Scale resamples an image to exactly the given size.
	Scale func(img image.Image, width, height int) *image.NRGBA

	EncodePNG              func(img image.Image) ([]byte, error)
	EncodeWebP, EncodeJPEG Lossy

	// A machine may lack these two, whose errors are also the end of a sentence about the file.

	// ReadWorkbook gives the sheets of an XLSX file, each cut short after some rows.
	ReadWorkbook func(data []byte, maxRows int) ([]Sheet, error)
	// UnpackFont turns a WOFF2 font into a TTF or an OTF.
	UnpackFont func(data []byte) ([]byte, error)
}

// Sheet is one tab of a workbook.
type Sheet struct {
	Name   string
	Hidden bool
	Rows   [][]Cell
}

// Cell is what a sheet has in one place.
type Cell struct {
	Shown  string
	Stored string // for a number, its value without the format
	Fault  string // why it has no value, as the end of a sentence about the cell
}

// Lossy tries some qualities in turn, until the result has at most maxBytes. If none
// is low enough it gives the last result. A maxBytes of 0 is no limit.
type Lossy func(img image.Image, maxBytes int, qualities ...int) ([]byte, error)
