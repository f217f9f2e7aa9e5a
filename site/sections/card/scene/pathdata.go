package scene

import (
	"fmt"
	"math"

	"github.com/tdewolff/parse/v2/strconv"
)

// operands is how many numbers each command of SVG path data takes.
var operands = map[byte]int{'z': 0, 'h': 1, 'v': 1, 'm': 2, 'l': 2, 't': 2, 's': 4, 'q': 4, 'c': 6, 'a': 7}

// The places of an arc's two flags among its operands.
const largeFlag, clockwiseFlag = 3, 4

// ParsePath reads SVG path data, as in the d attribute of a <path>. With an error, it gives what came before it.
func ParsePath(data string) (Path, error) {
	const farthest, mostSteps = 1e6, 1 << 20
	var p pen
	var command byte // in lower case; it holds for as long as numbers follow
	var relative bool
	rest := skipSeparators([]byte(data))
	fail := func(wanted string) (Path, error) {
		return p.Path, fmt.Errorf("%s is needed at character %d", wanted, len(data)-len(rest)+1)
	}
	for len(rest) > 0 {
		letter := lowerCase(rest[0])
		_, isCommand := operands[letter]
		switch {
		case p.Path == nil && letter != 'm':
			return fail("'M'")
		case len(p.Path) > mostSteps:
			return fail("the end")
		case isCommand:
			command = letter
			relative = rest[0] == letter
			rest = skipSeparators(rest[1:])
		case command == 'z':
			return fail("a command")
		case command == 'm':
			command = 'l' // the pairs after a move's first are lines
		}
		numbers := make([]float64, operands[command])
		for i := range numbers {
			digits := rest
			if command == 'a' && (i == largeFlag || i == clockwiseFlag) {
				digits = rest[:min(1, len(rest))] // a flag needs nothing between it and the next number
			}
			number, length := strconv.ParseFloat(digits)
			if length == 0 || math.IsNaN(number) || math.Abs(number) > farthest {
				return fail("a number")
			}
			numbers[i] = number
			rest = skipSeparators(rest[length:])
		}
		p.follow(command, relative, numbers)
	}
	return p.Path, nil
}

func skipSeparators(data []byte) []byte {
	for len(data) > 0 && (data[0] <= ' ' || data[0] == ',') {
		data = data[1:]
	}
	return data
}

func lowerCase(letter byte) byte {
	if 'A' <= letter && letter <= 'Z' {
		return letter - 'A' + 'a'
	}
	return letter
}

// pen draws commands, each of which goes on from the one before.
type pen struct {
	Path
	at      Point
	control Point // the last control point, which a smooth curve mirrors
	curve   byte  // 'c' or 'q', if the last command drew a cubic or a quadratic curve
}

func (p *pen) follow(command byte, relative bool, n []float64) {
	var origin Point
	if relative {
		origin = p.at
	}
	point := func(i int) Point { return origin.plus(Point{n[i], n[i+1]}) }
	mirrored := p.at
	if command == 's' && p.curve == 'c' || command == 't' && p.curve == 'q' {
		mirrored = p.at.times(2).minus(p.control)
	}
	if command != 'm' && p.last().Op == Close {
		p.MoveTo(p.at)
	}
	p.curve = 0
	switch command {
	case 'm':
		p.MoveTo(point(0))
	case 'l':
		p.LineTo(point(0))
	case 'h':
		p.LineTo(Point{origin.X + n[0], p.at.Y})
	case 'v':
		p.LineTo(Point{p.at.X, origin.Y + n[0]})
	case 'c':
		p.curve, p.control = 'c', point(2)
		p.CurveTo(point(0), p.control, point(4))
	case 's':
		p.curve, p.control = 'c', point(0)
		p.CurveTo(mirrored, p.control, point(2))
	case 'q':
		p.curve, p.control = 'q', point(0)
		p.QuadTo(p.control, point(2))
	case 't':
		p.curve, p.control = 'q', mirrored
		p.QuadTo(p.control, point(0))
	case 'a':
		radii := Scale(math.Abs(n[0]), math.Abs(n[1]))
		ellipse := radii.Then(Rotate(n[2], Point{}))
		p.arcTo(ellipse, n[largeFlag] != 0, n[clockwiseFlag] != 0, point(5))
	case 'z':
		p.Close()
	}
	p.at = p.last().To
}

// arcTo works where the ellipse is a circle, about the middle of the chord.
func (p *pen) arcTo(ellipse Matrix, large, clockwise bool, to Point) {
	chord := to.minus(p.at)
	half := ellipse.Inverse().Apply(chord.times(0.5))
	reach := half.length()
	if math.IsNaN(reach) || reach < 1e-9 || reach > 1e9 { // the chord has no length, or the ellipse is flat
		p.LineTo(to)
		return
	}
	radius := max(reach, 1) // an ellipse that is too small grows until it spans the chord
	toCentre := math.Sqrt(radius*radius - reach*reach)
	centre := Point{-half.Y, half.X}.times(toCentre / reach)
	if large == clockwise {
		centre = centre.times(-1)
	}
	sweep := 2 * math.Asin(reach/radius)
	if large {
		sweep = 2*math.Pi - sweep
	}
	if !clockwise {
		sweep = -sweep
	}
	middle := p.at.Towards(to, 0.5)
	circle := Matrix{radius, 0, 0, radius, centre.X, centre.Y}.Then(ellipse).Then(Translate(middle.X, middle.Y))
	startAngle := math.Atan2(-half.Y-centre.Y, -half.X-centre.X)
	p.arc(circle, startAngle, sweep)
}
