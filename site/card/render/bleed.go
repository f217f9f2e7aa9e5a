package render

import (
	"cmp"
	"image"
	"math"

	"github.com/playsite/playsite/site/card/scene"
)

// bleed is a small picture to lie under a card. In it the card's edge is carried on
// outwards by some millimetres, and into any rounded corners.
func bleed(s *scene.Scene, millimetres float64) (*image.NRGBA, error) {
	const perMillimetre, deepestCorner = 3, 2 * 3
	small, err := Raster(s, perMillimetre*25.4/s.DPI)
	if err != nil {
		return nil, err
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
	return out, nil
}
