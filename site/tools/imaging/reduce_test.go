package imaging_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/playsite/playsite/site/tools/imaging"
)

func TestReduceLeavesNoDarkFringe(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 7, 4))
	for y := range 4 {
		for x := range 3 {
			img.SetNRGBA(x, y, color.NRGBA{250, 200, 100, 255})
		}
	}
	small := imaging.Reduce(img, 3, 2)
	for x, want := range []color.NRGBA{{250, 200, 100, 255}, {250, 200, 100, 127}, {}} {
		if got := small.NRGBAAt(x, 1); got != want {
			t.Errorf("pixel %d is %v, want %v", x, got, want)
		}
	}
}
