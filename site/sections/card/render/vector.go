package render

import (
	"bytes"
	"image"
	"math"
	"strconv"

	"github.com/playsite/playsite/site/sections/card/memo"
	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/tools/imaging"
)

// What SVG and PDF have in common.

// numbers writes values with spaces between, to some decimal places and no longer than need be.
func numbers(places int, values ...float64) string {
	var out []byte
	for i, value := range values {
		if i > 0 {
			out = append(out, ' ')
		}
		if math.IsNaN(value) {
			value = 0
		}
		out = strconv.AppendFloat(out, min(max(value, -1e9), 1e9), 'f', places, 64)
		out = bytes.TrimSuffix(bytes.TrimRight(out, "0"), []byte("."))
	}
	return string(out)
}

func matrix(m scene.Matrix) string { return numbers(6, m[:4]...) + " " + numbers(3, m[4:]...) }

func coordinates(segment scene.Segment) string {
	values := make([]float64, 0, 6)
	for _, p := range segment.Points() {
		values = append(values, p.X, p.Y)
	}
	return numbers(2, values...)
}

// embeddedSize keeps a picture's own detail, up to twice that of the card.
func embeddedSize(img *scene.Image) image.Point {
	width, height := img.Matrix.Sides()
	side := func(own int, placed float64) float64 { return min(max(float64(own), placed), 2*placed) }
	return wholeSize(side(img.Crop.Dx(), width), side(img.Crop.Dy(), height), 32_000_000)
}

var jpegs = memo.Table[scene.Cutting, []byte]{Budget: 96 << 20}

// embedded is an image as a file holds it: a JPEG or, if it has transparency, its pixels.
type embedded struct {
	jpeg   []byte
	pixels *image.NRGBA
}

// embed remembers its JPEGs, since one card goes into an SVG and onto each paper.
func embed(img *scene.Image) (e embedded, err error) {
	const quality = 92
	size := embeddedSize(img)
	e.jpeg, err = jpegs.Get(img.At(size), size.X*size.Y/3, func() ([]byte, error) {
		pixels, err := img.Pixels(size)
		if err != nil || !pixels.Opaque() {
			return nil, err
		}
		return imaging.EncodeJPEG(pixels, quality)
	})
	if err == nil && e.jpeg == nil {
		e.pixels, err = img.Pixels(size)
	}
	return e, err
}
