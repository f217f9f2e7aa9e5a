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
	webpheader "golang.org/x/image/webp"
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

var decoders = map[Format]struct {
	header func(io.Reader) (image.Config, error)
	pixels func(io.Reader) (image.Image, error)
}{
	PNG:  {png.DecodeConfig, png.Decode},
	JPEG: {fastjpeg.DecodeConfig, fastjpeg.Decode},
	WebP: {webpheader.DecodeConfig, decodeWebP},
}

func readHeader(data []byte) (width, height, orientation int, err error) {
	header, err := decoders[Sniff(data)].header(bytes.NewReader(data))
	orientation, _ = readMetadata(data)
	return header.Width, header.Height, orientation, err
}

func decode(data []byte, width, height int) (*image.NRGBA, error) {
	return decodeInGo(data, decoders[Sniff(data)].pixels, width, height)
}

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

// scale shrinks an opaque picture by averaging areas, as the other back end does.
func scale(img *image.NRGBA, width, height int) *image.NRGBA {
	if width <= img.Rect.Dx() && height <= img.Rect.Dy() && img.Opaque() {
		return resample(img, width, height)
	}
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
