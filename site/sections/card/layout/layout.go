// Package layout turns a resolved card into a scene.
package layout

import (
	"cmp"
	"image"
	"image/color"
	"slices"

	"github.com/playsite/playsite/site/sections/card/codec"
	"github.com/playsite/playsite/site/sections/card/memo"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/sections/card/typeset"
	"github.com/playsite/playsite/site/tools/digest"
)

// Face is one side of a card, laid out.
type Face struct {
	*scene.Scene
	Passages []Passage // in reading order
}

// Passage is a piece of the card's text.
type Passage struct {
	Component string
	Fields    []string
	Spans     []typeset.Span

	at scene.Point
}

// Engine lays cards out, and remembers the assets that they share. It is safe for concurrent use.
type Engine struct {
	codecs   codec.Set
	raster   Raster
	sizes    memo.Table[digest.Sum, source]
	drawings memo.Table[digest.Sum, source] // apart, since each holds all its paths
	fonts    memo.Table[digest.Sum, *typeset.Font]
	opaque   memo.Table[digest.Sum, bool]
}

// Raster draws a scene at some size. Layout looks at masks with it.
type Raster func(s *scene.Scene, size image.Point) (*image.RGBA, error)

// NewEngine starts with nothing remembered.
func NewEngine(codecs codec.Set, raster Raster) *Engine {
	e := &Engine{codecs: codecs, raster: raster}
	e.sizes.Budget = 100_000
	e.drawings.Budget = 500
	e.fonts.Budget = 32
	e.opaque.Budget = 100_000
	return e
}

// builder makes the scene of one card.
type builder struct {
	engine       *Engine
	card         *model.Card
	scene        *scene.Scene
	passages     []Passage
	shaped       map[shapedKey]*typeset.Text
	natural      map[naturalKey]float64
	textBytes    int         // so far
	pathBytes    int         // so far
	drawingSteps int         // so far
	textColour   color.NRGBA // around an inline component, and else black
	inlineDepth  int         // how many inline components the one being drawn is within
	bleeds       bool        // the component being drawn has "bleed", or is within one that has
}

// Card lays a card out, with some millimetres of bleed. What is wrong goes to its library's Problems.
func (e *Engine) Card(card *model.Card, bleed float64) Face {
	const millimetresPerInch = 25.4
	s := &scene.Scene{Width: card.Width, Height: card.Height, DPI: card.DPI, Bleed: bleed / millimetresPerInch * card.DPI}
	b := &builder{engine: e, card: card, scene: s, textColour: black}
	b.shaped = map[shapedKey]*typeset.Text{}
	b.natural = map[naturalKey]float64{}
	s.Outline = b.cutLine()
	for _, c := range backToFront(card.Components) {
		s.Layers = append(s.Layers, layersOf(c, b.draw(c, place(c, s.Bounds())))...)
	}
	slices.SortStableFunc(b.passages, readingOrder)
	ownTitle := plain(typeset.Markup(card.Title().Text()))
	s.Title = cmp.Or(ownTitle, b.drawnTitle(), card.ID)
	card.WarnOfUnusedFields()
	return Face{s, b.passages}
}

func readingOrder(p, q Passage) int {
	const lineHeight = 24 // pixels within which two passages are on one line
	return cmp.Or(int(p.at.Y/lineHeight)-int(q.at.Y/lineHeight), cmp.Compare(p.at.X, q.at.X))
}

// spend adds a value's bytes to a running total, and reports whether that is within its limit.
func (b *builder) spend(total *int, limit int, v *model.Value, what string) bool {
	if *total > limit {
		return false // it has been reported
	}
	*total += len(v.Text())
	if *total > limit {
		b.card.Fail(v, "limit", "The card '%s' has more %s than the limit of %d bytes", b.card.ID, what, limit)
		return false
	}
	return true
}

func (b *builder) drawnTitle() string {
	for _, passage := range b.passages {
		if passage.Component == "title" || passage.Component == "name" {
			return plain(passage.Spans)
		}
	}
	return ""
}

func backToFront(components []*model.Component) []*model.Component {
	return slices.SortedStableFunc(slices.Values(components), func(a, b *model.Component) int {
		return cmp.Compare(a.Get("z").Number(), b.Get("z").Number())
	})
}

// place gives a component's box within that of what holds it.
func place(c *model.Component, holder scene.Rect) scene.Rect {
	x, y := c.Get("x").Length(holder.W), c.Get("y").Length(holder.H)
	width := lengthOr(c.Get("width"), holder.W, holder.W-x)
	height := lengthOr(c.Get("height"), holder.H, holder.H-y)
	return scene.Rect{X: holder.X + x, Y: holder.Y + y, W: width, H: height}
}

func lengthOr(v *model.Value, whole, otherwise float64) float64 {
	if v == nil {
		return max(otherwise, 0)
	}
	return v.Length(whole)
}

// draw gives a component's items in its box, with all its effects but its opacity and its blend.
func (b *builder) draw(c *model.Component, box scene.Rect) []scene.Item {
	defer func(was bool) { b.bleeds = was }(b.bleeds)
	b.bleeds = b.bleeds || c.Get("bleed").Flag()
	outer := box
	if b.bleeds && b.inlineDepth == 0 {
		outer = b.scene.Reach(box)
	}
	items := b.content(c, box, mirrored(c, outer, box)) // so that it reaches the same sides once it is flipped
	if box.W <= 0 || box.H <= 0 || len(items) == 0 {
		return nil
	}
	items = b.masked(c, flipped(c, items, box), box)
	if degrees := c.Get("rotation").Number(); degrees != 0 {
		items = scene.Transform(items, scene.Rotate(degrees, box.Centre()))
	}
	return shadowed(c, items, box)
}

// content draws what a component's type does. Only what is painted goes on to the outer box, so that
// text and the components within stay where they are.
func (b *builder) content(c *model.Component, box, outer scene.Rect) []scene.Item {
	switch c.Type.Name {
	case "text", "textbox":
		return b.text(c, box)
	case "image":
		return b.image(c, outer)
	case "shape":
		return b.shape(c, box, outer)
	case "symbol":
		return b.symbol(c, outer)
	case "row", "column":
		return b.flow(c, box)
	case "group":
		return b.stack(c.Children, padded(c, box))
	}
	return placeholder(c.Unknown, box)
}

// nested is draw for a component within another, which has no layer to carry its opacity and its blend.
func (b *builder) nested(c *model.Component, box scene.Rect) []scene.Item {
	items, opacity := b.draw(c, box), c.Get("opacity").Number()
	if blend := blendOf(c); blend != scene.Normal && items != nil {
		return []scene.Item{{Group: &scene.Group{Items: items, Blend: blend}, Opacity: opacity}}
	}
	return scene.Fade(items, opacity)
}

func (b *builder) stack(components []*model.Component, box scene.Rect) (items []scene.Item) {
	for _, c := range backToFront(components) {
		items = append(items, b.nested(c, place(c, box))...)
	}
	return items
}

func padded(c *model.Component, box scene.Rect) scene.Rect {
	return box.Inset(c.Get("padding").Length(min(box.W, box.H)))
}

// share is how far along its room an alignment puts something.
func share(alignment *model.Value) float64 {
	switch alignment.Text() {
	case "center", "middle":
		return 0.5
	case "right", "bottom", "end":
		return 1
	}
	return 0
}
