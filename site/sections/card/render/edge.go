package render

import (
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/digest"
)

// edge is a picture to lie under a card and its bleed. Each pixel outside the card has the colour of the nearest within.
type edge struct {
	size    image.Point
	asPNG   func() vfs.Content
	onWhite func() pdfImage
}

type edgeKey struct {
	drawing digest.Sum
	size    image.Point
}

// carriedEdge is worked out once for all the cards that differ only inside an opaque rim.
func (e *Engine) carriedEdge(s *scene.Scene, scale float64) (*edge, error) {
	const deepestCorner = 2.5 // millimetres
	size := SizeAt(s, scale)
	if s.Outline == nil {
		inner := s.Bounds().Inset(pixelsIn(s, deepestCorner))
		rim := withoutItemsIn(inner, s)
		carried, err := e.edges.Get(edgeKey{rim.Sum(), size}, 4*size.X*size.Y, func() (*edge, error) {
			drawn, err := e.Raster(rim, size)
			if err != nil || !isOpaqueAround(drawn, pixelsUnder(scaledPart(s.BleedBox(), inner, scale))) {
				return nil, err
			}
			return e.edgeOf(rim, drawn, scale)
		})
		if carried != nil || err != nil {
			return carried, err
		}
	}
	drawn, err := e.Raster(s, size)
	if err != nil {
		return nil, err
	}
	return e.edgeOf(s, drawn, scale)
}

func withoutItemsIn(area scene.Rect, s *scene.Scene) *scene.Scene {
	inner := pixelsUnder(area)
	var outer func([]scene.Item) []scene.Item
	outer = func(items []scene.Item) (kept []scene.Item) {
		for _, item := range items {
			if item.Group != nil && item.Group.IsPlain() {
				item.Group = &scene.Group{Items: outer(item.Group.Items)}
			}
			if !pixelsUnder(scene.Extent([]scene.Item{item})).In(inner) {
				kept = append(kept, item)
			}
		}
		return kept
	}
	return s.WithLayers(layerOf("rim", outer(s.Group().Items)...))
}

// scaledPart is where a part of a box lies in a picture of it.
func scaledPart(box, part scene.Rect, scale float64) scene.Rect {
	return scene.Rect{X: (part.X - box.X) * scale, Y: (part.Y - box.Y) * scale, W: part.W * scale, H: part.H * scale}
}

func isOpaqueAround(img *image.RGBA, area image.Rectangle) bool {
	isOpaque := func(x, y int) bool { return img.RGBAAt(x, y).A >= nearlyOpaque }
	all := !area.Empty()
	for x := area.Min.X; x < area.Max.X; x++ {
		all = all && isOpaque(x, area.Min.Y) && isOpaque(x, area.Max.Y-1)
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		all = all && isOpaque(area.Min.X, y) && isOpaque(area.Max.X-1, y)
	}
	return all
}

func (e *Engine) edgeOf(s *scene.Scene, drawn *image.RGBA, scale float64) (*edge, error) {
	pixels, err := e.carryOutwards(s, drawn, scale)
	if err != nil {
		return nil, err
	}
	asPNG := func() vfs.Content { return vfs.Bytes(EncodePNG(pixels, s.DPI)) }
	onWhite := func() pdfImage {
		flat := overWhite(pixels)
		for i := 3; i < len(flat.Pix); i += 4 {
			flat.Pix[i] = 255
		}
		return losslessImage(flat)
	}
	return &edge{pixels.Rect.Size(), sync.OnceValue(asPNG), sync.OnceValue(onWhite)}, nil
}

func (e *Engine) carryOutwards(s *scene.Scene, drawn *image.RGBA, scale float64) (*image.RGBA, error) {
	size := drawn.Rect.Size()
	cut, err := e.paint([]scene.Item{scene.Fill(s.Cut(), scene.Paint{Colour: color.NRGBA{A: 255}})}, s.BleedBox(), size)
	if err != nil {
		return nil, err
	}
	card, reach := shapeOf(cut, drawn, s.Outline != nil), math.Inf(1)
	if s.Outline == nil && card.fullness < nearlyAll {
		reach = s.Bleed*scale + 1 // a token's bleed follows it, even if it names no outline
	}

	out := image.NewRGBA(drawn.Rect)
	for i, way := range card.waysIn() {
		if way == (image.Point{}) || way == noWay || float64(squared(way)) > reach*reach {
			continue
		}
		at := image.Pt(i%size.X, i/size.X)
		from := at.Add(way)
		colour := drawn.RGBAAt(from.X, from.Y)
		switch {
		case colour.A >= nearlyOpaque:
			solid := color.NRGBAModel.Convert(colour).(color.NRGBA)
			colour = color.RGBA{solid.R, solid.G, solid.B, 255}
			out.SetRGBA(from.X, from.Y, colour) // so that no seam shows
			out.SetRGBA(at.X, at.Y, colour)
		case drawn.Pix[4*i+3] == 0:
			out.SetRGBA(at.X, at.Y, colour)
		}
	}
	return out, nil
}
