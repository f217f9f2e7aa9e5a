package scene

import (
	"math"
	"slices"
)

// Op is a step of the pen.
type Op byte

// The steps, under their letters in SVG.
const (
	Move  Op = 'M'
	Line  Op = 'L'
	Curve Op = 'C'
	Close Op = 'Z'
)

// Segment is a step that ends at To. Only a Curve, which is cubic, has control points.
type Segment struct {
	Op         Op
	C1, C2, To Point
}

// Points is what the step takes, in the order that SVG and PDF write it.
func (s Segment) Points() []Point {
	switch s.Op {
	case Curve:
		return []Point{s.C1, s.C2, s.To}
	case Close:
		return nil
	}
	return []Point{s.To}
}

// Path is any number of contours, each of which starts with a Move.
type Path []Segment

// MoveTo starts a contour.
func (p *Path) MoveTo(to Point) { *p = append(*p, Segment{Op: Move, To: to}) }

// LineTo adds a straight line.
func (p *Path) LineTo(to Point) { *p = append(*p, Segment{Op: Line, To: to}) }

// CurveTo adds a cubic curve.
func (p *Path) CurveTo(c1, c2, to Point) { *p = append(*p, Segment{Op: Curve, C1: c1, C2: c2, To: to}) }

// QuadTo adds a quadratic curve.
func (p *Path) QuadTo(control, to Point) {
	from := p.last().To
	p.CurveTo(from.Towards(control, 2.0/3), to.Towards(control, 2.0/3), to)
}

func (p Path) last() Segment { return p[len(p)-1] }

// Close ends the contour where it started.
func (p *Path) Close() {
	for _, segment := range slices.Backward(*p) {
		if segment.Op == Move {
			*p = append(*p, Segment{Op: Close, To: segment.To})
			return
		}
	}
}

// arc follows the unit circle, as mapped by a matrix, from one angle through another.
func (p *Path) arc(m Matrix, from, sweep float64) {
	// A cubic curve follows a circle closely for up to a quarter turn.
	pieces := math.Ceil(math.Abs(sweep)/(math.Pi/2) - 1e-9)
	step := sweep / pieces
	reach := 4.0 / 3 * math.Tan(step/4) // from each end to its control point, along the tangent
	for i := 0.0; i < pieces; i++ {
		y0, x0 := math.Sincos(from + i*step)
		y1, x1 := math.Sincos(from + (i+1)*step)
		c1 := Point{x0 - reach*y0, y0 + reach*x0}
		c2 := Point{x1 + reach*y1, y1 - reach*x1}
		p.CurveTo(m.Apply(c1), m.Apply(c2), m.Apply(Point{x1, y1}))
	}
}

// Transform gives the path as moved by a matrix.
func (p Path) Transform(m Matrix) Path {
	moved := slices.Clone(p)
	for i, s := range p {
		moved[i].To = m.Apply(s.To)
		if s.Op == Curve {
			moved[i].C1, moved[i].C2 = m.Apply(s.C1), m.Apply(s.C2)
		}
	}
	return moved
}

// Bounds is the least box around the path.
func (p Path) Bounds() Rect {
	if len(p) == 0 {
		return Rect{}
	}
	const pieces = 16 // of a curve
	least, most := p[0].To, p[0].To
	include := func(point Point) {
		least = Point{min(least.X, point.X), min(least.Y, point.Y)}
		most = Point{max(most.X, point.X), max(most.Y, point.Y)}
	}
	isOutside := func(point Point) bool {
		return point.X < least.X || point.X > most.X || point.Y < least.Y || point.Y > most.Y
	}
	for _, s := range p {
		include(s.To)
	}
	for i, s := range p {
		if s.Op == Curve && (isOutside(s.C1) || isOutside(s.C2)) { // a curve stays among its four points
			curve := cubic{p[i-1].To, s.C1, s.C2, s.To}
			for piece := 1.0; piece < pieces; piece++ {
				include(curve.at(piece / pieces))
			}
		}
	}
	return Rect{least.X, least.Y, most.X - least.X, most.Y - least.Y}
}

// Path is the box's outline, clockwise.
func (r Rect) Path() Path { return r.Rounded(0, 0) }

// Rounded is the box's outline, clockwise, with corners of these two radii.
func (r Rect) Rounded(rx, ry float64) Path {
	var p Path
	left, right := r.X+rx, r.X+r.W-rx
	top, bottom := r.Y+ry, r.Y+r.H-ry
	centres := [4]Point{{right, bottom}, {left, bottom}, {left, top}, {right, top}}
	starts := [4]Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} // of each corner's quarter of the unit circle
	for i, centre := range centres {
		corner := Matrix{rx, 0, 0, ry, centre.X, centre.Y}
		start := corner.Apply(starts[i])
		if i == 0 {
			p.MoveTo(start)
		} else {
			p.LineTo(start)
		}
		if rx > 0 && ry > 0 {
			p.arc(corner, float64(i)*math.Pi/2, math.Pi/2)
		}
	}
	p.Close()
	return p
}

// Polyline is a contour made of straight lines.
type Polyline struct {
	Points []Point
	Closed bool
}

// Flatten maps the path by a matrix, and replaces its curves by lines that stray
// from them by no more than the tolerance.
func (p Path) Flatten(m Matrix, tolerance float64) []Polyline {
	mostPieces := float64(min(200, 500_000/(len(p)+1))) // bounds the memory that a vast path takes
	var lines []Polyline
	points := make([]Point, 0, 3*len(p))
	for i, s := range p {
		to := m.Apply(s.To)
		if s.Op == Curve {
			curve := cubic{points[len(points)-1], m.Apply(s.C1), m.Apply(s.C2), to}
			pieces := min(curve.piecesWithin(tolerance), mostPieces)
			for piece := 1.0; piece < pieces; piece++ {
				points = append(points, curve.at(piece/pieces))
			}
		}
		points = append(points, to)
		if i+1 == len(p) || p[i+1].Op == Move {
			lines = append(lines, Polyline{Points: slices.Clip(points), Closed: s.Op == Close})
			points = points[len(points):] // the next contour takes the rest of the same memory
		}
	}
	return lines
}

// cubic is a Bézier curve.
type cubic struct{ from, c1, c2, to Point }

// at is the curve's point at a time from 0 to 1.
func (c *cubic) at(t float64) Point {
	u := 1 - t
	point := c.from.times(u * u * u)
	point = point.plus(c.c1.times(3 * u * u * t))
	point = point.plus(c.c2.times(3 * u * t * t))
	return point.plus(c.to.times(t * t * t))
}

// piecesWithin is how many lines follow the curve to within a tolerance, by Wang's formula.
func (c *cubic) piecesWithin(tolerance float64) float64 {
	firstBend := c.from.plus(c.c2).minus(c.c1.times(2))
	secondBend := c.c1.plus(c.to).minus(c.c2.times(2))
	bend := max(firstBend.length(), secondBend.length())
	return math.Ceil(math.Sqrt(0.75 * bend / tolerance))
}
