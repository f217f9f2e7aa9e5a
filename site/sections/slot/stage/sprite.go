package stage

import (
	"image"
	"math"
)

// Box is a rectangle, as a page's script takes it.
type Box struct {
	X int `json:"x"`
	Y int `json:"y"`
	W int `json:"w"`
	H int `json:"h"`
}

// Rect is the same rectangle, for drawing.
func (b Box) Rect() image.Rectangle { return image.Rect(b.X, b.Y, b.X+b.W, b.Y+b.H) }

// Insets is a length for each side of a box.
type Insets struct{ Left, Top, Right, Bottom int }

func (i Insets) times(across, down float64) Insets {
	return Insets{scale(i.Left, across), scale(i.Top, down), scale(i.Right, across), scale(i.Bottom, down)}
}

func (b Box) grown(by Insets) Box {
	return Box{b.X - by.Left, b.Y - by.Top, b.W + by.Left + by.Right, b.H + by.Top + by.Bottom}
}

// holding is the largest box of some shape that fits in the middle of this one.
func (b Box) holding(shape image.Point) Box {
	factor := min(ratio(b.W, shape.X), ratio(b.H, shape.Y))
	w, h := max(scale(shape.X, factor), 1), max(scale(shape.Y, factor), 1)
	return Box{b.X + (b.W-w)/2, b.Y + (b.H-h)/2, w, h}
}

func scale(length int, factor float64) int { return int(math.Round(float64(length) * factor)) }

func ratio(a, b int) float64 { return float64(a) / float64(b) }

// Sprite is a part of a key's picture, and where it goes.
type Sprite struct {
	Key      string `json:"key"`
	From     Box    `json:"from"`
	To       Box    `json:"to"`
	Mirrored bool   `json:"mirrored,omitempty"`
}

// Picture is what a game knows of a key's picture. A key that has none has no size.
type Picture struct {
	Key      string
	Size     image.Point
	Borders  Insets          // if it is a 9-slice
	Opening  image.Rectangle // if it is a frame with a clear middle
	IsPadded bool            // it is clear all around
}

func (p Picture) exists() bool { return p.Size.X > 0 && p.Size.Y > 0 }

func (p Picture) whole() Box { return Box{W: p.Size.X, H: p.Size.Y} }

func (p Picture) stretched(to Box) []Sprite {
	if !p.exists() {
		return nil
	}
	return []Sprite{{Key: p.Key, From: p.whole(), To: to}}
}

func (p Picture) within(room Box) []Sprite {
	if !p.exists() {
		return nil
	}
	return p.stretched(room.holding(p.Size))
}

func (p Picture) covering(to Box) []Sprite {
	if !p.exists() {
		return nil
	}
	return []Sprite{{Key: p.Key, From: p.whole().holding(image.Pt(to.W, to.H)), To: to}}
}

func (p Picture) isSliced() bool {
	b := p.Borders
	return b != Insets{} && b.Left+b.Right < p.Size.X && b.Top+b.Bottom < p.Size.Y
}

// filling draws a 9-slice with its corners at one scale, or smaller if they would overlap. It stretches any other picture.
func (p Picture) filling(to Box, cornerScale float64) (sprites []Sprite) {
	if !p.isSliced() {
		return p.stretched(to)
	}
	from := p.Borders
	cornerScale = min(cornerScale, ratio(to.W, from.Left+from.Right), ratio(to.H, from.Top+from.Bottom))
	drawn := from.times(cornerScale, cornerScale)
	cuts := func(start, length, before, after int) [4]int {
		return [4]int{start, start + before, start + length - after, start + length}
	}
	fromX, fromY := cuts(0, p.Size.X, from.Left, from.Right), cuts(0, p.Size.Y, from.Top, from.Bottom)
	toX, toY := cuts(to.X, to.W, drawn.Left, drawn.Right), cuts(to.Y, to.H, drawn.Top, drawn.Bottom)
	for row := range 3 {
		for column := range 3 {
			slice := func(x, y [4]int) Box { return Box{x[column], y[row], x[column+1] - x[column], y[row+1] - y[row]} }
			if part := slice(toX, toY); part.W > 0 && part.H > 0 {
				sprites = append(sprites, Sprite{Key: p.Key, From: slice(fromX, fromY), To: part})
			}
		}
	}
	return sprites
}

// around draws a frame so that its opening is the board, and it hides no symbol.
func (p Picture) around(board Box, thickest int) []Sprite {
	if !p.exists() {
		return nil
	}
	rim := Insets{p.Opening.Min.X, p.Opening.Min.Y, p.Size.X - p.Opening.Max.X, p.Size.Y - p.Opening.Max.Y}
	hasOpening := p.Opening.Dx() > p.Size.X/3 && p.Opening.Dy() > p.Size.Y/3
	switch {
	case p.isSliced():
		if !hasOpening {
			rim = p.Borders
		}
		factor := min(1, ratio(thickest, max(rim.Left, rim.Top, rim.Right, rim.Bottom)))
		return p.filling(board.grown(rim.times(factor, factor)), factor)
	case hasOpening:
		return p.stretched(board.grown(rim.times(ratio(board.W, p.Opening.Dx()), ratio(board.H, p.Opening.Dy()))))
	}
	return p.stretched(board.grown(Insets{thickest, thickest, thickest, thickest}))
}
