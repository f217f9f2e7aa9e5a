package imaging

import (
	"encoding/binary"
	"image"
	"image/draw"
	"sync"
)

// asNRGBA is the image as unpremultiplied pixels.
func asNRGBA(img image.Image) *image.NRGBA {
	if pixels, is := img.(*image.NRGBA); is {
		return pixels
	}
	if pixels, is := img.(*image.RGBA); is && isOpaque((*image.NRGBA)(pixels)) {
		return (*image.NRGBA)(pixels)
	}
	out := image.NewNRGBA(image.Rectangle{Max: img.Bounds().Size()})
	draw.Draw(out, out.Rect, img, img.Bounds().Min, draw.Src)
	return out
}

// packed is the image as rows with no gap, from the origin.
func packed(img *image.NRGBA) *image.NRGBA {
	bounds := image.Rectangle{Max: img.Rect.Size()}
	if img.Stride == 4*bounds.Dx() {
		return &image.NRGBA{Pix: img.Pix[:img.Stride*bounds.Dy()], Stride: img.Stride, Rect: bounds}
	}
	out := image.NewNRGBA(bounds)
	for y := range bounds.Dy() {
		copy(rowOf(out, y), rowOf(img, y))
	}
	return out
}

// rowOf counts rows from the image's own top.
func rowOf(img *image.NRGBA, y int) []byte { return img.Pix[y*img.Stride:][:4*img.Rect.Dx()] }

// isOpaque is NRGBA.Opaque, two pixels at a time.
func isOpaque(img *image.NRGBA) bool {
	const alphas = 0xff000000_ff000000
	for y := range img.Rect.Dy() {
		row, common := rowOf(img, y), uint64(alphas)
		for ; len(row) >= 8; row = row[8:] {
			common &= binary.LittleEndian.Uint64(row)
		}
		if common != alphas || len(row) > 0 && row[3] != 0xff {
			return false
		}
	}
	return true
}

// Most pixels are needed for a moment only, and clearing and collecting them would be much of the work.
var scratches = sync.Pool{New: func() any { return new([]byte) }}

// withScratch lends an image whose pixels are left over from some other.
func withScratch(size image.Point, use func(*image.NRGBA)) {
	pixels := scratches.Get().(*[]byte)
	defer scratches.Put(pixels)
	length := 4 * size.X * size.Y
	if cap(*pixels) < length {
		*pixels = make([]byte, length)
	}
	use(&image.NRGBA{Pix: (*pixels)[:length], Stride: 4 * size.X, Rect: image.Rectangle{Max: size}})
}
