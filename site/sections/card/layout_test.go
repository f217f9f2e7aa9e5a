package card_test

import (
	"fmt"
	"image"
	"os"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/native"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func TestShapes(t *testing.T) {
	drawComponents(t, `"a": {"type": "shape", "width": 100, "radius": 30, "fill": "red", "stroke": "blue", "strokeWidth": 10}`).wantProblems().
		want("2,2 #ffffff", "50,0 #0000ff", "50,9 #0000ff", "50,10 #ff0000", "99,50 #0000ff", "100,50 #ffffff")
	drawComponents(t, `"a": {"type": "shape", "fill": {"gradient": ["black", "white"], "angle": 90}}`).
		want("0,9 #000000", "100,90 #808080", "199,9 #ffffff")
	drawComponents(t, `"a": {"type": "shape", "fill": {"gradient": ["red", "blue"], "radial": true}}`).
		want("100,50 #ff0000", "0,0 #0000ff")
	drawComponents(t, `"a": {"type": "shape", "x": 60, "y": 45, "width": 80, "height": 10, "rotation": 90, "fill": "red"}`).
		want("100,15 #ff0000", "70,50 #ffffff")
	drawComponents(t, `"a": {"type": "shape", "shape": "ellipse", "content": {"type": "shape", "x": "50%", "fill": "red"}}`).
		want("150,50 #ff0000", "50,50 #ffffff", "195,5 #ffffff")
	drawComponents(t, `"a": {"type": "group", "opacity": 0.5, "components": {"b": {"type": "shape", "fill": "red"}, "c": {"type": "shape", "x": 100, "fill": "blue"}}}`).
		want("50,50 #ff8080", "150,50 #8080ff")
	drawComponents(t, `"a": {"type": "symbol", "width": 100, "path": "M10 50a40 40 0 0 1 80 0", "fill": "none", "stroke": "red", "strokeWidth": 10}`).
		want("50,10 #ff0000", "50,30 #ffffff", "10,53 #ff0000", "10,57 #ffffff", "50,90 #ffffff")
	drawComponents(t, `"a": {"type": "shape", "x": -90000, "y": -90000, "width": 90100, "height": 100000, "fill": "red"}`).
		want("99,50 #ff0000", "100,50 #ffffff")
}

func TestAComponentWithinAnotherFadesAsAWhole(t *testing.T) {
	const overlapping = `{"type": "group", "opacity": 0.5, "components": {
		"under": {"type": "shape", "fill": "red"}, "over": {"type": "shape", "x": 100, "fill": "blue"}}}`
	drawComponents(t, `"a": {"type": "group", "components": {"b": `+overlapping+`}}`).want("50,50 #ff8080", "150,50 #8080ff")
	drawComponents(t, `"a": {"type": "group", "opacity": 0.5, "components": {"b": `+overlapping+`}}`).want("150,50 #bfbfff")
	drawComponents(t, `"a": {"type": "group", "components": {"turned": {"type": "shape", "shape": "ellipse", "rotation": 180,
		"content": `+overlapping+`}}}`).want("50,50 #8080ff", "150,50 #ff8080", "5,5 #ffffff")
}

func TestImages(t *testing.T) {
	art := file{"cards/s/art.png", stripes(red, lime, blue)}
	for params, pixels := range map[string][]string{
		`"fit": "cover"`:                   {"9,50 #00ff00", "90,50 #00ff00"},
		`"focusX": 0.9`:                    {"9,50 #0000ff", "90,50 #0000ff"},
		`"fit": "contain"`:                 {"9,50 #ff0000", "90,50 #0000ff", "50,20 #ffffff"},
		`"fit": "stretch"`:                 {"9,5 #ff0000", "50,95 #00ff00"},
		`"crop": [25, 0, 50, "100%"]`:      {"9,50 #ff0000", "90,50 #00ff00"},
		`"radius": "50%"`:                  {"3,3 #ffffff", "50,50 #00ff00"},
		`"fit": "stretch", "rotation": 90`: {"50,9 #ff0000", "50,90 #0000ff"},
	} {
		drawComponents(t, `"a": {"type": "image", "src": "art.png", "width": 100, `+params+`}`, art).wantProblems().want(pixels...)
	}
}

func TestPlaceholdersStandWhereSomethingIsMissing(t *testing.T) {
	for _, component := range []string{`"type": "image", "src": "gone.png"`, `"type": "hologram"`, `"type": "symbol", "name": "gone"`} {
		drawComponents(t, `"a": {"width": 100, `+component+`}`).wantProblems("warning: There is no").want("50,8 #ffe1f0", "4,4 #c8006e", "150,50 #ffffff")
	}
}

func TestRowsAndColumns(t *testing.T) {
	drawComponents(t, `"a": {"type": "row", "padding": 10, "gap": 5, "components": {
		"a": {"type": "shape", "grow": 1, "fill": "red"}, "gone": {"type": "shape", "visible": false},
		"b": {"type": "shape", "width": 20, "height": 20, "fill": "lime"}, "c": {"type": "shape", "grow": 2, "fill": "blue"}}}`).
		wantExtents(image.Rect(10, 10, 60, 90), image.Rect(65, 40, 85, 60), image.Rect(90, 10, 190, 90))
	drawComponents(t, `"a": {"type": "column", "justify": "between", "align": "end", "components": {
		"a": {"type": "shape", "height": 10, "fill": "red"}, "b": {"type": "shape", "height": 20, "width": "25%", "fill": "lime"},
		"c": {"type": "shape", "height": 10, "fill": "blue"}}}`).
		wantExtents(image.Rect(0, 0, 200, 10), image.Rect(150, 40, 200, 60), image.Rect(0, 90, 200, 100))
}

func (p picture) wantExtents(want ...image.Rectangle) {
	p.t.Helper()
	if got := []image.Rectangle{p.extent(red), p.extent(lime), p.extent(blue)}; fmt.Sprint(got) != fmt.Sprint(want) {
		p.t.Errorf("red, lime and blue cover %v, want %v", got, want)
	}
}

func TestATitleGivesWayToALongCost(t *testing.T) {
	header := func(cost string) (title, symbols image.Rectangle) {
		p := drawComponents(t, `"a": {"type": "row", "components": {"title": {"type": "text", "grow": 1, "text": "HILL TROLL", "bold": true, "size": 30, "fill": "red"},
			"cost": {"type": "text", "size": 24, "text": "`+strings.Repeat("{shape fill=blue}", len(cost))+`"}}}`).wantProblems()
		return p.extent(red), p.extent(blue)
	}
	roomy, short := header("r")
	squeezed, long := header("rrrr")
	if squeezed.Dy() >= roomy.Dy() || squeezed.Max.X > long.Min.X || long.Dy() != short.Dy() || long.Max.X < 197 {
		t.Errorf("the title went from %v to %v, and the cost from %v to %v", roomy, squeezed, short, long)
	}
}

func line(t *testing.T, text, more string, files ...file) picture {
	t.Helper()
	return drawComponents(t, `"a": {"type": "text", "size": 40, "text": "`+text+`"`+more+`}`, files...)
}

func TestTextIsShapedAndStyled(t *testing.T) {
	width := func(text string) int { return line(t, text, "").extent(black).Dx() }
	if kerned, apart := width("AVAVAV"), width("AAAVVV"); kerned >= apart {
		t.Errorf("AVAVAV is %d wide and AAAVVV %d, so nothing is kerned", kerned, apart)
	}
	for markup, param := range map[string]string{"**Ab**": `"bold": true`, "*Ab*": `"italic": true`, "***Ab***": `"bold": true, "italic": true`} {
		if styled := line(t, markup, ""); !styled.same(line(t, "Ab", ","+param)) || styled.same(line(t, "Ab", "")) {
			t.Errorf("%s is not drawn as %s", markup, param)
		}
	}
	mono := file{"cards/s/mono.ttf", gomono.TTF}
	own := line(t, "iiii", `, "font": "./mono.ttf"`, mono).wantProblems()
	if own.extent(black).Dx() < 85 || own.same(line(t, "**iiii**", `, "font": {"regular": "mono.ttf"}`, mono).wantProblems()) {
		t.Error("the portal's own font is not used, or has no bold")
	}
	lacking := line(t, "猫", "").wantProblems("a.json:2:43: warning: In the card 'a', 'a' has '猫' (U+732B), which its font lacks")
	if lacking.same(line(t, "", "")) {
		t.Error("a missing character leaves no mark")
	}
}

func TestAnInlineComponentStandsOnTheBaseline(t *testing.T) {
	p := line(t, `H{\"type\": \"shape\", \"fill\": \"red\"}H`, "").wantProblems()
	if letters, square := p.extent(black), p.extent(red); square.Max.Y < letters.Max.Y || square.Max.Y > letters.Max.Y+5 ||
		square.Min.X < letters.Min.X+15 || square.Max.X > letters.Max.X-15 {
		t.Errorf("the letters cover %v and the square %v", letters, square)
	}
}

func TestFrenchSpacing(t *testing.T) {
	in := func(lang, text string) picture {
		card := fmt.Sprintf(`{"height": 60, "lang": "%s", "components": {"a": {"type": "text", "text": "%s"}}}`, lang, text)
		return drawCard(t, newPortal(t, "-- cards/s/a.json --\n"+card), "s/a").wantProblems()
	}
	right := in("en", "«\u00a0Ah\u202f?!\u00a0» Note\u00a0: 12:30")
	if !in("fr", "«Ah?!» Note: 12:30").same(right) || !in("fr-CA", "« Ah ?! » Note : 12:30").same(right) {
		t.Error("the spaces are not those of French")
	}
	if in("en", "«Ah?!» Note: 12:30").same(right) {
		t.Error("English has the spaces of French")
	}
}

func TestTextShrinksToAFloorAndThenWarns(t *testing.T) {
	box := func(lines, floor int) picture {
		archive := fmt.Sprintf(`-- cards/s/troll.json --
{"height": 400, "fields": {"rules": "%s"},
 "components": {"a": {"type": "textbox", "text": "${rules}", "height": 200, "size": 40, "minSize": %d,
   "paragraphGap": 0, "stroke": "black"}}}`, strings.Repeat(`R&D <b>\n`, lines), floor)
		return drawCard(t, newPortal(t, archive), "s/troll")
	}
	if ink := box(12, 8).wantProblems().extent(black); ink.Max.Y > 202 || ink.Max.Y < 185 {
		t.Errorf("twelve lines cover %v of a box 200 high", ink)
	}
	box(12, 30).wantProblems("troll.json:1:37: warning: In the card 'troll', 'rules' does not fit, even at the least size of 30")
}

func TestEveryManaSymbolIsItsOwn(t *testing.T) {
	p := newPortal(t, "")
	draw := func(name string) picture {
		p.Write("cards/s/a.json", []byte(`{"width": 48, "height": 48, "components": {"a": {"type": "text", "size": 48, "text": "{`+name+`}"}}}`))
		return drawCard(t, p, "s/a").wantProblems()
	}
	seen := map[string]string{}
	for name := range strings.FieldsSeq("w u b r g c x t q s 0 1 10 100 w/u w/b u/b u/r b/r b/g r/g r/w g/w g/u 2/w 2/g w/p u/p " +
		"e h p a tk pw chaos l d ∞ ½ hw hr c/w c/p") {
		drawn := draw(name)
		if other, taken := seen[string(drawn.Pix)]; taken {
			t.Errorf("{%s} looks like {%s}", name, other)
		}
		seen[string(drawn.Pix)] = name
		if first, second, isHybrid := strings.Cut(strings.ToUpper(name), "/"); isHybrid && !draw(second+"/"+first).same(drawn) {
			t.Errorf("{%s} differs in the other order", name)
		}
	}
	for pair := range strings.FieldsSeq("w/u w/b u/b u/r b/r b/g r/g r/w g/w g/u") {
		drawn := draw(pair + "/p")
		if other, taken := seen[string(drawn.Pix)]; taken {
			t.Errorf("{%s/p} looks like {%s}", pair, other)
		}
		seen[string(drawn.Pix)] = pair + "/p"
	}
	if !draw("1/2").same(draw("½")) || !draw("INF").same(draw("∞")) {
		t.Error("a symbol differs when it is typed in plain letters")
	}
	p.Write("cards/s/art.png", stripes(lime))
	draw("mana src=art.png").want("22,24 #00ff00")
}

// FuzzCard holds that no card's file, however odd, stops a renderer.
func FuzzCard(f *testing.F) {
	for _, kind := range model.Types {
		f.Add(`{"width": 90, "height": 50, "lang": "fr", "components": {"a": ` + kind.Example + `}}`)
	}
	seal, err := os.ReadFile("../../../content/cards/lantern-tide/pilots-astrolabe.json")
	sitetest.Must(f, err)
	f.Add(string(seal))
	f.Add(`{"parent": "mtg/planeswalker", "fields": {"cost": "{2/w}", "ability1": "שלום *a* {mana text=A}", "cost1": "+1"}, "expose": {"a": {"options": ["b"]}}}`)
	reader := openPortal(f, newPortal(f, "")).Tree().NewReader()
	f.Fuzz(func(t *testing.T, text string) {
		w := native.Engine.Workshop(vfs.Unsaved(native.Files(reader), "cards/s/a.json", []byte(text)))
		if face := w.Face(model.FileRef("cards/s/a.json")); face != nil {
			face.Card.Explain()
			_, _ = w.Render.Print([]render.Stack{{Front: face.Scene, Quantity: 1}}, render.PrintOptions{Paper: render.Papers[0]})
			_, err := w.Render.Raster(face.Scene, render.SizeAt(face.Scene, 40/max(face.Width, face.Height)))
			sitetest.Must(t, err)
		}
	})
}
