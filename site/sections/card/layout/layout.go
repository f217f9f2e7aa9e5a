// Package layout turns a resolved card into a scene.
package layout

import (
	"cmp"
	"slices"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/sections/card/typeset"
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

type artist struct {
	card     *model.Card
	passages []Passage
	shaped   map[shapedKey]*typeset.Text
	natural  map[naturalKey]float64
	written  int // bytes of text so far
	traced   int // bytes of path data so far
	inlines  int // how many inline components the one being drawn is within
}

// Card lays a card out. What is wrong goes to its library's Problems.
func Card(card *model.Card) Face {
	a := &artist{card: card, shaped: map[shapedKey]*typeset.Text{}, natural: map[naturalKey]float64{}}
	s := &scene.Scene{Width: card.Width, Height: card.Height, DPI: card.DPI}
	for _, c := range backToFront(card.Components) {
		if items := a.draw(c, place(c, s.Bounds())); len(items) > 0 {
			s.Layers = append(s.Layers, scene.Layer{Name: c.ID, Opacity: c.Get("opacity").Number(), Items: items})
		}
	}
	const lineOfSight = 24 // pixels within which two passages are on one line
	slices.SortStableFunc(a.passages, func(p, q Passage) int {
		return cmp.Or(int(p.at.Y/lineOfSight)-int(q.at.Y/lineOfSight), cmp.Compare(p.at.X, q.at.X))
	})
	s.Title = cmp.Or(plain(typeset.Markup(card.Title().Text())), a.drawnTitle(), card.ID)
	card.WarnOfUnusedFields()
	return Face{s, a.passages}
}

// spend adds a value's bytes to a running total, and reports whether that is within its limit.
func (a *artist) spend(total *int, limit int, v *model.Value, what string) bool {
	if *total <= limit {
		if *total += len(v.Text()); *total > limit {
			a.card.Fail(v, "limit", "The card '%s' has more %s than the limit of %d bytes", a.card.ID, what, limit)
		}
	}
	return *total <= limit
}

func (a *artist) drawnTitle() string {
	for _, passage := range a.passages {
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
	return scene.Rect{X: holder.X + x, Y: holder.Y + y, W: lengthOr(c.Get("width"), holder.W, holder.W-x), H: lengthOr(c.Get("height"), holder.H, holder.H-y)}
}

func lengthOr(v *model.Value, whole, otherwise float64) float64 {
	if v == nil {
		return max(otherwise, 0)
	}
	return v.Length(whole)
}

// draw gives a component's items in its box, turned but at full opacity.
func (a *artist) draw(c *model.Component, box scene.Rect) (items []scene.Item) {
	switch c.Type.Name {
	case "text", "textbox":
		items = a.text(c, box)
	case "image":
		items = a.image(c, box)
	case "shape":
		items = a.shape(c, box)
	case "symbol":
		items = a.symbol(c, box)
	case "row", "column":
		items = a.flow(c, box)
	case "group":
		items = a.stack(c.Children, padded(c, box))
	default:
		items = placeholder(c.Unknown, box)
	}
	if box.W <= 0 || box.H <= 0 {
		return nil
	}
	if degrees := c.Get("rotation").Number(); degrees != 0 {
		items = scene.Transform(items, scene.Rotate(degrees, box.Centre()))
	}
	return items
}

// nested is draw for a component within another, which has no layer to carry its opacity.
func (a *artist) nested(c *model.Component, box scene.Rect) []scene.Item {
	items, opacity := a.draw(c, box), c.Get("opacity").Number()
	for i := range items {
		items[i].Opacity *= opacity
	}
	return items
}

func (a *artist) stack(components []*model.Component, box scene.Rect) (items []scene.Item) {
	for _, c := range backToFront(components) {
		items = append(items, a.nested(c, place(c, box))...)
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
