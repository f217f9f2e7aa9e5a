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
	"github.com/kovidgoyal/imaging/prism/meta/autometa"
	"github.com/kovidgoyal/imaging/prism/meta/icc"
	"github.com/rwcarlsen/goexif/exif"
	webpheader "golang.org/x/image/webp"
)

// Backend names the libraries in use.
const Backend = "pure Go"

var decoders = map[Format]struct {
	header func(io.Reader) (image.Config, error)
	pixels func(io.Reader) (image.Image, error)
}{
	PNG:  {png.DecodeConfig, png.Decode},
	JPEG: {jpeg.DecodeConfig, fastjpeg.Decode},
	WebP: {webpheader.DecodeConfig, decodeWebP},
}

// uprighting undoes each EXIF orientation.
var uprighting = map[int]func(image.Image) image.Image{
	2: imaging.FlipH, 3: imaging.Rotate180, 4: imaging.FlipV, 5: imaging.Transpose, 6: imaging.Rotate270, 7: imaging.Transverse, 8: imaging.Rotate90,
}

func readHeader(data []byte) (width, height, orientation int, err error) {
	header, err := decoders[Sniff(data)].header(bytes.NewReader(data))
	orientation, _ = readMetadata(data)
	return header.Width, header.Height, orientation, err
}

// readMetadata ignores what it cannot make sense of, as browsers do.
func readMetadata(data []byte) (orientation int, profile *icc.Profile) {
	metadata, _, _ := autometa.Load(bytes.NewReader(data))
	if metadata == nil {
		return 0, nil
	}
	if tags, _ := metadata.Exif(); tags != nil {
		if tag, err := tags.Get(exif.Orientation); err == nil && tag.Count > 0 {
			orientation, _ = tag.Int(0)
		}
	}
	profile, _ = metadata.ICCProfile()
	return orientation, profile
}

func decode(data []byte, width, height int) (*image.NRGBA, error) {
	img, err := decoders[Sniff(data)].pixels(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	orientation, profile := readMetadata(data)
	if profile != nil {
		if converted, err := imaging.ConvertToSRGB(profile, imaging.Relative, true, img); err == nil {
			img = converted
		}
	}
	if turn, ok := uprighting[orientation]; ok {
		img = turn(img)
	}
	return Scale(imaging.AsNRGBA(img), width, height), nil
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
