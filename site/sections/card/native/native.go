// Package native runs the card engine in the program itself, on the portal's folder and with our own codecs.
package native

import (
	"errors"
	"image"

	"github.com/tdewolff/font"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/sections/card/codec"
	"github.com/playsite/playsite/site/sections/card/memo"
	"github.com/playsite/playsite/site/sections/card/workshop"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/workers"
)

// Engine serves every build and every call of the editor. It remembers by content
// alone, so a task may use it without depending on it.
var Engine = workshop.NewEngine(codec.Set{
	Measure:    measure,
	Decode:     decode,
	Scale:      imaging.Scale,
	EncodePNG:  imaging.EncodePNG,
	EncodeWebP: lossy(imaging.EncodeWebP),
	EncodeJPEG: lossy(imaging.EncodeJPEG),

	ReadWorkbook: readWorkbook,
	UnpackFont:   UnpackFont,
})

// Workshop reads through a portal's reader, and so nothing outside the portal.
func Workshop(r *source.Reader) *workshop.Workshop { return Engine.Workshop(Files(r)) }

func measure(data []byte) (image.Point, error) {
	info, err := imaging.Inspect(data)
	return image.Pt(info.Width, info.Height), err
}

var lastArt = memo.Table[digest.Sum, *image.NRGBA]{Budget: workers.Count() * (8 << 20)}

// decode keeps a small picture whole, since a card is drawn at several sizes, one after another.
func decode(data []byte, width, height int) (*image.NRGBA, error) {
	const mostPixels = 2 << 20
	info, err := imaging.Inspect(data)
	if err != nil || info.Width*info.Height > mostPixels {
		return imaging.Fit(data, width, height)
	}
	whole, err := lastArt.Get(digest.Of(data), 4*info.Width*info.Height, func() (*image.NRGBA, error) { return imaging.Decode(data) })
	if err != nil {
		return nil, err
	}
	size := info.Within(width, height)
	return imaging.Scale(whole, size.X, size.Y), nil
}

// UnpackFont turns a WOFF2 font into a TTF or an OTF.
func UnpackFont(data []byte) ([]byte, error) {
	unpacked, err := font.ParseWOFF2(data)
	if err != nil {
		return nil, errors.New("is a damaged WOFF2 font")
	}
	return unpacked, nil
}

func lossy(encode imaging.Encoder) codec.Lossy {
	return func(img image.Image, maxBytes int, qualities ...int) ([]byte, error) {
		return imaging.EncodeWithin(maxBytes, img, encode, qualities)
	}
}
