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
			heavierFirst := weight(b.Drawn.Size()) - weight(a.Drawn.Size())
			return cmp.Or(heavierFirst, slices.Compare(a.Names, b.Names))
		})
		for _, score := range scores {
			pages := fill(sprites, score)
			if best == nil || isSmaller(pages, best) {
				best = pages
			}
		}
	}
	return best
}

// orders are the ways to weigh a sprite; the heaviest is placed first.
var orders = []func(size image.Point) int{
	func(size image.Point) int { return size.Y*PageSize + size.X }, // by height, then width
	func(size image.Point) int { return size.X*PageSize + size.Y }, // by width, then height
	func(size image.Point) int { return size.X * size.Y },
}

// A score rates a free space for a cell; the lowest wins.
type score func(free image.Rectangle, cell image.Point) int

var scores = []score{
	func(free image.Rectangle, _ image.Point) int { return free.Min.Y*PageSize + free.Min.X },           // the highest
	func(free image.Rectangle, _ image.Point) int { return free.Min.X*PageSize + free.Min.Y },           // the leftmost
	func(free image.Rectangle, cell image.Point) int { return min(free.Dx()-cell.X, free.Dy()-cell.Y) }, // the tightest
}

func isSmaller(a, b []Page) bool {
	if len(a) != len(b) {
		return len(a) < len(b)
	}
	return area(a) < area(b)
}

func area(pages []Page) (total int) {
	for _, page := range pages {
		total += page.Size.X * page.Size.Y
	}
	return total
}

// fill fills one page after another, with the sprites in the order given.
func fill(sprites []Sprite, rate score) (pages []Page) {
	for len(sprites) > 0 {
		page, unplaced := fillPage(sprites, rate)
		if len(page.Frames) == 0 {
			panic("atlas: a sprite is larger than MaxSprite")
		}
		pages = append(pages, page)
		sprites = unplaced
	}
	return pages
}

// fillPage is the MaxRects method: it keeps every largest free rectangle of the page.
func fillPage(sprites []Sprite, rate score) (page Page, unplaced []Sprite) {
	const spacing = 2*Extrusion + Gap
	spaces := []image.Rectangle{image.Rect(0, 0, PageSize+Gap, PageSize+Gap)} // the last gap may hang over the edge
	for _, sprite := range sprites {
		cell := sprite.Drawn.Size().Add(image.Pt(spacing, spacing))
		space, found := bestSpace(spaces, cell, rate)
		if !found {
			unplaced = append(unplaced, sprite)
			continue
		}
		used := image.Rectangle{space.Min, space.Min.Add(cell)}
		spaces = without(spaces, used)
		at := used.Min.Add(image.Pt(Extrusion, Extrusion))
		page.Frames = append(page.Frames, Frame{Sprite: sprite, At: at})
		page.Size.X = max(page.Size.X, used.Max.X-Gap)
		page.Size.Y = max(page.Size.Y, used.Max.Y-Gap)
	}
	return page, unplaced
}

// bestSpace is the space with the lowest score among those that can hold a cell.
func bestSpace(spaces []image.Rectangle, cell image.Point, rate score) (best image.Rectangle, found bool) {
	for _, free := range spaces {
		if free.Dx() < cell.X || free.Dy() < cell.Y {
			continue
		}
		if !found || rate(free, cell) < rate(best, cell) {
			best, found = free, true
		}
	}
	return best, found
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
		above.Max.Y = used.Min.Y
		below.Min.Y = used.Max.Y
		before.Max.X = used.Min.X
		after.Min.X = used.Max.X
		parts = append(parts, above, below, before, after)
	}
	for i, part := range parts {
		insideAnother := slices.ContainsFunc(left, part.In) || slices.ContainsFunc(parts[i+1:], part.In)
		if !part.Empty() && !insideAnother {
			left = append(left, part)
		}
	}
	return left
}
