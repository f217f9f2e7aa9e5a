package media

import (
	"image"

	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/imaging"
)

// faint is the opacity up to which a pixel, such as the end of a glow, may lie in a margin.
const faint = 15

var errAnimated = phrase.AsError(phrase.Of("file.animated"))

func probeImage(data []byte, facts *Facts) (image.Rectangle, error) {
	img, err := Decode(data)
	if err != nil {
		return image.Rectangle{}, err
	}
	return Measure(img, facts), nil
}

// Decode gives the pixels of a still picture.
func Decode(data []byte) (*image.NRGBA, error) {
	if imaging.Sniff(data) == imaging.WebP && isAnimatedWebP(data) {
		return nil, errAnimated
	}
	return imaging.Decode(data)
}

// Measure fills in the facts of some pixels, and gives the box around those that are not clear.
func Measure(img *image.NRGBA, facts *Facts) image.Rectangle {
	facts.Width, facts.Height = img.Rect.Dx(), img.Rect.Dy()
	facts.Transparent = !img.Opaque()
	if seen := boxAbove(img, faint); !seen.Empty() {
		facts.Margin = min(seen.Min.X, seen.Min.Y, facts.Width-seen.Max.X, facts.Height-seen.Max.Y)
	}
	drawn := boxAbove(img, 0)
	facts.Blank = drawn.Empty()
	facts.Opening = opening(img)
	return drawn
}

// opening goes out from the middle in four directions, as far as one can see through.
// It is empty if the middle is opaque, or nothing stops it.
func opening(img *image.NRGBA) image.Rectangle {
	const halfOpaque = 128
	middle := img.Rect.Size().Div(2)
	reach := func(dx, dy int) image.Point {
		p := middle
		for p.In(img.Rect) && img.NRGBAAt(p.X, p.Y).A < halfOpaque {
			p = p.Add(image.Pt(dx, dy))
		}
		return p
	}
	window := image.Rectangle{image.Pt(reach(-1, 0).X+1, reach(0, -1).Y+1), image.Pt(reach(1, 0).X, reach(0, 1).Y)}
	if window.Empty() || window == img.Rect {
		return image.Rectangle{}
	}
	return window
}

// isAnimatedWebP reads the flags of the extended header, which comes first if there is one.
func isAnimatedWebP(data []byte) bool {
	const chunkAt, flagsAt, animationFlag = 12, 20, 2
	if len(data) <= flagsAt || string(data[chunkAt:chunkAt+4]) != "VP8X" {
		return false
	}
	return data[flagsAt]&animationFlag != 0
}

// boxAbove is the smallest box around the pixels that are more opaque than alpha.
func boxAbove(img *image.NRGBA, alpha uint8) image.Rectangle {
	var box image.Rectangle
	for y := range img.Rect.Dy() {
		row := img.Pix[y*img.Stride:]
		left, right := 0, img.Rect.Dx()
		for left < right && row[4*left+3] <= alpha {
			left++
		}
		for left < right && row[4*right-1] <= alpha {
			right--
		}
		box = box.Union(image.Rect(left, y, right, y+1))
	}
	return box
}
