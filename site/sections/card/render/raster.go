package render

import (
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"sync"

	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/tools/imaging"
)

// Raster draws a scene as pixels, at some multiple of its size.
func Raster(s *scene.Scene, scale float64) (*image.RGBA, error) {
	width, height := max(math.Round(s.Width*scale), 1), max(math.Round(s.Height*scale), 1)
	if width*height > imaging.MaxPixels {
		return nil, fmt.Errorf("it would be %.0fx%.0f, over the limit of %d megapixels", width, height, imaging.MaxPixels/1_000_000)
	}
	p := painters.Get().(*painter)
	defer painters.Put(p)
	p.view = scene.Scale(width/s.Width, height/s.Height)
	canvas := image.NewRGBA(image.Rect(0, 0, int(width), int(height)))
	for _, layer := range s.Layers {
		target, opacity := canvas, layer.Opacity
		if opacity < 1 && len(layer.Items) > 1 { // its items must not show through each other
			target, opacity = image.NewRGBA(canvas.Rect), 1
		}
		for _, item := range layer.Items {
			if err := p.draw(target, item, opacity*item.Opacity); err != nil {
				return nil, err
			}
		}
		if target != canvas {
			fade(canvas.Pix, target.Pix, toByte(layer.Opacity))
		}
	}
	return canvas, nil
}

// painter holds the buffers that are worth reusing.
type painter struct {
	view        scene.Matrix // from the card's pixels to the canvas's
	shape, clip masker
	row         []uint32
}

var painters = sync.Pool{New: func() any { return new(painter) }}

func (p *painter) draw(canvas *image.RGBA, item scene.Item, opacity float64) (err error) {
	const tolerance = 0.05
	var source shader
	lines := item.Path.Flatten(p.view, tolerance)
	for _, glyph := range item.Glyphs {
		lines = append(lines, glyph.Outline.Flatten(glyph.Matrix.Then(p.view), tolerance)...)
	}
	if item.Image != nil {
		place := snap(item.Image.Matrix.Then(p.view))
		lines = scene.Rect{W: 1, H: 1}.Path().Flatten(place, tolerance)
		if source, err = imageShader(item.Image, place, canvas.Rect); err != nil {
			return err
		}
	} else {
		source = paintShader(item.Paint, p.view)
	}
	area := boundsOf(lines).Intersect(canvas.Rect)
	clips := make([][]scene.Polyline, len(item.Clips))
	for i, clip := range item.Clips {
		clips[i] = clip.Flatten(p.view, tolerance)
		area = area.Intersect(boundsOf(clips[i]))
	}
	if area.Empty() {
		return nil
	}
	mask := p.shape.cover(lines, area)
	for _, clip := range clips {
		for i, within := range p.clip.cover(clip, area) {
			if within != 255 {
				mask[i] = uint8(scaled(uint32(mask[i]), uint32(within)))
			}
		}
	}
	p.row = sized(p.row, area.Dx())
	for y, strength := area.Min.Y, toByte(opacity); y < area.Max.Y; y++ {
		p.blend(canvas.Pix[canvas.PixOffset(area.Min.X, y):], mask[:area.Dx()], source, area.Min.X, y, strength)
		mask = mask[area.Dx():]
	}
	return nil
}

// blend paints one row through a mask, shading only the stretches that show.
func (p *painter) blend(pixels, mask []byte, source shader, left, y int, strength uint32) {
	const stride = 8 // mask values that are looked at together
	blank := func(x int) bool { return x+stride <= len(mask) && binary.LittleEndian.Uint64(mask[x:]) == 0 }
	for start := 0; start < len(mask); {
		if blank(start) {
			start += stride
			continue
		}
		end := start + stride
		for end < len(mask) && !blank(end) {
			end += stride
		}
		colours := p.row[start:min(end, len(mask))]
		source(colours, left+start, y)
		if strength != 255 {
			for i, colour := range colours {
				colours[i] = scaled(colour, strength)
			}
		}
		cover, to := mask[start:][:len(colours)], pixels[4*start:]
		for i, colour := range colours {
			if cover[i] != 255 {
				colour = scaled(colour, uint32(cover[i]))
			}
			pixel := to[4*i : 4*i+4]
			if colour>>24 != 255 {
				colour = over(colour, binary.LittleEndian.Uint32(pixel))
			}
			binary.LittleEndian.PutUint32(pixel, colour)
		}
		start = end
	}
}

func fade(under, pixels []byte, strength uint32) {
	for i := 0; i < len(pixels); i += 4 {
		if colour := binary.LittleEndian.Uint32(pixels[i:]); colour != 0 {
			binary.LittleEndian.PutUint32(under[i:], over(scaled(colour, strength), binary.LittleEndian.Uint32(under[i:])))
		}
	}
}

// A colour here is a uint32 of premultiplied bytes, with red lowest and alpha highest.

// scaled multiplies a colour's four bytes at once by a fraction of 255.
func scaled(colour, by uint32) uint32 {
	const alternate, half = 0x00ff00ff_00ff00ff, 0x00800080_00800080
	spread := (uint64(colour)|uint64(colour)<<24)&alternate*uint64(by) + half
	spread = (spread + spread>>8&alternate) >> 8 & alternate
	return uint32(spread | spread>>24)
}

func over(colour, under uint32) uint32 { return colour + scaled(under, 255-colour>>24) }

func premultiplied(colour uint32) uint32 { return scaled(colour|255<<24, colour>>24) }

func toByte(fraction float64) uint32 { return uint32(fraction*255 + 0.5) }

// sized gives a slice of some length, reusing an old one if it can.
func sized[T any](old []T, length int) []T {
	if cap(old) < length {
		return make([]T, length)
	}
	return old[:length]
}
