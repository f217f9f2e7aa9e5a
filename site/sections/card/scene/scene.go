// Package scene is a card once it is laid out: a flat list of filled paths,
// glyphs and images. Every renderer draws this and nothing else, so any
// component works with any renderer.
package scene

import (
	"fmt"
	"iter"
	"slices"
)

// Scene is measured in the card's pixels, from its top left corner.
type Scene struct {
	Title         string
	Width, Height float64
	DPI           float64 // pixels to the inch, in print
	Layers        []Layer // from back to front
}

// Layer is what one of the card's own components draws.
type Layer struct {
	Name    string
	Opacity float64 // of the layer as a whole
	Items   []Item
}

// Item is a filled path, a run of glyphs in one colour, or an image.
type Item struct {
	Path    Path
	Glyphs  []Glyph
	Image   *Image
	Paint   Paint
	Opacity float64
	Clips   []Path // it shows only where all of these overlap
}

// Glyph is a letter in its place. Its outline is shared by all its uses.
type Glyph struct {
	Outline *Path
	Matrix  Matrix
}

// Fill is an item that paints the inside of a path, by the non-zero rule.
func Fill(path Path, paint Paint) Item { return Item{Path: path, Paint: paint, Opacity: 1} }

// Transform gives the items as moved by a matrix.
func Transform(items []Item, m Matrix) []Item {
	moved := slices.Clone(items)
	for i := range moved {
		item := &moved[i]
		item.Path, item.Paint.Matrix = item.Path.Transform(m), item.Paint.Matrix.Then(m)
		item.Glyphs, item.Clips = slices.Clone(item.Glyphs), slices.Clone(item.Clips)
		for j, glyph := range item.Glyphs {
			item.Glyphs[j].Matrix = glyph.Matrix.Then(m)
		}
		for j, clip := range item.Clips {
			item.Clips[j] = clip.Transform(m)
		}
		if item.Image != nil {
			item.Image = &Image{item.Image.Picture, item.Image.Crop, item.Image.Matrix.Then(m)}
		}
	}
	return moved
}

// Clip confines items, in place, to the inside of a path.
func Clip(items []Item, path Path) []Item {
	for i := range items {
		items[i].Clips = append(slices.Clip(items[i].Clips), path)
	}
	return items
}

// Bounds is the whole card.
func (s *Scene) Bounds() Rect { return Rect{W: s.Width, H: s.Height} }

// Images yields every image that the scene draws.
func (s *Scene) Images() iter.Seq[*Image] {
	return func(yield func(*Image) bool) {
		for _, layer := range s.Layers {
			for _, item := range layer.Items {
				if item.Image != nil && !yield(item.Image) {
					return
				}
			}
		}
	}
}

// Only is the scene with just one of its layers.
func (s *Scene) Only(layer Layer) *Scene {
	return &Scene{s.Title, s.Width, s.Height, s.DPI, []Layer{layer}}
}

// SideBySide puts the faces of a card in one scene, from left to right.
func SideBySide(title string, faces ...*Scene) *Scene {
	both := &Scene{Title: title, DPI: faces[0].DPI}
	for i, face := range faces {
		for _, layer := range face.Layers {
			items := Transform(Clip(slices.Clone(layer.Items), face.Bounds().Path()), Translate(both.Width, 0))
			both.Layers = append(both.Layers, Layer{fmt.Sprintf("face%d-%s", i+1, layer.Name), layer.Opacity, items})
		}
		both.Width, both.Height = both.Width+face.Width, max(both.Height, face.Height)
	}
	return both
}
