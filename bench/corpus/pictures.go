package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math/rand/v2"

	xdraw "golang.org/x/image/draw"
)

// photograph has smooth colour, edges, texture and grain, which is what decides the work of a codec.
func photograph(r *rand.Rand, width, height int) *image.RGBA {
	coarse := image.NewRGBA(image.Rect(0, 0, 7, 4))
	for i := range 7 * 4 {
		coarse.SetRGBA(i%7, i/7, randomColour(r))
	}
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	xdraw.ApproxBiLinear.Scale(img, img.Rect, coarse, coarse.Rect, draw.Src, nil)
	for range 45 {
		x, y, radius, tint := r.IntN(width), r.IntN(height), 2+r.IntN(height/7), randomColour(r)
		box := image.Rect(x-radius, y-radius, x+radius, y+radius).Intersect(img.Rect)
		for py := box.Min.Y; py < box.Max.Y; py++ {
			for px := box.Min.X; px < box.Max.X; px++ {
				if pixel := img.Pix[img.PixOffset(px, py):]; (px-x)*(px-x)+(py-y)*(py-y) < radius*radius {
					pixel[0], pixel[1], pixel[2] = pixel[0]/2+tint.R/2, pixel[1]/2+tint.G/2, pixel[2]/2+tint.B/2
				}
			}
		}
	}
	for i := 0; i < len(img.Pix); i += 4 {
		bits := r.Uint32()
		for channel := range 3 {
			img.Pix[i+channel] += uint8(bits&7 + bits>>(8+4*channel)&3)
		}
	}
	return img
}

// screenshot is flat panels with rows like text, around a picture.
func screenshot(r *rand.Rand, width, height int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	fill := func(box image.Rectangle, c color.RGBA) {
		draw.Draw(img, box, image.NewUniform(c), image.Point{}, draw.Src)
	}
	fill(img.Rect, randomColour(r))
	for range 12 {
		panel, ink := image.Rect(0, 0, 200+r.IntN(400), 100+r.IntN(300)).Add(image.Pt(r.IntN(width), r.IntN(height))), randomColour(r)
		fill(panel, randomColour(r))
		for y := panel.Min.Y + 12; y < panel.Max.Y-20; y += 26 {
			for x := panel.Min.X + 12; x < panel.Max.X-12; x += 5 + r.IntN(6) {
				fill(image.Rect(x, y+r.IntN(5), x+3, y+14), ink)
			}
		}
	}
	draw.Draw(img, img.Rect.Add(image.Pt(width/4, height/4)), photograph(r, width/2, height/2), image.Point{}, draw.Src)
	return img
}

// randomColour leaves room for grain to be added.
func randomColour(r *rand.Rand) color.RGBA {
	return color.RGBA{uint8(r.IntN(240)), uint8(r.IntN(240)), uint8(r.IntN(240)), 255}
}

func encodePNG(img image.Image) []byte {
	var out bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, img); err != nil {
		panic(err)
	}
	return out.Bytes()
}

func encodeJPEG(img image.Image) []byte {
	var out bytes.Buffer
	if err := jpeg.Encode(&out, img, &jpeg.Options{Quality: 90}); err != nil {
		panic(err)
	}
	return out.Bytes()
}
