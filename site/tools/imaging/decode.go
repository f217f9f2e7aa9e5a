package imaging

import (
	"bytes"
	"image"
	"io"

	"github.com/kovidgoyal/imaging"
	"github.com/kovidgoyal/imaging/prism/meta/autometa"
	"github.com/kovidgoyal/imaging/prism/meta/icc"
	"github.com/rwcarlsen/goexif/exif"
)

// uprighting undoes each EXIF orientation.
var uprighting = map[int]func(image.Image) image.Image{
	2: imaging.FlipH, 3: imaging.Rotate180, 4: imaging.FlipV, 5: imaging.Transpose,
	6: imaging.Rotate270, 7: imaging.Transverse, 8: imaging.Rotate90,
}

// decodeInGo gives an image upright, in sRGB and at a size. Both back ends read some JPEGs this way, and so agree on them.
func decodeInGo(data []byte, pixels func(io.Reader) (image.Image, error), width, height int) (*image.NRGBA, error) {
	img, err := pixels(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	orientation, profile := readMetadata(data)
	return inSRGB(img, profile, func(img image.Image) *image.NRGBA {
		if turn, ok := uprighting[orientation]; ok {
			img = turn(img)
		}
		return Scale(imaging.AsNRGBA(img), width, height)
	}), nil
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
