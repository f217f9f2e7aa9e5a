package sitetest

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
)

// PNG is a picture of one colour.
func PNG(width, height int, c color.Color) []byte {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	var out bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, img) // a buffer takes all it is given
	return out.Bytes()
}
