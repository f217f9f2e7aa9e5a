package render

import (
	"math"
	"strconv"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// What SVG and PDF have in common.

// numbers writes values with spaces between, to some decimal places and no longer than need be.
func numbers(places int, values ...float64) string {
	var out []byte
	unit := math.Pow10(places)
	for i, value := range values {
		if i > 0 {
			out = append(out, ' ')
		}
		if math.IsNaN(value) {
			value = 0
		}
		steps := math.Round(min(max(value, -farthest), farthest) * unit)
		out = strconv.AppendFloat(out, steps/unit, 'f', -1, 64) // far quicker than asking it for some places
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
