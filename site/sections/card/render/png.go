package render

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/draw"
	"io"
	"math"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// deflater keeps its buffer, whose growth would otherwise take a tenth as long as the compression.
type deflater struct {
	*zlib.Writer
	out bytes.Buffer
}

var deflaters = sync.Pool{New: func() any {
	const quick = 2
	w, _ := zlib.NewWriterLevel(nil, quick) // only an unknown level fails
	return &deflater{Writer: w}
}}

// deflate compresses what is written by a function.
func deflate(write func(io.Writer)) []byte {
	d := deflaters.Get().(*deflater)
	defer deflaters.Put(d)
	d.out.Reset()
	d.Reset(&d.out)
	write(d)
	_ = d.Close() // a buffer takes everything
	return bytes.Clone(d.out.Bytes())
}

// unpremultiplied is an image without premultiplication, as files store it.
func unpremultiplied(img *image.RGBA) (pixels *image.NRGBA, opaque bool) {
	if img.Opaque() {
		return (*image.NRGBA)(img), true
	}
	pixels = image.NewNRGBA(img.Rect)
	draw.Draw(pixels, pixels.Rect, img, img.Rect.Min, draw.Src)
	return pixels, false
}

// EncodePNG records the size in print, and uses one filter for every row.
func EncodePNG(img *image.RGBA, dpi float64) []byte {
	const depth, trueColour, withAlpha = 8, 2, 6
	const perMetre, inchesPerMetre = 1, 1 / 0.0254
	pixels, opaque := unpremultiplied(img)
	colourType, channels := byte(withAlpha), 4
	if opaque {
		colourType, channels = trueColour, 3
	}
	data := deflate(func(w io.Writer) { writePNGRows(w, pixels, channels) })
	width, height := uint32(img.Rect.Dx()), uint32(img.Rect.Dy())
	density := uint32(math.Round(dpi * inchesPerMetre))

	out := make([]byte, 0, len(data)+128)
	out = append(out, "\x89PNG\r\n\x1a\n"...)
	out = appendChunk(out, "IHDR", bigEndian(width, height, []byte{depth, colourType, 0, 0, 0}))
	out = appendChunk(out, "pHYs", bigEndian(density, density, byte(perMetre)))
	out = appendChunk(out, "IDAT", data)
	return appendChunk(out, "IEND", nil)
}

// writePNGRows writes each row as its difference from the one above, two pixels at a time.
// With three channels, each pixel's alpha is overwritten by the next pixel.
func writePNGRows(w io.Writer, pixels *image.NRGBA, channels int) {
	const filterUp = 2
	width := pixels.Rect.Dx()
	evenLength := 4 * (width + width%2)
	row, above := make([]byte, evenLength), make([]byte, evenLength)
	filtered := make([]byte, 1+evenLength)
	filtered[0] = filterUp
	for y := range pixels.Rect.Dy() {
		copy(row, pixels.Pix[y*pixels.Stride:][:4*width])
		for from, to := 0, 1; from < evenLength; from, to = from+8, to+2*channels {
			pair := subtractBytes(binary.LittleEndian.Uint64(row[from:from+8]), binary.LittleEndian.Uint64(above[from:from+8]))
			binary.LittleEndian.PutUint32(filtered[to:to+4], uint32(pair))
			binary.LittleEndian.PutUint32(filtered[to+channels:to+channels+4], uint32(pair>>32))
		}
		_, _ = w.Write(filtered[:1+channels*width])
		row, above = above, row
	}
}

// subtractBytes subtracts eight bytes from eight others at once. Their top bits are
// worked out apart, so that no byte borrows from the next.
func subtractBytes(a, b uint64) uint64 {
	const topBits = 0x80808080_80808080
	difference := (a | topBits) - (b &^ topBits)
	return difference ^ (^(a ^ b) & topBits)
}

func appendChunk(out []byte, name string, content []byte) []byte {
	out = binary.BigEndian.AppendUint32(out, uint32(len(content)))
	start := len(out)
	out = append(out, name...)
	out = append(out, content...)
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start:]))
}

// bigEndian joins numbers of fixed sizes, and slices of them.
func bigEndian(values ...any) (out []byte) {
	for _, value := range values {
		var err error
		out, err = binary.Append(out, binary.BigEndian, value)
		if err != nil {
			panic(err)
		}
	}
	return out
}
