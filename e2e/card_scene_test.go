package e2e

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/playsite/playsite/site/sections/card/native"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func solid(name string) scene.Paint {
	colour, _ := scene.ParseColour(name)
	return scene.Paint{Colour: colour}
}

func block(x, y, width, height float64, colour string) scene.Item {
	return scene.Fill(scene.Rect{X: x, Y: y, W: width, H: height}.Path(), solid(colour))
}

func layerOf(items ...scene.Item) scene.Layer {
	return scene.Layer{Name: "layer", Opacity: 1, Group: scene.Group{Items: items}}
}

// testScene is 400 by 200 with a bleed of 20, at ten pixels to the millimetre.
func testScene(layers ...scene.Layer) *scene.Scene {
	return &scene.Scene{Width: 400, Height: 200, Bleed: 20, DPI: 254, Layers: layers}
}

// wantRenderersAgree has other programs read each file, and gives our own pixels, bleed included.
func wantRenderersAgree(t *testing.T, s *scene.Scene, pdfReader, psdSource string) image.Image {
	const tolerance = 6
	d := newPrintDesk(t, "")
	for _, format := range native.Engine.Render.Formats() {
		data, err := format.Render(s, render.Options{})
		sitetest.Must(t, err)
		d.Write("card"+format.Extension, data)
	}
	d.run(0, "convert card.png -background white -flatten ours.png")

	d.screenshot("card.svg", 440, 240, "svg.png")
	d.wantAlike("ours.png", "svg.png", image.Point{}, tolerance)

	// The paper has room for the one card, whose bleed starts 8 mm from its corner.
	options := render.PrintOptions{Paper: render.Paper{Width: 60, Height: 40}, Bleed: 2, Margin: 5}
	data, err := native.Engine.Render.Print([]render.Stack{{Front: s, Quantity: 1}}, options)
	sitetest.Must(t, err)
	d.Write("card.pdf", data)
	d.run(0, pdfReader+" -r 254 -singlefile -png card.pdf pdf")
	const edgeOffByAPixel = 26
	d.wantAlike("ours.png", "pdf.png", image.Pt(80, 80), edgeOffByAPixel)

	d.run(0, "convert card.psd"+psdSource+" -background white -flatten psd.png")
	d.wantAlike("ours.png", "psd.png", image.Point{}, tolerance)
	return d.png("ours.png")
}

const psdLayers, psdMerged = "[1--1]", "[0]"

func TestCardRenderersAgreeOnGroupsAndBleed(t *testing.T) {
	// Each case is a square of 100, which is red on the left and has blue over the red on the right.
	overlapping := func() *scene.Group {
		return &scene.Group{Items: []scene.Item{block(0, 0, 100, 100, "red"), block(50, 0, 50, 100, "blue")}}
	}
	masked := func(byLightness bool, items ...scene.Item) scene.Item {
		g := overlapping()
		g.Mask = &scene.Mask{Items: items, ByLightness: byLightness}
		return scene.Item{Group: g, Opacity: 1}
	}
	faded := scene.Item{Group: overlapping(), Opacity: 0.5}
	clipped := scene.Clip([]scene.Item{faded}, scene.Rect{W: 50, H: 100}.Path())[0]
	multiplied := scene.Item{Group: overlapping(), Opacity: 1}
	multiplied.Group.Blend = scene.Multiply
	green := &scene.Picture{Width: 8, Height: 8, Content: vfs.Bytes(sitetest.PNG(8, 8, color.NRGBA{0, 255, 0, 255}))}
	picture := scene.Item{Image: &scene.Image{Picture: green, Crop: image.Rect(0, 0, 8, 8), Matrix: scene.Scale(100, 100)}, Opacity: 1}

	cases := []struct {
		items       []scene.Item
		left, right string // on a yellow ground
	}{
		{[]scene.Item{faded}, "ff7f00", "7f7f80"},
		{scene.Fade([]scene.Item{block(0, 0, 50, 100, "white"), faded}, 0.5), "ffbf40", "bfbf40"},
		{[]scene.Item{clipped}, "ff7f00", "ffff00"},
		{[]scene.Item{masked(false, block(50, 0, 50, 100, "#00000080"))}, "ffff00", "7f7f80"},
		{[]scene.Item{masked(true, block(0, 0, 50, 100, "white"), block(50, 0, 50, 100, "black"))}, "ff0000", "ffff00"},
		{[]scene.Item{masked(true, picture)}, "ff6900", "696996"},
		// A blend reaches what is in its own group, through any clip, and no further.
		{[]scene.Item{block(0, 0, 50, 100, "gray"), multiplied}, "800000", "0000ff"},
		{scene.Clip([]scene.Item{block(0, 0, 100, 100, "gray"), multiplied}, scene.Rect{W: 50, H: 100}.Path()), "800000", "ffff00"},
	}
	corner := func(i int) image.Point { return image.Pt(i%4*100, i/4*100) }
	s := testScene(layerOf(block(-50, -50, 500, 300, "navy"), block(0, 0, 400, 200, "yellow")))
	for i, c := range cases {
		s.Layers = append(s.Layers, layerOf(scene.Transform(c.items, scene.Translate(float64(corner(i).X), float64(corner(i).Y)))...))
	}
	s.Layers[0].Items = append(s.Layers[0].Items, block(-10, 0, 10, 200, "lime"))

	img := wantRenderersAgree(t, s, "pdftoppm", psdLayers) // pdftocairo would isolate a group that did not ask for it
	want := func(at image.Point, colour string) {
		t.Helper()
		const bleed = 20
		got, wanted := color.NRGBAModel.Convert(img.At(at.X+bleed, at.Y+bleed)).(color.NRGBA), solid("#"+colour).Colour
		near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 2 }
		if !near(got.R, wanted.R) || !near(got.G, wanted.G) || !near(got.B, wanted.B) {
			t.Errorf("%v is %v, want #%s", at, got, colour)
		}
	}
	for i, c := range cases {
		want(corner(i).Add(image.Pt(25, 50)), c.left)
		want(corner(i).Add(image.Pt(75, 50)), c.right)
	}
	want(image.Pt(-5, 50), "00ff00")
	want(image.Pt(415, 215), "000080")
}

func TestCardRenderersAgreeOnBlends(t *testing.T) {
	for psdSource, blends := range map[string][]scene.Blend{
		psdLayers: {
			scene.Multiply, scene.Screen, scene.Overlay, scene.Darken, scene.Lighten, scene.ColorDodge, scene.ColorBurn,
			scene.HardLight, scene.SoftLight, scene.Difference, scene.Exclusion,
		},
		// ImageMagick has formulas of its own for these.
		psdMerged: {scene.Hue, scene.Saturation, scene.Color, scene.Luminosity},
	} {
		t.Run(fmt.Sprint(blends[0]), func(t *testing.T) {
			ground := layerOf(block(-20, -20, 440, 120, "#d06020"), block(-20, 100, 440, 120, "#3090c8"))
			s := testScene(ground)
			for i, blend := range blends {
				left := float64(i) * 30
				layer := layerOf(
					block(left, 0, 10, 200, "#20c070"),
					block(left+10, 0, 10, 200, "#f0e040"),
					block(left+20, 0, 10, 200, "#40108080"),
				)
				layer.Blend = blend
				s.Layers = append(s.Layers, layer)
			}
			wantRenderersAgree(t, s, "pdftocairo", psdSource) // pdftoppm has a hue of its own
		})
	}
}
