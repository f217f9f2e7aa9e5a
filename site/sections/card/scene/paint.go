package scene

import (
	"encoding/hex"
	"image/color"
	"math"
	"strings"

	"golang.org/x/image/colornames"
)

// Paint is a colour or, if it has stops, a gradient.
//
// A gradient has a space of its own, which Matrix places on the card. In it a
// linear one runs from x = 0 to x = 1, and a radial one from its focus to the unit circle.
type Paint struct {
	Colour color.NRGBA
	Stops  []Stop // the first at 0 and the last at 1
	Radial bool
	Focus  Point // within the unit circle
	Matrix Matrix
}

// Stop is a gradient's colour at some point along it.
type Stop struct {
	At     float64
	Colour color.NRGBA
}

// Visible reports whether the paint leaves any mark.
func (p Paint) Visible() bool { return p.Colour.A > 0 || p.Stops != nil }

// FromEndToEnd carries the first of some stops back to 0, and the last on to 1.
func FromEndToEnd(stops []Stop) []Stop {
	if len(stops) == 0 {
		return nil
	}
	if first := stops[0]; first.At > 0 {
		stops = append([]Stop{{0, first.Colour}}, stops...)
	}
	if last := stops[len(stops)-1]; last.At < 1 {
		stops = append(stops, Stop{1, last.Colour})
	}
	return stops
}

// Gradient spreads colours over a box: from its centre to its corners if radial,
// else at an angle in degrees, where 0 is upwards and 90 is to the right.
func Gradient(stops []Stop, radial bool, angle float64, box Rect) Paint {
	stops = FromEndToEnd(stops)
	centre := box.Centre()
	if radial {
		throughCorners := Matrix{box.W / math.Sqrt2, 0, 0, box.H / math.Sqrt2, centre.X, centre.Y}
		return Paint{Stops: stops, Radial: true, Matrix: throughCorners}
	}
	// As in CSS, it is just long enough to reach the box's farthest corners.
	sin, cos := math.Sincos(angle * math.Pi / 180)
	length := math.Abs(box.W*sin) + math.Abs(box.H*cos)
	rightwards := Matrix{length, 0, 0, length, centre.X - length/2, centre.Y}
	return Paint{Stops: stops, Matrix: rightwards.Then(Rotate(angle-90, centre))}
}

// ParseColour reads #rgb, #rgba, #rrggbb, #rrggbbaa, a CSS colour's name, or "none".
func ParseColour(text string) (colour color.NRGBA, ok bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	digits, isHex := strings.CutPrefix(text, "#")
	if !isHex {
		named, known := colornames.Map[text]
		return color.NRGBA(named), known || text == "none" || text == "transparent"
	}
	if len(digits) == 3 || len(digits) == 4 {
		var doubled []rune
		for _, digit := range digits {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	parts, err := hex.DecodeString(digits)
	if err != nil || len(parts) != 4 {
		return colour, false
	}
	return color.NRGBA{parts[0], parts[1], parts[2], parts[3]}, true
}
