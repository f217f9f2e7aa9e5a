package scene

import (
	"math"
	"slices"
)

// Stroke is the outline of a round pen drawn along the path. With it a scene
// needs only fills, on which all renderers agree.
func (p Path) Stroke(width float64) Path {
	const tolerance = 0.03
	radius := width / 2
	var outline Path
	for _, line := range p.Flatten(Scale(1, 1), tolerance) {
		points := slices.CompactFunc(line.Points, func(a, b Point) bool { return a.minus(b).length() < 1e-6 })
		back := slices.Clone(points)
		slices.Reverse(back)
		switch {
		case len(points) == 1:
			dot := Rect{points[0].X - radius, points[0].Y - radius, width, width}
			outline = append(outline, dot.Rounded(radius, radius)...)
		case line.Closed && len(points) > 3: // its first point is also its last
			outline.alongside(points[1:], radius)
			outline.alongside(back[1:], radius)
		default: // there and back, which rounds the ends as it does any sharp turn
			outline.alongside(append(points, back[1:len(back)-1]...), radius)
		}
	}
	return outline
}

// alongside adds a contour that keeps a distance to the left of a loop of points.
func (p *Path) alongside(loop []Point, distance float64) {
	const slight = 0.35 // a turn, in radians, that one mitred corner follows closely enough
	left := func(from, to Point) Point {
		way := to.minus(from)
		return Point{way.Y, -way.X}.times(distance / way.length())
	}
	start := len(*p)
	for i, at := range loop {
		previous := loop[(i+len(loop)-1)%len(loop)]
		next := loop[(i+1)%len(loop)]
		in, out := left(previous, at), left(at, next)
		turn := math.Atan2(in.cross(out), in.dot(out))
		turnsBack := turn < 1e-6-math.Pi
		switch {
		case math.Abs(turn) < slight:
			mitre := in.plus(out).times(1 / (1 + math.Cos(turn)))
			p.LineTo(at.plus(mitre))
		case turn > 0 || turnsBack: // the outside of a corner is round
			p.LineTo(at.plus(in))
			p.arc(Matrix{in.X, in.Y, -in.Y, in.X, at.X, at.Y}, 0, math.Abs(turn))
		default: // the inside goes by way of the corner, so that short sides leave no hole
			p.LineTo(at.plus(in))
			p.LineTo(at)
			p.LineTo(at.plus(out))
		}
	}
	(*p)[start].Op = Move
	p.Close()
}
