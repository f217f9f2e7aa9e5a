package render

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// blur comes near to a Gaussian blur with three running means each way, whose cost does not grow with the deviation.
func blur(img *image.RGBA, deviation scene.Point) {
	const passes = 3
	blurLines := func(lines, lineStep, length, pixelStep int, deviation float64) {
		mean := newRunningMean(deviation * deviation / passes)
		// A line has room at each end for what one pass spreads there, and the next brings back.
		room := mean.radius + 1
		line, spare := make([]uint32, length+2*room), make([]uint32, length+2*room)
		for i := range lines {
			pixels := img.Pix[i*lineStep:]
			clear(line)
			for j := range length {
				line[room+j] = binary.LittleEndian.Uint32(pixels[j*pixelStep:])
			}
			for range passes {
				mean.apply(spare, line)
				line, spare = spare, line
			}
			for j := range length {
				binary.LittleEndian.PutUint32(pixels[j*pixelStep:], line[room+j])
			}
		}
	}
	size := img.Rect.Size()
	blurLines(size.Y, img.Stride, size.X, 4, deviation.X)
	blurLines(size.X, 4, size.Y, img.Stride, deviation.Y)
}

// runningMean weighs the pixels within a radius alike, and the next one on each side by less, so
// that any variance can be had. Its weights are fractions of 1<<weightBits.
type runningMean struct {
	radius       int
	inner, outer uint64
}

const weightBits = 22

func newRunningMean(variance float64) runningMean {
	r := math.Floor(math.Sqrt(12*variance+1)/2 - 0.5)
	part := (2*r + 1) * (variance - r*(r+1)/3) / (2 * ((r+1)*(r+1) - variance))
	inner := (1 << weightBits) / (2*r + 1 + 2*part)
	return runningMean{int(r), uint64(inner), uint64(inner * part)}
}

// apply sums two channels at once, each in its own half of a number.
func (m runningMean) apply(to, from []uint32) {
	const half, twoBytes = 1<<(weightBits-1) | 1<<(32+weightBits-1), 0xff_000000ff
	at := func(i int) (redBlue, greenAlpha uint64) {
		if uint(i) >= uint(len(from)) {
			return 0, 0
		}
		spread := uint64(from[i]&0xffff) | uint64(from[i]>>16)<<32
		return spread & twoBytes, spread >> 8 & twoBytes
	}
	var redBlue, greenAlpha uint64 // of the pixels within the radius
	for i := range m.radius + 1 {
		a, b := at(i)
		redBlue, greenAlpha = redBlue+a, greenAlpha+b
	}
	var leftA, leftB uint64
	for i := range to {
		rightA, rightB := at(i + m.radius + 1)
		a := (redBlue*m.inner + (leftA+rightA)*m.outer + half) >> weightBits & twoBytes
		b := (greenAlpha*m.inner + (leftB+rightB)*m.outer + half) >> weightBits & twoBytes
		both := a | b<<8
		to[i] = uint32(both) | uint32(both>>32)<<16
		leftA, leftB = at(i - m.radius)
		redBlue, greenAlpha = redBlue+rightA-leftA, greenAlpha+rightB-leftB
	}
}
