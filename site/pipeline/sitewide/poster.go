package sitewide

import (
	"cmp"
	"encoding/hex"
	"image"
	"image/color"
	"math"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/picture"
	"github.com/playsite/playsite/site/tools/view"
)

// PublishPoster gives the picture for links to the pages that have none of their own. Without
// a base URL there is none, since a preview needs its picture's full address.
func PublishPoster(r *task.Runner, site view.Site, own picture.Original) string {
	if site.BaseURL == "" {
		return ""
	}
	if path := own.PublishPoster(r, "poster"); path != "" {
		return path
	}
	drawn := titleOnFelt{site.Title.In(site.Languages[0]), cmp.Or(site.Accent, defaultAccent)}
	plan := picture.New(r, "the site's poster", drawn, picture.Poster("poster", picture.LargePoster))
	plan.Publish(r)
	return plan.Paths[0]
}

// The theme's colours, as in static/site/tokens.css.
const defaultAccent, feltColour = "#f0562d", "#292041"

// titleOnFelt is the site's title on a dark table, under a lamp of its colour.
type titleOnFelt struct{ Title, Accent string }

func (p titleOnFelt) Draw(_ *task.Task, sizes []image.Point) ([]image.Image, error) {
	img := image.NewNRGBA(image.Rectangle{Max: sizes[0]})
	drawFelt(img, parseHex(p.Accent))
	return []image.Image{img}, drawTitle(img, p.Title)
}

// parseHex reads #rgb or #rrggbb, as the schema has checked it.
func parseHex(text string) color.NRGBA {
	digits := text[1:]
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, _ := hex.DecodeString(digits)
	return color.NRGBA{rgb[0], rgb[1], rgb[2], 255}
}

func drawFelt(img *image.NRGBA, lamp color.NRGBA) {
	const dotSpacing, dotRadius, brightest = 42, 3, 0.75
	felt, white := parseHex(feltColour), parseHex("#fff")
	size := img.Rect.Size()
	for y := range size.Y {
		for x := range size.X {
			fromLamp := math.Hypot(float64(x-size.X/2), float64(size.Y-y)*1.3) / (0.62 * float64(size.X))
			colour := blend(felt, lamp, brightest*max(1-fromLamp, 0))
			fromDot := math.Hypot(float64(x%dotSpacing-dotSpacing/2), float64(y%dotSpacing-dotSpacing/2))
			inDot := min(max(dotRadius-fromDot, 0), 1)
			img.SetNRGBA(x, y, blend(colour, white, 0.1*inDot))
		}
	}
}

func blend(from, to color.NRGBA, part float64) color.NRGBA {
	between := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*part) }
	return color.NRGBA{between(from.R, to.R), between(from.G, to.G), between(from.B, to.B), 255}
}

// drawTitle leaves out a title that the font cannot spell; a preview gives it in words anyway.
func drawTitle(img *image.NRGBA, title string) error {
	const largest, share = 120, 0.84
	typeface, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: largest, DPI: 72})
	if err != nil {
		return err
	}
	lacks := func(r rune) bool {
		_, has := face.GlyphAdvance(r)
		return !has
	}
	if strings.ContainsFunc(title, lacks) {
		return nil
	}
	size := img.Rect.Size()
	shrink := min(share*float64(size.X)/float64(font.MeasureString(face, title).Ceil()), 1)
	face, err = opentype.NewFace(typeface, &opentype.FaceOptions{Size: largest * shrink, DPI: 72})
	if err != nil {
		return err
	}
	start := fixed.Point26_6{
		X: (fixed.I(size.X) - font.MeasureString(face, title)) / 2,
		Y: (fixed.I(size.Y) + face.Metrics().CapHeight) / 2,
	}
	drawer := font.Drawer{Dst: img, Src: image.White, Face: face, Dot: start}
	drawer.DrawString(title)
	return nil
}
