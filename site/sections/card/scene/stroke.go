package scene

import (
	"math"
	"slices"
)

// Pen is how a path is stroked. Without a Cap and a Join it is round.
type Pen struct {
	Width      float64
	Cap        Cap
	Join       Join
	MiterLimit float64 // in widths; a corner that would be longer is bevelled
	Tolerance  float64 // how far the lines that stand for a curve may stray from it
}

// Cap is the shape of a stroke's ends.
type Cap byte

// The caps of SVG.
const (
	RoundCap Cap = iota
	ButtCap
	SquareCap
)

// Join is the shape of a stroke's corners.
type Join byte

// The joins of SVG.
const (
	RoundJoin Join = iota
	MiterJoin
	BevelJoin
)

// Stroke is the outline of a round pen drawn along the path. With it a scene
// needs only fills, on which all renderers agree.
func (p Path) Stroke(width float64) Path {
	pen := Pen{Width: width, Tolerance: 0.03}
	return pen.Trace(p.Flatten(Scale(1, 1), pen.Tolerance))
}

// Trace is the outline of the pen drawn along some lines.
func (pen Pen) Trace(lines []Polyline) (outline Path) {
	coincide := func(a, b Point) bool { return a.minus(b).length() < pen.Tolerance/30_000 }
	for _, line := range lines {
		points := slices.CompactFunc(line.Points, coincide)
		back := slices.Clone(points)
		slices.Reverse(back)
		switch {
		case len(points) == 1:
			outline = append(outline, pen.dot(points[0])...)
		case line.Closed && len(points) > 2: // its first point is also its last
			pen.alongside(&outline, points[1:], false)
			pen.alongside(&outline, back[1:], false)
		default:
			pen.alongside(&outline, append(points, back[1:len(back)-1]...), true)
		}
	}
	return outline
}

func (pen Pen) dot(at Point) Path {
	box := Rect{at.X - pen.Width/2, at.Y - pen.Width/2, pen.Width, pen.Width}
	switch pen.Cap {
	case RoundCap:
		return box.Ellipse()
	case SquareCap:
		return box.Path()
	}
	return nil
}

// alongside adds a contour that keeps half the pen's width to the left of a loop of points.
// A loop that goes there and back along an open line has a cap at its start and half way round.
func (pen Pen) alongside(p *Path, loop []Point, thereAndBack bool) {
	left := func(from, to Point) Point {
		way := to.minus(from)
		return Point{way.Y, -way.X}.times(pen.Width / 2 / way.length())
	}
	start := len(*p)
	for i, at := range loop {
		previous := loop[(i+len(loop)-1)%len(loop)]
		next := loop[(i+1)%len(loop)]
		in, out := left(previous, at), left(at, next)
		if thereAndBack && (i == 0 || i == len(loop)/2) {
			pen.end(p, at, in)
		} else {
			pen.corner(p, at, in, out)
		}
	}
	(*p)[start].Op = Move
	p.Close()
}

// end goes round the end of a line, from one side to the other.
func (pen Pen) end(p *Path, at, side Point) {
	ahead := Point{-side.Y, side.X}
	p.LineTo(at.plus(side))
	switch pen.Cap {
	case RoundCap:
		p.arc(Matrix{side.X, side.Y, ahead.X, ahead.Y, at.X, at.Y}, 0, math.Pi)
		return
	case SquareCap:
		p.LineTo(at.plus(side).plus(ahead))
		p.LineTo(at.minus(side).plus(ahead))
	}
	p.LineTo(at.minus(side))
}

// corner goes from the side of the line that comes in to the side of the line that goes out.
func (pen Pen) corner(p *Path, at, in, out Point) {
	const slight = 0.35 // a turn, in radians, that one mitred corner follows closely enough
	turn := math.Atan2(in.cross(out), in.dot(out))
	turnsBack := turn < 1e-6-math.Pi
	isOutside := turn > 0 || turnsBack
	isMitred := isOutside && pen.Join == MiterJoin && pen.MiterLimit*math.Cos(turn/2) >= 1
	if math.Abs(turn) < slight || isMitred {
		mitre := in.plus(out).times(1 / (1 + math.Cos(turn)))
		p.LineTo(at.plus(mitre))
		return
	}
	p.LineTo(at.plus(in))
	switch {
	case !isOutside: // it goes by way of the corner, so that short sides leave no hole
		p.LineTo(at)
		p.LineTo(at.plus(out))
	case pen.Join == RoundJoin:
		p.arc(Matrix{in.X, in.Y, -in.Y, in.X, at.X, at.Y}, 0, math.Abs(turn))
	default:
		p.LineTo(at.plus(out))
	}
}

// Length is the way along the line.
func (l Polyline) Length() (length float64) {
	for i, point := range l.Points[1:] {
		length += point.minus(l.Points[i]).length()
	}
	return length
}

// Dashed cuts the line by a pattern of lengths, which are drawn and skipped in turn. The pattern has an
// even count and a sum above zero. The line starts some way into it, which is less than that sum.
func (l Polyline) Dashed(pattern []float64, offset float64) (dashes []Polyline) {
	step := 0
	for offset > 0 && offset >= pattern[step%len(pattern)] {
		offset -= pattern[step%len(pattern)]
		step++
	}
	left := pattern[step%len(pattern)] - offset // of this step
	dash := []Point{l.Points[0]}
	for i, to := range l.Points[1:] {
		from := l.Points[i]
		for to.minus(from).length() > left {
			from = from.Towards(to, left/to.minus(from).length())
			if step%2 == 0 {
				dashes = append(dashes, Polyline{Points: append(dash, from)})
			}
			dash = []Point{from}
			step++
			left = pattern[step%len(pattern)]
		}
		left -= to.minus(from).length()
		dash = append(dash, to)
	}
	switch {
	case step%2 == 1:
		return dashes
	case dashes == nil:
		return []Polyline{{Points: dash, Closed: l.Closed && dash[0] == l.Points[0]}}
	case l.Closed && dashes[0].Points[0] == l.Points[0]: // the last dash runs on into the first
		dashes[0].Points = append(dash, dashes[0].Points...)
		return dashes
	}
	return append(dashes, Polyline{Points: dash})
}
