// Package render draws scenes: as pixels, as SVG, as a layered PSD, and on sheets
// for a printer or for Tabletop Simulator.
//
// Three things here are our own, where a library might be expected:
//   - The rasteriser. x/image/vector only fills, with no clips or gradients, and sums every pixel
//     of a card's frame. tdewolff/canvas, and SVG through libvips, are several times slower than
//     that on a card with art, and libvips does not run in a browser.
//   - The PNG encoder. image/png cannot record the size in print, and its search for each
//     row's best filter takes longer than all the rest of a card.
//   - The PDF writer. A scene needs no fonts or page layout, which are most of a library, but it does
//     need soft masks, shared glyphs and frames, and the same bytes on every run.
package render

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/playsite/playsite/site/sections/card/codec"
	"github.com/playsite/playsite/site/sections/card/memo"
	"github.com/playsite/playsite/site/sections/card/scene"
)

// Engine draws scenes with some codecs, and remembers the pictures that they share. It is safe for concurrent use.
type Engine struct {
	codecs  codec.Set
	decoded memo.Table[imageKey, *image.NRGBA]
	jpegs   memo.Table[jpegKey, []byte]
	edges   memo.Table[edgeKey, *edge]
}

// NewEngine starts with nothing remembered.
func NewEngine(codecs codec.Set) *Engine {
	e := &Engine{codecs: codecs}
	e.decoded.Budget = 48 << 20 // bytes
	e.jpegs.Budget = 96 << 20
	e.edges.Budget = 32 << 20
	return e
}

// Renderer turns one scene into the content of a file.
type Renderer interface {
	Render(s *scene.Scene, o Options) ([]byte, error)
}

// Options changes how a scene is drawn. The zero Options draws it at its own size.
type Options struct {
	Scale    float64
	DPI      float64 // if set, it decides the scale
	Quality  int     // of a lossy format, from 1 to 100; if set, an SVG holds every opaque picture as a JPEG
	MaxBytes int     // quality and then size are lowered to stay within this
}

func (o Options) scale(s *scene.Scene) float64 { return cmp.Or(o.DPI/s.DPI, o.Scale, 1) }

// Format is a kind of file that holds one card.
type Format struct {
	Name, Extension, MediaType string
	Renderer
}

// Formats lists the renderers. The first is the default.
func (e *Engine) Formats() []Format {
	return []Format{
		{"png", ".png", "image/png", bitmap{engine: e}},
		{"webp", ".webp", "image/webp", bitmap{e, e.codecs.EncodeWebP}},
		{"jpeg", ".jpg", "image/jpeg", bitmap{e, e.codecs.EncodeJPEG}},
		{"svg", ".svg", "image/svg+xml", svg{e}},
		{"psd", ".psd", "image/vnd.adobe.photoshop", psd{e}},
	}
}

// FormatOf finds a format by its name or its extension.
func (e *Engine) FormatOf(name string) (Format, bool) {
	for _, format := range e.Formats() {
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

// bitmap writes pixels.
type bitmap struct {
	engine *Engine
	lossy  codec.Lossy // nil for PNG
}

// Render draws the card smaller only if the lowest quality is still too heavy.
func (b bitmap) Render(s *scene.Scene, o Options) ([]byte, error) {
	const leastSide, safety = 16, 0.96
	scale := o.scale(s)
	for {
		img, err := b.engine.Raster(s, SizeAt(s, scale))
		if err != nil {
			return nil, err
		}
		data, err := b.encode(img, s.DPI*scale, o)
		if err != nil || o.MaxBytes == 0 || len(data) <= o.MaxBytes {
			return data, err
		}
		if max(img.Rect.Dx(), img.Rect.Dy()) <= leastSide {
			return nil, fmt.Errorf("it cannot be made as small as %d bytes", o.MaxBytes)
		}
		scale *= safety * math.Sqrt(float64(o.MaxBytes)/float64(len(data))) // bytes go with the area
	}
}

func (b bitmap) encode(img *image.RGBA, dpi float64, o Options) ([]byte, error) {
	if b.lossy == nil {
		return EncodePNG(img, dpi), nil
	}
	const usual, lowEnough, step = 90, 50, 10
	quality := cmp.Or(o.Quality, usual)
	qualities := []int{quality}
	for quality > lowEnough {
		quality -= step
		qualities = append(qualities, quality)
	}
	room := o.MaxBytes
	if room > jfifSize {
		room -= jfifSize
	}
	data, err := b.lossy(img, room, qualities...)
	if bytes.HasPrefix(data, startOfJPEG) {
		data = withDensity(data, dpi)
	}
	return data, err
}
