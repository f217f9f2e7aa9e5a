package svg

import (
	"cmp"
	"math"
	"slices"

	"github.com/playsite/playsite/site/sections/card/scene"
)

func (n *node) isHidden() bool {
	visibility := n.inherited("visibility")
	return visibility == "hidden" || visibility == "collapse"
}

func (n *node) shape() figure {
	path := n.path()
	if len(path) < 2 || !n.spendSteps(len(path)) {
		return figure{}
	}
	drawn := figure{bounds: path.Bounds()}
	if n.isHidden() {
		return drawn
	}
	if n.isClip {
		drawn.items = []scene.Item{{Path: path, EvenOdd: n.isEvenOdd("clip-rule"), Paint: black, Opacity: 1}}
		return drawn
	}
	order := append(fields(n.inherited("paint-order")), "fill", "stroke", "markers")
	for i, part := range order {
		switch {
		case slices.Index(order, part) < i:
		case part == "fill" && n.name != "line":
			area := scene.Item{Path: path, EvenOdd: n.isEvenOdd("fill-rule")}
			drawn.items = append(drawn.items, n.paint("fill", area, drawn.bounds)...)
		case part == "stroke":
			drawn.items = append(drawn.items, n.paint("stroke", scene.Item{Path: n.stroke(path)}, drawn.bounds)...)
		case part == "markers":
			drawn.items = append(drawn.items, n.markers(path)...)
		}
	}
	return drawn
}

// isEvenOdd passes over the shapes that cannot cross themselves.
func (n *node) isEvenOdd(rule string) bool {
	return n.inherited(rule) == "evenodd" && !slices.Contains([]string{"rect", "circle", "ellipse"}, n.name)
}

func (n *node) path() (path scene.Path) {
	switch n.name {
	case "rect":
		box, radii := n.box("0", "0"), n.radii()
		if box.W <= 0 || box.H <= 0 {
			return nil
		}
		if radii.X <= 0 || radii.Y <= 0 {
			return startingAt(box.Path(), scene.Point{X: box.X, Y: box.Y})
		}
		rx, ry := min(radii.X, box.W/2), min(radii.Y, box.H/2)
		return startingAt(box.Rounded(rx, ry), scene.Point{X: box.X + rx, Y: box.Y})
	case "circle":
		radius := n.length("r", diagonal, "0")
		return n.ellipse(scene.Point{X: radius, Y: radius})
	case "ellipse":
		return n.ellipse(n.radii())
	case "line":
		path.MoveTo(n.point("x1", "y1"))
		path.LineTo(n.point("x2", "y2"))
		return path
	case "polyline":
		return n.parsePath("points", "M", "")
	case "polygon":
		return n.parsePath("points", "M", "Z")
	}
	return n.parsePath("d", "", "")
}

// startingAt turns a closed contour to start at one of its corners, which is where dashes start.
func startingAt(loop scene.Path, start scene.Point) (path scene.Path) {
	steps := loop[1:]
	last := slices.IndexFunc(steps, func(s scene.Segment) bool { return math.Hypot(s.To.X-start.X, s.To.Y-start.Y) < 1e-9 })
	path.MoveTo(steps[max(last, 0)].To)
	for i := range steps {
		step := steps[(max(last, 0)+1+i)%len(steps)]
		if step.Op == scene.Close {
			step.Op = scene.Line
		}
		path = append(path, step)
	}
	path.Close()
	return path
}

// radii takes each from the other, if it is not given.
func (n *node) radii() scene.Point {
	return scene.Point{X: n.length("rx", across, n.own("ry")), Y: n.length("ry", down, n.own("rx"))}
}

func (n *node) ellipse(radii scene.Point) scene.Path {
	if radii.X <= 0 || radii.Y <= 0 {
		return nil
	}
	centre := n.point("cx", "cy")
	return scene.Rect{X: centre.X - radii.X, Y: centre.Y - radii.Y, W: 2 * radii.X, H: 2 * radii.Y}.Ellipse()
}

func (n *node) parsePath(name, before, after string) scene.Path {
	data := n.own(name)
	if data == "" || data == "none" {
		return nil
	}
	path, err := scene.ParsePath(before + data + after)
	if err != nil {
		n.warn(n.element, "The <%s> is drawn only as far as its '%s' can be read: %v", n.name, name, err)
	}
	return path
}

var (
	caps  = map[string]scene.Cap{"butt": scene.ButtCap, "round": scene.RoundCap, "square": scene.SquareCap}
	joins = map[string]scene.Join{"miter": scene.MiterJoin, "round": scene.RoundJoin, "bevel": scene.BevelJoin}
)

// keyword reads an inherited style that is one of a few words.
func keyword[T any](n *node, name string, meanings map[string]T, otherwise string) T {
	meaning, known := meanings[cmp.Or(n.inherited(name), otherwise)]
	if !known {
		n.source(name).cannotRead(name)
		return meanings[otherwise]
	}
	return meaning
}

func (n *node) strokeWidth() float64 {
	return n.source("stroke-width").length("stroke-width", diagonal, "1")
}

// stroke is the outline of the node's stroke, if it has one.
func (n *node) stroke(path scene.Path) scene.Path {
	const finest = 20_000 // parts of the drawing's side, of which a large card has a tenth as many pixels
	if paint := n.inherited("stroke"); paint == "" || paint == "none" {
		return nil
	}
	pen := scene.Pen{
		Width:      n.strokeWidth(),
		Cap:        keyword(n, "stroke-linecap", caps, "butt"),
		Join:       keyword(n, "stroke-linejoin", joins, "miter"),
		MiterLimit: n.source("stroke-miterlimit").length("stroke-miterlimit", diagonal, "4"),
		Tolerance:  n.side / finest / max(n.toRoot.Sides()),
	}
	if pen.Width <= 0 {
		return nil
	}
	if effect := n.own("vector-effect"); effect != "" && effect != "none" {
		n.warn(n.element, "The vector-effect '%.40s' is not followed", effect)
	}
	isLoneMove := func(line scene.Polyline) bool { return len(line.Points) == 1 }
	lines := slices.DeleteFunc(pen.Lines(path), isLoneMove)
	outline := pen.Trace(path, n.dashed(lines))
	n.spendSteps(len(outline))
	return outline
}

func (n *node) dashed(lines []scene.Polyline) (dashes []scene.Polyline) {
	pattern, period := n.dashPattern()
	if period == 0 {
		return lines
	}
	if n.own("pathLength") != "" {
		n.warn(n.element, "The pathLength is not followed")
	}
	offset := n.source("stroke-dashoffset").length("stroke-dashoffset", diagonal, "0")
	offset = math.Mod(math.Mod(offset, period)+period, period)
	for _, line := range lines {
		count := math.Ceil(line.Length()/period) * float64(len(pattern))
		if math.IsNaN(count) || !n.spendSteps(int(min(count, 2*maxSteps))) {
			return nil
		}
		dashes = append(dashes, line.Dashed(pattern, offset)...)
	}
	return dashes
}

func (n *node) dashPattern() (pattern []float64, period float64) {
	text := n.inherited("stroke-dasharray")
	if text == "none" {
		return nil, 0
	}
	for _, field := range fields(text) {
		length, ok := n.readLength(field, diagonal)
		if !ok || length < 0 {
			n.source("stroke-dasharray").cannotRead("stroke-dasharray")
			return nil, 0
		}
		pattern = append(pattern, length)
		period += length
	}
	if len(pattern)%2 == 1 {
		return slices.Repeat(pattern, 2), 2 * period
	}
	return pattern, period
}
