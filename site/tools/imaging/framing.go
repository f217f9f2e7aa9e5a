package imaging

import (
	"image"
	"math"
)

// framing is the size to which an image is scaled, and that of the part about its centre that is kept.
type framing struct{ whole, kept image.Point }

func uncropped(size image.Point) framing { return framing{size, size} }

// keptOf is the size of the kept part before it is scaled.
func (f framing) keptOf(stored image.Point) image.Point {
	return image.Pt(proportion(f.kept.X, stored.X, f.whole.X), proportion(f.kept.Y, stored.Y, f.whole.Y))
}

// Within is the size at which Fit gives the image.
func (info Info) Within(width, height int) image.Point {
	return info.scaled(min(float64(width)/float64(info.Width), float64(height)/float64(info.Height)))
}

// covering keeps all that any of some sizes takes of the image.
func (info Info) covering(sizes []image.Point) framing {
	var factor float64
	for _, size := range sizes {
		factor = max(factor, float64(size.X)/float64(info.Width), float64(size.Y)/float64(info.Height))
	}
	f := framing{whole: info.scaled(factor)}
	for _, size := range sizes {
		taken := largestWithin(f.whole, size)
		f.kept = image.Pt(max(f.kept.X, taken.X), max(f.kept.Y, taken.Y))
	}
	return f
}

// scaled is the image's size times a factor, but never larger than it is.
func (info Info) scaled(factor float64) image.Point {
	side := func(length int) int { return max(int(math.Round(float64(length)*min(factor, 1))), 1) }
	return image.Pt(side(info.Width), side(info.Height))
}

// largestWithin is the largest size that has some proportions and fits in a box.
func largestWithin(box, shape image.Point) image.Point {
	return image.Pt(min(box.X, proportion(box.Y, shape.X, shape.Y)), min(box.Y, proportion(box.X, shape.Y, shape.X)))
}

// proportion is a fraction of a length, to the nearest pixel and at least one.
func proportion(length, numerator, denominator int) int {
	return max((length*numerator+denominator/2)/denominator, 1)
}

// middle is the part of an image, of some size, about its centre.
func middle(img *image.NRGBA, size image.Point) *image.NRGBA {
	corner := img.Rect.Min.Add(img.Rect.Size().Sub(size).Div(2))
	return img.SubImage(image.Rectangle{corner, corner.Add(size)}).(*image.NRGBA)
}
