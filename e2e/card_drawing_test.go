package e2e

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"

	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/sections/card/svg"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func TestCardRenderersAgreeOnShadowsAndTints(t *testing.T) {
	translucent := &scene.Picture{Width: 8, Height: 8, Content: vfs.Bytes(sitetest.PNG(8, 8, color.NRGBA{0, 255, 0, 128}))}
	picture := func(x float64) []scene.Item {
		mirrored := scene.Matrix{-60, 0, 0, 60, x + 60, 20}
		return []scene.Item{{Image: &scene.Image{Picture: translucent, Crop: image.Rect(0, 0, 8, 8), Matrix: mirrored}, Opacity: 1}}
	}
	pair := func(x float64) []scene.Item {
		return []scene.Item{block(x, 120, 40, 50, "red"), block(x+20, 120, 40, 50, "lime")}
	}
	stops := []scene.Stop{{At: 0, Colour: solid("blue").Colour}, {At: 1, Colour: solid("red").Colour}}
	s := testScene(
		layerOf(block(-20, -20, 440, 240, "yellow")),
		layerOf(scene.Tint(picture(20), solid("blue"))...),
		layerOf(scene.Shadow{X: 10, Y: 10, Blur: 8, Paint: solid("black")}.Under(picture(120))...),
		layerOf(scene.Tint(pair(20), solid("#0000ff80"))...),
		layerOf(scene.Tint(pair(120), scene.Gradient(stops, false, 90, scene.Rect{X: 120, W: 60, H: 1}))...),
		layerOf(scene.Shadow{X: 20, Y: -20, Paint: solid("#00000080")}.Under(pair(220))...),
		layerOf(scene.Shadow{X: -60, Blur: 40, Paint: solid("black")}.Under([]scene.Item{block(420, -300, 300, 800, "red")})...),
	)
	d := newPrintDesk(t, "")
	d.Write("ours.png", encodePNG(t, wantRenderersAgree(t, s, "pdftoppm", psdLayers)))
	d.wantPixels("ours.png",
		"70,70 778", "170,70 3b0", "70,160 778", "140,160 00f", "199,160 f00", "290,130 770", "270,160 0f0",
		"300,70 ff0", "359,70 dd0", "380,70 770", "400,70 220", // a deviation to each side of the edge lies 16% of the shadow
	)
}

// everySVGFeature is drawn by Chromium as it is, and by each of our renderers once it has been read.
const everySVGFeature = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-20 -20 440 240">
<style>.line { fill: none; stroke: navy; stroke-width: 10 }</style>
<linearGradient id="a" x2=".3" y2=".2" spreadMethod="reflect"><stop stop-color="gold"/>
  <stop offset="1" stop-color="red" stop-opacity=".4"/></linearGradient>
<radialGradient id="b" fx=".25" fy=".3"><stop stop-color="white"/><stop offset="1" stop-color="teal"/></radialGradient>
<pattern id="c" width="40" height="40" patternUnits="userSpaceOnUse" patternTransform="rotate(30)">
  <circle cx="20" cy="20" r="15"/></pattern>
<clipPath id="d"><circle cx="330" cy="40" r="30"/><circle cx="370" cy="60" r="30"/></clipPath>
<mask id="e"><rect x="0" y="100" width="90" height="90" fill="url(#b)"/></mask>
<marker id="f" orient="auto" refY="1" viewBox="0 0 2 2"><path d="M0 0l2 1-2 1z" fill="red"/></marker>
<filter id="g" x="-.5" y="-.5" width="2" height="2" color-interpolation-filters="sRGB">
  <feDropShadow dx="9" dy="9" stdDeviation="6 2"/></filter>
<rect x="-20" y="-20" width="440" height="240" fill="ivory"/>
<path d="M45 0l27 85L0 32h90L18 85z" fill-rule="evenodd" fill="url(#a)"/>
<circle cx="145" cy="45" r="45" fill="url(#b)"/>
<rect x="200" width="90" height="90" rx="20" fill="url(#c)"/>
<rect x="300" width="100" height="90" fill="purple" clip-path="url(#d)"/>
<rect y="100" width="90" height="90" fill="green" mask="url(#e)"/>
<path class="line" d="M110 180l25-60 25 60q20 0 20-50" marker-end="url(#f)" stroke-linecap="square"/>
<rect class="line" x="215" y="115" width="70" height="70" rx="15" stroke-dasharray="30 15"/>
<path d="M315 115h60v60h-60zM335 135h20v20h-20z" fill-rule="evenodd" fill="orange" filter="url(#g)"/>
</svg>`

func TestCardRenderersAgreeOnAnSVG(t *testing.T) {
	drawing, err := svg.Parse([]byte(everySVGFeature), nil)
	sitetest.Must(t, err)
	if drawing.Warnings != nil {
		t.Error(drawing.Warnings)
	}
	s := testScene(layerOf(scene.Transform(drawing.Items(color.NRGBA{}), scene.Translate(-20, -20))...))
	d := newPrintDesk(t, "-- source.svg --\n"+everySVGFeature)
	d.Write("ours.png", encodePNG(t, wantRenderersAgree(t, s, "pdftoppm", psdLayers)))
	d.screenshot("source.svg", 440, 240, "source.png")
	d.wantAlike("ours.png", "source.png", image.Point{}, 12)
}

func encodePNG(t *testing.T, img image.Image) []byte {
	var out bytes.Buffer
	sitetest.Must(t, png.Encode(&out, img))
	return out.Bytes()
}
