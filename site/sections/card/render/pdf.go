package render

import (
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
	images   map[scene.Cutting]object
	outlines map[*scene.Path]object
}

func (w *pdfWriter) scene(s *scene.Scene) object {
	var card content
	for _, layer := range s.Layers {
		var c content
		for _, item := range layer.Items {
			w.item(&c, item, s.Bounds())
		}
		card.printf("q")
		w.fade(&card, layer.Opacity)
		card.use(w.form(&c, s.Bounds(), layer.Opacity < 1), "Do")
		card.printf("Q")
	}
	return w.form(&card, s.Bounds(), false)
}

func (w *pdfWriter) fade(c *content, opacity float64) {
	if opacity < 1 {
		c.use(w.add("/ca %s", numbers(3, opacity)), "gs")
	}
}

func (w *pdfWriter) item(c *content, item scene.Item, bounds scene.Rect) {
	c.printf("q")
	defer c.printf("Q")
	for _, clip := range item.Clips {
		c.path(clip, "W n")
	}
	switch paint := item.Paint; {
	case item.Image != nil:
		w.fade(c, item.Opacity)
		c.place(w.images[item.Image.At(embeddedSize(item.Image))], imageSpace.Then(item.Image.Matrix))
	case paint.Stops != nil:
		w.fade(c, item.Opacity)
		c.path(item.Path, "W n")
		if slices.ContainsFunc(paint.Stops, func(stop scene.Stop) bool { return stop.Colour.A < 255 }) {
			var mask content
			w.shade(&mask, paint, func(c color.NRGBA) string { return rgb(color.NRGBA{c.A, c.A, c.A, 255}) })
			c.use(w.add("/SMask<</S/Luminosity/G %v>>", w.form(&mask, bounds, true)), "gs")
		}
		w.shade(c, paint, rgb)
	default:
		w.fade(c, item.Opacity*alpha(paint.Colour))
		c.printf("%s rg", rgb(paint.Colour))
		if item.Path != nil {
			c.path(item.Path, "f")
		}
		for _, glyph := range item.Glyphs {
			if w.outlines[glyph.Outline] == 0 {
				var outline content
				outline.path(*glyph.Outline, "f")
				r := boundsOf(glyph.Outline.Flatten(scene.Scale(1, 1), 1)).Inset(-100)
				w.outlines[glyph.Outline] = w.form(&outline, scene.Rect{X: float64(r.Min.X), Y: float64(r.Min.Y), W: float64(r.Dx()), H: float64(r.Dy())}, false)
			}
			c.place(w.outlines[glyph.Outline], glyph.Matrix)
		}
	}
}

// imageSpace turns PDF's images, whose first row is at y = 1, the way up that scenes have them.
var imageSpace = scene.Matrix{1, 0, 0, -1, 0, 1}

func rgb(c color.NRGBA) string {
	return numbers(4, float64(c.R)/255, float64(c.G)/255, float64(c.B)/255)
}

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
		shape = "3/Coords[0 0 0 0 0 1]"
	}
	c.printf("%s cm", matrix(paint.Matrix))
	c.use(w.add("/ShadingType %s/ColorSpace/DeviceRGB/Extend[true true]/Function<</FunctionType 3/Domain[0 1]/Functions[%s]/Bounds[%s]/Encode[%s]>>",
		shape, &pieces, numbers(6, ends[:len(ends)-1]...), strings.Repeat("0 1 ", len(ends))), "sh")
}

// pdfImage is pixels that are encoded, and ready to store.
type pdfImage struct {
	size          image.Point
	filter        string
	colour, alpha []byte
}

func printedImage(img *scene.Image) (pdfImage, error) {
	e, err := embed(img)
	if e.pixels != nil {
		return losslessImage(e.pixels), nil
	}
	return pdfImage{size: embeddedSize(img), filter: "DCTDecode", colour: e.jpeg}, err
}

func losslessImage(pixels *image.NRGBA) pdfImage {
	channels := func(from, to int) []byte {
		picked := make([]byte, 0, len(pixels.Pix)/4*(to-from))
		for i := 0; i < len(pixels.Pix); i += 4 {
			picked = append(picked, pixels.Pix[i+from:i+to]...)
		}
		return deflate(func(w io.Writer) { _, _ = w.Write(picked) })
	}
	img := pdfImage{size: pixels.Rect.Size(), filter: "FlateDecode", colour: channels(0, 3)}
	if !pixels.Opaque() {
		img.alpha = channels(3, 4)
	}
	return img
}

func (w *pdfWriter) image(img pdfImage) object {
	entries := func(space, filter string) string {
		return fmt.Sprintf("/Subtype/Image/Width %d/Height %d/BitsPerComponent 8/ColorSpace/%s/Filter/%s", img.size.X, img.size.Y, space, filter)
	}
	mask := ""
	if img.alpha != nil {
		mask = fmt.Sprint("/SMask ", w.stream(entries("DeviceGray", "FlateDecode"), img.alpha))
	}
	return w.stream(entries("DeviceRGB", img.filter)+mask, img.colour)
}
