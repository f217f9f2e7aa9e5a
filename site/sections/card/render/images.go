package render

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/tools/digest"
)

// imageKey is all that decides an image's pixels.
type imageKey struct {
	sum  digest.Sum
	crop image.Rectangle
	size image.Point
}

func keyOf(img *scene.Image, size image.Point) imageKey {
	return imageKey{img.Picture.Sum, img.Crop, size}
}

// pixels gives an image at a size. They are shared, and must not be changed.
func (e *Engine) pixels(img *scene.Image, size image.Point) (*image.NRGBA, error) {
	decode := func() (*image.NRGBA, error) { return e.decode(img, size) }
	return e.decoded.Get(keyOf(img, size), 4*size.X*size.Y, decode)
}

// decode asks for the picture at the size needed, which is much quicker than scaling it afterwards.
func (e *Engine) decode(img *scene.Image, size image.Point) (*image.NRGBA, error) {
	p := img.Picture
	data, err := p.Read()
	if err != nil {
		return nil, err
	}
	factor := max(float64(size.X)/float64(img.Crop.Dx()), float64(size.Y)/float64(img.Crop.Dy()))
	width, height := math.Ceil(float64(p.Width)*factor), math.Ceil(float64(p.Height)*factor)
	whole, err := e.codecs.Decode(data, int(width), int(height))
	if err != nil {
		return nil, fmt.Errorf("'%s' %w", p.Name, err)
	}

	decoded := whole.Rect.Size()
	onceDecoded := func(at image.Point) image.Point {
		return image.Pt((at.X*decoded.X+p.Width/2)/p.Width, (at.Y*decoded.Y+p.Height/2)/p.Height)
	}
	part := onceDecoded(img.Crop.Size())
	if spare := part.Sub(size); factor < 1 && spare.In(image.Rect(0, 0, 3, 3)) {
		part = size // a pixel or two of rounding is not worth resampling again
	}
	part = nearestWithin(part, image.Pt(1, 1), decoded)
	corner := nearestWithin(onceDecoded(img.Crop.Min), image.Point{}, decoded.Sub(part))
	cropped := whole.SubImage(image.Rectangle{corner, corner.Add(part)})
	return e.codecs.Scale(cropped, size.X, size.Y), nil
}

func nearestWithin(p, least, most image.Point) image.Point {
	return image.Pt(min(max(p.X, least.X), most.X), min(max(p.Y, least.Y), most.Y))
}

// embeddedSize is an image's size in an SVG or a PDF. It keeps its own detail, up to twice that of the card.
func embeddedSize(img *scene.Image) image.Point {
	const mostPixels = 32_000_000
	width, height := img.Matrix.Sides()
	side := func(own int, placed float64) float64 { return min(max(float64(own), placed), 2*placed) }
	return pixelSize(side(img.Crop.Dx(), width), side(img.Crop.Dy(), height), mostPixels)
}

// embedded is an image as a file holds it: a JPEG, or else its pixels.
type embedded struct {
	jpeg   []byte
	pixels *image.NRGBA
}

type jpegKey struct {
	imageKey
	quality int
}

// embed makes a JPEG of an opaque picture that was lossy already, or of any if a quality is given.
// It remembers them, since one card goes into an SVG and onto each paper.
func (e *Engine) embed(img *scene.Image, quality int) (embedded, error) {
	size := embeddedSize(img)
	likelyBytes := size.X * size.Y / 3
	jpeg, err := e.jpegs.Get(jpegKey{keyOf(img, size), quality}, likelyBytes, func() ([]byte, error) {
		if quality == 0 {
			data, err := img.Picture.Read()
			if err != nil || !isLossy(data) {
				return nil, err
			}
		}
		pixels, err := e.pixels(img, size)
		if err != nil || !pixels.Opaque() {
			return nil, err
		}
		return e.codecs.EncodeJPEG(pixels, 0, cmp.Or(quality, EmbeddedQuality))
	})
	if err != nil || jpeg != nil {
		return embedded{jpeg: jpeg}, err
	}
	pixels, err := e.pixels(img, size)
	return embedded{pixels: pixels}, err
}

// EmbeddedQuality is that of the JPEGs within an SVG or a PDF, unless another is asked for.
const EmbeddedQuality = 92

// isLossy recognises a JPEG, and a WebP by the name of its chunk of pixels.
func isLossy(picture []byte) bool {
	const headers = 4096
	isWebP := bytes.HasPrefix(picture, []byte("RIFF"))
	return bytes.HasPrefix(picture, startOfJPEG) || isWebP && bytes.Contains(picture[:min(len(picture), headers)], []byte("VP8 "))
}
