package render

import (
	"image"
	"image/draw"
	"math"

	"golang.org/x/image/vector"

	"github.com/playsite/playsite/site/card/scene"
)

// masker works out how much of each pixel a shape covers.
type masker struct {
	rasteriser vector.Rasterizer
	pixels     []byte
}

// cover gives a byte for each pixel of an area, row by row. They last until the next call.
func (m *masker) cover(lines []scene.Polyline, area image.Rectangle) []byte {
	z := &m.rasteriser
	z.Reset(area.Dx(), area.Dy())
	z.DrawOp = draw.Src
	for i, line := range lines {
		points := line.Points
		if !boundsOf(lines[i : i+1]).In(area) {
			points = confine(points, area) // far points would overflow the rasteriser's arithmetic
		}
		for j, point := range points {
			if x, y := float32(point.X-float64(area.Min.X)), float32(point.Y-float64(area.Min.Y)); j == 0 {
				z.MoveTo(x, y)
			} else {
				z.LineTo(x, y)
			}
		}
		z.ClosePath()
	}
	m.pixels = sized(m.pixels, area.Dx()*area.Dy())
	z.Draw(&image.Alpha{Pix: m.pixels, Stride: area.Dx(), Rect: z.Bounds()}, z.Bounds(), image.Opaque, image.Point{})
	return m.pixels
}

// confine cuts a polygon by each side of an area in turn.
func confine(points []scene.Point, area image.Rectangle) []scene.Point {
	for _, within := range []func(scene.Point) float64{
		func(p scene.Point) float64 { return p.X - float64(area.Min.X) },
		func(p scene.Point) float64 { return p.Y - float64(area.Min.Y) },
		func(p scene.Point) float64 { return float64(area.Max.X) - p.X },
		func(p scene.Point) float64 { return float64(area.Max.Y) - p.Y },
	} {
		kept := make([]scene.Point, 0, len(points)+2)
		for i, from := range points {
			to := points[(i+1)%len(points)]
			a, b := within(from), within(to)
			if a >= 0 {
				kept = append(kept, from)
			}
			if (a >= 0) != (b >= 0) {
				kept = append(kept, from.Towards(to, a/(a-b)))
			}
		}
		points = kept
	}
	return points
}

// boundsOf is the pixels that some lines touch. It is empty if they lie absurdly far away.
func boundsOf(lines []scene.Polyline) image.Rectangle {
	const farthest = 1e9
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, line := range lines {
		for _, p := range line.Points {
			left, top, right, bottom = min(left, p.X), min(top, p.Y), max(right, p.X), max(bottom, p.Y)
		}
	}
	if reach := max(math.Abs(left), math.Abs(top), math.Abs(right), math.Abs(bottom)); math.IsNaN(reach) || reach > farthest {
		return image.Rectangle{}
	}
	return image.Rect(int(math.Floor(left)), int(math.Floor(top)), int(math.Ceil(right)), int(math.Ceil(bottom)))
}
