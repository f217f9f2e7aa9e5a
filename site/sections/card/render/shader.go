package render

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// shader gives the colours of a stretch of pixels that starts at x, y.
type shader func(colours []uint32, x, y int)

func pack(c color.NRGBA) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
}

func mix(from, to, fraction uint32) uint32 { return scaled(from, 255-fraction) + scaled(to, fraction) }

func repeat[T any](values []T, value T) {
	for done := copy(values, []T{value}); done < len(values); done *= 2 {
		copy(values[done:], values[:done])
	}
}

func paintShader(paint scene.Paint, view scene.Matrix) shader {
	if paint.Stops == nil {
		colour := premultiplied(pack(paint.Colour))
		return func(colours []uint32, _, _ int) { repeat(colours, colour) }
	}
	var ramp [1024]uint32
	const last = float64(len(ramp) - 1)
	for i, stops := 0, paint.Stops; i < len(ramp); i++ {
		at := float64(i) / last
		for len(stops) > 2 && at >= stops[1].At {
			stops = stops[1:]
		}
		from, to, fraction := stops[0].Colour, stops[1].Colour, min((at-stops[0].At)/max(stops[1].At-stops[0].At, 1e-9), 1)
		between := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*fraction + 0.5) }
		ramp[i] = premultiplied(pack(color.NRGBA{between(from.R, to.R), between(from.G, to.G), between(from.B, to.B), between(from.A, to.A)}))
	}
	shade := func(along float64) uint32 { return ramp[min(max(int(along), 0), len(ramp)-1)] }
	m := paint.Matrix.Then(view).Inverse().Then(scene.Scale(last, last))
	return func(colours []uint32, x, y int) {
		p := m.Apply(scene.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5})
		switch {
		case paint.Radial:
			for i := range colours {
				colours[i] = shade(math.Sqrt(p.X*p.X + p.Y*p.Y))
				p.X, p.Y = p.X+m[0], p.Y+m[1]
			}
		case math.Abs(m[0]) < 1e-9:
			repeat(colours, shade(p.X))
		default:
			for i := range colours {
				colours[i] = shade(p.X)
				p.X += m[0]
			}
		}
	}
}

func upright(m scene.Matrix) bool { return m[1] == 0 && m[2] == 0 && m[0] > 0 && m[3] > 0 }

// snap moves an upright image's edges to whole pixels, so that it stays sharp.
func snap(m scene.Matrix) scene.Matrix {
	if !upright(m) {
		return m
	}
	left, top := math.Round(m[4]), math.Round(m[5])
	return scene.Rect{X: left, Y: top, W: math.Round(m[4]+m[0]) - left, H: math.Round(m[5]+m[3]) - top}.Matrix()
}

// wholeSize rounds a size, and keeps its area within a budget.
func wholeSize(width, height float64, budget int) image.Point {
	shrink := min(1, math.Sqrt(float64(budget)/max(width*height, 1)))
	side := func(length float64) int { return int(min(max(math.Round(length*shrink), 1), 16000)) }
	return image.Pt(side(width), side(height))
}

func imageShader(img *scene.Image, place scene.Matrix, canvas image.Rectangle) (shader, error) {
	width, height := place.Sides()
	size := wholeSize(width, height, 4*canvas.Dx()*canvas.Dy())
	pixels, err := img.Pixels(size)
	if err != nil {
		return nil, err
	}
	if upright(place) && float64(size.X) == width && float64(size.Y) == height {
		return func(colours []uint32, x, y int) {
			row := pixels.Pix[pixels.PixOffset(x-int(place[4]), y-int(place[5])):]
			for i := range colours {
				if colours[i] = binary.LittleEndian.Uint32(row[4*i:]); colours[i]>>24 != 255 {
					colours[i] = premultiplied(colours[i])
				}
			}
		}, nil
	}
	at := func(x, y int) uint32 {
		return premultiplied(binary.LittleEndian.Uint32(pixels.Pix[pixels.PixOffset(min(max(x, 0), size.X-1), min(max(y, 0), size.Y-1)):]))
	}
	m := place.Inverse().Then(scene.Matrix{float64(size.X), 0, 0, float64(size.Y), -0.5, -0.5})
	return func(colours []uint32, x, y int) {
		for i := range colours {
			p := m.Apply(scene.Point{X: float64(x+i) + 0.5, Y: float64(y) + 0.5})
			left, top := math.Floor(p.X), math.Floor(p.Y)
			u, v, across := int(left), int(top), toByte(p.X-left)
			colours[i] = mix(mix(at(u, v), at(u+1, v), across), mix(at(u, v+1), at(u+1, v+1), across), toByte(p.Y-top))
		}
	}, nil
}
