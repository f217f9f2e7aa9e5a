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
}

// Lossy tries some qualities in turn, until the result has at most maxBytes. If none
// is low enough it gives the last result. A maxBytes of 0 is no limit.
type Lossy func(img image.Image, maxBytes int, qualities ...int) ([]byte, error)
