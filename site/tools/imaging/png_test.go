package imaging

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"
)

// Chunk is a chunk of a PNG, with its length and checksum.
func Chunk(kind string, data []byte) []byte {
	body := append([]byte(kind), data...)
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(data)))
	return binary.BigEndian.AppendUint32(append(chunk, body...), crc32.ChecksumIEEE(body))
}

// noisyPNG has random bytes under random filters, some of them far apart and some close, so that filters meet ties.
func noisyPNG(random *rand.Rand, kind byte, size image.Point) []byte {
	noise := func(length int) []byte {
		data, spread := make([]byte, length), 2<<random.IntN(8)
		for i := range data {
			data[i] = byte(random.IntN(spread))
		}
		return data
	}
	var pixels bytes.Buffer
	compressor := zlib.NewWriter(&pixels)
	for range size.Y {
		_, _ = compressor.Write(append([]byte{byte(random.IntN(fromNearest + 1))}, noise(pngPixelSizes[kind]*size.X)...))
	}
	_ = compressor.Close()

	header := []byte{0, 0, 0, byte(size.X), 0, 0, 0, byte(size.Y), 8, kind, 0, 0, 0}
	file := slices.Concat([]byte("\x89PNG\r\n\x1a\n"), Chunk("IHDR", header))
	if colours := 1 + random.IntN(256); kind == pngPaletted {
		file = slices.Concat(file, Chunk("PLTE", noise(3*colours)), Chunk("tRNS", noise(random.IntN(colours+1))))
	}
	for part := range slices.Chunk(pixels.Bytes(), 1+random.IntN(500)) {
		file = append(file, Chunk("IDAT", part)...)
	}
	return append(file, Chunk("IEND", nil)...)
}

func TestPlainPNGsAreReadAsGoReadsThem(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		kind := []byte{pngRGB, pngPaletted, pngRGBA}[round%3]
		size := image.Pt(1+random.IntN(40), 1+random.IntN(20))
		data := noisyPNG(random, kind, size)
		want, err := png.Decode(bytes.NewReader(data))
		got := image.NewNRGBA(image.Rectangle{Max: size})
		if err != nil || !readPlainPNG(data, got) {
			t.Fatalf("round %d is not read: %v", round, err)
		}
		for y := range size.Y {
			for x := range size.X {
				if colour := got.ColorModel().Convert(want.At(x, y)); got.At(x, y) != colour {
					t.Fatalf("round %d, of kind %d: the pixel at %d,%d is %v, want %v", round, kind, x, y, got.At(x, y), colour)
				}
			}
		}
	}
}
