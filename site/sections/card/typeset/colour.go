package typeset

import (
	"image"
	"image/color"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/sections/card/vfs"
)

// colourGlyph is a glyph that has colours of its own, such as an emoji, placed as its outline would be.
type colourGlyph struct {
	items []scene.Item
	lost  bool // its colours are in a form that is not drawn
}

// colour reads a glyph that is a picture, or layers of plain colours.
func (f *Font) colour(face *font.Face, id font.GID) colourGlyph {
	if known, ok := f.colours.Load(id); ok {
		return known.(colourGlyph)
	}
	var glyph colourGlyph
	switch data := face.GlyphData(id).(type) {
	case font.GlyphColor:
		glyph.items = f.layers(face, data)
		glyph.lost = glyph.items == nil
	case font.GlyphBitmap:
		glyph.items = bitmap(face, id, data)
		glyph.lost = glyph.items == nil && data.Outline == nil
	case font.GlyphSVG:
		glyph.lost = true
	}
	f.colours.Store(id, glyph)
	return glyph
}

func (f *Font) layers(face *font.Face, glyph font.GlyphColor) (items []scene.Item) {
	layers, _ := glyph.Paint.(tables.PaintColrLayersResolved)
	for _, layer := range layers {
		ink := color.NRGBA{A: 255}
		if palettes := f.parsed.CPAL; len(palettes) > 0 && int(layer.PaletteIndex) < len(palettes[0]) {
			c := palettes[0][layer.PaletteIndex]
			ink = color.NRGBA{c.Red, c.Green, c.Blue, c.Alpha}
		}
		items = append(items, scene.Fill(*f.outline(face, font.GID(layer.GlyphID)), scene.Paint{Colour: ink}))
	}
	return items
}

func bitmap(face *font.Face, id font.GID, glyph font.GlyphBitmap) []scene.Item {
	extents, known := face.GlyphExtents(id)
	if !known || glyph.Format != font.PNG || glyph.Width == 0 || glyph.Height == 0 {
		return nil
	}
	box := scene.Rect{X: float64(extents.XBearing), Y: -float64(extents.YBearing), W: float64(extents.Width), H: -float64(extents.Height)}
	unit := em / float64(face.Upem())
	img := &scene.Image{
		Picture: &scene.Picture{Name: "emoji", Width: glyph.Width, Height: glyph.Height, Content: vfs.Bytes(glyph.Data)},
		Crop:    image.Rect(0, 0, glyph.Width, glyph.Height),
		Matrix:  box.Matrix().Then(scene.Scale(unit, unit)),
	}
	return []scene.Item{{Image: img, Opacity: 1}}
}
