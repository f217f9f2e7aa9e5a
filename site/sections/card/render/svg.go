package render

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image/color"
	"strings"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// svg writes a file that needs nothing else: its text is outlines, and its pictures are inside it.
type svg struct{ engine *Engine }

type svgWriter struct {
	engine      *Engine
	quality     int
	box         scene.Rect // all that is drawn
	definitions bytes.Buffer
	ids         map[string]string // by what they define
	outlines    map[*scene.Path]string
}

func (r svg) Render(s *scene.Scene, o Options) ([]byte, error) {
	box := s.BleedBox()
	w := svgWriter{engine: r.engine, quality: o.Quality, box: box, ids: map[string]string{}, outlines: map[*scene.Path]string{}}
	var body bytes.Buffer
	closing := ""
	if s.Outline != nil {
		closing = w.openClips(&body, []scene.Path{s.Edge()})
	}
	for _, layer := range s.Layers {
		id := fmt.Sprintf(` id="layer-%s"`, escapeXML(layer.Name))
		if err := w.group(&body, layer.Item(), id); err != nil {
			return nil, err
		}
		body.WriteByte('\n')
	}
	body.WriteString(closing)
	const namespaces = `xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"`
	millimetres := cmp.Or(o.Scale, 1) / pixelsIn(s, 1)
	width, height := numbers(3, box.W*millimetres), numbers(3, box.H*millimetres)
	viewBox := numbers(2, box.X, box.Y, box.W, box.H)
	out := fmt.Appendf(nil, `<svg %s width="%smm" height="%smm" viewBox="%s">`, namespaces, width, height, viewBox)
	return fmt.Appendf(out, "\n<title>%s</title>\n<defs>%s</defs>\n%s</svg>\n", escapeXML(s.Title), &w.definitions, &body), nil
}

func (w *svgWriter) items(out *bytes.Buffer, items []scene.Item) error {
	for _, item := range items {
		if err := w.item(out, item); err != nil {
			return err
		}
	}
	return nil
}

func (w *svgWriter) item(out *bytes.Buffer, item scene.Item) error {
	if item.Group != nil {
		return w.group(out, item, "")
	}
	defer out.WriteString(w.openClips(out, item.Clips))
	switch {
	case item.Image != nil:
		address, err := w.dataAddress(item.Image)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, `<image width="1" height="1" preserveAspectRatio="none" transform="matrix(%s)"%s xlink:href="%s"/>`,
			matrix(item.Image.Matrix), fraction("opacity", item.Opacity), address)
	case item.Glyphs != nil:
		fmt.Fprintf(out, `<g%s>`, w.fill(item))
		for _, glyph := range item.Glyphs {
			fmt.Fprintf(out, `<use xlink:href="#%s" transform="matrix(%s)"/>`, w.outline(glyph.Outline), matrix(glyph.Matrix))
		}
		out.WriteString("</g>")
	case item.EvenOdd:
		fmt.Fprintf(out, `<path%s fill-rule="evenodd" d="%s"/>`, w.fill(item), pathData(item.Path))
	default:
		fmt.Fprintf(out, `<path%s d="%s"/>`, w.fill(item), pathData(item.Path))
	}
	return nil
}

// group puts the clips inside the blend, which would not reach out of them.
func (w *svgWriter) group(out *bytes.Buffer, item scene.Item, attributes string) error {
	g := item.Group
	attributes += fraction("opacity", item.Opacity)
	if g.Blend != scene.Normal {
		attributes += fmt.Sprintf(` style="mix-blend-mode:%s"`, g.Blend)
	} else if g.HoldsBlend() {
		attributes += ` style="isolation:isolate"`
	}
	if g.Mask != nil {
		id, err := w.mask(g.Mask)
		if err != nil {
			return err
		}
		attributes += fmt.Sprintf(` mask="url(#%s)"`, id)
	}
	fmt.Fprintf(out, "<g%s>", attributes)
	closing := w.openClips(out, item.Clips)
	if g.IsBlurred() {
		blur := fmt.Sprintf(`<feGaussianBlur stdDeviation="%s"/>`, numbers(3, g.Blur.X, g.Blur.Y))
		fmt.Fprintf(out, `<g filter="url(#%s)">`, w.filter(w.box.Inset(-g.Reach()), blur))
		closing += "</g>"
	}
	err := w.items(out, g.Items)
	out.WriteString(closing + "</g>")
	return err
}

// openClips gives the tags that close them.
func (w *svgWriter) openClips(out *bytes.Buffer, clips []scene.Path) (closing string) {
	for _, clip := range clips {
		id := w.define("clipPath", fmt.Sprintf(`><path d="%s"/>`, pathData(clip)))
		fmt.Fprintf(out, `<g clip-path="url(#%s)">`, id)
	}
	return strings.Repeat("</g>", len(clips))
}

// mask turns its items white or grey, since SVG reads a mask by a lightness of its own.
func (w *svgWriter) mask(mask *scene.Mask) (id string, err error) {
	var items bytes.Buffer
	if err := w.items(&items, mask.Items); err != nil {
		return "", err
	}
	channel := "0 0 0 0 1 "
	if mask.ByLightness {
		channel = numbers(2, lightnessWeights[:]...) + " 0 0 "
	}
	values := strings.Repeat(channel, 3) + "0 0 0 1 0"
	filter := w.filter(w.box, fmt.Sprintf(`<feColorMatrix values="%s"/>`, values))
	rest := fmt.Sprintf(` maskUnits="userSpaceOnUse" %s><g filter="url(#%s)">%s</g>`, region(w.box), filter, &items)
	return w.define("mask", rest), nil
}

func (w *svgWriter) filter(box scene.Rect, effect string) (id string) {
	rest := fmt.Sprintf(` filterUnits="userSpaceOnUse" %s color-interpolation-filters="sRGB">%s`, region(box), effect)
	return w.define("filter", rest)
}

func region(r scene.Rect) string {
	return fmt.Sprintf(`x="%s" y="%s" width="%s" height="%s"`, numbers(2, r.X), numbers(2, r.Y), numbers(2, r.W), numbers(2, r.H))
}

func (w *svgWriter) outline(path *scene.Path) (id string) {
	if w.outlines[path] == "" {
		w.outlines[path] = w.define("path", fmt.Sprintf(` d="%s">`, pathData(*path)))
	}
	return w.outlines[path]
}

// define gives the id of an element, given all of it from its attributes to its closing tag.
func (w *svgWriter) define(element, rest string) string {
	if w.ids[rest] == "" {
		w.ids[rest] = fmt.Sprint("d", len(w.ids))
		fmt.Fprintf(&w.definitions, `<%s id="%s"%s</%s>`, element, w.ids[rest], rest, element)
	}
	return w.ids[rest]
}

func (w *svgWriter) fill(item scene.Item) string {
	p := item.Paint
	if p.Stops == nil {
		return fmt.Sprintf(` fill="%s"%s`, hexColour(p.Colour), fraction("fill-opacity", alpha(p.Colour)*item.Opacity))
	}
	element, shape := "linearGradient", `x1="0" x2="1"`
	if p.Radial {
		element, shape = "radialGradient", `cx="0" cy="0" r="1"`
		shape += fmt.Sprintf(` fx="%s" fy="%s"`, numbers(4, p.Focus.X), numbers(4, p.Focus.Y))
	}
	var rest strings.Builder
	fmt.Fprintf(&rest, ` gradientUnits="userSpaceOnUse" %s gradientTransform="matrix(%s)">`, shape, matrix(p.Matrix))
	for _, stop := range p.Stops {
		opacity := fraction("stop-opacity", alpha(stop.Colour))
		fmt.Fprintf(&rest, `<stop offset="%s" stop-color="%s"%s/>`, numbers(4, stop.At), hexColour(stop.Colour), opacity)
	}
	return fmt.Sprintf(` fill="url(#%s)"%s`, w.define(element, rest.String()), fraction("fill-opacity", item.Opacity))
}

func (w *svgWriter) dataAddress(img *scene.Image) (string, error) {
	held, err := w.engine.embed(img, w.quality)
	if held.pixels == nil {
		return "data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(held.jpeg), err
	}
	data, err := w.engine.codecs.EncodePNG(held.pixels)
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(data), err
}

func pathData(path scene.Path) string {
	var data strings.Builder
	for _, segment := range path {
		data.WriteByte(byte(segment.Op))
		data.WriteString(coordinates(segment))
	}
	return data.String()
}

// fraction is an attribute whose default is 1.
func fraction(attribute string, value float64) string {
	if value == 1 {
		return ""
	}
	return fmt.Sprintf(` %s="%s"`, attribute, numbers(3, value))
}

func alpha(c color.NRGBA) float64 { return float64(c.A) / 255 }

func hexColour(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func escapeXML(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text))
	return out.String()
}
