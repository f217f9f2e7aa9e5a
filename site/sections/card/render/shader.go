package render

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// shader gives the premultiplied colours of a stretch of pixels that starts at x, y.
type shader func(colours []uint32, x, y int)

// pack is a colour as one number, with its bytes in the order of an image's.
func pack(c color.NRGBA) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
}

// mix is the packed colour that lies a fraction of the way, in 255ths, from one to another.
func mix(from, to, fraction uint32) uint32 { return scaled(from, 255-fraction) + scaled(to, fraction) }

// setAll sets all the values. Copying a stretch that doubles is faster than setting each.
func setAll[T any](values []T, value T) {
	if len(values) == 0 {
		return
	}
	values[0] = value
	for done := 1; done < len(values); done *= 2 {
		copy(values[done:], values[:done])
	}
}

func paintShader(paint scene.Paint, view scene.Matrix) shader {
	if paint.Stops == nil {
		colour := premultiplied(pack(paint.Colour))
		return func(colours []uint32, _, _ int) { setAll(colours, colour) }
	}
	ramp := newRamp(paint.Stops)
	m := paint.Matrix.Then(view).Inverse().Then(scene.Scale(rampEnd, rampEnd)) // from pixels to places along the ramp
	return func(colours []uint32, x, y int) {
		p := m.Apply(scene.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5})
		switch {
		case paint.Radial && paint.Focus != scene.Point{}:
			for i := range colours {
				colours[i] = ramp.at(fromFocus(p, paint.Focus))
				p.X, p.Y = p.X+m[0], p.Y+m[1]
			}
		case paint.Radial:
			for i := range colours {
				colours[i] = ramp.at(math.Sqrt(p.X*p.X + p.Y*p.Y))
				p.X, p.Y = p.X+m[0], p.Y+m[1]
			}
		case math.Abs(m[0]) < 1e-9: // it runs up or down, so a row is of one colour
			setAll(colours, ramp.at(p.X))
		default:
			for i := range colours {
				colours[i] = ramp.at(p.X)
				p.X += m[0]
			}
		}
	}
}

// fromFocus is a point's place along the ramp, whose circles grow from a focus to the unit circle.
// The point is in steps of the ramp.
func fromFocus(p, focus scene.Point) float64 {
	x, y := p.X-focus.X*rampEnd, p.Y-focus.Y*rampEnd
	along := x*focus.X + y*focus.Y
	room := 1 - focus.X*focus.X - focus.Y*focus.Y
	return (along + math.Sqrt(along*along+room*(x*x+y*y))) / room
}

// gradientRamp is a gradient's colours at even steps, so that a pixel only has to look one up.
type gradientRamp [rampEnd + 1]uint32

const rampEnd = 1023

func newRamp(stops []scene.Stop) *gradientRamp {
	var ramp gradientRamp
	for i := range ramp {
		at := float64(i) / rampEnd
		for len(stops) > 2 && at >= stops[1].At {
			stops = stops[1:]
		}
		from, to := stops[0], stops[1]
		fraction := min((at-from.At)/max(to.At-from.At, 1e-9), 1)
		colour := colourBetween(from.Colour, to.Colour, fraction)
		ramp[i] = premultiplied(pack(colour))
	}
	return &ramp
}

func (r *gradientRamp) at(along float64) uint32 { return r[min(max(int(along), 0), rampEnd)] }

func colourBetween(from, to color.NRGBA, fraction float64) color.NRGBA {
	between := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*fraction + 0.5) }
	return color.NRGBA{between(from.R, to.R), between(from.G, to.G), between(from.B, to.B), between(from.A, to.A)}
}

// upright reports whether a matrix neither turns, shears nor mirrors.
func upright(m scene.Matrix) bool { return m[1] == 0 && m[2] == 0 && m[0] > 0 && m[3] > 0 }

// snap moves an upright image's edges to whole pixels, so that it stays sharp.
func snap(m scene.Matrix) scene.Matrix {
	if !upright(m) {
		return m
	}
	left, top := math.Round(m[4]), math.Round(m[5])
	right, bottom := math.Round(m[4]+m[0]), math.Round(m[5]+m[3])
	return scene.Rect{X: left, Y: top, W: right - left, H: bottom - top}.Matrix()
}

// pixelSize rounds a size, and keeps its area within a budget.
func pixelSize(width, height float64, budget int) image.Point {
	const longestSide = 16000
	shrink := min(1, math.Sqrt(float64(budget)/max(width*height, 1)))
	side := func(length float64) int { return int(min(max(math.Round(length*shrink), 1), longestSide)) }
	return image.Pt(side(width), side(height))
}

func (e *Engine) imageShader(img *scene.Image, place scene.Matrix, canvas image.Rectangle) (shader, error) {
	width, height := place.Sides()
	size := pixelSize(width, height, 4*canvas.Dx()*canvas.Dy())
	pixels, err := e.pixels(img, size)
	if err != nil {
		return nil, err
	}
	if upright(place) && float64(size.X) == width && float64(size.Y) == height {
		return copyingShader(pixels, int(place[4]), int(place[5])), nil
	}
	return samplingShader(pixels, place), nil
}

// copyingShader is for an image whose pixels lie exactly on the canvas's.
func copyingShader(pixels *image.NRGBA, left, top int) shader {
	return func(colours []uint32, x, y int) {
		row := pixels.Pix[pixels.PixOffset(x-left, y-top):]
		for i := range colours {
			colour := binary.LittleEndian.Uint32(row[4*i:])
			if alpha := colour >> 24; alpha != 255 {
				colour = premultiplied(colour)
			}
			colours[i] = colour
		}
	}
}

// samplingShader mixes the four pixels of an image that are nearest to each of the canvas's.
func samplingShader(pixels *image.NRGBA, place scene.Matrix) shader {
	size := pixels.Rect.Size()
	at := func(x, y int) uint32 {
		x = min(max(x, 0), size.X-1)
		y = min(max(y, 0), size.Y-1)
		colour := binary.LittleEndian.Uint32(pixels.Pix[pixels.PixOffset(x, y):])
		return premultiplied(colour)
	}
	// From the canvas to the image, with its pixels' centres on whole numbers.
	m := place.Inverse().Then(scene.Matrix{float64(size.X), 0, 0, float64(size.Y), -0.5, -0.5})
	return func(colours []uint32, x, y int) {
		for i := range colours {
			p := m.Apply(scene.Point{X: float64(x+i) + 0.5, Y: float64(y) + 0.5})
			left, top := math.Floor(p.X), math.Floor(p.Y)
			across, down := toByte(p.X-left), toByte(p.Y-top)
			u, v := int(left), int(top)
			upper := mix(at(u, v), at(u+1, v), across)
			lower := mix(at(u, v+1), at(u+1, v+1), across)
			colours[i] = mix(upper, lower, down)
		}
	}
}
