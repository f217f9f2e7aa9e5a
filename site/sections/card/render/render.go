// Package render draws scenes: as pixels, as SVG, as a layered PSD, and on sheets
// for a printer or for Tabletop Simulator.
package render

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/tools/imaging"
)

// Renderer turns one scene into the content of a file.
type Renderer interface {
	Render(s *scene.Scene, o Options) ([]byte, error)
}

// Options changes how a scene is drawn. The zero Options draws it at its own size.
type Options struct {
	Scale    float64
	DPI      float64 // if set, it decides the scale
	Quality  int     // of a lossy format, from 1 to 100
	MaxBytes int     // quality and then size are lowered to stay within this
}

func (o Options) scale(s *scene.Scene) float64 { return cmp.Or(o.DPI/s.DPI, o.Scale, 1) }

// Format is a kind of file that holds one card.
type Format struct {
	Name, Extension, MediaType string
	Renderer
}

// Formats lists the renderers. The first is the default.
var Formats = []Format{
	{"png", ".png", "image/png", bitmap{lossless: encodePNG}},
	{"webp", ".webp", "image/webp", bitmap{lossy: imaging.EncodeWebP}},
	{"jpeg", ".jpg", "image/jpeg", bitmap{lossy: imaging.EncodeJPEG}},
	{"svg", ".svg", "image/svg+xml", svg{}},
	{"psd", ".psd", "image/vnd.adobe.photoshop", psd{}},
}

// FormatOf finds a format by its name or its extension.
func FormatOf(name string) (Format, bool) {
	for _, format := range Formats {
		if name == format.Name || "."+name == format.Extension {
			return format, true
		}
	}
	return Format{}, false
}

// Capped reports whether the format honours Options.MaxBytes.
func (f Format) Capped() bool {
	_, is := f.Renderer.(bitmap)
	return is
}

type bitmap struct {
	lossless func(img *image.RGBA, dpi float64) []byte
	lossy    func(img image.Image, quality int) ([]byte, error)
}

func (b bitmap) Render(s *scene.Scene, o Options) ([]byte, error) {
	const usualQuality, leastQuality, leastSide = 90, 50, 16
	for scale := o.scale(s); ; {
		img, err := Raster(s, scale)
		if err != nil {
			return nil, err
		}
		over := func(data []byte) bool { return o.MaxBytes > 0 && len(data) > o.MaxBytes }
		var data []byte
		if b.lossless != nil {
			data = b.lossless(img, s.DPI*scale)
		}
		for quality := cmp.Or(o.Quality, usualQuality); b.lossy != nil; quality -= 10 {
			if data, err = b.lossy(img, quality); err != nil || !over(data) || quality <= leastQuality {
				break
			}
		}
		if err != nil || !over(data) {
			return data, err
		}
		if max(img.Rect.Dx(), img.Rect.Dy()) <= leastSide {
			return nil, fmt.Errorf("it cannot be made as small as %d bytes", o.MaxBytes)
		}
		scale *= 0.96 * math.Sqrt(float64(o.MaxBytes)/float64(len(data)))
	}
}
