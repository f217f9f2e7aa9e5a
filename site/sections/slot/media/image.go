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
	if facts.Format == "webp" && isAnimatedWebP(data) {
		return image.Rectangle{}, errAnimated
	}
	img, err := imaging.Decode(data)
	if err != nil {
		return image.Rectangle{}, err
	}
	facts.Width, facts.Height = img.Rect.Dx(), img.Rect.Dy()
	facts.Transparent = !img.Opaque()
	if seen := boxAbove(img, faint); !seen.Empty() {
		facts.Margin = min(seen.Min.X, seen.Min.Y, facts.Width-seen.Max.X, facts.Height-seen.Max.Y)
	}
	drawn := boxAbove(img, 0)
	facts.Blank = drawn.Empty()
	return drawn, nil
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
