package imaging

import (
	"encoding/binary"
	"image"
	"math"
)

// whole is what the weights of the samples in one result add up to. It lets a weighted
// sum of bytes fit in 16 bits, so that four are worked out in one 64-bit number.
const whole = 256

const (
	evenBytes = 0x00ff00ff_00ff00ff
	halves    = 0x00800080_00800080
)

// taps is how one sample of a result is made from some neighbouring ones.
type taps struct {
	first   int
	weights []uint64
}

// tapsFor averages areas to shrink, and interpolates to enlarge.
func tapsFor(from, to int) []taps {
	step := float64(from) / float64(to)
	width := max(step, 1)
	all := make([]taps, to)
	weights := make([]uint64, 0, to*(int(width)+2))
	for i := range all {
		start := min(max((float64(i)+0.5)*step-width/2, 0), float64(from)-width)
		first, at := int(start), len(weights)
		// Each weight is the growth of the rounded total, so that they add up exactly.
		for sample, total := first, uint64(0); total < whole; sample++ {
			covered := min((float64(sample+1)-start)/width, 1)
			next := uint64(math.Round(covered * whole))
			weights = append(weights, next-total)
			total = next
		}
		all[i] = taps{first, weights[at:]}
	}
	return all
}

// mixRows sets a row to the weighted mean of some rows of a plane.
func mixRows(row, plane []byte, stride int, t taps) {
	rows := plane[t.first*stride:]
	x := 0
	for ; x+8 <= len(row); x += 8 {
		even, odd := uint64(halves), uint64(halves)
		for i, weight := range t.weights {
			eight := binary.LittleEndian.Uint64(rows[i*stride+x:])
			even += weight * (eight & evenBytes)
			odd += weight * (eight >> 8 & evenBytes)
		}
		binary.LittleEndian.PutUint64(row[x:], even>>8&evenBytes|odd&^evenBytes)
	}
	for ; x < len(row); x++ {
		sum := uint64(whole / 2)
		for i, weight := range t.weights {
			sum += weight * uint64(rows[i*stride+x])
		}
		row[x] = byte(sum / whole)
	}
}

// mixPixels resamples a row of pixels of four bytes.
func mixPixels(to, from []byte, columns []taps) {
	for x, t := range columns {
		sum := uint64(halves)
		pixels := from[4*t.first:]
		for i, weight := range t.weights {
			pixel := uint64(binary.LittleEndian.Uint32(pixels[4*i:]))
			sum += weight * ((pixel | pixel<<24) & evenBytes)
		}
		mean := sum >> 8 & evenBytes
		binary.LittleEndian.PutUint32(to[4*x:], uint32(mean|mean>>24))
	}
}

// resample treats the four channels alike, and so is for an opaque or a premultiplied image.
func resample(img *image.NRGBA, width, height int) *image.NRGBA {
	out := image.NewNRGBA(image.Rect(0, 0, width, height))
	columns := tapsFor(img.Rect.Dx(), width)
	row := make([]byte, 4*img.Rect.Dx())
	for y, rows := range tapsFor(img.Rect.Dy(), height) {
		mixRows(row, img.Pix, img.Stride, rows)
		mixPixels(out.Pix[y*out.Stride:], row, columns)
	}
	return out
}

// ScaleOnWhite is a quicker Scale for a picture that is to be a JPEG. What it enlarges is a little softer.
func ScaleOnWhite(img image.Image, width, height int) *image.NRGBA {
	flat := (*image.NRGBA)(OnWhite(img))
	if flat.Rect.Size() == image.Pt(width, height) {
		return flat
	}
	return resample(flat, width, height)
}
