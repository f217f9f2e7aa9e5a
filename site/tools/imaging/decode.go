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

// metadata is what a file says of how to show its pixels.
type metadata struct {
	orientation int // as in EXIF
	profile     *icc.Profile
}

// readMetadata ignores what it cannot make sense of, as browsers do.
func readMetadata(data []byte) (m metadata) {
	found, _, _ := autometa.Load(bytes.NewReader(data))
	if found == nil {
		return m
	}
	if tags, _ := found.Exif(); tags != nil {
		if tag, err := tags.Get(exif.Orientation); err == nil && tag.Count > 0 {
			m.orientation, _ = tag.Int(0)
		}
	}
	m.profile, _ = found.ICCProfile()
	return m
}

// turned gives the upright size for the stored one, and the reverse.
func (m metadata) turned(size image.Point) image.Point {
	if isQuarterTurn := m.orientation >= 5 && m.orientation <= 8; isQuarterTurn {
		return image.Pt(size.Y, size.X)
	}
	return size
}

// uprighting undoes each orientation.
var uprighting = map[int]func(image.Image) image.Image{
	2: imaging.FlipH, 3: imaging.Rotate180, 4: imaging.FlipV, 5: imaging.Transpose,
	6: imaging.Rotate270, 7: imaging.Transverse, 8: imaging.Rotate90,
}

// decodeAt gives an image upright, in sRGB, and in a framing that is chosen from its size.
func decodeAt(data []byte, choose func(Info) framing) (*image.NRGBA, error) {
	info, m, err := inspect(data)
	if err != nil {
		return nil, err
	}
	upright := choose(info)
	stored, frame := m.turned(image.Pt(info.Width, info.Height)), framing{m.turned(upright.whole), m.turned(upright.kept)}
	img := decodePlain(data, m.profile, stored, frame)
	if img == nil {
		whole, err := decode(data, m.profile, frame.whole)
		if err != nil {
			return nil, unreadable(data)
		}
		img = packed(middle(whole, frame.kept))
	}
	if turn, isTurned := uprighting[m.orientation]; isTurned {
		return imaging.AsNRGBA(turn(img)), nil
	}
	return img, nil
}

// plainReaders fill an image of the stored size, and report whether they could.
var plainReaders = map[Format]func(data []byte, into *image.NRGBA) bool{PNG: readPlainPNG, JPEG: readPlainJPEG}

// decodePlain is the short way, for the usual picture: in sRGB, and small enough to hold whole. It gives nil for any other.
func decodePlain(data []byte, profile *icc.Profile, stored image.Point, frame framing) (img *image.NRGBA) {
	const largest = 4 << 20
	read := plainReaders[Sniff(data)]
	if read == nil || stored.X*stored.Y > largest || profile != nil && !profile.IsSRGB() {
		return nil
	}
	readAndScale := func(whole *image.NRGBA) {
		if read(data, whole) {
			img = Scale(middle(whole, frame.keptOf(stored)), frame.kept.X, frame.kept.Y)
		}
	}
	if frame.keptOf(stored) == frame.kept { // and so the result shares its pixels
		readAndScale(image.NewNRGBA(image.Rectangle{Max: stored}))
	} else {
		withScratch(stored, readAndScale)
	}
	return img
}

// decodeInGo gives an image in sRGB and at a size. Both back ends read some JPEGs this way, and so agree on them.
func decodeInGo(data []byte, pixels func(io.Reader) (image.Image, error), profile *icc.Profile, size image.Point) (*image.NRGBA, error) {
	img, err := pixels(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	resize := func(img image.Image) *image.NRGBA { return Scale(imaging.AsNRGBA(img), size.X, size.Y) }
	return inSRGB(img, profile, resize), nil
}
