package layout

import (
	"math"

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

// flow lays out a row or a column. Components that grow share what the others leave,
// and if even that is not enough, those without a set length shrink together.
func (a *artist) flow(c *model.Component, box scene.Rect) (items []scene.Item) {
	const keptForGrowth = 0.25
	x := axisOf(c)
	room := x.turn(padded(c, box))
	gap := c.Get("gap").Length(room.W)
	lengths := make([]float64, len(c.Children))
	free, loose, growth := room.W-gap*float64(len(lengths)-1), 0.0, 0.0
	for i, child := range c.Children {
		if grow := child.Get("grow").Number(); grow > 0 {
			growth += grow
		} else if lengths[i] = a.lengthOf(child, x, room); child.Get(x.length) == nil {
			loose += lengths[i]
		}
		free -= lengths[i]
	}
	excess := -free
	if growth > 0 {
		excess += keptForGrowth * max(free+loose, 0)
	}
	excess = min(max(excess, 0), loose)
	free += excess
	for i, child := range c.Children {
		if grow := child.Get("grow").Number(); grow > 0 {
			lengths[i] = max(free, 0) * grow / growth
		} else if child.Get(x.length) == nil && excess > 0 {
			lengths[i] *= 1 - excess/loose
		}
	}
	at := room.X
	if justify := c.Get("justify"); growth == 0 && justify.Text() == "between" && len(lengths) > 1 {
		gap += max(free, 0) / float64(len(lengths)-1)
	} else if growth == 0 {
		at += free * share(justify)
	}
	boxes := map[*model.Component]scene.Rect{}
	for i, child := range c.Children {
		breadth := lengthOr(child.Get(x.breadth), room.H, room.H)
		own := x.turn(scene.Rect{X: at, Y: room.Y + (room.H-breadth)*share(c.Get("align")), W: lengths[i], H: breadth})
		own.X, own.Y = own.X+child.Get("x").Length(box.W), own.Y+child.Get("y").Length(box.H)
		boxes[child], at = own, at+lengths[i]+gap
	}
	for _, child := range backToFront(c.Children) {
		items = append(items, a.nested(child, boxes[child])...)
	}
	return items
}

type naturalKey struct {
	component *model.Component
	axis      axis
	room      scene.Rect
}

// lengthOf is how much of an axis a component takes: what it says, or else what its
// content needs. The room is turned, so that its W lies along the axis.
func (a *artist) lengthOf(c *model.Component, x axis, room scene.Rect) (length float64) {
	if set := c.Get(x.length); set != nil {
		return set.Length(room.W)
	}
	key := naturalKey{c, x, scene.Rect{W: room.W, H: lengthOr(c.Get(x.breadth), room.H, room.H)}}
	if known, ok := a.natural[key]; ok {
		return known
	}
	defer func() { a.natural[key] = length }()
	room = key.room
	switch c.Type.Name {
	case "text", "textbox":
		size := fontSize(c, x.turn(room))
		if x == down {
			return a.shapeText(c, size).Break(room.H, size).Height
		}
		return a.shapeText(c, size).Break(math.Inf(1), size).Width
	case "row", "column":
		inner := padded(c, room)
		for i, child := range c.Children {
			if own := a.lengthOf(child, x, inner); axisOf(c) != x {
				length = max(length, own)
			} else if length += own; i > 0 {
				length += c.Get("gap").Length(inner.W)
			}
		}
		return length + room.W - inner.W
	case "image":
		if picture := a.picture(c.Get("src")); picture != nil {
			part := crop(c, picture).Size()
			proportions := x.turn(scene.Rect{W: float64(part.X), H: float64(part.Y)})
			return room.H * proportions.W / max(proportions.H, 1)
		}
	}
	return min(room.W, room.H)
}
