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

	corners map[Point]bool // where it has its Join; it is round within a curve, however sharp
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
	return pen.Trace(p, p.Flatten(Scale(1, 1), pen.Tolerance))
}

// Lines flattens a path for the pen. Each curve starts and ends with a minute line along
// its tangent, which gives caps and mitres their true angles.
func (pen Pen) Lines(p Path) []Polyline {
	along := func(end Point, others ...Point) Point {
		for _, other := range others {
			if length := other.minus(end).length(); length > pen.Tolerance {
				return end.Towards(other, pen.Tolerance/length/100)
			}
		}
		return end
	}
	isSmooth := func(i int) bool { // after step i
		if i+1 == len(p) || p[i].Op != Curve || p[i+1].Op != Curve {
			return false
		}
		in, out := p[i].To.minus(p[i].C2), p[i+1].C1.minus(p[i].To)
		return in.dot(out) > 0.99*in.length()*out.length()
	}
	var exact Path
	for i, s := range p {
		if s.Op != Curve {
			exact = append(exact, s)
			continue
		}
		from := p[i-1].To
		if !isSmooth(i - 1) {
			exact.LineTo(along(from, s.C1, s.C2, s.To))
		}
		if !isSmooth(i) {
			exact.CurveTo(s.C1, s.C2, along(s.To, s.C2, s.C1, from))
			s = Segment{Op: Line, To: s.To}
		}
		exact = append(exact, s)
	}
	return exact.Flatten(Scale(1, 1), pen.Tolerance)
}

// Trace is the outline of the pen drawn along some lines, which follow all or parts of a path.
func (pen Pen) Trace(p Path, lines []Polyline) (outline Path) {
	if pen.Join != RoundJoin {
		pen.corners = map[Point]bool{}
		for _, s := range p {
			pen.corners[s.To] = true
		}
	}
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
			shorter := min(at.minus(previous).length(), next.minus(at).length())
			pen.corner(p, at, in, out, shorter)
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

// corner goes from the side of the line that comes in to the side of the line that goes out. Shorter is the length of the shorter.
func (pen Pen) corner(p *Path, at, in, out Point, shorter float64) {
	const slight = 0.35 // a turn, in radians, that one mitred corner follows closely enough
	turn := math.Atan2(in.cross(out), in.dot(out))
	turnsBack := turn < 1e-6-math.Pi
	isOutside := turn > 0 || turnsBack
	isRound := !pen.corners[at]
	isMitred := isOutside && !isRound && pen.Join == MiterJoin && pen.MiterLimit*math.Cos(turn/2) >= 1
	isTight := !isOutside && -turn*pen.Width/2 > shorter // it bends within the pen's own width
	if math.Abs(turn) < slight && !isTight || isMitred {
		mitre := in.plus(out).times(1 / (1 + math.Cos(turn)))
		p.LineTo(at.plus(mitre))
		return
	}
	p.LineTo(at.plus(in))
	switch {
	case !isOutside: // it goes by way of the corner, so that short sides leave no hole
		p.LineTo(at)
		p.LineTo(at.plus(out))
	case isRound:
		p.arc(Matrix{in.X, in.Y, -in.Y, in.X, at.X, at.Y}, 0, math.Abs(turn))
	default:
		p.LineTo(at.plus(out))
	}
}
