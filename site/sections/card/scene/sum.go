package scene

import (
	"encoding/binary"
	"image/color"
	"math"

	"github.com/playsite/playsite/site/pipeline/cache"
	"github.com/playsite/playsite/site/tools/digest"
)

// Sum is the same for two scenes only if they draw the same thing.
func (s *Scene) Sum() digest.Sum {
	var d description
	outlines := map[*Path]digest.Sum{}
	d.numbers(s.Width, s.Height, s.DPI)
	for _, layer := range s.Layers {
		d.numbers(layer.Opacity, float64(len(layer.Items)))
		for _, item := range layer.Items {
			d.numbers(item.Opacity, float64(len(item.Clips)), float64(len(item.Glyphs)))
			d.paint(item.Paint)
			d.path(item.Path)
			for _, clip := range item.Clips {
				d.path(clip)
			}
			for _, glyph := range item.Glyphs {
				sum, known := outlines[glyph.Outline]
				if !known {
					var outline description
					outline.path(*glyph.Outline)
					sum = digest.Of(outline)
					outlines[glyph.Outline] = sum
				}
				d = append(d, sum[:]...)
				d.numbers(glyph.Matrix[:]...)
			}
			if img := item.Image; img != nil {
				d = append(d, cache.Encode(img.At(img.Crop.Size()))...)
				d.numbers(img.Matrix[:]...)
			}
		}
	}
	return digest.Of(d)
}

type description []byte

func (d *description) numbers(values ...float64) {
	for _, value := range values {
		*d = binary.LittleEndian.AppendUint32(*d, math.Float32bits(float32(value)))
	}
}

func (d *description) path(path Path) {
	d.numbers(float64(len(path)))
	for _, s := range path {
		d.numbers(float64(s.Op), s.C1.X, s.C1.Y, s.C2.X, s.C2.Y, s.To.X, s.To.Y)
	}
}

func (d *description) paint(p Paint) {
	colour := func(c color.NRGBA) { *d = append(*d, c.R, c.G, c.B, c.A) }
	colour(p.Colour)
	d.numbers(float64(len(p.Stops)))
	d.numbers(p.Matrix[:]...)
	for _, stop := range p.Stops {
		colour(stop.Colour)
		d.numbers(stop.At)
	}
	if p.Radial {
		*d = append(*d, 'r')
	}
}
