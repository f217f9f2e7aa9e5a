package placeholder

import (
	"image"
	"image/color"
	"math"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// canvas draws shapes about its centre.
type canvas struct {
	*image.NRGBA
	width, height float64
}

func newCanvas(size image.Point) canvas {
	return canvas{image.NewNRGBA(image.Rectangle{Max: size}), float64(size.X), float64(size.Y)}
}

// fill paints a shape, given as each point's distance to its outline, negative inside.
// The colour replaces what was there, so a clear one cuts a hole.
func (c canvas) fill(paint color.NRGBA, distance func(x, y float64) float64) {
	for y := range c.Rect.Dy() {
		for x := range c.Rect.Dx() {
			across := float64(x) + 0.5 - c.width/2
			down := float64(y) + 0.5 - c.height/2
			cover := 0.5 - distance(across, down) // an outline through a pixel's centre covers half of it
			switch {
			case cover >= 1:
				c.SetNRGBA(x, y, paint)
			case cover > 0:
				c.SetNRGBA(x, y, mix(c.NRGBAAt(x, y), paint, cover))
			}
		}
	}
}

// mix goes part of the way from a to b. A colour counts for as much as it is opaque.
func mix(a, b color.NRGBA, part float64) color.NRGBA {
	alpha := float64(a.A)*(1-part) + float64(b.A)*part
	share := float64(b.A) * part / max(alpha, 1e-9)
	channel := func(a, b uint8) uint8 { return uint8(math.Round(float64(a)*(1-share) + float64(b)*share)) }
	return color.NRGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), uint8(math.Round(alpha))}
}

// box fills the canvas, but for an inset, with rounded corners.
func (c canvas) box(inset, radius float64, paint color.NRGBA) {
	halfWidth, halfHeight := c.width/2-inset-radius, c.height/2-inset-radius
	c.fill(paint, func(x, y float64) float64 {
		x, y = math.Abs(x)-halfWidth, math.Abs(y)-halfHeight
		if x > 0 && y > 0 {
			return math.Sqrt(x*x+y*y) - radius
		}
		return max(x, y) - radius
	})
}

func (c canvas) gradient(top, bottom color.NRGBA) {
	for y := range c.Rect.Dy() {
		paint := mix(top, bottom, float64(y)/c.height)
		for x := range c.Rect.Dx() {
			c.SetNRGBA(x, y, paint)
		}
	}
}

var bold = sync.OnceValue(func() *opentype.Font {
	parsed, err := opentype.Parse(gobold.TTF)
	if err != nil {
		panic(err)
	}
	return parsed
})

// canWrite reports whether our font has every character of a line.
func canWrite(line string) bool {
	return !strings.ContainsFunc(line, func(r rune) bool {
		glyph, _ := bold().GlyphIndex(nil, r) // 0 if there is none
		return glyph == 0
	})
}

// text writes one line, as large as a part of the width allows.
func (c canvas) text(line string, part float64, paint color.NRGBA) {
	const trialSize = 100
	faceOf := func(size float64) font.Face {
		face, _ := opentype.NewFace(bold(), &opentype.FaceOptions{Size: size, DPI: 72}) // it never fails
		return face
	}
	trialWidth := max(font.MeasureString(faceOf(trialSize), line).Ceil(), 1)
	fittingSize := trialSize * part * c.width / float64(trialWidth)
	face := faceOf(min(fittingSize, c.height*0.3))
	start := fixed.Point26_6{
		X: (fixed.I(c.Rect.Dx()) - font.MeasureString(face, line)) / 2,
		Y: (fixed.I(c.Rect.Dy()) + face.Metrics().CapHeight) / 2,
	}
	drawer := font.Drawer{Dst: c.NRGBA, Src: image.NewUniform(paint), Face: face, Dot: start}
	drawer.DrawString(line)
}
