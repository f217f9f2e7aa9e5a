package render

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// pdfWriter turns scenes into forms, which keep the scenes' own coordinates.
type pdfWriter struct {
	*pdfFile
	engine   *Engine
	images   map[imageKey]object
	outlines map[*scene.Path]object
	err      error // the first failure to draw what PDF cannot
}

func (w *pdfWriter) scene(s *scene.Scene) object {
	layers := s.Group()
	return w.form(w.items(layers.Items, s.BleedBox()), s.BleedBox(), groupingOf(layers, 1))
}

func groupingOf(g scene.Group, opacity float64) grouping {
	switch {
	case !g.IsPlain():
		return isolated
	case opacity < 1:
		return grouped
	}
	return ungrouped
}

func (w *pdfWriter) items(items []scene.Item, bounds scene.Rect) *content {
	var c content
	for _, item := range items {
		c.printf("q")
		for _, clip := range item.Clips {
			c.path(clip, "W n")
		}
		switch {
		case item.Group != nil:
			w.group(&c, item, bounds)
		case item.Image != nil:
			w.fade(&c, item.Opacity)
			c.place(w.images[embeddedKey(item.Image)], imageSpace.Then(item.Image.Matrix))
		case item.Paint.Stops != nil:
			w.gradient(&c, item, bounds)
		default:
			w.solid(&c, item)
		}
		c.printf("Q")
	}
	return &c
}

func (w *pdfWriter) fade(c *content, opacity float64) {
	if opacity < 1 {
		c.use(w.add("/ca %s", numbers(3, opacity)), "gs")
	}
}

func (w *pdfWriter) group(c *content, item scene.Item, bounds scene.Rect) {
	g := item.Group
	var inner *content
	if g.IsBlurred() {
		inner = w.blurred(g, bounds)
	} else {
		inner = w.items(g.Items, bounds)
	}
	w.fade(c, item.Opacity)
	if g.Blend != scene.Normal {
		c.use(w.add("/BM/%s", blends[g.Blend].pdf), "gs")
	}
	if g.Mask != nil {
		kind := "Alpha"
		if g.Mask.ByLightness {
			kind = "Luminosity"
		}
		w.mask(c, kind, w.items(g.Mask.Items, bounds), bounds)
	}
	c.use(w.form(inner, bounds, groupingOf(*g, item.Opacity)), "Do")
}

// blurred draws a group as pixels, since PDF has no blur. The more it is blurred, the fewer it needs.
func (w *pdfWriter) blurred(g *scene.Group, bounds scene.Rect) *content {
	const pixelsToDeviation = 6
	var c content
	items := []scene.Item{{Group: &scene.Group{Items: g.Items, Blur: g.Blur}, Opacity: 1}}
	area := pixelsUnder(scene.Extent(items)).Intersect(pixelsUnder(bounds))
	if area.Empty() {
		return &c
	}
	box, scale := rectOf(area), min(1, pixelsToDeviation/min(g.Blur.X, g.Blur.Y))
	img, err := w.engine.paint(items, box, pixelSize(box.W*scale, box.H*scale, maxPixels))
	if err != nil {
		w.err = cmp.Or(w.err, err)
		return &c
	}
	pixels, _ := unpremultiplied(img)
	c.place(w.image(losslessImage(pixels)), imageSpace.Then(box.Matrix()))
	return &c
}

func (w *pdfWriter) mask(c *content, kind string, mask *content, bounds scene.Rect) {
	c.use(w.add("/SMask<</S/%s/G %v>>", kind, w.form(mask, bounds, grouped)), "gs")
}

// gradient draws the alpha as a mask, since PDF's own gradients are opaque.
func (w *pdfWriter) gradient(c *content, item scene.Item, bounds scene.Rect) {
	w.fade(c, item.Opacity)
	c.path(item.Path, byRuleOf(item, "W")+" n")
	if slices.ContainsFunc(item.Paint.Stops, func(stop scene.Stop) bool { return stop.Colour.A < 255 }) {
		var mask content
		w.shade(&mask, item.Paint, alphaAsGrey)
		w.mask(c, "Luminosity", &mask, bounds)
	}
	w.shade(c, item.Paint, rgb)
}

func (w *pdfWriter) solid(c *content, item scene.Item) {
	w.fade(c, item.Opacity*alpha(item.Paint.Colour))
	c.printf("%s rg", rgb(item.Paint.Colour))
	if item.Path != nil {
		c.path(item.Path, byRuleOf(item, "f"))
	}
	for _, glyph := range item.Glyphs {
		c.place(w.outline(glyph.Outline), glyph.Matrix)
	}
}

// byRuleOf is the form of an instruction that follows an item's rule of filling.
func byRuleOf(item scene.Item, instruction string) string {
	if item.EvenOdd {
		return instruction + "*"
	}
	return instruction
}

// outline is a glyph's form, which takes the colour that is in use.
func (w *pdfWriter) outline(path *scene.Path) object {
	const margin = 100 // a tenth of the size at which glyphs are made
	if w.outlines[path] == 0 {
		var c content
		c.path(*path, "f")
		bounds := boundsOf(path.Flatten(scene.Scale(1, 1), 1)).Inset(-margin)
		w.outlines[path] = w.form(&c, rectOf(bounds), ungrouped)
	}
	return w.outlines[path]
}

func embeddedKey(img *scene.Image) imageKey { return keyOf(img, embeddedSize(img)) }

// imageSpace turns PDF's images, whose first row is at y = 1, the way up that scenes have them.
var imageSpace = scene.Matrix{1, 0, 0, -1, 0, 1}

func rgb(c color.NRGBA) string {
	return numbers(4, float64(c.R)/255, float64(c.G)/255, float64(c.B)/255)
}

func alphaAsGrey(c color.NRGBA) string { return rgb(color.NRGBA{c.A, c.A, c.A, 255}) }

func (w *pdfWriter) shade(c *content, paint scene.Paint, spell func(color.NRGBA) string) {
	var pieces strings.Builder
	var ends []float64
	for i, to := range paint.Stops[1:] {
		if from := paint.Stops[i]; to.At > from.At {
			fmt.Fprintf(&pieces, "<</FunctionType 2/Domain[0 1]/N 1/C0[%s]/C1[%s]>>", spell(from.Colour), spell(to.Colour))
			ends = append(ends, to.At)
		}
	}
	shape := "2/Coords[0 0 1 0]"
	if paint.Radial {
		shape = fmt.Sprintf("3/Coords[%s 0 0 0 1]", numbers(4, paint.Focus.X, paint.Focus.Y))
	}
	c.printf("%s cm", matrix(paint.Matrix))
	joins, ranges := numbers(6, ends[:len(ends)-1]...), strings.Repeat("0 1 ", len(ends))
	function := fmt.Sprintf("<</FunctionType 3/Domain[0 1]/Functions[%s]/Bounds[%s]/Encode[%s]>>", &pieces, joins, ranges)
	c.use(w.add("/ShadingType %s/ColorSpace/DeviceRGB/Extend[true true]/Function%s", shape, function), "sh")
}

// pdfImage is pixels that are encoded, and ready to store.
type pdfImage struct {
	size          image.Point
	filter        string
	colour, alpha []byte
}

func (e *Engine) printedImage(img *scene.Image, quality int) (pdfImage, error) {
	held, err := e.embed(img, quality)
	if held.pixels != nil {
		return losslessImage(held.pixels), nil
	}
	return pdfImage{size: embeddedSize(img), filter: "DCTDecode", colour: held.jpeg}, err
}

func losslessImage(pixels *image.NRGBA) pdfImage {
	pick := func(from, to int) []byte {
		picked := make([]byte, 0, len(pixels.Pix)/4*(to-from))
		for i := 0; i < len(pixels.Pix); i += 4 {
			picked = append(picked, pixels.Pix[i+from:i+to]...)
		}
		return deflate(func(w io.Writer) { _, _ = w.Write(picked) })
	}
	img := pdfImage{size: pixels.Rect.Size(), filter: "FlateDecode", colour: pick(0, 3)}
	if !pixels.Opaque() {
		img.alpha = pick(3, 4)
	}
	return img
}

func (w *pdfWriter) image(img pdfImage) object {
	entries := func(space, filter string) string {
		return fmt.Sprintf("/Subtype/Image/Width %d/Height %d/BitsPerComponent 8/ColorSpace/%s/Filter/%s",
			img.size.X, img.size.Y, space, filter)
	}
	mask := ""
	if img.alpha != nil {
		mask = fmt.Sprint("/SMask ", w.stream(entries("DeviceGray", "FlateDecode"), img.alpha))
	}
	return w.stream(entries("DeviceRGB", img.filter)+mask, img.colour)
}
