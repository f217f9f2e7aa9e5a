package scene

import (
	"image/color"
	"slices"
)

// Tint gives the shape of some items, in one paint.
func Tint(items []Item, paint Paint) []Item {
	if paint.Stops != nil {
		return []Item{stencilled(items, paint)}
	}
	opaque := paint.Colour
	opaque.A = 255
	return Fade(recoloured(items, opaque), float64(paint.Colour.A)/255)
}

// stencilled is a paint that shows through the shape of some items.
func stencilled(items []Item, paint Paint) Item {
	const spare = 1 // an image's edges move to whole pixels
	ground := Fill(Extent(items).Inset(-spare).Path(), paint)
	return Item{Group: &Group{Items: []Item{ground}, Mask: &Mask{Items: items}}, Opacity: 1}
}

// recoloured keeps only each item's alpha. Paths stay paths, which a mask would hide from an editor of vectors.
func recoloured(items []Item, colour color.NRGBA) []Item {
	withAlphaOf := func(own color.NRGBA) color.NRGBA { return color.NRGBA{colour.R, colour.G, colour.B, own.A} }
	return Rewrite(items, func(item *Item) {
		item.Paint = item.Paint.recoloured(withAlphaOf)
		if item.Group != nil {
			item.Group.Blend = Normal
		} else if item.Image != nil {
			*item = stencilled([]Item{*item}, Paint{Colour: colour})
		}
	})
}

// Recolour changes each colour with which some items are painted. Their images stay as they are.
func Recolour(items []Item, change func(color.NRGBA) color.NRGBA) []Item {
	return Rewrite(items, func(item *Item) { item.Paint = item.Paint.recoloured(change) })
}

func (p Paint) recoloured(change func(color.NRGBA) color.NRGBA) Paint {
	p.Colour = change(p.Colour)
	p.Stops = slices.Clone(p.Stops)
	for i, stop := range p.Stops {
		p.Stops[i].Colour = change(stop.Colour)
	}
	return p
}

// Rewrite changes a copy of each item, and of each within a group, but not those of masks.
func Rewrite(items []Item, change func(*Item)) []Item {
	items = slices.Clone(items)
	for i := range items {
		if g := items[i].Group; g != nil {
			items[i].Group = new(*g)
			items[i].Group.Items = Rewrite(g.Items, change)
		}
		change(&items[i])
	}
	return items
}

// Shadow is a shape's copy in one paint, which is moved and blurred.
type Shadow struct {
	X, Y  float64
	Blur  float64 // as in CSS: twice the standard deviation
	Paint Paint
}

// Under gives the shadow of some items, and then the items.
func (s Shadow) Under(items []Item) []Item {
	if len(items) == 0 || !s.Paint.Visible() {
		return items
	}
	shape := Transform(Tint(withoutShadows(items), s.Paint), Translate(s.X, s.Y))
	shadow := Item{Group: &Group{Items: shape, Blur: Point{s.Blur / 2, s.Blur / 2}, IsShadow: true}, Opacity: 1}
	return append([]Item{shadow}, items...)
}

func withoutShadows(items []Item) []Item {
	isShadow := func(item Item) bool { return item.Group != nil && item.Group.IsShadow }
	items = Rewrite(items, func(item *Item) {
		if item.Group != nil {
			item.Group.Items = slices.DeleteFunc(item.Group.Items, isShadow)
		}
	})
	return slices.DeleteFunc(items, isShadow)
}

// Reach is how far from its items the group's blur still leaves a mark.
func (g Group) Reach() float64 {
	const deviations = 3
	return deviations * max(g.Blur.X, g.Blur.Y)
}

// Extent is a box around all that some items may draw, whatever their clips and masks.
func Extent(items []Item) (all Rect) {
	for _, item := range items {
		all = all.Union(item.Path.Bounds())
		for _, glyph := range item.Glyphs {
			all = all.Union(glyph.Outline.Transform(glyph.Matrix).Bounds())
		}
		if item.Image != nil {
			all = all.Union(Rect{W: 1, H: 1}.Path().Transform(item.Image.Matrix).Bounds())
		}
		if g := item.Group; g != nil && len(g.Items) > 0 {
			all = all.Union(Extent(g.Items).Inset(-g.Reach()))
		}
	}
	return all
}
