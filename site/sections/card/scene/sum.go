package scene

import (
	"encoding/binary"
	"image/color"
	"math"
	"strconv"

	"github.com/playsite/playsite/site/tools/digest"
)

// Sum is the same for two scenes only if they draw the same thing.
func (s *Scene) Sum() digest.Sum {
	d := description{outlines: map[*Path]digest.Sum{}}
	d.numbers(s.Width, s.Height, s.Bleed, s.DPI)
	d.path(s.Outline)
	d.items(s.Group().Items)
	return digest.Of(d.data)
}

// description spells a scene out. Each list follows its length, so that no two scenes are spelt alike.
type description struct {
	data     []byte
	outlines map[*Path]digest.Sum
}

func (d *description) numbers(values ...float64) {
	for _, value := range values {
		d.data = binary.LittleEndian.AppendUint32(d.data, math.Float32bits(float32(value)))
	}
}

func (d *description) integers(values ...int) {
	for _, value := range values {
		d.data = binary.AppendVarint(d.data, int64(value))
	}
}

// flag notes a choice, and gives it back.
func (d *description) flag(set bool) bool {
	d.data = strconv.AppendBool(d.data, set)
	return set
}

func (d *description) items(items []Item) {
	d.integers(len(items))
	for _, item := range items {
		d.numbers(item.Opacity)
		d.paint(item.Paint)
		d.path(item.Path)
		d.flag(item.EvenOdd)
		d.integers(len(item.Clips), len(item.Glyphs))
		for _, clip := range item.Clips {
			d.path(clip)
		}
		for _, glyph := range item.Glyphs {
			d.glyph(glyph)
		}
		if d.flag(item.Image != nil) {
			d.image(item.Image)
		}
		if d.flag(item.Group != nil) {
			d.group(item.Group)
		}
	}
}

func (d *description) group(g *Group) {
	d.items(g.Items)
	d.numbers(g.Blur.X, g.Blur.Y)
	d.integers(len(g.Blend))
	d.data = append(d.data, g.Blend...)
	if d.flag(g.Mask != nil) {
		d.flag(g.Mask.ByLightness)
		d.items(g.Mask.Items)
	}
}

func (d *description) glyph(glyph Glyph) {
	sum, known := d.outlines[glyph.Outline]
	if !known {
		var outline description
		outline.path(*glyph.Outline)
		sum = digest.Of(outline.data)
		d.outlines[glyph.Outline] = sum
	}
	d.data = append(d.data, sum[:]...)
	d.numbers(glyph.Matrix[:]...)
}

func (d *description) image(img *Image) {
	d.data = append(d.data, img.Picture.Sum[:]...)
	d.integers(img.Crop.Min.X, img.Crop.Min.Y, img.Crop.Max.X, img.Crop.Max.Y)
	d.numbers(img.Matrix[:]...)
}

func (d *description) path(path Path) {
	d.integers(len(path))
	for _, s := range path {
		d.numbers(float64(s.Op), s.C1.X, s.C1.Y, s.C2.X, s.C2.Y, s.To.X, s.To.Y)
	}
}

func (d *description) paint(p Paint) {
	d.colour(p.Colour)
	d.flag(p.Radial)
	d.numbers(p.Focus.X, p.Focus.Y)
	d.numbers(p.Matrix[:]...)
	d.integers(len(p.Stops))
	for _, stop := range p.Stops {
		d.colour(stop.Colour)
		d.numbers(stop.At)
	}
}

func (d *description) colour(c color.NRGBA) { d.data = append(d.data, c.R, c.G, c.B, c.A) }
