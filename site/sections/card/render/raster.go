package render

import (
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"sync"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// maxPixels is the limit on a drawing's area.
const maxPixels = 64_000_000

// SizeAt is a scene's size in pixels, with its bleed, at some multiple of its own.
func SizeAt(s *scene.Scene, scale float64) image.Point {
	side := func(length float64) int { return int(max(math.Round(length*scale), 1)) }
	box := s.BleedBox()
	return image.Pt(side(box.W), side(box.H))
}

// ScaleWithin shrinks a scene, if need be, so that neither side is longer than some pixels.
func ScaleWithin(s *scene.Scene, longest float64) float64 {
	box := s.BleedBox()
	return min(longest/max(box.W, box.H), 1)
}

// Raster draws a scene, with its bleed, as pixels.
func (e *Engine) Raster(s *scene.Scene, size image.Point) (*image.RGBA, error) {
	return e.paint(s.Group().Items, s.BleedBox(), size)
}

// paint draws what lies within a box.
func (e *Engine) paint(items []scene.Item, box scene.Rect, size image.Point) (*image.RGBA, error) {
	if size.X > maxPixels/size.Y {
		return nil, fmt.Errorf("it would be %dx%d, over the limit of %d megapixels", size.X, size.Y, maxPixels/1_000_000)
	}
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	stretch := scene.Scale(float64(size.X)/box.W, float64(size.Y)/box.H)
	p := painter{engine: e, view: scene.Translate(-box.X, -box.Y).Then(stretch), canvas: canvas.Rect}
	p.buffers = spareBuffers.Get().(*buffers)
	defer spareBuffers.Put(p.buffers)
	return canvas, p.drawAll(canvas, items, 1)
}

// painter draws one scene. Its targets are the canvas, and the smaller images on which groups are put together.
type painter struct {
	engine      *Engine
	view        scene.Matrix // from the card's pixels to the canvas's
	canvas      image.Rectangle
	groupPixels int // of the groups under way
	*buffers
}

// buffers is what is worth reusing from one scene to the next.
type buffers struct {
	shape, clip coverer
	row         []uint32
}

var spareBuffers = sync.Pool{New: func() any { return new(buffers) }}

// tolerance is how far, in pixels, the lines that stand for a curve may stray from it.
const tolerance = 0.05

func (p *painter) drawAll(target *image.RGBA, items []scene.Item, opacity float64) error {
	for _, item := range items {
		item.Opacity *= opacity
		if err := p.draw(target, item); err != nil {
			return err
		}
	}
	return nil
}

func (p *painter) draw(target *image.RGBA, item scene.Item) error {
	switch {
	case item.Group != nil:
		return p.drawGroup(target, item)
	case item.Image != nil:
		source, err := p.engine.imageShader(item.Image, p.placeOf(item.Image), p.canvas)
		if err != nil {
			return err
		}
		p.fill(target, item, p.outline(item), source)
	default:
		p.fill(target, item, p.outline(item), paintShader(item.Paint, p.view))
	}
	return nil
}

func (p *painter) placeOf(img *scene.Image) scene.Matrix { return snap(img.Matrix.Then(p.view)) }

var unitSquare = scene.Rect{W: 1, H: 1}.Path()

// outline is the edge, on the canvas, of an item that is not a group.
func (p *painter) outline(item scene.Item) []scene.Polyline {
	if item.Image != nil {
		return unitSquare.Flatten(p.placeOf(item.Image), tolerance)
	}
	lines := item.Path.Flatten(p.view, tolerance)
	for _, glyph := range item.Glyphs {
		lines = append(lines, glyph.Outline.Flatten(glyph.Matrix.Then(p.view), tolerance)...)
	}
	return lines
}

// fill paints the inside of an outline, with an item's clips and opacity.
func (p *painter) fill(target *image.RGBA, item scene.Item, outline []scene.Polyline, source shader) {
	area := boundsOf(outline).Intersect(target.Rect)
	clips := make([][]scene.Polyline, len(item.Clips))
	for i, clip := range item.Clips {
		clips[i] = clip.Flatten(p.view, tolerance)
		area = area.Intersect(boundsOf(clips[i]))
	}
	if area.Empty() {
		return
	}
	coverage := p.shape.cover(outline, area, item.EvenOdd)
	for _, clip := range clips {
		for i, within := range p.clip.cover(clip, area, false) {
			if within != 255 {
				coverage[i] = uint8(scaled(uint32(coverage[i]), uint32(within)))
			}
		}
	}
	width, strength := area.Dx(), toByte(item.Opacity)
	p.row = sized(p.row, width)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		pixels := target.Pix[target.PixOffset(area.Min.X, y):]
		p.fillRow(pixels, coverage[:width], source, area.Min.X, y, strength)
		coverage = coverage[width:]
	}
}

// fillRow shades only the stretches of a row that are covered.
func (p *painter) fillRow(pixels, coverage []byte, source shader, left, y int, strength uint32) {
	const stride = 8 // values of coverage that are looked at together
	blank := func(x int) bool { return x+stride <= len(coverage) && binary.LittleEndian.Uint64(coverage[x:]) == 0 }
	for start := 0; start < len(coverage); {
		if blank(start) {
			start += stride
			continue
		}
		end := start + stride
		for end < len(coverage) && !blank(end) {
			end += stride
		}
		colours := p.row[start:min(end, len(coverage))]
		source(colours, left+start, y)
		if strength != 255 {
			for i, colour := range colours {
				colours[i] = scaled(colour, strength)
			}
		}
		layOver(pixels[4*start:], colours, coverage[start:])
		start = end
	}
}

// layOver takes eight pixels at a time, since most are simply replaced.
func layOver(pixels []byte, colours []uint32, coverage []byte) {
	const step = 8
	for ; len(colours) >= step; pixels, colours, coverage = pixels[4*step:], colours[step:], coverage[step:] {
		c, to := (*[step]uint32)(colours), (*[4 * step]byte)(pixels)
		leastAlpha := (c[0] & c[1] & c[2] & c[3] & c[4] & c[5] & c[6] & c[7]) >> 24
		if leastAlpha != 255 || binary.LittleEndian.Uint64(coverage) != math.MaxUint64 {
			mixOver(to[:], c[:], coverage)
			continue
		}
		for i := 0; i < step; i += 2 {
			binary.LittleEndian.PutUint64(to[4*i:], uint64(c[i])|uint64(c[i+1])<<32)
		}
	}
	mixOver(pixels, colours, coverage)
}

func mixOver(pixels []byte, colours []uint32, coverage []byte) {
	coverage = coverage[:len(colours)]
	for i, colour := range colours {
		pixel := pixels[4*i : 4*i+4]
		covering := scaled(colour, uint32(coverage[i]))
		binary.LittleEndian.PutUint32(pixel, over(covering, binary.LittleEndian.Uint32(pixel)))
	}
}

// A colour here is a uint32 of premultiplied bytes, with red lowest and alpha highest.

// scaled multiplies a colour's four bytes at once by a fraction of 255.
func scaled(colour, by uint32) uint32 {
	const alternate, half = 0x00ff00ff_00ff00ff, 0x00800080_00800080
	spread := (uint64(colour) | uint64(colour)<<24) & alternate // each byte now has 16 bits to grow in
	product := spread*uint64(by) + half
	quotient := (product + product>>8&alternate) >> 8 & alternate // this divides by 255
	return uint32(quotient | quotient>>24)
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
