// Package scene is a card once it is laid out: filled paths, glyphs, images and groups
// of them. Every renderer draws this and nothing else, so any component works with any renderer.
package scene

import (
	"fmt"
	"iter"
	"slices"
)

// Scene is measured in the card's pixels, from the top left corner at which it is cut.
type Scene struct {
	Title         string
	Width, Height float64
	Outline       Path    // the line along which it is cut, or nil for its whole rectangle
	Bleed         float64 // how far it is drawn beyond each cut edge
	DPI           float64 // pixels to the inch, in print
	Layers        []Layer // from back to front
}

// Layer is the group that one of the card's own components draws.
type Layer struct {
	Name    string
	Opacity float64
	Group
}

// Item is the layer as one thing to draw.
func (l Layer) Item() Item { return Item{Group: &l.Group, Opacity: l.Opacity} }

// Item is a filled path, a run of glyphs in one colour, an image or a group.
type Item struct {
	Path    Path
	EvenOdd bool // the path is filled by that rule, and not by the non-zero one
	Glyphs  []Glyph
	Image   *Image
	Group   *Group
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
		moved[i].transform(m)
	}
	return moved
}

// transform replaces what the item shares with its copies, and changes none of it.
func (item *Item) transform(m Matrix) {
	item.Path = item.Path.Transform(m)
	item.Paint.Matrix = item.Paint.Matrix.Then(m)
	item.Glyphs = slices.Clone(item.Glyphs)
	for i, glyph := range item.Glyphs {
		item.Glyphs[i].Matrix = glyph.Matrix.Then(m)
	}
	item.Clips = slices.Clone(item.Clips)
	for i, clip := range item.Clips {
		item.Clips[i] = clip.Transform(m)
	}
	if img := item.Image; img != nil {
		item.Image = &Image{img.Picture, img.Crop, img.Matrix.Then(m)}
	}
	if item.Group != nil {
		item.Group = new(item.Group.transformed(m))
	}
}

// Clip gives the items as confined to the inside of a path.
func Clip(items []Item, path Path) []Item {
	clipped := slices.Clone(items)
	for i, item := range items {
		clipped[i].Clips = append(slices.Clip(item.Clips), path)
	}
	return clipped
}

// Bounds is the card as it is cut.
func (s *Scene) Bounds() Rect { return Rect{W: s.Width, H: s.Height} }

// BleedBox is all that is drawn: the card and its bleed.
func (s *Scene) BleedBox() Rect { return s.Bounds().Inset(-s.Bleed) }

// WithBleed is the same scene, drawn some way beyond the cut.
func (s *Scene) WithBleed(pixels float64) *Scene {
	other := *s
	other.Bleed = pixels
	return &other
}

// WithLayers is the same card with other layers.
func (s *Scene) WithLayers(layers ...Layer) *Scene {
	other := *s
	other.Layers = layers
	return &other
}

// Group is all the layers as one, confined to the card's outline and its bleed.
func (s *Scene) Group() (all Group) {
	for _, layer := range s.Layers {
		all.Items = append(all.Items, layer.Item())
	}
	if s.Outline == nil {
		return all
	}
	return Group{Items: []Item{{Group: new(all), Opacity: 1, Clips: []Path{s.Edge()}}}}
}

// Images yields every image that the scene draws, those of masks included.
func (s *Scene) Images() iter.Seq[*Image] {
	return func(yield func(*Image) bool) { yieldImages(s.Group().Items, yield) }
}

func yieldImages(items []Item, yield func(*Image) bool) (more bool) {
	for _, item := range items {
		if item.Image != nil && !yield(item.Image) {
			return false
		}
		if g := item.Group; g != nil && !yieldImages(slices.Concat(g.Items, g.Mask.items()), yield) {
			return false
		}
	}
	return true
}

// Moved is the layers as moved by a matrix.
func (s *Scene) Moved(m Matrix) []Layer {
	layers := slices.Clone(s.Layers)
	for i, layer := range layers {
		layers[i].Group = layer.transformed(m)
	}
	return layers
}

// Placed is the layers as cut along an outline, and then moved by a matrix.
func (s *Scene) Placed(outline Path, m Matrix) []Layer {
	layers := s.Moved(m)
	for i, layer := range layers {
		layers[i].Items = Clip(layer.Items, outline.Transform(m))
	}
	return layers
}

// SideBySide puts the faces of a card in one scene, from left to right.
func SideBySide(title string, faces ...*Scene) *Scene {
	both := &Scene{Title: title, DPI: faces[0].DPI}
	for i, face := range faces {
		for _, layer := range face.Placed(face.Cut(), Translate(both.Width, 0)) {
			layer.Name = fmt.Sprintf("face%d-%s", i+1, layer.Name)
			both.Layers = append(both.Layers, layer)
		}
		both.Width += face.Width
		both.Height = max(both.Height, face.Height)
	}
	return both
}
