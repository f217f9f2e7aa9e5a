package layout

import (
	"fmt"
	"image"
	"image/color"
	"strings"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/scene"
)

// cutLine is the card's outline, or nil for a rectangle.
func (b *builder) cutLine() scene.Path {
	v := b.card.Outline()
	switch strings.ToLower(strings.TrimSpace(v.Text())) {
	case "rectangle":
		return nil
	case "ellipse", "circle":
		return b.scene.Bounds().Ellipse()
	case "hexagon":
		return b.scene.Bounds().Hexagon()
	}
	if !b.spend(&b.pathBytes, model.MaxPathData, v, "path data") {
		return nil
	}
	path, err := scene.ParsePath(v.Text())
	if err != nil || path.Bounds().W == 0 || path.Bounds().H == 0 {
		b.card.Fail(v, "invalid-value",
			"'outline' must be rectangle, ellipse, hexagon or the SVG path data of a shape, not '%.60s'", v.Text())
		return nil
	}
	const slack = 1 // pixel
	box := path.Bounds()
	if min(box.X, box.Y) < -slack || box.X+box.W > b.scene.Width+slack || box.Y+box.H > b.scene.Height+slack {
		b.card.Warn(v, "invalid-value", "This outline goes beyond the card, which is %.0f by %.0f pixels", b.scene.Width, b.scene.Height)
	}
	return path
}

func blendOf(c *model.Component) scene.Blend {
	if name := c.Get("blend").Text(); name != "normal" {
		return scene.Blend(name)
	}
	return scene.Normal
}

// layersOf gives one of the card's own components its layer. A layer is drawn on a clear ground, so a part
// with a blend gets a layer of its own, from which it reaches all that lies under it. As in CSS, a
// component that fades or blends as a whole keeps its parts' blends to itself.
func layersOf(c *model.Component, items []scene.Item) (layers []scene.Layer) {
	opacity := c.Get("opacity").Number()
	add := func(items []scene.Item, blend scene.Blend) {
		name := c.ID
		if len(layers) > 0 {
			name = fmt.Sprintf("%s.%d", c.ID, len(layers)+1)
		}
		if len(items) > 0 {
			layers = append(layers, scene.Layer{Name: name, Opacity: opacity, Group: scene.Group{Items: items, Blend: blend}})
		}
	}
	if opacity < 1 || blendOf(c) != scene.Normal {
		add(items, blendOf(c))
		return layers
	}
	start := 0
	for i, item := range items {
		if item.Group == nil || item.Group.Blend == scene.Normal {
			continue
		}
		plain := *item.Group
		blend := plain.Blend
		plain.Blend = scene.Normal
		item.Group = &plain
		add(items[start:i], scene.Normal)
		add([]scene.Item{item}, blend)
		start = i + 1
	}
	add(items[start:], scene.Normal)
	return layers
}

// mirrorOf is what a component's "flip" does about the middle of its box.
func mirrorOf(c *model.Component, box scene.Rect) (m scene.Matrix, flips bool) {
	flip, centre := c.Get("flip").Text(), box.Centre()
	m = scene.Scale(1, 1)
	if flip == "horizontal" || flip == "both" {
		m[0], m[4] = -1, 2*centre.X
	}
	if flip == "vertical" || flip == "both" {
		m[3], m[5] = -1, 2*centre.Y
	}
	return m, flip != "none"
}

func flipped(c *model.Component, items []scene.Item, box scene.Rect) []scene.Item {
	if m, flips := mirrorOf(c, box); flips {
		return scene.Transform(items, m)
	}
	return items
}

func mirrored(c *model.Component, outer, box scene.Rect) scene.Rect {
	if m, flips := mirrorOf(c, box); flips {
		return outer.Path().Transform(m).Bounds()
	}
	return outer
}

func tinted(c *model.Component, items []scene.Item, box scene.Rect) []scene.Item {
	tint := c.Get("tint")
	if tint == nil || !paint(tint, box).Visible() {
		return items
	}
	return scene.Tint(items, paint(tint, box))
}

func shadowed(c *model.Component, items []scene.Item, box scene.Rect) []scene.Item {
	v := c.Get("shadow")
	if v == nil {
		return items
	}
	shadow := scene.Shadow{X: v.Get("x").Number(), Y: v.Get("y").Number(), Blur: v.Get("blur").Number()}
	shadow.Paint = scene.Paint{Colour: color.NRGBA{A: 128}}
	if fill := v.Get("fill"); fill.Flag() {
		shadow.Paint = paint(fill, box)
	}
	if !shadow.Paint.Visible() {
		return items
	}
	return shadow.Under(items)
}

// masked shows some items through their component's mask, which is placed within its box.
func (b *builder) masked(c *model.Component, items []scene.Item, box scene.Rect) []scene.Item {
	if c.Mask == nil {
		return items
	}
	said := len(b.passages)
	mask := &scene.Mask{Items: b.nested(c.Mask, place(c.Mask, box))}
	b.passages = b.passages[:min(said, len(b.passages))] // a mask's words are only a shape
	if len(mask.Items) == 0 {                            // as when it comes from an empty field
		return items
	}
	if c.Mask.Type.Name == "image" {
		box = scene.Extent(mask.Items)
	}
	mask.ByLightness = b.engine.isOpaque(mask.Items, box)
	return []scene.Item{{Group: &scene.Group{Items: items, Mask: mask}, Opacity: 1}}
}

// isOpaque reports whether some items hide all of a box. A small drawing of them is enough to tell.
func (e *Engine) isOpaque(items []scene.Item, box scene.Rect) bool {
	const side, rim = 256, 1 // the rim is left out, since smoothing softens it
	fitted := scene.Transform(items, box.Matrix().Inverse().Then(scene.Scale(side, side)))
	s := &scene.Scene{Width: side, Height: side, Layers: []scene.Layer{{Opacity: 1, Group: scene.Group{Items: fitted}}}}
	opaque, _ := e.opaque.Get(s.Sum(), 1, func() (bool, error) {
		img, err := e.raster(s, image.Pt(side, side))
		if err != nil {
			return false, err // whoever draws the card reports it
		}
		return img.SubImage(img.Rect.Inset(rim)).(*image.RGBA).Opaque(), nil
	})
	return opaque
}
