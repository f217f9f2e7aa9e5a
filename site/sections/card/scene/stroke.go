package scene

import (
	"math"
	"slices"
)

// Stroke is the outline of a round pen drawn along the path. With it a scene
// needs only fills, on which all renderers agree.
func (p Path) Stroke(width float64) Path {
	var outline Path
	for _, line := range p.Flatten(Scale(1, 1), 0.03) {
		points := slices.CompactFunc(line.Points, func(a, b Point) bool { return a.minus(b).length() < 1e-6 })
		back := slices.Clone(points)
		slices.Reverse(back)
		switch {
		case len(points) == 1:
			outline = append(outline, Rect{points[0].X - width/2, points[0].Y - width/2, width, width}.Rounded(width/2, width/2)...)
		case line.Closed && len(points) > 3:
			outline.alongside(points[1:], width/2)
			outline.alongside(back[1:], width/2)
		default: // there and back, which rounds the ends as it does any sharp turn
			outline.alongside(append(points, back[1:len(back)-1]...), width/2)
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
		in, out := left(loop[(i+len(loop)-1)%len(loop)], at), left(at, loop[(i+1)%len(loop)])
		turn := math.Atan2(in.X*out.Y-in.Y*out.X, in.X*out.X+in.Y*out.Y)
		switch {
		case math.Abs(turn) < slight:
			p.LineTo(at.plus(in.plus(out).times(1 / (1 + math.Cos(turn)))))
		case turn > 0 || turn < 1e-6-math.Pi:
			p.LineTo(at.plus(in))
			p.arc(Matrix{in.X, in.Y, -in.Y, in.X, at.X, at.Y}, 0, math.Abs(turn))
		default:
			p.LineTo(at.plus(in))
			p.LineTo(at)
			p.LineTo(at.plus(out))
		}
	}
	(*p)[start].Op = Move
	p.Close()
}
