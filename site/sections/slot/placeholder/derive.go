package placeholder

import (
	"image"
	"image/draw"
	"math"

	"github.com/playsite/playsite/site/tools/imaging"
)

// Step makes one picture from another.
type Step struct {
	Effect string      // press, grey, tint, crop or contain
	Size   image.Point // of the result, for crop and contain
}

const pressedScale, pressedLight = 0.96, 0.8

// SizeFrom is the size of the result, given that of the source.
func (s Step) SizeFrom(source image.Point) image.Point {
	if (s.Effect == "crop" || s.Effect == "contain") && s.Size.X > 0 {
		return s.Size
	}
	return source
}

// Apply gives the result at a size, which a preview may make smaller than the true one. It may alter img.
func (s Step) Apply(img *image.NRGBA, size image.Point) *image.NRGBA {
	from := img.Rect.Size()
	switch s.Effect {
	case "crop":
		kept := middle(Within(size, from), from)
		return imaging.Scale(img.SubImage(kept), size.X, size.Y)
	case "contain":
		return centred(img, Within(from, size), size)
	case "press":
		img = centred(img, Times(size, pressedScale), size)
		recolour(img, darken)
	case "grey":
		recolour(img, greyOut)
	case "tint":
		recolour(img, tintPurple)
	}
	return imaging.Scale(img, size.X, size.Y)
}

// Within is the largest size of a shape that fits in a box.
func Within(shape, box image.Point) image.Point {
	across := float64(box.X) / float64(shape.X)
	down := float64(box.Y) / float64(shape.Y)
	return Times(shape, min(across, down))
}

// Times scales a size, to no less than one pixel.
func Times(size image.Point, factor float64) image.Point {
	side := func(length int) int { return max(int(math.Round(float64(length)*factor)), 1) }
	return image.Pt(side(size.X), side(size.Y))
}

// middle is a box of one size in the middle of another.
func middle(inner, outer image.Point) image.Rectangle {
	corner := outer.Sub(inner).Div(2)
	return image.Rectangle{corner, corner.Add(inner)}
}

// centred scales a picture to one size, in the middle of a clear one of another.
func centred(img *image.NRGBA, inner, outer image.Point) *image.NRGBA {
	out := image.NewNRGBA(image.Rectangle{Max: outer})
	scaled := imaging.Scale(img, inner.X, inner.Y)
	draw.Draw(out, middle(inner, outer), scaled, image.Point{}, draw.Src)
	return out
}

func recolour(img *image.NRGBA, change func(r, g, b float32) (_, _, _ float32)) {
	for p := img.Pix; len(p) >= 4; p = p[4:] {
		r, g, b := change(float32(p[0]), float32(p[1]), float32(p[2]))
		p[0], p[1], p[2] = uint8(r), uint8(g), uint8(b)
	}
}

func darken(r, g, b float32) (_, _, _ float32) {
	return r * pressedLight, g * pressedLight, b * pressedLight
}

// greyOut weighs each channel by how light it looks.
func greyOut(r, g, b float32) (_, _, _ float32) {
	light := (3*r + 6*g + b) / 10
	return light, light, light
}

// tintPurple mixes three parts of a colour with one of purple.
func tintPurple(r, g, b float32) (_, _, _ float32) {
	return (3*r + 200) / 4, (3*g + 30) / 4, (3*b + 170) / 4
}
