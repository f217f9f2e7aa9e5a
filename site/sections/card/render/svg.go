package render

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image/color"
	"strings"

	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/tools/imaging"
)

// svg writes a file that needs nothing else: its text is outlines, and its pictures are inside it.
type svg struct{}

type svgWriter struct {
	body, definitions bytes.Buffer
	ids               map[string]string // by what they define
	outlines          map[*scene.Path]string
}

func (svg) Render(s *scene.Scene, o Options) ([]byte, error) {
	w := svgWriter{ids: map[string]string{}, outlines: map[*scene.Path]string{}}
	for _, layer := range s.Layers {
		fmt.Fprintf(&w.body, `<g id="layer-%s"%s>`, escapeXML(layer.Name), fraction("opacity", layer.Opacity))
		for _, item := range layer.Items {
			if err := w.item(item); err != nil {
				return nil, err
			}
		}
		w.body.WriteString("</g>\n")
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%s" height="%s" viewBox="0 0 %s">`+
		"\n<title>%s</title>\n<defs>%s</defs>\n%s</svg>\n",
		numbers(2, s.Width*o.scale(s)), numbers(2, s.Height*o.scale(s)), numbers(2, s.Width, s.Height), escapeXML(s.Title), &w.definitions, &w.body), nil
}

func (w *svgWriter) item(item scene.Item) error {
	for _, clip := range item.Clips {
		fmt.Fprintf(&w.body, `<g clip-path="url(#%s)">`, w.define("clipPath", fmt.Sprintf(`><path d="%s"/>`, pathData(clip))))
	}
	defer w.body.WriteString(strings.Repeat("</g>", len(item.Clips)))
	switch {
	case item.Image != nil:
		address, err := dataAddress(item.Image)
		fmt.Fprintf(&w.body, `<image width="1" height="1" preserveAspectRatio="none" transform="matrix(%s)"%s xlink:href="%s"/>`,
			matrix(item.Image.Matrix), fraction("opacity", item.Opacity), address)
		return err
	case item.Glyphs != nil:
		fmt.Fprintf(&w.body, `<g%s>`, w.fill(item))
		for _, glyph := range item.Glyphs {
			if w.outlines[glyph.Outline] == "" {
				w.outlines[glyph.Outline] = w.define("path", fmt.Sprintf(` d="%s">`, pathData(*glyph.Outline)))
			}
			fmt.Fprintf(&w.body, `<use xlink:href="#%s" transform="matrix(%s)"/>`, w.outlines[glyph.Outline], matrix(glyph.Matrix))
		}
		w.body.WriteString("</g>")
	default:
		fmt.Fprintf(&w.body, `<path%s d="%s"/>`, w.fill(item), pathData(item.Path))
	}
	return nil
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
	}
	var rest strings.Builder
	fmt.Fprintf(&rest, ` gradientUnits="userSpaceOnUse" %s gradientTransform="matrix(%s)">`, shape, matrix(p.Matrix))
	for _, stop := range p.Stops {
		fmt.Fprintf(&rest, `<stop offset="%s" stop-color="%s"%s/>`, numbers(4, stop.At), hexColour(stop.Colour), fraction("stop-opacity", alpha(stop.Colour)))
	}
	return fmt.Sprintf(` fill="url(#%s)"%s`, w.define(element, rest.String()), fraction("fill-opacity", item.Opacity))
}

func dataAddress(img *scene.Image) (string, error) {
	e, err := embed(img)
	if e.pixels == nil {
		return "data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(e.jpeg), err
	}
	data, err := imaging.EncodePNG(e.pixels)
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
