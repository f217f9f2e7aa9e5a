package imaging

import "image"

// Reduce shrinks an image by averaging blocks of pixels, each by its opacity. It
// is many times faster than Scale, and as good where the size is divided by a
// whole number, or nearly.
func Reduce(img *image.NRGBA, width, height int) *image.NRGBA {
	from := img.Rect.Size()
	if width >= from.X || height >= from.Y {
		return Scale(img, width, height)
	}
	out := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		top, bottom := y*from.Y/height, (y+1)*from.Y/height
		for x := range width {
			left, right := x*from.X/width, (x+1)*from.X/width
			var r, g, b, a uint64
			for row := top; row < bottom; row++ {
				for p := img.Pix[row*img.Stride:][4*left : 4*right]; len(p) >= 4; p = p[4:] {
					alpha := uint64(p[3])
					r, g, b, a = r+alpha*uint64(p[0]), g+alpha*uint64(p[1]), b+alpha*uint64(p[2]), a+alpha
				}
			}
			if a > 0 {
				p := out.Pix[y*out.Stride+4*x:]
				p[0], p[1], p[2], p[3] = uint8(r/a), uint8(g/a), uint8(b/a), uint8(a/uint64((right-left)*(bottom-top)))
			}
		}
	}
	return out
}
