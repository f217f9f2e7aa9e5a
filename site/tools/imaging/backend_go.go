//go:build !vips

package imaging

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"io"

	"github.com/gen2brain/webp"
	"github.com/kovidgoyal/imaging"
	fastjpeg "github.com/kovidgoyal/imaging/jpeg"
	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// Backend names the libraries in use.
func Backend() string {
	if Libraries() == "" {
		return "pure Go"
	}
	return "Go and the system's libwebp"
}

const readsEveryJPEG = false

// Libraries names what the system supplies, which can change a picture's bytes while the program stays the same.
func Libraries() string {
	if webp.Dynamic() != nil {
		return ""
	}
	return "libwebp"
}

var decoders = map[Format]func(io.Reader) (image.Image, error){PNG: png.Decode, JPEG: fastjpeg.Decode, WebP: decodeWebP}

func decode(data []byte, profile *icc.Profile, size image.Point) (*image.NRGBA, error) {
	return decodeInGo(data, decoders[Sniff(data)], profile, size)
}

// readPlainJPEG is none, since Go has no shorter way than decode's.
var readPlainJPEG func([]byte, *image.NRGBA) bool

// decodeWebP has libwebp give RGB for a still image. Go's own YCbCr has another
// range than WebP's, and would dull every colour.
func decodeWebP(r io.Reader) (image.Image, error) {
	data, _ := io.ReadAll(r)
	if animated := len(data) > 20 && string(data[12:16]) == "VP8X" && data[20]&2 != 0; animated {
		return webp.Decode(bytes.NewReader(data))
	}
	frames, err := webp.DecodeAll(bytes.NewReader(data))
	if err != nil || len(frames.Image) == 0 {
		return nil, ErrDamaged
	}
	return frames.Image[0], nil
}

func scale(img *image.NRGBA, width, height int) *image.NRGBA {
	return imaging.AsNRGBA(imaging.Resize(img, width, height, imaging.CatmullRom))
}

func encodeWebP(img *image.NRGBA, quality int) ([]byte, error) {
	var out bytes.Buffer
	err := webp.Encode(&out, img, webp.Options{Quality: quality, Method: webpEffort})
	return out.Bytes(), err
}

func encodeJPEG(img *image.NRGBA, quality int) ([]byte, error) {
	var out bytes.Buffer
	err := jpeg.Encode(&out, (*image.RGBA)(img), &jpeg.Options{Quality: quality})
	return out.Bytes(), err
}
