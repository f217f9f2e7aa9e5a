// Package svg reads an SVG file as a scene's items, so that it stays vectors in every renderer.
// It is given nothing but the file's bytes, and so can reach no other file or address.
//
// XML and CSS are read by libraries. The rest is our own, since Go's readers of SVG lack
// masks and filters, and leave out what they do not know without a word.
package svg

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/playsite/playsite/site/sections/card/memo"
	"github.com/playsite/playsite/site/sections/card/scene"
)

// Drawing is a file that has been read. It is safe for concurrent use.
type Drawing struct {
	Width, Height float64 // in its own pixels
	Warnings      []Warning
	Weight        int // how many steps its paths take

	document *document
	coloured memo.Table[color.NRGBA, []scene.Item]
}

// Warning is something in the file that is not drawn as it asks.
type Warning struct {
	Line    int
	Message string
}

// Is tells SVG from the other kinds of picture, by starting as XML does.
func Is(data []byte) bool {
	const marksAndSpace = "\xef\xbb\xbf\xfe\xff\x00 \t\r\n"
	first := slices.IndexFunc(data, func(b byte) bool { return bytes.IndexByte([]byte(marksAndSpace), b) < 0 })
	return first >= 0 && data[first] == '<'
}

// Parse takes the codec that measures any pictures within the file. Its error is the end of a sentence about the file.
func Parse(data []byte, measure func(picture []byte) (image.Point, error)) (*Drawing, error) {
	if len(data) > maxBytes {
		return nil, fmt.Errorf("is over the limit of %d MB for an SVG", maxBytes/1_000_000)
	}
	doc, err := readDocument(data)
	if err != nil {
		return nil, err
	}
	doc.measure = measure
	b := newBuilder(doc, black.Colour)
	items, size := b.whole()
	if b.err != nil {
		return nil, b.err
	}
	if !isWithinReach(items) {
		return nil, errors.New("has shapes that are too large or too far away to draw")
	}
	if size.X <= 0 || size.Y <= 0 {
		return nil, errors.New("has no size; give its <svg> a viewBox")
	}
	d := &Drawing{Width: size.X, Height: size.Y, Weight: b.steps, document: doc}
	d.Warnings = slices.Concat(doc.warnings, b.warnings)
	slices.SortStableFunc(d.Warnings, func(a, b Warning) int { return cmp.Compare(a.Line, b.Line) })
	d.coloured.Budget = maxSteps
	_, err = d.coloured.Get(black.Colour, d.Weight+1, func() ([]scene.Item, error) { return items, nil })
	return d, err
}

// Items is the drawing within its own size, with a colour for currentColor. They are shared, and must not be changed.
func (d *Drawing) Items(current color.NRGBA) []scene.Item {
	items, _ := d.coloured.Get(current, d.Weight+1, func() ([]scene.Item, error) {
		items, _ := newBuilder(d.document, current).whole()
		return items, nil
	})
	return items
}

// warnings holds each message once, at the first line that earns it.
type warnings []Warning

func (w *warnings) warn(e *element, format string, args ...any) {
	const most = 50
	message := fmt.Sprintf(format, args...)
	if len(*w) < most && !slices.ContainsFunc(*w, func(known Warning) bool { return known.Message == message }) {
		*w = append(*w, Warning{e.line, message})
	}
}
