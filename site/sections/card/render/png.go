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

var deflaters = sync.Pool{New: func() any {
	w, _ := zlib.NewWriterLevel(nil, 2)
	return w
}}

// deflate compresses what is written by a function.
func deflate(write func(io.Writer)) []byte {
	var out bytes.Buffer
	w := deflaters.Get().(*zlib.Writer)
	defer deflaters.Put(w)
	w.Reset(&out)
	write(w)
	_ = w.Close() // a buffer takes everything
	return out.Bytes()
}

// straight is an image without premultiplication, as files store it.
func straight(img *image.RGBA) (pixels *image.NRGBA, opaque bool) {
	if img.Opaque() {
		return (*image.NRGBA)(img), true
	}
	pixels = image.NewNRGBA(img.Rect)
	draw.Draw(pixels, pixels.Rect, img, img.Rect.Min, draw.Src)
	return pixels, false
}

// encodePNG is here because image/png cannot record the size in print, and because its
// search for each row's best filter would take longer than all the rest of a card.
func encodePNG(img *image.RGBA, dpi float64) []byte {
	const trueColour, withAlpha, filterUp, inchesPerMetre = 2, 6, 2, 1 / 0.0254
	pixels, opaque := straight(img)
	width, height := img.Rect.Dx(), img.Rect.Dy()
	kind, step := byte(withAlpha), 4
	if opaque {
		kind, step = trueColour, 3
	}
	data := deflate(func(w io.Writer) {
		filtered, above := make([]byte, 1+4*width), make([]byte, 4*width)
		filtered[0] = filterUp
		for y := range height {
			row := pixels.Pix[y*pixels.Stride:][:4*width]
			for x, to := 0, 1; x < len(row); x, to = x+4, to+step {
				const high = 0x80808080 // subtracts the four bytes at once, without borrowing
				a, b := binary.LittleEndian.Uint32(row[x:]), binary.LittleEndian.Uint32(above[x:])
				binary.LittleEndian.PutUint32(filtered[to:], ((a|high)-(b&^high))^((a^^b)&high))
			}
			_, _ = w.Write(filtered[:1+step*width])
			above = row
		}
	})
	out := append(make([]byte, 0, len(data)+128), "\x89PNG\r\n\x1a\n"...)
	chunk := func(name string, content []byte) {
		out = append(append(binary.BigEndian.AppendUint32(out, uint32(len(content))), name...), content...)
		out = binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[len(out)-len(content)-len(name):]))
	}
	density := uint32(math.Round(dpi * inchesPerMetre))
	chunk("IHDR", bigEndian(uint32(width), uint32(height), []byte{8, kind, 0, 0, 0}))
	chunk("pHYs", bigEndian(density, density, byte(1)))
	chunk("IDAT", data)
	chunk("IEND", nil)
	return out
}

// bigEndian joins numbers of fixed sizes, and slices of them.
func bigEndian(values ...any) (out []byte) {
	for _, value := range values {
		var err error
		if out, err = binary.Append(out, binary.BigEndian, value); err != nil {
			panic(err)
		}
	}
	return out
}
