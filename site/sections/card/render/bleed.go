package render

import (
	"image"
	"image/color"
	"slices"

	"github.com/playsite/playsite/site/sections/card/scene"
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
	size := carried.size
	picture := &scene.Picture{Name: "bleed", Width: size.X, Height: size.Y, Content: carried.asPNG()}
	placed := &scene.Image{Picture: picture, Crop: image.Rectangle{Max: size}, Matrix: s.BleedBox().Matrix()}
	item := scene.Item{Image: placed, Opacity: 1}
	return s.WithLayers(append([]scene.Layer{layerOf("bleed", item)}, s.Layers...)...), nil
}

func layerOf(name string, items ...scene.Item) scene.Layer {
	return scene.Layer{Name: name, Opacity: 1, Group: scene.Group{Items: items}}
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
