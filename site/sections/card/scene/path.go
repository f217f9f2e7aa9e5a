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
	p.CurveTo((*p)[len(*p)-1].To.Towards(control, 2.0/3), to.Towards(control, 2.0/3), to)
}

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
	pieces := math.Ceil(math.Abs(sweep)/(math.Pi/2) - 1e-9)
	step := sweep / pieces
	reach := 4.0 / 3 * math.Tan(step/4)
	for i := 0.0; i < pieces; i++ {
		y0, x0 := math.Sincos(from + i*step)
		y1, x1 := math.Sincos(from + (i+1)*step)
		p.CurveTo(m.Apply(Point{x0 - reach*y0, y0 + reach*x0}), m.Apply(Point{x1 + reach*y1, y1 - reach*x1}), m.Apply(Point{x1, y1}))
	}
}

// Transform gives the path as moved by a matrix.
func (p Path) Transform(m Matrix) Path {
	moved := slices.Clone(p)
	for i, s := range p {
		if moved[i].To = m.Apply(s.To); s.Op == Curve {
			moved[i].C1, moved[i].C2 = m.Apply(s.C1), m.Apply(s.C2)
		}
	}
	return moved
}

// Path is the box's outline, clockwise.
func (r Rect) Path() Path { return r.Rounded(0, 0) }

// Rounded is the box's outline, clockwise, with corners of these two radii.
func (r Rect) Rounded(rx, ry float64) Path {
	var p Path
	left, top, right, bottom := r.X+rx, r.Y+ry, r.X+r.W-rx, r.Y+r.H-ry
	for i, centre := range []Point{{right, bottom}, {left, bottom}, {left, top}, {right, top}} {
		corner := Matrix{rx, 0, 0, ry, centre.X, centre.Y}
		if start := corner.Apply([]Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}[i]); i == 0 {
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
			from, c1, c2 := points[len(points)-1], m.Apply(s.C1), m.Apply(s.C2)
			bend := max(from.plus(c2).minus(c1.times(2)).length(), c1.plus(to).minus(c2.times(2)).length())
			pieces := min(math.Ceil(math.Sqrt(0.75*bend/tolerance)), mostPieces)
			for piece := 1.0; piece < pieces; piece++ {
				t, u := piece/pieces, 1-piece/pieces
				points = append(points, from.times(u*u*u).plus(c1.times(3*u*u*t)).plus(c2.times(3*u*t*t)).plus(to.times(t*t*t)))
			}
		}
		points = append(points, to)
		if i+1 == len(p) || p[i+1].Op == Move {
			lines = append(lines, Polyline{slices.Clip(points), s.Op == Close})
			points = points[len(points):]
		}
	}
	return lines
}
