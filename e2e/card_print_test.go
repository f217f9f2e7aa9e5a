package e2e

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/sitetest"
)

func newPrintDesk(t *testing.T, archive string) cardDesk {
	return cardDesk{sitetest.New(t, archive), t}
}

// wantPixels checks spots, each given as "x,y rgb" with a digit for each channel, or as "x,y clear".
func (d cardDesk) wantPixels(name string, spots ...string) {
	d.t.Helper()
	img := d.png(name)
	for _, spot := range spots {
		var x, y int
		var want string
		_, err := fmt.Sscanf(spot, "%d,%d %s", &x, &y, &want)
		sitetest.Must(d.t, err)
		c := color.NRGBAModel.Convert(img.At(x, y)).(color.NRGBA)
		got := fmt.Sprintf("%x%x%x", c.R>>4, c.G>>4, c.B>>4)
		if c.A == 0 {
			got = "clear"
		} else if c.A < 255 {
			got += " and translucent"
		}
		if got != want {
			d.t.Errorf("%s is %s at %s", name, got, spot)
		}
	}
}

// At 254 dpi, a millimetre is ten pixels.
const bleedingCards = `
-- cards/s/set.json --
{"dpi": 254, "width": 400, "height": 400}
-- cards/s/edge.json --
{"components": {
  "ground": {"type": "shape", "fill": "red", "radius": 20},
  "band": {"type": "shape", "y": 100, "height": 50, "fill": "blue"},
  "beyond": {"type": "shape", "x": -30, "y": 200, "width": 20, "height": 50, "fill": "lime"}}}
-- cards/s/bare.json --
{"components": {"band": {"type": "shape", "height": 100, "fill": "blue"}}}
-- cards/s/disc.json --
{"components": {"ground": {"type": "shape", "shape": "ellipse", "fill": "red"}}}
-- cards/s/round.json --
{"outline": "ellipse", "components": {"ground": {"type": "shape", "shape": "ellipse", "fill": "red"}}}
-- cards/s/wedge.json --
{"outline": "M0 0V400H400Z", "components": {"ground": {"type": "shape", "fill": "red", "bleed": true}}}
`

func TestCardBleed(t *testing.T) {
	d := newPrintDesk(t, bleedingCards)
	ring := []string{"10,230 f00", "76,76 f00", "384,384 f00", "55,55 clear", "5,130 clear", "130,5 clear"}
	for card, spots := range map[string][]string{
		"edge":  {"0,0 f00", "31,31 f00", "459,459 f00", "0,128 f00", "0,132 00f", "459,178 00f", "10,250 0f0", "25,250 f00"},
		"bare":  {"0,0 00f", "459,128 00f", "0,133 clear", "230,133 clear", "230,459 clear"},
		"disc":  ring,
		"round": ring,
		"wedge": {"5,230 f00", "245,215 f00", "260,200 clear", "2,2 clear"},
	} {
		d.run(0, "site card render s/"+card+" --strict --bleed 3 --format png,svg,psd,pdf --paper card")
		file := "renders/" + card
		d.wantPixels(file+".png", spots...)
		d.run(0, "convert "+file+".png -background white -flatten ours.png")
		d.run(0, "convert -size 460x460 xc:white "+file+".psd[1--1] -flatten psd.png")
		d.run(0, "pdftoppm -r 254 -singlefile -png "+file+".pdf pdf")
		d.screenshot(file+".svg", 460, 460, "svg.png")
		for _, other := range []string{"psd.png", "pdf.png", "svg.png"} {
			d.wantAlike("ours.png", other, image.Point{}, 36)
		}
	}

	// On a sheet the art beyond the cut is kept too, and a token has no smears. Without --bleed a picture is trimmed.
	d.run(0, "site card render s/edge s/disc --format png,pdf --paper 92x46 --margin 0 --no-crop-marks")
	d.run(0, "pdftoppm -r 254 -singlefile -png renders/cards.pdf sheet")
	d.wantPixels("sheet.png", "10,250 0f0", "5,155 00f", "5,5 f00", "470,230 f00", "465,130 fff", "590,5 fff")
	d.wantPixels("renders/edge.png", "0,0 clear", "0,225 f00")
}

func TestCardsForAShop(t *testing.T) {
	d := newPrintDesk(t, `
-- cards/s/a.json --
{"parent": "board/card", "back": "board/back", "quantity": 2}
-- cards/s/b.json --
{"components": {"ground": {"type": "shape", "fill": "white"}}}
`)
	d.run(0, "site card render s --strict --bleed 3.175 --backs --format png,jpeg,svg,tts")
	d.want("identify -units PixelsPerInch -format %wx%h@%[fx:round(resolution.x)], renders/a.png renders/a.back.png renders/a.jpg",
		"^(825x1125@300,){3}$")
	d.want("identify -format %wx%h renders/s.deck1.png", "^1500x2100$")
	d.want("head -c 200 renders/a.svg", `width="69.85mm" height="95.25mm"`)
	d.run(2, "ls renders/b.back.png")

	d.run(0, "site card render s --strict --bleed 9pt --format pdf --paper card")
	d.want("pdfinfo -box renders/s.pdf",
		`Pages: +6\n(?s:.*)BleedBox: +0.00 +0.00 +198.00 +270.00\nTrimBox: +9.00 +9.00 +189.00 +261.00`)

	d.run(0, "site card render s/b --bleed 0.1in --guides --safe 0.2in --format png,pdf --paper card --dpi 100")
	d.run(0, "pdftoppm -r 100 -singlefile -png renders/b.pdf pdf")
	for _, name := range []string{"renders/b.png", "pdf.png"} {
		d.wantPixels(name, "5,100 fff", "13,100 adf", "28,100 adf", "32,100 fff", "250,350 adf")
	}
	d.run(0, "site card render s/b --bleed 0.1in --guides")
	d.wantPixels("renders/b.png", "30,500 f00", "779,500 f00")

	for _, wrong := range []string{
		"--paper b9", "--paper 5x5", "--paper card --gap 2", "--bleed 1in", "--bleed wide", "--gap=-1", "--safe 2",
		"--duplex-offset 1,2,3",
	} {
		d.run(2, "site card render s "+wrong)
	}
}

func TestCardSheets(t *testing.T) {
	d := newPrintDesk(t, `
-- cards/s/set.json --
{"dpi": 254, "width": 400, "height": 400, "back": "./templates/back.json"}
-- cards/s/templates/back.json --
{"dpi": 254, "width": 400, "height": 400, "components": {"ground": {"type": "shape", "fill": "lime"}}}
-- cards/s/a.json --
{"components": {"ground": {"type": "shape", "fill": "red"}}}
-- cards/s/b.json --
{"components": {"ground": {"type": "shape", "fill": "blue"}}}
-- cards/s/c.json --
{"outline": "M0 0H400L0 400Z", "components": {"ground": {"type": "shape", "fill": "red"}}}
`)
	pages := func(flags string) {
		d.Remove("renders")
		d.run(0, "site card render --strict --format pdf --paper 10x6cm "+flags)
		d.run(0, "pdftoppm -r 254 -png renders/cards.pdf page")
	}
	// With no gap the two share a cut, at 50 mm, and have their bleed on the outside only.
	pages("s/a s/b --gap 0 --duplex-offset 2,-1")
	d.wantPixels("page-1.png", "67,300 fff", "73,300 f00", "497,300 f00", "503,300 00f", "927,300 00f", "933,300 fff")
	d.wantPixels("page-2.png", "87,300 fff", "93,300 0f0", "947,300 0f0", "300,57 fff", "300,63 0f0")
	pages("s/a s/b --gap 10 --bleed 1 --margin 4")
	d.wantPixels("page-1.png", "37,300 fff", "457,300 f00", "463,300 fff", "543,300 00f")
	d.run(0, "site card render s/a s/b --format pdf --paper 10x6cm --gap 10 --bleed 1 --margin 4.1")
	d.want("pdfinfo renders/cards.pdf", `Pages: +4\n`)

	// A token has its cut line, and its back has the mirrored outline.
	pages("s/c s/a --margin 4")
	d.wantPixels("page-1.png", "100,130 f00", "440,470 fff")
	d.wantPixels("page-2.png", "900,130 0f0", "560,470 fff")
	darkest := "convert page-1.png -crop 60x6+200+97 -format %[fx:minima.r<0.3] info:"
	d.want(darkest, "^1$")
	pages("s/c s/a --margin 4 --no-crop-marks")
	d.want(darkest, "^0$")

	if out := d.run(1, "site card render s --format pdf --paper 40x40"); !strings.Contains(out, "too large for paper of 40 by 40 mm") {
		t.Error(out)
	}
}

func TestCardsOfOtherSizesAreNotStretched(t *testing.T) {
	d := newPrintDesk(t, `
-- cards/s/templates/back.json --
{"width": 100, "height": 100, "components": {
  "ground": {"type": "shape", "fill": "blue"},
  "dot": {"type": "shape", "x": 40, "y": 40, "width": 20, "height": 20, "fill": "lime"}}}
-- cards/s/square.json --
{"width": 100, "height": 100, "back": "./templates/back.json", "components": {"ground": {"type": "shape", "fill": "red"}}}
-- cards/s/tall.json --
{"parent": "square", "height": 200}
`)
	d.want("site card render s --format tts",
		`tall.json:1:1: warning: The card 'tall' is 8.5 by 16.9 mm, but its back is 8.5 by 8.5 mm`)
	d.want("identify -format %wx%h, renders/s.deck1.png renders/s.deck2.png renders/s.deck2.back.png", "^200x200,200x400,100x200,$")
	d.wantPixels("renders/s.deck2.back.png", "31,81 0f0", "68,118 0f0", "28,100 00f", "50,78 00f")
	d.run(0, "site card render s/square --format pdf --backs --strict")
	d.run(1, "site card render s/tall --format pdf --strict")
	d.run(1, "site card render s/tall --backs --strict")
}

func TestCardPrintsSayWhatTheyLose(t *testing.T) {
	d := newPrintDesk(t, `
-- cards/s/set.json --
{"parent": "board/card"}
-- cards/s/cards.csv --
title,art,rules.size
Coarse,./coarse.png,
Fine,./fine.png,
Broken,,huge
`)
	d.Write("cards/s/coarse.png", sitetest.PNG(40, 30, color.NRGBA{255, 0, 0, 255}))
	d.Write("cards/s/fine.png", sitetest.PNG(400, 300, color.NRGBA{255, 0, 0, 255}))
	out := d.run(1, "site card render s --format pdf,tts")
	for _, want := range []string{"cards.csv:4:", "s.pdf is not written", "Tabletop Simulator is not written"} {
		if !strings.Contains(out, want) {
			t.Errorf("%s is not in\n%s", want, out)
		}
	}

	d.want("site card render s/coarse --format pdf",
		`cards.csv:2:1: warning: The picture 'cards/s/coarse.png' \(40x30\) is printed at 1\d dpi`)
	d.Write("cards/s/cards.csv", []byte("title,art\nCoarse,./coarse.png\nFine,./fine.png\n"))
	d.run(1, "site card render s/coarse --strict --format pdf")
	d.run(1, "site card render s/coarse --strict --bleed 3")
	d.run(0, "site card render s/coarse --strict")

	// A PNG stays exact, unless a quality is asked for.
	for flags, wantsJPEG := range map[string]bool{"": false, "--quality 80": true} {
		d.run(0, "site card render s/fine --strict --format pdf,svg "+flags)
		inPDF := strings.Contains(d.run(0, "pdfimages -list renders/fine.pdf"), "jpeg")
		inSVG := strings.Contains(string(d.read("renders/fine.svg")), "image/jpeg")
		if inPDF != wantsJPEG || inSVG != wantsJPEG {
			t.Errorf("with '%s', there is a JPEG in the PDF: %v; in the SVG: %v", flags, inPDF, inSVG)
		}
	}
}
