package render

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// bleed is a small picture to lie under a card. In it the card's edge is carried on
// outwards by some millimetres, and into any rounded corners.
func bleed(s *scene.Scene, millimetres float64) (pdfImage, error) {
	const perMillimetre, deepestCorner = 3, 2 * 3
	scale := perMillimetre * 25.4 / s.DPI
	small, err := Raster(withoutInnerImages(s, (deepestCorner+1)/scale), scale)
	if err != nil {
		return pdfImage{}, err
	}
	card, _ := straight(small)
	extra, last := int(math.Ceil(millimetres*perMillimetre)), card.Rect.Max.Sub(image.Pt(1, 1))
	out := image.NewNRGBA(image.Rectangle{Max: card.Rect.Max.Add(image.Pt(2*extra, 2*extra))})
	for i := range out.Pix {
		out.Pix[i] = 255
	}
	for y := -extra; y <= last.Y+extra; y++ {
		for x := -extra; x <= last.X+extra; x++ {
			if min(x, y, last.X-x, last.Y-y) > deepestCorner {
				continue
			}
			from := image.Pt(min(max(x, 0), last.X), min(max(y, 0), last.Y))
			inwards := image.Pt(cmp.Compare(last.X, 2*from.X), cmp.Compare(last.Y, 2*from.Y))
			for range deepestCorner {
				if colour := card.NRGBAAt(from.X, from.Y); colour.A == 255 {
					out.SetNRGBA(x+extra, y+extra, colour)
					break
				}
				from = from.Add(inwards)
			}
		}
	}
	return losslessImage(out), nil
}

// withoutInnerImages spares the decoding of pictures that keep some way from the card's edge.
func withoutInnerImages(s *scene.Scene, distance float64) *scene.Scene {
	inner := image.Rect(0, 0, int(s.Width), int(s.Height)).Inset(int(math.Ceil(distance)))
	edge := *s
	edge.Layers = slices.Clone(s.Layers)
	for i, layer := range s.Layers {
		edge.Layers[i].Items = slices.DeleteFunc(slices.Clone(layer.Items), func(item scene.Item) bool {
			return item.Image != nil && boundsOf(scene.Rect{W: 1, H: 1}.Path().Flatten(item.Image.Matrix, 1)).In(inner)
		})
	}
	return &edge
}
