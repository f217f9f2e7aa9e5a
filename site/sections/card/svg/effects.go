package svg

import (
	"image/color"
	"slices"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// withEffects applies the node's filter, clip, mask, opacity and blend, in that order.
func (n *node) withEffects(drawn figure) []scene.Item {
	items := drawn.items
	var shift scene.Point
	if n.name == "use" { // its x and y move its effects too
		shift = n.point("x", "y")
		drawn = drawn.transformed(scene.Translate(-shift.X, -shift.Y))
		items = drawn.items
	}
	if e := n.link(n.own("filter"), "filter"); e != nil {
		items = n.definition(e).filter(items, drawn.bounds)
	}
	items = n.clip(items, drawn.bounds)
	if e := n.link(n.own("mask"), "mask"); e != nil {
		items = n.definition(e).mask(items, drawn.bounds)
	}
	if opacity := n.fraction("opacity", 1); opacity < 1 || n.own("isolation") == "isolate" {
		items = scene.Fade(isolated(items), opacity)
	}
	if blend, known := blendOf(n.own("mix-blend-mode")); !known {
		n.cannotRead("mix-blend-mode")
	} else if blend != scene.Normal {
		items = grouped(scene.Group{Items: items, Blend: blend})
	}
	return figure{items: items}.transformed(scene.Translate(shift.X, shift.Y)).items
}

func blendOf(name string) (blend scene.Blend, known bool) {
	if name == "" || name == "normal" {
		return scene.Normal, true
	}
	return scene.Blend(name), slices.Contains(scene.Blends, scene.Blend(name))
}

func grouped(g scene.Group) []scene.Item {
	if len(g.Items) == 0 {
		return nil
	}
	return []scene.Item{{Group: &g, Opacity: 1}}
}

// isolated keeps any blends among some items from reaching what lies under them.
func isolated(items []scene.Item) []scene.Item {
	if g := (scene.Group{Items: items}); g.HoldsBlend() {
		return grouped(g)
	}
	return items
}

// clipped cuts items as one, so that those behind do not show along the edge.
func clipped(items []scene.Item, path scene.Path) []scene.Item {
	if len(items) > 1 {
		items = grouped(scene.Group{Items: items})
	}
	return scene.Clip(items, path)
}

// confined clips to a box only if something lies outside it.
func confined(items []scene.Item, box scene.Rect) []scene.Item {
	if box.W <= 0 || box.H <= 0 {
		return nil
	}
	const rounding = 1.0001
	if both := box.Union(scene.Extent(items)); both.W <= box.W*rounding && both.H <= box.H*rounding {
		return items
	}
	return clipped(items, box.Path())
}

func (n *node) masked(items []scene.Item, mask scene.Mask) []scene.Item {
	if len(mask.Items) == 0 || !n.spendEffect() {
		return nil
	}
	return grouped(scene.Group{Items: items, Mask: &mask})
}

// clip applies the node's clip-path. One that is more than a single path becomes a mask.
func (n *node) clip(items []scene.Item, bounds scene.Rect) []scene.Item {
	e := n.link(n.own("clip-path"), "clipPath")
	if e == nil {
		return items
	}
	clip := n.definition(e)
	if !clip.enter() {
		return items
	}
	defer clip.leave()
	_, toUser := clip.inUnits("clipPathUnits", userUnits, bounds)
	clip.isClip = true
	shapes := clip.contentIn(toUser.Then(clip.transform("transform"))).items
	if len(shapes) == 1 && shapes[0].Path != nil && !shapes[0].EvenOdd {
		items = clipped(items, shapes[0].Path)
		for _, path := range shapes[0].Clips {
			items = clipped(items, path)
		}
	} else {
		items = n.masked(items, scene.Mask{Items: shapes})
	}
	return clip.clip(items, bounds)
}

// mask applies the node, which is a <mask>, to some items.
func (n *node) mask(items []scene.Item, bounds scene.Rect) []scene.Item {
	if !n.enter() {
		return items
	}
	defer n.leave()
	_, toUser := n.inUnits("maskContentUnits", userUnits, bounds)
	region := n.region("maskUnits", "-10%", "120%", bounds)
	mask := scene.Mask{Items: confined(n.contentIn(toUser).items, region), ByLightness: n.own("mask-type") != "alpha"}
	if mask.ByLightness {
		mask.Items = scene.Recolour(mask.Items, grey)
	}
	return n.masked(items, mask)
}

// grey is a colour's lightness in SVG, which weighs the channels otherwise than a scene does.
func grey(c color.NRGBA) color.NRGBA {
	level := toByte((0.2125*float64(c.R) + 0.7154*float64(c.G) + 0.0721*float64(c.B)) / 255)
	return color.NRGBA{level, level, level, c.A}
}
