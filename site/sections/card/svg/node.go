package svg

import (
	"math"
	"net/url"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// node is an element in the place where it is drawn, which for what a <use> names is not where it is written.
type node struct {
	*element
	*builder
	above    *node
	toRoot   scene.Matrix
	viewport scene.Point // what percentages are of
	marked   *node       // the shape whose marker it is part of
	isClip   bool        // it is part of a clip, for which only its shape counts
}

// child is an element that is drawn within the node.
func (n *node) child(e *element) *node {
	inner := *n
	inner.element, inner.above = e, n
	return &inner
}

// definition is an element that the node names, such as a mask. It inherits from where it is written.
func (n *node) definition(e *element) *node {
	defined := n.child(e)
	defined.above = nil
	if e.parent != nil {
		defined.above = n.definition(e.parent)
	}
	return defined
}

// own is an attribute or a style that is not inherited.
func (n *node) own(name string) string {
	value := n.values[name]
	if value == "inherit" && n.above != nil {
		return n.above.own(name)
	}
	n.spendReading(len(value))
	if value == "inherit" || value == "initial" || value == "unset" || n.err != nil {
		return ""
	}
	return value
}

// inherited is a style of the node, or else of the nearest one above it.
func (n *node) inherited(name string) string { return n.source(name).own(name) }

func (n *node) source(name string) *node {
	for n.above != nil && (n.values[name] == "" || n.values[name] == "inherit" || n.values[name] == "unset") {
		n = n.above
	}
	return n
}

func (n *node) cannotRead(name string) {
	n.warn(n.element, "The %s '%.40s' cannot be read", name, n.own(name))
}

// axis is what a percentage is of.
type axis int

const (
	across axis = iota
	down
	diagonal
)

var pixelsIn = map[string]float64{"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 96.0 / 72, "pc": 16}

func (n *node) readLength(text string, along axis) (length float64, ok bool) {
	number, unit, ok := cutNumber(text)
	switch unit {
	case "%":
		v := n.viewport
		return number / 100 * [...]float64{v.X, v.Y, math.Hypot(v.X, v.Y) / math.Sqrt2}[along], ok
	case "em":
		size, unit, _ := cutNumber(n.inherited("font-size"))
		if size*pixelsIn[unit] == 0 {
			return number * 16, ok
		}
		return number * size * pixelsIn[unit], ok
	}
	return number * pixelsIn[unit], ok && pixelsIn[unit] != 0
}

// length reads one of the node's own values, or else a default that is written in the same way.
func (n *node) length(name string, along axis, otherwise string) float64 {
	text := n.own(name)
	length, ok := n.readLength(text, along)
	if ok {
		return length
	}
	if text != "" && text != "auto" {
		n.cannotRead(name)
	}
	length, _ = n.readLength(otherwise, along)
	return length
}

func (n *node) point(x, y string) scene.Point {
	return scene.Point{X: n.length(x, across, "0"), Y: n.length(y, down, "0")}
}

// box reads x, y, width and height, with a default for the first two and one for the others.
func (n *node) box(corner, side string) scene.Rect {
	return scene.Rect{
		X: n.length("x", across, corner), Y: n.length("y", down, corner),
		W: n.length("width", across, side), H: n.length("height", down, side),
	}
}

// inUnits gives the node as it reads lengths in some units, and the way from those to the user's.
// They are fractions of an object's bounds unless an attribute, or its default, says otherwise.
func (n *node) inUnits(name, otherwise string, bounds scene.Rect) (*node, scene.Matrix) {
	if units := n.own(name); units == userUnits || units == "" && otherwise == userUnits {
		return n, identity
	}
	relative := *n
	relative.viewport = scene.Point{X: 1, Y: 1}
	return &relative, bounds.Matrix()
}

const userUnits, objectUnits = "userSpaceOnUse", "objectBoundingBox"

var identity = scene.Scale(1, 1)

// region is the box to which a mask, a filter or a pattern's tile is confined.
func (n *node) region(units, corner, side string, bounds scene.Rect) scene.Rect {
	reader, toUser := n.inUnits(units, objectUnits, bounds)
	box := reader.box(corner, side)
	at := toUser.Apply(scene.Point{X: box.X, Y: box.Y})
	return scene.Rect{X: at.X, Y: at.Y, W: box.W * toUser[0], H: box.H * toUser[3]}
}

// fraction reads a number or a percentage, within 0 and 1.
func (n *node) fraction(name string, otherwise float64) float64 {
	text := n.own(name)
	if text == "" {
		return otherwise
	}
	number, ok := readFraction(text, 1)
	if !ok {
		n.cannotRead(name)
		return otherwise
	}
	return number
}

func (n *node) transform(name string) scene.Matrix {
	m, ok := readTransform(n.own(name))
	if !ok {
		n.cannotRead(name)
		return identity
	}
	return m
}

// link finds the element that an address or a url() names, which must be in this file and of one of some kinds.
func (n *node) link(text string, kinds ...string) *element {
	if text == "" || text == "none" {
		return nil
	}
	if inner, isURL := strings.CutPrefix(text, "url("); isURL {
		inner, _, _ = strings.Cut(inner, ")")
		text = strings.Trim(inner, `'" `)
	}
	id, isLocal := strings.CutPrefix(text, "#")
	if unescaped, err := url.PathUnescape(id); err == nil {
		id = unescaped
	}
	found := n.doc.ids[id]
	switch {
	case !isLocal:
		n.warn(n.element, "'%.60s' is not drawn, since it is not a part of this file", text)
	case found == nil:
		n.warn(n.element, "There is no '%.60s' in this file", text)
	case kinds != nil && !slices.Contains(kinds, found.name):
		n.warn(n.element, "'%.60s' is not a <%s>", text, kinds[0])
	default:
		return found
	}
	return nil
}
