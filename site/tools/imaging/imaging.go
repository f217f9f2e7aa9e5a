package imaging

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
)

// Quality is the usual setting for lossy encoding.
const Quality = 80

// webpEffort trades bytes for time: against libwebp's default of 4, it is about
// 1.6 times as fast for 7% more bytes.
const webpEffort = 2

// Decode gives an image's pixels, upright and in sRGB.
func Decode(data []byte) (*image.NRGBA, error) {
	return decodeAt(data, func(info Info) framing { return uncropped(info.scaled(1)) })
}

// Fit decodes an image, shrunk if need be to fit within a box.
func Fit(data []byte, width, height int) (*image.NRGBA, error) {
	return decodeAt(data, func(info Info) framing { return uncropped(info.Within(width, height)) })
}

// Cover decodes an image to exactly the given size, cropped about its centre.
func Cover(data []byte, width, height int) (*image.NRGBA, error) {
	images, err := Covering(data, []image.Point{{width, height}})
	if err != nil {
		return nil, err
	}
	// A small source is cropped before it is enlarged, or a thin one would become huge.
	return Scale(images[0], width, height), nil
}

// Covering decodes an image once, shrunk as far as it can be and still cover some sizes.
// For each of them, it gives the largest part about the centre that has its proportions.
func Covering(data []byte, sizes []image.Point) ([]image.Image, error) {
	img, err := decodeAt(data, func(info Info) framing { return info.covering(sizes) })
	if err != nil {
		return nil, err
	}
	images := make([]image.Image, len(sizes))
	for i, size := range sizes {
		images[i] = middle(img, largestWithin(img.Rect.Size(), size))
	}
	return images, nil
}

// Scale resamples an image to exactly the given size. It shrinks an opaque one by averaging areas.
func Scale(img image.Image, width, height int) *image.NRGBA {
	pixels := asNRGBA(img)
	from := pixels.Rect.Size()
	switch {
	case from == image.Pt(width, height):
		return packed(pixels)
	case width <= from.X && height <= from.Y && isOpaque(pixels):
		out := image.NewNRGBA(image.Rect(0, 0, width, height))
		resample(out, pixels)
		return out
	}
	return scale(packed(pixels), width, height)
}

// EncodeWebP writes lossy WebP with exact transparency and no metadata.
func EncodeWebP(img image.Image, quality int) ([]byte, error) {
	return encodeWebP(packed(asNRGBA(img)), quality)
}

// EncodeJPEG writes JPEG, with white behind anything transparent.
func EncodeJPEG(img image.Image, quality int) ([]byte, error) {
	return encodeJPEG(packed(OnWhite(img)), quality)
}

// EncodeJPEGAt is a quicker Scale and EncodeJPEG. What it enlarges is a little softer.
func EncodeJPEGAt(img image.Image, size image.Point, quality int) (data []byte, err error) {
	if img.Bounds().Size() == size {
		return EncodeJPEG(img, quality)
	}
	withScratch(size, func(scaled *image.NRGBA) {
		resample(scaled, OnWhite(img))
		data, err = encodeJPEG(scaled, quality)
	})
	return data, err
}

// OnWhite is an image with white behind anything transparent.
func OnWhite(img image.Image) *image.NRGBA {
	if pixels, is := img.(*image.NRGBA); is && isOpaque(pixels) {
		return pixels
	}
	flat := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
	draw.Draw(flat, flat.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, img, img.Bounds().Min, draw.Over)
	return (*image.NRGBA)(flat)
}

// EncodePNG writes PNG, favouring speed over size.
func EncodePNG(img image.Image) ([]byte, error) {
	var out bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, img)
	return out.Bytes(), err
}

// Encoder writes a lossy format at a quality from 1 to 100.
type Encoder func(img image.Image, quality int) ([]byte, error)

// EncodeWithin tries some qualities in turn, until the result has at most limit bytes.
// If none is low enough it gives the last result. A limit of 0 is none.
func EncodeWithin(limit int, img image.Image, encode Encoder, qualities []int) (data []byte, err error) {
	for _, quality := range qualities {
		data, err = encode(img, quality)
		if err != nil || limit == 0 || len(data) <= limit {
			break
		}
	}
	return data, err
}
