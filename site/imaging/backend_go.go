//go:build !vips

package imaging

import (
	"bytes"
	"image"
	"image/jpeg"

	"github.com/gen2brain/webp"
	"github.com/kovidgoyal/imaging"
	"github.com/kovidgoyal/imaging/prism/meta/autometa"
	"github.com/rwcarlsen/goexif/exif"
)

// Backend names the libraries in use.
const Backend = "pure Go"

func readHeader(data []byte) (width, height, orientation int, err error) {
	header, _, err := autometa.Load(bytes.NewReader(data))
	if err != nil || header == nil {
		return 0, 0, 0, ErrDamaged
	}
	if tags, _ := header.Exif(); tags != nil {
		if tag, err := tags.Get(exif.Orientation); err == nil && tag.Count > 0 {
			orientation, _ = tag.Int(0)
		}
	}
	return int(header.PixelWidth), int(header.PixelHeight), orientation, nil
}

func decode(data []byte, width, height int) (*image.NRGBA, error) {
	img, err := imaging.Decode(bytes.NewReader(data), imaging.Backends(imaging.GO_IMAGE))
	if err != nil {
		return nil, err
	}
	return Scale(imaging.AsNRGBA(img), width, height), nil
}

func scale(img *image.NRGBA, width, height int) *image.NRGBA {
	return imaging.AsNRGBA(imaging.Resize(img, width, height, imaging.CatmullRom))
}

func encodeWebP(img *image.NRGBA, quality int) ([]byte, error) {
	var out bytes.Buffer
	err := webp.Encode(&out, img, webp.Options{Quality: quality, Method: webpEffort})
	return out.Bytes(), err
}

func encodeJPEG(img *image.RGBA, quality int) ([]byte, error) {
	var out bytes.Buffer
	err := jpeg.Encode(&out, img, &jpeg.Options{Quality: quality})
	return out.Bytes(), err
}
