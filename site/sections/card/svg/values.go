package svg

import (
	"image/color"
	"math"
	"strings"

	"github.com/tdewolff/parse/v2/strconv"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// cutNumber reads the number that a text starts with.
func cutNumber(text string) (number float64, rest string, ok bool) {
	const longest, greatest = 64, 1e12
	number, length := strconv.ParseFloat([]byte(text[:min(len(text), longest)]))
	if length == 0 || math.IsNaN(number) || math.Abs(number) > greatest {
		return 0, text, false
	}
	return number, text[length:], true
}

const separators = ", \t\n"

// readNumbers gives those that come before anything else, and whether that is all.
func readNumbers(text string) (numbers []float64, ok bool) {
	for {
		var number float64
		number, text, ok = cutNumber(strings.TrimLeft(text, separators))
		if !ok {
			return numbers, text == ""
		}
		numbers = append(numbers, number)
	}
}

func fields(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(separators+"/", r) })
}

// readFraction reads a percentage, or a part of some whole.
func readFraction(text string, whole float64) (float64, bool) {
	number, unit, ok := cutNumber(text)
	if unit == "%" {
		whole = 100
	}
	return min(max(number/whole, 0), 1), ok && (unit == "" || unit == "%")
}

var cssUnits = strings.NewReplacer("px", "", "deg", "")

func readTransform(text string) (all scene.Matrix, ok bool) {
	all = identity
	for text != "" && text != "none" {
		call, rest, isClosed := strings.Cut(text, ")")
		name, arguments, _ := strings.Cut(call, "(")
		numbers, areNumbers := readNumbers(cssUnits.Replace(arguments))
		m, known := transformOf(strings.TrimSpace(name), numbers)
		if !isClosed || !areNumbers || !known {
			return all, false
		}
		all = m.Then(all)
		text = strings.TrimLeft(rest, separators)
	}
	return all, true
}

func transformOf(name string, n []float64) (m scene.Matrix, ok bool) {
	type call struct {
		name      string
		arguments int
	}
	switch (call{name, len(n)}) {
	case call{"matrix", 6}:
		return scene.Matrix(n), true
	case call{"translate", 1}, call{"translateX", 1}:
		return scene.Translate(n[0], 0), true
	case call{"translateY", 1}:
		return scene.Translate(0, n[0]), true
	case call{"translate", 2}:
		return scene.Translate(n[0], n[1]), true
	case call{"scale", 1}, call{"scale", 2}:
		return scene.Scale(n[0], n[len(n)-1]), true
	case call{"rotate", 1}:
		return scene.Rotate(n[0], scene.Point{}), true
	case call{"rotate", 3}:
		return scene.Rotate(n[0], scene.Point{X: n[1], Y: n[2]}), true
	case call{"skewX", 1}:
		return scene.Matrix{1, 0, math.Tan(n[0] * math.Pi / 180), 1, 0, 0}, true
	case call{"skewY", 1}:
		return scene.Matrix{1, math.Tan(n[0] * math.Pi / 180), 0, 1, 0, 0}, true
	}
	return m, false
}

// viewBox is the part of its own plane that an element shows, if it names one.
func (n *node) viewBox() (view scene.Rect, ok bool) {
	numbers, ok := readNumbers(n.own("viewBox"))
	if ok && len(numbers) == 4 && numbers[2] > 0 && numbers[3] > 0 {
		return scene.Rect{X: numbers[0], Y: numbers[1], W: numbers[2], H: numbers[3]}, true
	}
	if n.own("viewBox") != "" {
		n.cannotRead("viewBox")
	}
	return view, false
}

// fit maps a view onto a box, as the node's preserveAspectRatio asks.
func (n *node) fit(view, box scene.Rect) scene.Matrix {
	how := n.own("preserveAspectRatio")
	if !strings.Contains(how, "none") {
		scale := min(box.W/view.W, box.H/view.H)
		if strings.Contains(how, "slice") {
			scale = max(box.W/view.W, box.H/view.H)
		}
		share := func(axis string) float64 {
			switch {
			case strings.Contains(how, axis+"Min"):
				return 0
			case strings.Contains(how, axis+"Max"):
				return 1
			}
			return 0.5
		}
		width, height := view.W*scale, view.H*scale
		box = scene.Rect{X: box.X + (box.W-width)*share("x"), Y: box.Y + (box.H-height)*share("Y"), W: width, H: height}
	}
	return view.Matrix().Inverse().Then(box.Matrix())
}

// readColour reads any colour but currentColor.
func readColour(text string) (colour color.NRGBA, ok bool) {
	text, _, _ = strings.Cut(strings.ToLower(text), "icc-color(")
	function, arguments, isCall := strings.Cut(strings.TrimSpace(text), "(")
	if !isCall {
		return scene.ParseColour(text)
	}
	parts := fields(strings.TrimSuffix(arguments, ")"))
	if len(parts) == 3 {
		parts = append(parts, "1")
	}
	ok = len(parts) == 4
	part := func(i int, whole float64) float64 {
		fraction, isNumber := readFraction(parts[i], whole)
		ok = ok && isNumber
		return fraction
	}
	switch function = strings.TrimSuffix(function, "a"); {
	case ok && function == "rgb":
		colour = color.NRGBA{toByte(part(0, 255)), toByte(part(1, 255)), toByte(part(2, 255)), toByte(part(3, 1))}
	case ok && function == "hsl":
		hue, unit, isNumber := cutNumber(parts[0])
		ok = isNumber && (unit == "" || unit == "deg")
		colour = fromHue(hue, part(1, 100), part(2, 100))
		colour.A = toByte(part(3, 1))
	default:
		ok = false
	}
	return colour, ok
}

func fromHue(degrees, saturation, lightness float64) color.NRGBA {
	channel := func(start float64) uint8 {
		hour := math.Mod(math.Mod(start+degrees/30, 12)+12, 12)
		return toByte(lightness - saturation*min(lightness, 1-lightness)*max(-1, min(hour-3, 9-hour, 1)))
	}
	return color.NRGBA{R: channel(0), G: channel(8), B: channel(4)}
}

func toByte(fraction float64) uint8 { return uint8(min(max(fraction, 0), 1)*255 + 0.5) }

func faded(colour color.NRGBA, opacity float64) color.NRGBA {
	colour.A = toByte(float64(colour.A) / 255 * opacity)
	return colour
}
