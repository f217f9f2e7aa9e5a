package render

import (
	"image"
	"math"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// coverer works out how much of each pixel a shape covers. Each edge leaves, in the cells that
// it crosses, the change of coverage from the left; a row's running sum is then its coverage.
//
// Unlike x/image/vector it passes quickly over the stretches that no edge crosses, which
// are most of a card's frame.
type coverer struct {
	changes []float32 // all zero between calls
	crossed []bool    // for each block of changes, whether an edge has been there
	stride  int
	pixels  []byte
	evenOdd bool
}

const block = 16

// cover gives a byte for each pixel of an area, row by row. They last until the next call.
func (m *coverer) cover(lines []scene.Polyline, area image.Rectangle, evenOdd bool) []byte {
	width, height := area.Dx(), area.Dy()
	m.evenOdd = evenOdd
	m.stride = (width/block + 2) * block
	m.changes = sized(m.changes, m.stride*height)
	m.crossed = sized(m.crossed, m.stride/block*height)
	m.pixels = sized(m.pixels, width*height)
	box := rectOf(area)
	within := func(p scene.Point) scene.Point {
		return scene.Point{X: min(max(p.X-box.X, 0), box.W), Y: min(max(p.Y-box.Y, 0), box.H)}
	}
	for i, line := range lines {
		points := line.Points
		if !boundsOf(lines[i : i+1]).In(area) {
			points = confine(points, area)
		}
		for j, point := range points {
			previous := points[(j+len(points)-1)%len(points)]
			m.edge(within(previous), within(point))
		}
	}
	for y := range height {
		m.sum(y, m.pixels[y*width:][:width])
	}
	return m.pixels
}

func (m *coverer) edge(from, to scene.Point) {
	sign := 1.0
	if from.Y > to.Y {
		from, to, sign = to, from, -1
	}
	if to.Y-from.Y < 1e-9 {
		return
	}
	slope := (to.X - from.X) / (to.Y - from.Y)
	for y, at := int(from.Y), from; at.Y < to.Y; y++ {
		next := to
		if bottom := float64(y + 1); bottom < to.Y {
			next = scene.Point{X: from.X + (bottom-from.Y)*slope, Y: bottom}
		}
		left, right, rise := at.X, next.X, sign*(next.Y-at.Y)
		if left > right {
			left, right = right, left
		}
		x := int(left)
		for ; x < int(right); x++ { // a shallow edge crosses several cells of the row
			end := float64(x + 1)
			part := rise * (end - left) / (right - left)
			m.mark(y*m.stride+x, part, (left+end)/2-float64(x))
			left, rise = end, rise-part
		}
		m.mark(y*m.stride+x, rise, (left+right)/2-float64(x))
		at = next
	}
}

// mark notes an edge that rises through a cell, some fraction of the way across it.
func (m *coverer) mark(cell int, rise, across float64) {
	m.changes[cell] += float32(rise * (1 - across))
	m.changes[cell+1] += float32(rise * across)
	m.crossed[uint(cell)/block], m.crossed[uint(cell+1)/block] = true, true
}

// sum turns a row's changes into coverage, and clears them.
func (m *coverer) sum(y int, row []byte) {
	var total float32
	evenOdd := m.evenOdd
	coverage := func() byte {
		amount := int(math.Abs(float64(total))*255 + 0.5)
		if evenOdd { // it rises with each odd winding, and falls with each even one
			amount %= 2 * 255
			return byte(min(amount, 2*255-amount))
		}
		return byte(min(amount, 255))
	}
	changes, crossed := m.changes[y*m.stride:][:m.stride], m.crossed[y*m.stride/block:][:m.stride/block]
	done := 0
	for i, isCrossed := range crossed {
		if !isCrossed {
			continue
		}
		start := min(i*block, len(row))
		setAll(row[done:start], coverage())
		for done = start; done < min(start+block, len(row)); done++ {
			total += changes[done]
			row[done] = coverage()
		}
		clear(changes[i*block:][:block])
	}
	setAll(row[done:], coverage())
	clear(crossed)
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

// farthest is the greatest coordinate that is taken seriously.
const farthest = 1e9

func rectOf(r image.Rectangle) scene.Rect {
	return scene.Rect{X: float64(r.Min.X), Y: float64(r.Min.Y), W: float64(r.Dx()), H: float64(r.Dy())}
}

func pixelsUnder(r scene.Rect) image.Rectangle {
	return boundsOf(r.Path().Flatten(scene.Scale(1, 1), 1))
}

// boundsOf is the pixels that some lines touch. It is empty if they lie absurdly far away.
func boundsOf(lines []scene.Polyline) image.Rectangle {
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, line := range lines {
		for _, p := range line.Points {
			left, top, right, bottom = min(left, p.X), min(top, p.Y), max(right, p.X), max(bottom, p.Y)
		}
	}
	reach := max(math.Abs(left), math.Abs(top), math.Abs(right), math.Abs(bottom))
	if math.IsNaN(reach) || reach > farthest {
		return image.Rectangle{}
	}
	return image.Rect(int(math.Floor(left)), int(math.Floor(top)), int(math.Ceil(right)), int(math.Ceil(bottom)))
}
