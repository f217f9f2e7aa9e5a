package svg

import (
	"cmp"
	"image/color"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// builder turns a document into items, within the limits.
type builder struct {
	doc      *document
	current  color.NRGBA
	side     float64 // the drawing's longer one
	underWay []*element
	pictures map[*element]*scene.Picture
	servers  map[*element]*element // gradients and patterns, with what they take from others
	warnings

	tally
	read int // bytes of attributes, and the like for other work that leaves nothing to draw
	err  error
}

func newBuilder(doc *document, current color.NRGBA) *builder {
	return &builder{doc: doc, current: current, pictures: map[*element]*scene.Picture{}, servers: map[*element]*element{}}
}

// figure is what an element draws, and the box around its shapes without their strokes.
type figure struct {
	items  []scene.Item
	bounds scene.Rect
}

func (f figure) transformed(m scene.Matrix) figure {
	if m == identity {
		return f
	}
	if f.bounds != (scene.Rect{}) {
		f.bounds = f.bounds.Path().Transform(m).Bounds()
	}
	return figure{scene.Transform(f.items, m), f.bounds}
}

// whole draws the outermost element, and gives its size.
func (b *builder) whole() ([]scene.Item, scene.Point) {
	root := &node{element: b.doc.root, builder: b, toRoot: identity}
	// With no viewport yet, a percentage comes to nothing.
	size := scene.Point{X: root.length("width", across, "0"), Y: root.length("height", down, "0")}
	switch view, hasView := root.viewBox(); {
	case size.X > 0 && size.Y > 0:
	case !hasView:
		return b.unsized(root)
	case size.X > 0:
		size.Y = size.X * view.H / view.W
	case size.Y > 0:
		size.X = size.Y * view.W / view.H
	default:
		size = scene.Point{X: view.W, Y: view.H}
	}
	if ground := cmp.Or(root.own("background-color"), root.own("background")); ground != "" && ground != "none" {
		root.warn(root.element, "The background in the style of the <svg> is not drawn; draw a rectangle")
	}
	root.viewport, b.side = size, max(size.X, size.Y)
	box := scene.Rect{W: size.X, H: size.Y}
	drawn := root.drawWith(func() figure { return root.inViewport(box) })
	return isolated(confined(drawn.items, box)), size
}

// unsized takes a drawing that names no size to be as large as what it draws.
func (b *builder) unsized(root *node) ([]scene.Item, scene.Point) {
	root.viewport, b.side = scene.Point{X: 300, Y: 150}, 300 // as in a browser
	items := root.drawWith(root.content).items
	box := scene.Extent(items)
	return isolated(scene.Transform(items, scene.Translate(-box.X, -box.Y))), scene.Point{X: box.W, Y: box.H}
}

// enter reports whether a node may be drawn, in which case leave must follow.
func (n *node) enter() bool {
	switch {
	case !n.spend(&n.elements, 1, maxElements, "elements"):
	case slices.Contains(n.underWay, n.element):
		n.warn(n.element, "This <%s> is drawn within itself", n.name)
	case len(n.underWay) == maxDepth:
		n.err = errTooDeep
	default:
		n.underWay = append(n.underWay, n.element)
		return true
	}
	return false
}

func (n *node) leave() { n.underWay = n.underWay[:len(n.underWay)-1] }

// draw gives an element in the space of what holds it.
func (n *node) draw() figure { return n.drawWith(n.drawKind) }

func (n *node) drawWith(content func() figure) figure {
	if n.own("display") == "none" || !n.isWanted() || !n.enter() {
		return figure{}
	}
	defer n.leave()
	m := n.ownTransform()
	if m.MeanScale() == 0 {
		return figure{}
	}
	n.toRoot = m.Then(n.toRoot)
	drawn := content()
	if drawn.items != nil {
		drawn.items = n.withEffects(drawn)
	}
	return drawn.transformed(m)
}

func (n *node) ownTransform() scene.Matrix {
	m := n.transform("transform")
	hasOwnOrigin := !slices.Contains([]string{"", "0 0", "0px 0px"}, n.own("transform-origin"))
	if m != identity && (hasOwnOrigin || n.own("transform-box") == "fill-box") {
		n.warn(n.element, "The transform-origin or transform-box is not followed")
	}
	return m
}

// isWanted is false for what is meant for another language, or for another program such as Illustrator.
func (n *node) isWanted() bool {
	language := n.own("systemLanguage")
	return n.own("requiredExtensions") == "" && (language == "" || strings.Contains(language, "en"))
}

// undrawn is the elements that are drawn only when another names them, or never.
var undrawn = []string{
	"", "defs", "symbol", "linearGradient", "radialGradient", "pattern", "clipPath", "mask", "filter", "marker", "stop",
	"style", "script", "title", "desc", "metadata", "view", "font", "font-face", "color-profile",
}

func (n *node) drawKind() figure {
	if slices.ContainsFunc(n.children, isAnimation) {
		n.warn(n.element, "An animation is not played")
	}
	switch n.name {
	case "g", "a":
		return n.content()
	case "switch":
		return n.firstWanted()
	case "svg":
		return n.nested(n.box("0", "100%"))
	case "use":
		return n.use()
	case "image":
		return n.image()
	case "path", "rect", "circle", "ellipse", "line", "polyline", "polygon":
		return n.shape()
	case "text", "flowRoot":
		if n.hasText() {
			n.warn(n.element, "The <%s> is not drawn; have your editor turn text into paths", n.name)
		}
	default:
		if !slices.Contains(undrawn, n.name) && !isAnimation(n.element) {
			n.warn(n.element, "The <%.40s> is not drawn", n.name)
		}
	}
	return figure{}
}

func isAnimation(e *element) bool { return e.name == "set" || strings.HasPrefix(e.name, "animate") }

// content is what the node's children draw.
func (n *node) content() (all figure) {
	for _, e := range n.children {
		if n.err != nil {
			break
		}
		drawn := n.child(e).draw()
		all = figure{append(all.items, drawn.items...), all.bounds.Union(drawn.bounds)}
	}
	return all
}

// contentIn is content that has a space of its own.
func (n *node) contentIn(m scene.Matrix) figure {
	inner := *n
	inner.toRoot = m.Then(n.toRoot)
	return inner.content().transformed(m)
}

func (n *node) firstWanted() figure {
	for _, e := range n.children {
		if child := n.child(e); !slices.Contains(undrawn, e.name) && child.isWanted() {
			return child.draw()
		}
	}
	return figure{}
}

// inViewport fits the node's content to a box.
func (n *node) inViewport(box scene.Rect) figure {
	view, hasView := n.viewBox()
	if box.W <= 0 || box.H <= 0 {
		return figure{}
	} else if !hasView {
		view = scene.Rect{W: box.W, H: box.H}
	}
	inner := *n
	inner.viewport = scene.Point{X: view.W, Y: view.H}
	return inner.contentIn(n.fit(view, box))
}

// nested is inViewport for an element that hides what overflows it.
func (n *node) nested(box scene.Rect) figure {
	drawn := n.inViewport(box)
	if overflow := n.own("overflow"); overflow != "visible" && overflow != "auto" {
		drawn.items = confined(drawn.items, box)
	}
	return drawn
}

func (n *node) use() figure {
	e := n.link(n.own("href"))
	if e == nil {
		return figure{}
	}
	used, at := n.child(e), n.point("x", "y")
	content := used.drawKind
	if e.name == "symbol" || e.name == "svg" {
		box := used.box("0", "100%")
		box.W = cmp.Or(n.length("width", across, "0"), box.W)
		box.H = cmp.Or(n.length("height", down, "0"), box.H)
		content = func() figure { return used.nested(box) }
	}
	return used.drawWith(content).transformed(scene.Translate(at.X, at.Y))
}
