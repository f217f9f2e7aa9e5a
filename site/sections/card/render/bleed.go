package render

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/sections/card/vfs"
)

// pixelsIn is some millimetres in a card's own pixels.
func pixelsIn(s *scene.Scene, millimetres float64) float64 {
	return millimetres / millimetresPerInch * s.DPI
}

// Bled gives a card with a bleed of some millimetres. What it draws there stays, and a layer under it fills the rest.
func (e *Engine) Bled(s *scene.Scene, millimetres float64) (*scene.Scene, error) {
	s = s.WithBleed(pixelsIn(s, millimetres))
	if millimetres == 0 {
		return s, nil
	}
	carried, err := e.carriedEdge(s, 1)
	if err != nil {
		return nil, err
	}
	size := carried.Rect.Size()
	picture := &scene.Picture{Name: "bleed", Width: size.X, Height: size.Y, Content: vfs.Bytes(encodePNG(carried, s.DPI))}
	item := scene.Item{Image: &scene.Image{Picture: picture, Crop: carried.Rect, Matrix: s.BleedBox().Matrix()}, Opacity: 1}
	return s.WithLayers(append([]scene.Layer{layerOf("bleed", item)}, s.Layers...)...), nil
}

func layerOf(name string, items ...scene.Item) scene.Layer {
	return scene.Layer{Name: name, Opacity: 1, Group: scene.Group{Items: items}}
}

// carriedEdge is a picture to lie under a card and its bleed. Each pixel outside the card has the colour of the nearest within.
func (e *Engine) carriedEdge(s *scene.Scene, scale float64) (*image.RGBA, error) {
	size := SizeAt(s, scale)
	drawn, err := e.Raster(withoutInnerImages(s), size)
	if err != nil {
		return nil, err
	}
	cut, err := e.paint([]scene.Item{scene.Fill(s.Cut(), scene.Paint{Colour: color.NRGBA{A: 255}})}, s.BleedBox(), size)
	if err != nil {
		return nil, err
	}
	card, reach := shapeOf(cut, drawn, s.Outline != nil), math.Inf(1)
	if s.Outline == nil && card.fullness < nearlyAll {
		reach = s.Bleed*scale + 1 // a token's bleed follows it, even if it names no outline
	}

	out := image.NewRGBA(drawn.Rect)
	for i, way := range card.waysIn() {
		if way == (image.Point{}) || way == noWay || float64(squared(way)) > reach*reach {
			continue
		}
		at := image.Pt(i%size.X, i/size.X)
		from := at.Add(way)
		colour := drawn.RGBAAt(from.X, from.Y)
		switch {
		case colour.A >= nearlyOpaque:
			solid := color.NRGBAModel.Convert(colour).(color.NRGBA)
			colour = color.RGBA{solid.R, solid.G, solid.B, 255}
			out.SetRGBA(from.X, from.Y, colour) // so that no seam shows
			out.SetRGBA(at.X, at.Y, colour)
		case drawn.Pix[4*i+3] == 0:
			out.SetRGBA(at.X, at.Y, colour)
		}
	}
	return out, nil
}

// withoutInnerImages spares the decoding of pictures that keep well away from a rectangle's edge.
func withoutInnerImages(s *scene.Scene) *scene.Scene {
	const deepestCorner = 2.5 // millimetres
	if s.Outline != nil {
		return s
	}
	inner := pixelsUnder(s.Bounds().Inset(pixelsIn(s, deepestCorner)))
	isInnerImage := func(item scene.Item) bool {
		return item.Image != nil && boundsOf(unitSquare.Flatten(item.Image.Matrix, 1)).In(inner)
	}
	layers := slices.Clone(s.Layers)
	for i, layer := range layers {
		layers[i].Items = slices.DeleteFunc(slices.Clone(layer.Items), isInnerImage)
	}
	return s.WithLayers(layers...)
}

// Guides is lines drawn over a card, to check it by.
type Guides struct {
	Shown bool
	Safe  float64 // millimetres within the cut that a blade may stray
}

// Over adds a layer that shades what is not safe, and one with the cut line.
func (g Guides) Over(s *scene.Scene) *scene.Scene {
	const lineWidth = 0.25 // millimetres
	if !g.Shown {
		return s
	}
	blue, red := scene.Paint{Colour: color.NRGBA{0, 160, 255, 255}}, scene.Paint{Colour: color.NRGBA{255, 0, 0, 255}}
	cut := s.Cut()
	unsafe := layerOf("safe-zone", scene.Clip([]scene.Item{scene.Fill(cut.Stroke(2*pixelsIn(s, g.Safe)), blue)}, cut)...)
	unsafe.Opacity = 0.35
	line := layerOf("cut-line", scene.Fill(cut.Stroke(pixelsIn(s, lineWidth)), red))
	return s.WithLayers(append(slices.Clip(s.Layers), unsafe, line)...)
}
