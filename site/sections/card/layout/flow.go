package layout

import (
	"cmp"
	"math"
	"slices"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/scene"
)

// axis lets a column be worked out as a row.
type axis struct{ length, breadth string }

var across, down = axis{"width", "height"}, axis{"height", "width"}

func axisOf(c *model.Component) axis {
	if c.Type.Name == "column" {
		return down
	}
	return across
}

// turn swaps a box's two directions for a column. Turning twice gives the box back.
func (x axis) turn(box scene.Rect) scene.Rect {
	if x == down {
		return scene.Rect{X: box.Y, Y: box.X, W: box.H, H: box.W}
	}
	return box
}

// flow lays out a row or a column.
func (b *builder) flow(c *model.Component, box scene.Rect) (items []scene.Item) {
	along := axisOf(c)
	room := along.turn(padded(c, box))
	gap := c.Get("gap").Length(room.W)
	lengths, free := b.shareRoom(c.Children, along, room, gap)

	at := room.X
	switch justify := c.Get("justify"); {
	case slices.ContainsFunc(c.Children, grows): // they have taken what was free
	case justify.Text() == "between" && len(lengths) > 1:
		gap += max(free, 0) / float64(len(lengths)-1)
	default:
		at += free * share(justify)
	}
	boxes := map[*model.Component]scene.Rect{}
	for i, child := range c.Children {
		breadth := lengthOr(child.Get(along.breadth), room.H, room.H)
		offset := (room.H - breadth) * share(c.Get("align"))
		own := along.turn(scene.Rect{X: at, Y: room.Y + offset, W: lengths[i], H: breadth})
		own.X += child.Get("x").Length(box.W)
		own.Y += child.Get("y").Length(box.H)
		boxes[child] = own
		at = at + lengths[i] + gap
	}
	for _, child := range backToFront(c.Children) {
		items = append(items, b.nested(child, boxes[child])...)
	}
	return items
}

func grows(c *model.Component) bool { return c.Get("grow").Number() > 0 }

// shareRoom gives each component's length, and what those that do not grow leave free. Those that
// grow share it, and if there is not enough, those without a set length shrink together.
func (b *builder) shareRoom(children []*model.Component, along axis, room scene.Rect, gap float64) (lengths []float64, free float64) {
	const keptForGrowth = 0.25
	lengths = make([]float64, len(children))
	free = room.W - gap*float64(len(children)-1)
	var shrinkable, growth float64
	for i, child := range children {
		if grows(child) {
			growth += child.Get("grow").Number()
			continue
		}
		lengths[i] = b.lengthOf(child, along, room)
		free -= lengths[i]
		if child.Get(along.length) == nil {
			shrinkable += lengths[i]
		}
	}
	excess := -free
	if growth > 0 {
		excess += keptForGrowth * max(free+shrinkable, 0)
	}
	excess = min(max(excess, 0), shrinkable)
	free += excess
	for i, child := range children {
		switch {
		case grows(child):
			lengths[i] = max(free, 0) * child.Get("grow").Number() / growth
		case child.Get(along.length) == nil && excess > 0:
			lengths[i] *= 1 - excess/shrinkable
		}
	}
	return lengths, free
}

type naturalKey struct {
	component *model.Component
	axis      axis
	room      scene.Rect
}

// lengthOf is how much of an axis a component takes: what it says, or else what its
// content needs. The room is turned, so that its W lies along the axis.
func (b *builder) lengthOf(c *model.Component, along axis, room scene.Rect) float64 {
	if set := c.Get(along.length); set != nil {
		return set.Length(room.W)
	}
	breadth := lengthOr(c.Get(along.breadth), room.H, room.H)
	key := naturalKey{c, along, scene.Rect{W: room.W, H: breadth}}
	length, known := b.natural[key]
	if !known {
		length = b.naturalLength(c, along, key.room)
		b.natural[key] = length
	}
	return length
}

func (b *builder) naturalLength(c *model.Component, along axis, room scene.Rect) float64 {
	switch c.Type.Name {
	case "text", "textbox":
		size := fontSize(c, along.turn(room))
		text := b.shapeText(c, size)
		if along == down {
			return text.Break(room.H, size).Height
		}
		return text.Break(math.Inf(1), size).Width
	case "row", "column":
		inner := padded(c, room)
		return b.childrenLength(c, along, inner) + room.W - inner.W
	case "image":
		if picture := b.picture(c.Get("src")); picture != nil {
			proportions := along.turn(picture.crop(c))
			return room.H * proportions.W / cmp.Or(proportions.H, 1)
		}
	}
	return min(room.W, room.H)
}

// childrenLength is their sum along a row's or a column's own axis, and the greatest across it.
func (b *builder) childrenLength(c *model.Component, along axis, room scene.Rect) (length float64) {
	for i, child := range c.Children {
		own := b.lengthOf(child, along, room)
		if axisOf(c) != along {
			length = max(length, own)
			continue
		}
		length += own
		if i > 0 {
			length += c.Get("gap").Length(room.W)
		}
	}
	return length
}
