package render

import (
	"bytes"
	"math"
	"strconv"

	"github.com/playsite/playsite/site/sections/card/scene"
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
		out = strconv.AppendFloat(out, min(max(value, -farthest), farthest), 'f', places, 64)
		out = bytes.TrimRight(out, "0")
		out = bytes.TrimSuffix(out, []byte("."))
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
