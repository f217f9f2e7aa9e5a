package scene

import (
	"cmp"
	"math"
)

// Point is a place, or the way from one place to another.
type Point struct{ X, Y float64 }

func (p Point) plus(q Point) Point    { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point   { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(k float64) Point { return Point{p.X * k, p.Y * k} }
func (p Point) length() float64       { return math.Sqrt(p.X*p.X + p.Y*p.Y) }
func (p Point) dot(q Point) float64   { return p.X*q.X + p.Y*q.Y }
func (p Point) cross(q Point) float64 { return p.X*q.Y - p.Y*q.X }

// Towards is the point that lies a fraction of the way from p to q.
func (p Point) Towards(q Point, fraction float64) Point { return p.plus(q.minus(p).times(fraction)) }

// Rect is an upright box.
type Rect struct{ X, Y, W, H float64 }

// Inset is the box less a margin all round.
func (r Rect) Inset(margin float64) Rect {
	margin = min(margin, r.W/2, r.H/2)
	return Rect{r.X + margin, r.Y + margin, r.W - 2*margin, r.H - 2*margin}
}

// Union is the least box around both. The zero Rect stands for nothing.
func (r Rect) Union(other Rect) Rect {
	if r == (Rect{}) || other == (Rect{}) {
		return cmp.Or(r, other)
	}
	left, top := min(r.X, other.X), min(r.Y, other.Y)
	right, bottom := max(r.X+r.W, other.X+other.W), max(r.Y+r.H, other.Y+other.H)
	return Rect{left, top, right - left, bottom - top}
}

// Centre is the middle of the box.
func (r Rect) Centre() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Matrix maps the unit square onto the box.
func (r Rect) Matrix() Matrix { return Matrix{r.W, 0, 0, r.H, r.X, r.Y} }

// Matrix is an affine map, with its six numbers in the order that SVG and PDF use.
type Matrix [6]float64

// Translate moves.
func Translate(x, y float64) Matrix { return Matrix{1, 0, 0, 1, x, y} }

// Scale stretches from the origin.
func Scale(x, y float64) Matrix { return Matrix{x, 0, 0, y, 0, 0} }

// Rotate turns clockwise about a point.
func Rotate(degrees float64, about Point) Matrix {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return Translate(-about.X, -about.Y).Then(Matrix{cos, sin, -sin, cos, about.X, about.Y})
}

// Then is m followed by n.
func (m Matrix) Then(n Matrix) Matrix {
	return Matrix{
		m[0]*n[0] + m[1]*n[2], m[0]*n[1] + m[1]*n[3],
		m[2]*n[0] + m[3]*n[2], m[2]*n[1] + m[3]*n[3],
		m[4]*n[0] + m[5]*n[2] + n[4], m[4]*n[1] + m[5]*n[3] + n[5],
	}
}

// Apply maps a point.
func (m Matrix) Apply(p Point) Point {
	return Point{p.X*m[0] + p.Y*m[2] + m[4], p.X*m[1] + p.Y*m[3] + m[5]}
}

// Inverse undoes m. It is the zero Matrix if m flattens everything.
func (m Matrix) Inverse() Matrix {
	det := m[0]*m[3] - m[1]*m[2]
	if det == 0 {
		return Matrix{}
	}
	undone := Matrix{m[3] / det, -m[1] / det, -m[2] / det, m[0] / det, 0, 0}
	return Translate(-m[4], -m[5]).Then(undone)
}

// Sides is the width and height that the unit square takes on.
func (m Matrix) Sides() (width, height float64) {
	return math.Hypot(m[0], m[1]), math.Hypot(m[2], m[3])
}

// MeanScale is how much longer it makes a length, on average.
func (m Matrix) MeanScale() float64 { return math.Sqrt(math.Abs(m[0]*m[3] - m[1]*m[2])) }

// Spread maps the deviations of a blur, across and down.
func (m Matrix) Spread(blur Point) Point {
	return Point{math.Hypot(m[0]*blur.X, m[2]*blur.Y), math.Hypot(m[1]*blur.X, m[3]*blur.Y)}
}
