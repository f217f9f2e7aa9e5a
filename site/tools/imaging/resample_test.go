package imaging

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"
)

// A ramp stays a ramp, and a flat channel flat, at any pair of sizes.
func TestResamplingKeepsRamps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		side := func() int { return 1 + random.IntN(1<<(1+random.IntN(9))) }
		from, to := image.Pt(side(), side()), image.Pt(side(), side())
		along := func(i, length int) float64 { return 255 * (float64(i) + 0.5) / float64(length) }
		img := image.NewNRGBA(image.Rectangle{Max: from})
		for y := range from.Y {
			for x := range from.X {
				img.SetNRGBA(x, y, color.NRGBA{uint8(along(x, from.X) + 0.5), uint8(along(y, from.Y) + 0.5), 201, 255})
			}
		}
		scaled := image.NewNRGBA(image.Rectangle{Max: to})
		resample(scaled, img)
		near := func(got uint8, want float64, samples int) bool {
			return math.Abs(float64(got)-want) <= 2+128/float64(samples)
		}
		for y := range to.Y {
			for x := range to.X {
				got := scaled.NRGBAAt(x, y)
				if !near(got.R, along(x, to.X), from.X) || !near(got.G, along(y, to.Y), from.Y) || got.B != 201 || got.A != 255 {
					t.Fatalf("from %v to %v, the pixel at %d,%d is %v", from, to, x, y, got)
				}
			}
		}
	}
}

func TestHalvingKeepsTheMeanLightness(t *testing.T) {
	img, half := image.NewNRGBA(image.Rect(0, 0, 200, 200)), image.NewNRGBA(image.Rect(0, 0, 100, 100))
	_, _ = rand.NewChaCha8([32]byte{}).Read(img.Pix)
	resample(half, img)
	mean := func(values []byte) (sum float64) {
		for _, value := range values {
			sum += float64(value)
		}
		return sum / float64(len(values))
	}
	if shift := mean(half.Pix) - mean(img.Pix); math.Abs(shift) > 0.05 {
		t.Errorf("the mean moves by %.2f", shift)
	}
}
