package card_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/native"
	"github.com/playsite/playsite/site/sections/card/scene"
)

func TestLengthsInPrintUnits(t *testing.T) {
	card := func(text string) picture { return drawCard(t, newPortal(t, "-- cards/s/a.json --\n"+text), "s/a") }
	const inPixels = `{"width": 200, "height": 100, "dpi": 144, "components": {
		"a": {"type": "shape", "x": 36, "y": 18, "width": 72, "fill": "red", "stroke": "blue", "strokeWidth": 4},
		"b": {"type": "text", "text": "Ab", "size": 24, "shadow": {"x": 2}}}}`
	const inUnits = `{"width": "100pt", "height": "50 PT", "dpi": 144, "expose": {"left": {"kind": "length", "default": "0.25in"}}, "components": {
		"a": {"type": "shape", "x": "${left}", "y": "3.175mm", "width": "1.27cm", "fill": "red", "stroke": "blue", "strokeWidth": "2pt"},
		"b": {"type": "text", "text": "Ab", "size": "12pt", "shadow": {"x": "1pt"}}}}`
	if !card(inUnits).wantProblems().same(card(inPixels).wantProblems()) {
		t.Error("the card differs from the same in pixels")
	}
	card(`{"width": "1000mm"}`).wantProblems("'width' must be from 1 to 8000 pixels, and '1000mm' makes 11811")
	card(`{"width": "50%"}`).wantProblems("'width' must be a number of pixels or a size such as 63mm, not '50%'")
	card(`{"components": {"a": {"type": "shape", "x": "3em"}}}`).wantProblems("not '3em'")
}

func TestMasks(t *testing.T) {
	white, clear := color.RGBA{255, 255, 255, 255}, color.RGBA{}
	files := []file{{"cards/s/light.png", stripes(white, black)}, {"cards/s/alpha.png", stripes(black, clear)}}
	for _, mask := range []string{
		`"light.png"`,
		`"alpha.png"`,
		`{"type": "shape", "shape": "ellipse", "width": 100, "fill": "black"}`,
		`{"type": "shape", "fill": {"gradient": ["white", "black"], "stops": [0.4, 0.6], "angle": 90}}`,
	} {
		drawComponents(t, `"a": {"type": "shape", "fill": "red", "mask": `+mask+`}`, files...).wantProblems().
			want("40,50 #ff0000", "160,50 #ffffff")
	}
	drawComponents(t, `"a": {"type": "shape", "fill": "red", "mask": "gone.png"}`).wantProblems("There is no file 'gone.png'")
}

func TestABlendReachesAllThatLiesUnderIt(t *testing.T) {
	const under, over = `"a": {"type": "shape", "fill": "yellow"}, `, `{"type": "shape", "width": 100, "fill": "cyan", "blend": "multiply"}`
	drawComponents(t, under+`"b": `+over).want("50,50 #00ff00", "150,50 #ffff00")
	drawComponents(t, under+`"b": {"type": "group", "components": {"c": {"type": "shape", "content": `+over+`},
		"d": {"type": "shape", "width": 20, "fill": "blue"}}}`).want("10,50 #0000ff", "50,50 #00ff00")
	drawComponents(t, under+`"b": {"type": "group", "opacity": 0.5, "components": {"c": `+over+`}}`).want("50,50 #80ff80")
}

func TestShadowTintAndFlip(t *testing.T) {
	art := file{"cards/s/art.png", stripes(red, color.RGBA{}, blue)}
	const picture = `"a": {"type": "image", "src": "art.png", "fit": "stretch", `
	drawComponents(t, picture+`"flip": "horizontal"}`, art).wantProblems().want("20,50 #0000ff", "180,50 #ff0000")
	drawComponents(t, picture+`"tint": "lime"}`, art).wantProblems().want("20,50 #00ff00", "100,50 #ffffff", "180,50 #00ff00")
	drawComponents(t, `"a": {"type": "shape", "width": 50, "height": 50, "fill": "red", "rotation": 180, "shadow": {"x": 20, "y": 30, "fill": "blue"}}`).
		wantProblems().want("40,40 #ff0000", "60,70 #0000ff", "10,70 #ffffff")
}

func TestSVGFilesArePicturesAndSymbols(t *testing.T) {
	drawing := func(name, inside string) file {
		return file{name, []byte(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10">` + "\n" + inside + `</svg>`)}
	}
	files := []file{
		drawing("cards/s/two.svg", `<rect width="10" height="10" fill="red"/><rect x="10" width="10" height="10" fill="currentColor"/>`),
		drawing("cards/plugins/p/plain.svg", `<rect width="20" height="10"/>`),
		drawing("cards/s/far.svg", `<image href="other.png" width="9" height="9"/>`),
		{"cards/plugins/p/plugin.json", []byte(`{"symbols": {"slab": "plain.svg"}}`)},
	}
	for component, pixels := range map[string][]string{
		`"type": "image", "src": "two.svg"`:                             {"50,50 #ff0000", "150,50 #000000"},
		`"type": "image", "src": "two.svg", "width": 100, "focusX": 0`:  {"90,50 #ff0000", "150,50 #ffffff"},
		`"type": "image", "src": "two.svg", "crop": ["50%", 0, 10, 10]`: {"50,50 #000000"},
		`"type": "symbol", "src": "two.svg", "fill": "blue"`:            {"50,50 #ff0000", "150,50 #0000ff"},
		`"type": "symbol", "name": "two.svg", "tint": "lime"`:           {"50,50 #00ff00", "150,50 #00ff00"},
		`"type": "symbol", "name": "slab", "fill": "blue"`:              {"50,50 #0000ff"},
	} {
		p := drawComponents(t, `"a": {`+component+`}`, files...).wantProblems().want(pixels...)
		for range p.Images() {
			t.Errorf("%s is not kept as vectors", component)
		}
	}
	if line(t, "{symbol name=slab}", `, "fill": "blue"`, files...).wantProblems().extent(blue).Empty() {
		t.Error("a symbol in text does not take its colour")
	}
	drawComponents(t, `"a": {"type": "image", "src": "far.svg"}`, files...).wantProblems("cards/s/far.svg:2:1: warning")
}

func TestOnlyTheSidesAtTheEdgeBleed(t *testing.T) {
	p := newPortal(t, `-- cards/s/a.json --
{"width": 100, "height": 100, "dpi": 254, "components": {
  "band": {"type": "shape", "bleed": true, "height": 30, "fill": "red"},
  "corner": {"type": "group", "bleed": true, "x": 50, "y": 50, "flip": "vertical", "components": {"a": {"type": "shape", "y": 10, "height": 10, "fill": "red"}}},
  "plain": {"type": "shape", "fill": "red"}}}`)
	face := native.Workshop(openPortal(t, p).Tree().NewReader()).WithBleed(1).Face(model.FileRef("cards/s/a.json"))
	for i, want := range []image.Rectangle{image.Rect(-10, -10, 110, 30), image.Rect(50, 80, 110, 90), image.Rect(0, 0, 100, 100)} {
		box := scene.Extent(face.Layers[i].Items)
		if got := image.Rect(int(box.X), int(box.Y), int(box.X+box.W), int(box.Y+box.H)); got != want {
			t.Errorf("%s covers %v, want %v", face.Layers[i].Name, got, want)
		}
	}
}

func TestOutlines(t *testing.T) {
	card := func(outline string) picture {
		return drawCard(t, newPortal(t, `-- cards/s/a.json --
{"width": 100, "height": 100, "outline": "`+outline+`", "components": {"a": {"type": "shape", "fill": "red"}}}`), "s/a")
	}
	for _, outline := range []string{"ellipse", "hexagon", "M50 0L100 100H0Z"} {
		if p := card(outline).wantProblems().want("50,50 #ff0000"); p.RGBAAt(3, 3).A != 0 {
			t.Errorf("the corner of %s is not cut off", outline)
		}
	}
	card("round").wantProblems("error: 'outline' must be rectangle, ellipse, hexagon or")
	card("M0 0H500V500Z").wantProblems("This outline goes beyond the card")
}

func TestAPluginsParameterMayHaveTheNameOfAnEffect(t *testing.T) {
	plugin := file{"cards/plugins/p/plugin.json", []byte(`{"components": {"tile": {
		"parameters": {"shadow": {"kind": "paint"}, "repeat": {}}, "draw": {"type": "shape", "fill": "${shadow}"}}}}`)}
	drawComponents(t, `"a": {"type": "tile", "shadow": "red", "repeat": "never", "mask": {"type": "shape", "width": 9, "fill": "red"}}`, plugin).
		wantProblems().want("4,50 #ff0000", "50,50 #ffffff")
}
