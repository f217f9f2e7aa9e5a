package svg

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/playsite/playsite/site/sections/card/scene"
)

var black, white = scene.Paint{Colour: color.NRGBA{A: 255}}, scene.Paint{Colour: color.NRGBA{255, 255, 255, 255}}

// filtering works a filter out on items, not on pixels. That covers the blurs and the shadows that editors write.
type filtering struct {
	region  scene.Rect
	last    []scene.Item
	results map[string][]scene.Item
}

// filter applies the node, which is a <filter>. With a step that we lack, it leaves the items as they are.
func (n *node) filter(items []scene.Item, bounds scene.Rect) []scene.Item {
	if n.own("primitiveUnits") == objectUnits || n.own("href") != "" {
		n.warn(n.element, "A <filter> with primitiveUnits or an href is left out")
		return items
	}
	f := filtering{region: n.region("filterUnits", "-10%", "120%", bounds), last: isolated(items)}
	f.results = map[string][]scene.Item{"SourceGraphic": f.last, "SourceAlpha": scene.Tint(items, black)}
	var result []scene.Item
	for _, e := range n.children {
		if slices.Contains(undrawn, e.name) {
			continue
		}
		step := n.child(e)
		var isDone bool
		result, isDone = f.apply(step)
		if !isDone {
			n.warn(e, "The filter is left out, since its <%.40s> is not drawn", e.name)
			return items
		}
		if !n.spendSteps(1+len(e.children)) || !n.couldCopy(result) {
			return nil
		}
		if step.own("width") != "" && step.own("height") != "" {
			result = confined(result, step.box("0", "0"))
		}
		f.last, f.results[step.own("result")] = result, result
	}
	if !n.spendCopy(result) {
		return nil
	}
	return confined(result, f.region)
}

func (f *filtering) input(n *node, attribute string) []scene.Item {
	name := n.own(attribute)
	if slices.Contains([]string{"BackgroundImage", "BackgroundAlpha", "FillPaint", "StrokePaint"}, name) {
		n.warn(n.element, "A filter's %s is not drawn", name)
		return nil
	}
	if items, known := f.results[name]; known && name != "" {
		return items
	}
	return f.last
}

func (f *filtering) apply(n *node) (result []scene.Item, isDone bool) {
	in, under := f.input(n, "in"), f.input(n, "in2")
	switch n.name {
	case "feFlood":
		if flood := (scene.Paint{Colour: n.ownColour("flood")}); flood.Visible() {
			result = []scene.Item{scene.Fill(f.region.Path(), flood)}
		}
	case "feOffset":
		result = n.offset(in, "0")
	case "feGaussianBlur":
		result = n.blurred(confined(in, f.region), "0")
	case "feDropShadow":
		shadow := scene.Tint(in, scene.Paint{Colour: n.ownColour("flood")})
		result = slices.Concat(n.offset(n.blurred(shadow, "2"), "2"), in)
	case "feMerge":
		for _, e := range n.children {
			if e.name == "feMergeNode" && len(result) <= maxElements {
				result = append(result, f.input(n.child(e), "in")...)
			}
		}
	case "feBlend":
		blend, known := blendOf(n.own("mode"))
		if blend == scene.Normal {
			return slices.Concat(under, in), true
		}
		return isolated(slices.Concat(under, grouped(scene.Group{Items: in, Blend: blend}))), known && !n.isLinear()
	case "feComposite":
		return f.composite(n, in, under)
	case "feColorMatrix":
		return n.recoloured(in)
	default:
		return nil, false
	}
	return result, true
}

// isLinear reports whether a step works on amounts of light, and not on sRGB's own numbers.
func (n *node) isLinear() bool { return n.inherited("color-interpolation-filters") != "sRGB" }

func (n *node) offset(items []scene.Item, otherwise string) []scene.Item {
	return scene.Transform(items, scene.Translate(n.length("dx", across, otherwise), n.length("dy", down, otherwise)))
}

func (n *node) blurred(items []scene.Item, otherwise string) []scene.Item {
	deviations, ok := readNumbers(cmp.Or(n.own("stdDeviation"), otherwise))
	if !ok || len(deviations) == 0 || slices.Min(deviations) < 0 {
		n.cannotRead("stdDeviation")
		return items
	}
	blur := scene.Point{X: deviations[0], Y: deviations[len(deviations)-1]}
	// A scene's blur runs across and down, so a slanting one comes out rounder.
	const noticeable = 0.3
	m := scene.Scale(blur.X, blur.Y).Then(n.toRoot)
	if math.Abs(m[0]*m[1]+m[2]*m[3]) > noticeable*math.Hypot(m[0], m[2])*math.Hypot(m[1], m[3]) {
		n.warn(n.element, "A blur on a slant is drawn upright")
	}
	return grouped(scene.Group{Items: items, Blur: blur})
}

func (f *filtering) composite(n *node, in, under []scene.Item) (result []scene.Item, isDone bool) {
	outside := func(items, others []scene.Item) []scene.Item {
		ground := scene.Fill(f.region.Path(), white)
		return n.masked(items, scene.Mask{Items: append([]scene.Item{ground}, scene.Tint(others, black)...), ByLightness: true})
	}
	switch n.own("operator") {
	case "", "over":
		return slices.Concat(under, in), true
	case "in":
		return n.masked(in, scene.Mask{Items: under}), true
	case "out":
		return outside(in, under), true
	case "arithmetic": // an inner shadow starts as a shape less its blurred copy
		factors := [4]float64{}
		for i, name := range []string{"k1", "k2", "k3", "k4"} {
			factors[i] = n.length(name, diagonal, "0")
		}
		return outside(under, in), factors == [4]float64{0, -1, 1, 0}
	}
	return nil, false
}

// recoloured takes the matrices that give a shape one colour, and make it fainter or wholly opaque.
func (n *node) recoloured(items []scene.Item) (result []scene.Item, isDone bool) {
	const columns, red, green, blue, alpha = 5, 4, 9, 14, 18
	const opaque = 100 // a factor that leaves no alpha in between
	values, _ := readNumbers(n.own("values"))
	if len(values) != 4*columns {
		return nil, false
	}
	for i, value := range values {
		if value != 0 && i != red && i != green && i != blue && i != alpha {
			return nil, false
		}
	}
	channel := func(i int) uint8 {
		if n.isLinear() {
			return toByte(fromLinear(values[i]))
		}
		return toByte(values[i])
	}
	colour := color.NRGBA{channel(red), channel(green), channel(blue), toByte(values[alpha])}
	if values[alpha] > 1 {
		items = hardened(items)
	}
	return scene.Tint(items, scene.Paint{Colour: colour}), values[alpha] <= 1 || values[alpha] >= opaque
}

func fromLinear(light float64) float64 {
	if light < 0.0031308 {
		return 12.92 * light
	}
	return 1.055*math.Pow(light, 1/2.4) - 0.055
}

// hardened makes translucent paths and groups opaque.
func hardened(items []scene.Item) []scene.Item {
	return scene.Rewrite(items, func(item *scene.Item) { item.Opacity, item.Paint = math.Ceil(item.Opacity), black })
}
