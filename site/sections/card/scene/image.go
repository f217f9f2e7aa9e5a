package scene

import (
	"fmt"
	"image"
	"math"

	"github.com/playsite/playsite/site/sections/card/memo"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/imaging"
)

// Picture is an image file, which is decoded only when a renderer needs its pixels.
type Picture struct {
	Name          string
	Sum           digest.Sum
	Width, Height int
	Read          func() ([]byte, error)
}

// Image is a part of a picture, in its place.
type Image struct {
	Picture *Picture
	Crop    image.Rectangle // in the picture's pixels
	Matrix  Matrix          // maps the unit square to where the part goes
}

// Cutting names a part of a picture at some size.
type Cutting struct {
	Sum  digest.Sum
	Crop image.Rectangle
	Size image.Point
}

// At names the image at a size in pixels.
func (img *Image) At(size image.Point) Cutting { return Cutting{img.Picture.Sum, img.Crop, size} }

var decoded = memo.Table[Cutting, *image.NRGBA]{Budget: 48 << 20}

// Pixels gives the image at a size. They are shared, and must not be changed.
func (img *Image) Pixels(size image.Point) (*image.NRGBA, error) {
	return decoded.Get(img.At(size), 4*size.X*size.Y, func() (*image.NRGBA, error) {
		p := img.Picture
		data, err := p.Read()
		if err != nil {
			return nil, err
		}
		// Decoding at the size needed is much quicker than scaling afterwards.
		factor := max(float64(size.X)/float64(img.Crop.Dx()), float64(size.Y)/float64(img.Crop.Dy()))
		whole, err := imaging.Fit(data, int(math.Ceil(float64(p.Width)*factor)), int(math.Ceil(float64(p.Height)*factor)))
		if err != nil {
			return nil, fmt.Errorf("'%s' %w", p.Name, err)
		}
		scaled := func(at image.Point) image.Point {
			return image.Pt((at.X*whole.Rect.Dx()+p.Width/2)/p.Width, (at.Y*whole.Rect.Dy()+p.Height/2)/p.Height)
		}
		part := image.Rectangle{Max: scaled(img.Crop.Size())}
		if spare := part.Max.Sub(size); spare.In(image.Rect(0, 0, 3, 3)) && factor < 1 {
			part.Max = size // a pixel or two of rounding is not worth resampling again
		}
		part.Max = image.Pt(min(max(part.Max.X, 1), whole.Rect.Dx()), min(max(part.Max.Y, 1), whole.Rect.Dy()))
		corner, last := scaled(img.Crop.Min), whole.Rect.Max.Sub(part.Max)
		return imaging.Scale(whole.SubImage(part.Add(image.Pt(min(corner.X, last.X), min(corner.Y, last.Y)))), size.X, size.Y), nil
	})
}
