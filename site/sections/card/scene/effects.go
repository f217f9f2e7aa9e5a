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
	items = slices.Clone(items)
	for i := range items {
		item := &items[i]
		switch {
		case item.Image != nil:
			*item = stencilled([]Item{*item}, Paint{Colour: colour})
		case item.Group != nil:
			group := *item.Group
			group.Items, group.Blend = recoloured(group.Items, colour), Normal
			item.Group = &group
		default:
			item.Paint.Colour = withAlphaOf(item.Paint.Colour)
			item.Paint.Stops = slices.Clone(item.Paint.Stops)
			for j, stop := range item.Paint.Stops {
				item.Paint.Stops[j].Colour = withAlphaOf(stop.Colour)
			}
		}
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
	shadow := Item{Group: &Group{Items: shape, Blur: s.Blur / 2, IsShadow: true}, Opacity: 1}
	return append([]Item{shadow}, items...)
}

func withoutShadows(items []Item) (kept []Item) {
	for _, item := range items {
		if item.Group != nil {
			if item.Group.IsShadow {
				continue
			}
			group := *item.Group
			group.Items = withoutShadows(group.Items)
			item.Group = &group
		}
		kept = append(kept, item)
	}
	return kept
}

// BlurReach is how many standard deviations away a blur still leaves a mark.
const BlurReach = 3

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
			all = all.Union(Extent(g.Items).Inset(-BlurReach * g.Blur))
		}
	}
	return all
}
