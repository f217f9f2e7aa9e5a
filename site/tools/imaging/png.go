package imaging

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"sync"

	"github.com/klauspost/compress/flate"
)

// The kinds of PNG that readPlainPNG knows, and the bytes in a pixel of each.
const pngRGB, pngPaletted, pngRGBA = 2, 3, 6

var pngPixelSizes = map[byte]int{pngRGB: 3, pngPaletted: 1, pngRGBA: 4}

// pngChunks is the chunks of a PNG that say what its pixels are.
type pngChunks struct{ header, palette, transparency, pixels []byte }

func readChunks(data []byte) (c pngChunks, err error) {
	c.pixels = make([]byte, 0, len(data))
	err = eachChunk(data, func(kind, content []byte) {
		switch string(kind) {
		case "IHDR":
			c.header = append(c.header, content...)
		case "PLTE":
			c.palette = content
		case "tRNS":
			c.transparency = content
		case "IDAT":
			c.pixels = append(c.pixels, content...)
		}
	})
	return c, err
}

var inflaters = sync.Pool{New: func() any { return flate.NewReader(nil) }}

// readPlainPNG reads the usual kinds of PNG, if they are sound. It is here for its inflater,
// which is twice as fast as zlib's or Go's, and which no library's reader can be given.
func readPlainPNG(data []byte, img *image.NRGBA) bool {
	const depthAt, kindAt, interlaceAt, zlibHeader = 8, 9, 12, 2
	c, err := readChunks(data)
	if err != nil || len(c.header) != interlaceAt+1 || len(c.pixels) < zlibHeader {
		return false
	}
	pixelSize, known := pngPixelSizes[c.header[kindAt]]
	isPaletted := c.header[kindAt] == pngPaletted
	if !known || c.header[depthAt] != 8 || c.header[interlaceAt] != 0 || !isPaletted && c.transparency != nil {
		return false
	}
	inflater := inflaters.Get().(io.Reader)
	defer inflaters.Put(inflater)
	_ = inflater.(flate.Resetter).Reset(bytes.NewReader(c.pixels[zlibHeader:]), nil) // which never fails

	size, colours := img.Rect.Size(), c.colours()
	// A blank pixel stands before each row, as the filters expect, and a byte after it for expand.
	length, filterAt := pixelSize*(1+size.X), pixelSize-1
	row, above := make([]byte, length, length+1), make([]byte, length, length+1)
	for y := range size.Y {
		_, err := io.ReadFull(inflater, row[filterAt:])
		filter := row[filterAt]
		if err != nil || filter > fromNearest {
			return false
		}
		row[filterAt] = 0
		unfilter(filter, row, above, pixelSize)
		expand(rowOf(img, y), row[pixelSize:], pixelSize, colours)
		row, above = above, row
	}
	return true
}

// colours is the palette. As in browsers, what it leaves out is black.
func (c pngChunks) colours() *[256][4]byte {
	var colours [256][4]byte
	for i := range colours {
		copy(colours[i][:3], c.palette[min(3*i, len(c.palette)):])
		colours[i][3] = 0xff
		if i < len(c.transparency) {
			colours[i][3] = c.transparency[i]
		}
	}
	return &colours
}

// expand gives a row as RGBA.
func expand(to, from []byte, pixelSize int, colours *[256][4]byte) {
	switch pixelSize {
	case 1:
		for x, index := range from {
			*(*[4]byte)(to[4*x:]) = colours[index]
		}
	case 3:
		for x := range len(to) / 4 {
			binary.LittleEndian.PutUint32(to[4*x:4*x+4], binary.LittleEndian.Uint32(from[3*x:3*x+4])|0xff<<24)
		}
	default:
		copy(to, from)
	}
}

// PNG's filters, by the neighbours from which they predict a byte.
const fromLeft, fromAbove, fromBoth, fromNearest = 1, 2, 3, 4

func unfilter(filter byte, padded, paddedAbove []byte, pixelSize int) {
	row := padded[pixelSize:]
	left, above, corner := padded[:len(row)], paddedAbove[pixelSize:][:len(row)], paddedAbove[:len(row)]
	switch filter {
	case fromLeft:
		for i := range row {
			row[i] += left[i]
		}
	case fromAbove:
		for i := range row {
			row[i] += above[i]
		}
	case fromBoth:
		for i := range row {
			row[i] += byte((uint(left[i]) + uint(above[i])) / 2)
		}
	case fromNearest:
		for i := range row {
			row[i] += paeth(int(left[i]), int(above[i]), int(corner[i]))
		}
	}
}

// paeth is whichever neighbour is nearest to left + up - corner. Put in order, they need no distances worked out.
func paeth(left, up, corner int) byte {
	low, high := min(left, up), max(left, up)
	threshold := 3*corner - left - up
	nearest := corner
	if high <= threshold {
		nearest = low
	}
	if threshold <= low {
		nearest = high
	}
	return byte(nearest)
}
