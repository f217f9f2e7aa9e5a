package imaging

import (
	"encoding/binary"
	"image"
	"math"
)

// whole is what the weights of the samples in one result add up to. It lets a weighted
// sum of bytes fit in 16 bits, so that four are worked out in one 64-bit number.
const whole = 256

const evenBytes = 0x00ff00ff_00ff00ff

// One pass rounds halves up and the other down, or halving a picture would lighten it.
const halvesUp, halvesDown = 0x00800080_00800080, 0x007f007f_007f007f

// filter is how each sample of a result is made from some neighbouring ones, which it takes two at a time.
type filter struct {
	pairs     []pair
	perSample int
}

// pair is the weights of a sample and of the next. Beyond the last sample they are 0.
type pair struct {
	at           int
	weight, next uint32
}

// newFilter averages areas to shrink, and interpolates to enlarge.
func newFilter(from, to int) filter {
	step := float64(from) / float64(to)
	width := max(step, 1)
	touched := int(math.Ceil(width))
	if from%to != 0 { // so that an area may start within a sample
		touched++
	}
	f := filter{perSample: (touched + 1) / 2}
	f.pairs = make([]pair, 0, to*f.perSample)
	for i := range to {
		start := min(max((float64(i)+0.5)*step-width/2, 0), float64(from)-width)
		// Each weight is the growth of the rounded total, so that they add up exactly.
		total := uint32(0)
		weightOf := func(sample int) uint32 {
			before := total
			total = uint32(min((float64(sample+1)-start)/width, 1)*whole + 0.5)
			return total - before
		}
		for k := range f.perSample {
			at := int(start) + 2*k
			f.pairs = append(f.pairs, pair{min(at, from-1), weightOf(at), weightOf(at + 1)})
		}
	}
	return f
}

func (f filter) of(sample int) []pair { return f.pairs[sample*f.perSample:][:f.perSample] }

// sums is the weighted sums of the even and of the odd bytes among eight.
type sums struct{ even, odd uint64 }

func (s sums) plus(eight, weight uint64) sums {
	return sums{s.even + weight*(eight&evenBytes), s.odd + weight*(eight>>8&evenBytes)}
}

func (s sums) mean(halves uint64) uint64 {
	return (s.even+halves)>>8&evenBytes | (s.odd+halves)&^evenBytes
}

// addRows adds two weighted rows to some sums, each of which is for two pixels.
func addRows(total []sums, row, next []byte, p pair) {
	next = next[:len(row)]
	weight, nextWeight := uint64(p.weight), uint64(p.next)
	for i := range total[:len(row)/8] {
		upper, lower := binary.LittleEndian.Uint64(row[8*i:8*i+8]), binary.LittleEndian.Uint64(next[8*i:8*i+8])
		total[i] = total[i].plus(upper, weight).plus(lower, nextWeight)
	}
	if last := len(row) - 4; len(row)%8 != 0 {
		upper, lower := binary.LittleEndian.Uint32(row[last:]), binary.LittleEndian.Uint32(next[last:])
		total[last/8] = total[last/8].plus(uint64(upper), weight).plus(uint64(lower), nextWeight)
	}
}

// takeMeans turns sums into a row, and clears them.
func takeMeans(row []byte, total []sums) {
	for i, sum := range total {
		binary.LittleEndian.PutUint64(row[8*i:8*i+8], sum.mean(halvesUp))
	}
	clear(total)
}

// plusPair multiplies crosswise, so that the upper halves of the sums are those of both pixels.
func (s sums) plusPair(row []byte, p pair) sums {
	return s.plus(binary.LittleEndian.Uint64(row[4*p.at:4*p.at+8]), uint64(p.weight)<<32|uint64(p.next))
}

// mixPixels resamples a row, after which there must be a pixel to spare. The usual filters are spared a loop.
func mixPixels(to, from []byte, f filter) {
	put := func(x int, sum sums) { binary.LittleEndian.PutUint32(to[4*x:4*x+4], uint32(sum.mean(halvesDown)>>32)) }
	switch f.perSample {
	case 1:
		for x, p := range f.pairs {
			put(x, sums{}.plusPair(from, p))
		}
	case 2:
		for x := range len(f.pairs) / 2 {
			put(x, sums{}.plusPair(from, f.pairs[2*x]).plusPair(from, f.pairs[2*x+1]))
		}
	default:
		for x := range len(to) / 4 {
			var sum sums
			for _, p := range f.of(x) {
				sum = sum.plusPair(from, p)
			}
			put(x, sum)
		}
	}
}

// resample treats the four channels alike, and so is for an opaque or a premultiplied image.
func resample(out, img *image.NRGBA) {
	from, to := img.Rect.Size(), out.Rect.Size()
	across, down := newFilter(from.X, to.X), newFilter(from.Y, to.Y)
	total := make([]sums, from.X/2+1)
	row := make([]byte, 8*len(total))
	for y := range to.Y {
		for _, p := range down.of(y) {
			if p.weight+p.next > 0 {
				addRows(total, rowOf(img, p.at), rowOf(img, min(p.at+1, from.Y-1)), p)
			}
		}
		takeMeans(row, total)
		mixPixels(rowOf(out, y), row, across)
	}
}
