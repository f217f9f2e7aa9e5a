package render

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/playsite/playsite/site/sections/card/scene"
)

const (
	bleedDensity  = 3                // pixels to the millimetre
	deepestCorner = 2 * bleedDensity // the pixels by which a rounded corner may fall short of the card's
)

// carriedEdge is a small picture to lie under a card. In it the card's edge is carried on
// outwards by some millimetres, and into any rounded corners.
func (e *Engine) carriedEdge(s *scene.Scene, millimetres float64) (pdfImage, error) {
	scale := bleedDensity * millimetresPerInch / s.DPI
	rim := withoutInnerImages(s.WithBleed(0), (deepestCorner+1)/scale)
	small, err := e.Raster(rim, SizeAt(rim, scale))
	if err != nil {
		return pdfImage{}, err
	}
	card, _ := unpremultiplied(small)
	extra := int(math.Ceil(millimetres * bleedDensity))
	out := image.NewNRGBA(card.Rect.Inset(-extra))
	setAll(out.Pix, 255) // white
	hidden := card.Rect.Inset(deepestCorner + 1)
	for y := out.Rect.Min.Y; y < out.Rect.Max.Y; y++ {
		for x := out.Rect.Min.X; x < out.Rect.Max.X; x++ {
			if at := image.Pt(x, y); !at.In(hidden) {
				out.SetNRGBA(x, y, edgeColour(card, at))
			}
		}
	}
	return losslessImage(out), nil
}

// edgeColour is the first opaque colour on the way into a card from some point, or white.
func edgeColour(card *image.NRGBA, from image.Point) color.NRGBA {
	last := card.Rect.Max.Sub(image.Pt(1, 1))
	at := nearestWithin(from, image.Point{}, last)
	inwards := image.Pt(cmp.Compare(last.X, 2*at.X), cmp.Compare(last.Y, 2*at.Y))
	for range deepestCorner {
		if colour := card.NRGBAAt(at.X, at.Y); colour.A == 255 {
			return colour
		}
		at = at.Add(inwards)
	}
	return color.NRGBA{255, 255, 255, 255}
}

// withoutInnerImages spares the decoding of pictures that keep some way from the card's edge.
func withoutInnerImages(s *scene.Scene, distance float64) *scene.Scene {
	inner := image.Rect(0, 0, int(s.Width), int(s.Height)).Inset(int(math.Ceil(distance)))
	isInnerImage := func(item scene.Item) bool {
		return item.Image != nil && boundsOf(unitSquare.Flatten(item.Image.Matrix, 1)).In(inner)
	}
	layers := slices.Clone(s.Layers)
	for i, layer := range layers {
		layers[i].Items = slices.DeleteFunc(slices.Clone(layer.Items), isInnerImage)
	}
	return s.WithLayers(layers...)
}
