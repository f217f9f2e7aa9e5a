// Package native runs the card engine in the program itself, on the portal's folder and with our own codecs.
package native

import (
	"errors"
	"image"

	"github.com/tdewolff/font"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/sections/card/codec"
	"github.com/playsite/playsite/site/sections/card/workshop"
	"github.com/playsite/playsite/site/tools/imaging"
)

// Engine serves every build and every call of the editor. It remembers by content
// alone, so a task may use it without depending on it.
var Engine = workshop.NewEngine(codec.Set{
	Measure:    measure,
	Decode:     imaging.Fit,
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
