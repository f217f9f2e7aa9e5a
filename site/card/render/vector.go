package render

import (
	"bytes"
	"image"
	"math"
	"strconv"

	"github.com/playsite/playsite/site/card/scene"
)

// What SVG and PDF have in common.

const embeddedQuality = 92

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
