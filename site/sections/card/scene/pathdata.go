package scene

import (
	"fmt"
	"math"
	"strings"

	"github.com/tdewolff/parse/v2/strconv"
)

// operands is how many numbers each command of SVG path data takes.
func operands(command byte) int {
	if i := strings.IndexByte("zhvmltsqca", command); i >= 0 {
		return int("0112224467"[i] - '0')
	}
	return -1
}

// ParsePath reads SVG path data, as in the d attribute of a <path>.
func ParsePath(data string) (Path, error) {
	const farthest = 1e6
	var p pen
	var command byte
	rest := []byte(data)
	skip := func() bool {
		for len(rest) > 0 && (rest[0] <= ' ' || rest[0] == ',') {
			rest = rest[1:]
		}
		return len(rest) > 0
	}
	fail := func(wanted string) (Path, error) {
		return nil, fmt.Errorf("%s is needed at character %d", wanted, len(data)-len(rest)+1)
	}
	for skip() {
		switch letter := rest[0] | ' '; {
		case p.Path == nil && letter != 'm':
			return fail("'M'")
		case rest[0] >= 'A' && operands(letter) >= 0:
			command, rest = rest[0], rest[1:]
		case command|' ' == 'z':
			return fail("a command")
		case command|' ' == 'm':
			command-- // further pairs are lines: M becomes L, and m becomes l
		}
		numbers := make([]float64, operands(command|' '))
		for i := range numbers {
			skip()
			digits := rest
			if command|' ' == 'a' && (i == 3 || i == 4) { // an arc's flags need nothing between them
				digits = rest[:min(1, len(rest))]
			}
			number, length := strconv.ParseFloat(digits)
			if length == 0 || math.IsNaN(number) || math.Abs(number) > farthest {
				return fail("a number")
			}
			numbers[i], rest = number, rest[length:]
		}
		p.follow(command|' ', command >= 'a', numbers)
	}
	return p.Path, nil
}

type pen struct {
	Path
	at, control Point
	curve       byte // the kind of curve that control belongs to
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
	if command != 'm' && p.Path[len(p.Path)-1].Op == Close {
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
		p.arcTo(Scale(math.Abs(n[0]), math.Abs(n[1])).Then(Rotate(n[2], Point{})), n[3] != 0, n[4] != 0, point(5))
	case 'z':
		p.Close()
	}
	p.at = p.Path[len(p.Path)-1].To
}

// arcTo works where the ellipse is a circle, about the middle of the chord.
func (p *pen) arcTo(ellipse Matrix, large, clockwise bool, to Point) {
	half := ellipse.Inverse().Apply(to.minus(p.at).times(0.5))
	reach := half.length()
	if math.IsNaN(reach) || reach < 1e-9 || reach > 1e9 {
		p.LineTo(to)
		return
	}
	radius := max(reach, 1)
	centre := Point{-half.Y, half.X}.times(math.Sqrt(radius*radius-reach*reach) / reach)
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
	p.arc(circle, math.Atan2(-half.Y-centre.Y, -half.X-centre.X), sweep)
}
