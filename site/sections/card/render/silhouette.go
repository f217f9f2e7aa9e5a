package render

import (
	"image"
	"slices"
)

const (
	nearlyOpaque = 225  // an alpha
	nearlyAll    = 0.95 // of a card's area
)

// silhouette is the pixels that belong to a card.
type silhouette struct {
	size     image.Point
	within   []bool
	fullness float64 // how much of the cut it fills
}

// shapeOf is the pixels wholly within the cut or, if what is drawn is nearly that shape, those of the drawing.
// So rounded corners count as outside, and so do those of a token that names no outline.
func shapeOf(cut, drawn *image.RGBA, hasOutline bool) silhouette {
	const roundOrHexagonal, slack = 0.7, 2
	whole := silhouette{size: cut.Rect.Size(), within: make([]bool, len(cut.Pix)/4), fullness: 1}
	solid := silhouette{size: whole.size, within: make([]bool, len(whole.within))}
	for i := range whole.within {
		whole.within[i] = cut.Pix[4*i+3] >= nearlyOpaque
		solid.within[i] = whole.within[i] && drawn.Pix[4*i+3] >= nearlyOpaque
	}
	solid.fillHoles(whole)
	box, area := whole.measure()
	solidBox, solidArea := solid.measure()
	if solidArea == 0 || !box.Inset(slack).In(solidBox) {
		return whole
	}
	solid.fullness = float64(solidArea) / float64(area)
	isToken := !hasOutline && solid.fullness >= roundOrHexagonal && !solid.hasCornerOf(solidBox)
	if isToken || solid.fullness >= nearlyAll && (hasOutline || !solid.hasCornerOf(solidBox)) {
		return solid
	}
	return whole
}

// fillHoles adds the pixels of a larger shape that have its own on all four sides of them.
func (s silhouette) fillHoles(larger silhouette) {
	width := s.size.X
	tops, bottoms := slices.Repeat([]int{s.size.Y}, width), make([]int, width)
	for y := range s.size.Y {
		for x, within := range s.row(y) {
			if within {
				tops[x], bottoms[x] = min(tops[x], y), y
			}
		}
	}
	for y := range s.size.Y {
		row := s.row(y)
		left, right := endsOf(row)
		for x := left; x < right; x++ {
			row[x] = larger.within[y*width+x] && tops[x] <= y && y <= bottoms[x]
		}
	}
}

func (s silhouette) row(y int) []bool { return s.within[y*s.size.X:][:s.size.X] }

// endsOf is the stretch of a row from its first pixel to its last.
func endsOf(row []bool) (left, right int) {
	left, right = max(slices.Index(row, true), 0), len(row)
	for right > left && !row[right-1] {
		right--
	}
	return left, right
}

func (s silhouette) measure() (box image.Rectangle, area int) {
	for y := range s.size.Y {
		left, right := endsOf(s.row(y))
		box = box.Union(image.Rect(left, y, right, y+1))
		area += right - left
	}
	return box, area
}

func (s silhouette) hasCornerOf(box image.Rectangle) bool {
	top, bottom := s.row(box.Min.Y), s.row(box.Max.Y-1)
	return top[box.Min.X] || top[box.Max.X-1] || bottom[box.Min.X] || bottom[box.Max.X-1]
}

// noWay is from a pixel of a picture in which the card has none.
var noWay = image.Pt(1<<20, 1<<20)

func squared(p image.Point) int64 { return int64(p.X)*int64(p.X) + int64(p.Y)*int64(p.Y) }

// waysIn gives the way from each pixel to the nearest of the card's. Each takes the
// best of its neighbours' ways, in a sweep down the picture and one back up.
func (s silhouette) waysIn() []image.Point {
	area := image.Rectangle{Max: s.size}
	ways := make([]image.Point, len(s.within))
	var outside []image.Point
	for i, within := range s.within {
		if !within {
			ways[i] = noWay
			outside = append(outside, image.Pt(i%s.size.X, i/s.size.X))
		}
	}
	sweep := func(steps ...image.Point) {
		for _, at := range outside {
			own := &ways[at.Y*s.size.X+at.X]
			for _, step := range steps {
				next := at.Add(step)
				if !next.In(area) {
					continue
				}
				if way := ways[next.Y*s.size.X+next.X]; way != noWay && squared(way.Add(step)) < squared(*own) {
					*own = way.Add(step)
				}
			}
		}
		slices.Reverse(outside)
	}
	for range 2 { // one round leaves the corners that a sweep meets before the card
		sweep(image.Pt(-1, 0), image.Pt(0, -1), image.Pt(-1, -1), image.Pt(1, -1))
		sweep(image.Pt(1, 0), image.Pt(0, 1), image.Pt(1, 1), image.Pt(-1, 1))
	}
	return ways
}
