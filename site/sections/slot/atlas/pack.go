// Package atlas packs sprites into pages, and describes them as PixiJS expects.
package atlas

import (
	"cmp"
	"image"
	"slices"
)

const (
	// PageSize is the most that a page measures on each side.
	PageSize = 2048
	// Extrusion is how far a frame's edge pixels are repeated around it, so that
	// a scaled sprite does not blend with its surroundings.
	Extrusion = 1
	// Gap is the clear space between two extruded frames.
	Gap = 2
	// MaxSprite is the most that a sprite can measure on each side, once trimmed.
	MaxSprite = PageSize - 2*Extrusion
)

// Sprite is a picture to pack.
type Sprite struct {
	Names []string        // several, when the same picture serves several keys
	Size  image.Point     // before trimming
	Drawn image.Rectangle // the part that is not clear; at most MaxSprite on a side
}

// Frame is a sprite and where its drawn part lies on its page.
type Frame struct {
	Sprite
	At image.Point
}

// Rect is the frame's place on its page.
func (f Frame) Rect() image.Rectangle { return image.Rectangle{f.At, f.At.Add(f.Drawn.Size())} }

// Page is one image of an atlas.
type Page struct {
	Size   image.Point
	Frames []Frame
}

// Pack lays sprites out, never rotated. It tries a few orders and keeps the fewest
// pages, then the least area. The order in which sprites are given makes no difference.
func Pack(sprites []Sprite) []Page {
	sprites = slices.Clone(sprites)
	for i, sprite := range sprites {
		if sprite.Drawn.Empty() {
			sprites[i].Drawn = image.Rect(0, 0, 1, 1) // a clear sprite still needs a frame
		}
	}
	var best []Page
	for _, weight := range orders {
		slices.SortFunc(sprites, func(a, b Sprite) int {
			return cmp.Or(weight(b.Drawn.Size())-weight(a.Drawn.Size()), slices.Compare(a.Names, b.Names))
		})
		for _, score := range scores {
			if pages := fill(sprites, score); best == nil || cmp.Or(len(pages)-len(best), area(pages)-area(best)) < 0 {
				best = pages
			}
		}
	}
	return best
}

var orders = []func(size image.Point) int{
	func(size image.Point) int { return size.Y*PageSize + size.X },
	func(size image.Point) int { return size.X*PageSize + size.Y },
	func(size image.Point) int { return size.X * size.Y },
}

// A score rates a free space for a cell; the lowest wins.
type score func(free image.Rectangle, cell image.Point) int

var scores = []score{
	func(free image.Rectangle, _ image.Point) int { return free.Min.Y*PageSize + free.Min.X },
	func(free image.Rectangle, _ image.Point) int { return free.Min.X*PageSize + free.Min.Y },
	func(free image.Rectangle, cell image.Point) int { return min(free.Dx()-cell.X, free.Dy()-cell.Y) },
}

func area(pages []Page) (total int) {
	for _, page := range pages {
		total += page.Size.X * page.Size.Y
	}
	return total
}

// fill is the MaxRects method: it keeps every largest free rectangle of the page.
func fill(sprites []Sprite, rate score) (pages []Page) {
	for len(sprites) > 0 {
		var page Page
		var left []Sprite
		spaces := []image.Rectangle{image.Rect(0, 0, PageSize+Gap, PageSize+Gap)} // the last gap may hang over the edge
		for _, sprite := range sprites {
			cell := sprite.Drawn.Size().Add(image.Pt(2*Extrusion+Gap, 2*Extrusion+Gap))
			fitting := slices.DeleteFunc(slices.Clone(spaces), func(free image.Rectangle) bool { return free.Dx() < cell.X || free.Dy() < cell.Y })
			if len(fitting) == 0 {
				left = append(left, sprite)
				continue
			}
			corner := slices.MinFunc(fitting, func(a, b image.Rectangle) int { return rate(a, cell) - rate(b, cell) }).Min
			used := image.Rectangle{corner, corner.Add(cell)}
			spaces = without(spaces, used)
			page.Frames = append(page.Frames, Frame{sprite, corner.Add(image.Pt(Extrusion, Extrusion))})
			page.Size = image.Pt(max(page.Size.X, used.Max.X-Gap), max(page.Size.Y, used.Max.Y-Gap))
		}
		if len(page.Frames) == 0 {
			panic("atlas: a sprite is larger than MaxSprite")
		}
		pages, sprites = append(pages, page), left
	}
	return pages
}

// without gives the largest rectangles that are left of the spaces once one is used.
func without(spaces []image.Rectangle, used image.Rectangle) (left []image.Rectangle) {
	var parts []image.Rectangle
	for _, free := range spaces {
		if !free.Overlaps(used) {
			left = append(left, free)
			continue
		}
		above, below, before, after := free, free, free, free
		above.Max.Y, below.Min.Y, before.Max.X, after.Min.X = used.Min.Y, used.Max.Y, used.Min.X, used.Max.X
		parts = append(parts, above, below, before, after)
	}
	for i, part := range parts {
		if !part.Empty() && !slices.ContainsFunc(left, part.In) && !slices.ContainsFunc(parts[i+1:], part.In) {
			left = append(left, part)
		}
	}
	return left
}
