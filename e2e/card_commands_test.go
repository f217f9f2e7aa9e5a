package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/sitetest"
)

// cardDesk is a copy of the demo's cards, in which commands are run.
type cardDesk struct {
	*sitetest.Portal
	t *testing.T
}

func newCardDesk(t *testing.T, archive string) cardDesk {
	d := newPrintDesk(t, archive)
	sitetest.Must(t, os.CopyFS(d.Path("cards"), os.DirFS("../content/cards")))
	return d
}

// run takes a command line with no quoting, and gives all that it printed.
func (d cardDesk) run(wantExit int, line string) string {
	d.t.Helper()
	words := strings.Fields(line)
	if words[0] == "site" {
		words[0] = binary
		if words[1] != "new" {
			words = append(words, "--cache", d.CacheDir)
		}
	}
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = d.Dir
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited || cmd.ProcessState.ExitCode() != wantExit {
		d.t.Fatalf("%s: %v, want exit %d\n%s", line, err, wantExit, out)
	}
	return string(out)
}

func (d cardDesk) want(line, pattern string) {
	d.t.Helper()
	if out := d.run(0, line); !regexp.MustCompile(pattern).MatchString(out) {
		d.t.Errorf("%s printed\n%.3000s\nwant %s", line, out, pattern)
	}
}

func (d cardDesk) read(name string) []byte {
	d.t.Helper()
	data, err := os.ReadFile(d.Path(name))
	sitetest.Must(d.t, err)
	return data
}

func (d cardDesk) png(name string) image.Image {
	d.t.Helper()
	img, err := png.Decode(bytes.NewReader(d.read(name)))
	sitetest.Must(d.t, err)
	return img
}

// wantAlike compares a picture with the part of another that starts at a corner. It goes
// by squares, so that the smoothing of edges does not count and a missing letter does.
func (d cardDesk) wantAlike(name, other string, corner image.Point, tolerance int) {
	d.t.Helper()
	const side = 10
	a, b := d.png(name), d.png(other)
	for top := 0; top+side <= a.Bounds().Dy(); top += side {
		for left := 0; left+side <= a.Bounds().Dx(); left += side {
			var gaps [3]int
			for i := range side * side {
				x, y := left+i%side, top+i/side
				r1, g1, b1, _ := a.At(x, y).RGBA()
				r2, g2, b2, _ := b.At(corner.X+x, corner.Y+y).RGBA()
				gaps = [3]int{gaps[0] + int(r1) - int(r2), gaps[1] + int(g1) - int(g2), gaps[2] + int(b1) - int(b2)}
			}
			if gap := max(gaps[0], gaps[1], gaps[2], -gaps[0], -gaps[1], -gaps[2]) / (side * side) >> 8; gap > tolerance {
				d.t.Fatalf("%s and %s differ by %d around %d,%d", name, other, gap, left, top)
			}
		}
	}
}

// screenshot has Chromium draw an SVG on white, at a size in pixels in place of its size in print.
func (d cardDesk) screenshot(svg string, width, height int, png string) {
	const page = `<body style="margin:0"><img src="%s" width="%d" height="%d" style="display:block">`
	d.Write("svg.html", fmt.Appendf(nil, page, svg, width, height))
	p := open(d.t, host(d.t, d.Dir)+"svg.html")
	p.resize(width, height)
	p.MustScreenshot(d.Path(png))
}

const everyEffect = `
-- cards/lantern-tide/effects.json --
{"parent": "parley", "components": {
  "tilted": {"type": "image", "z": 90, "x": 90, "y": 150, "width": 200, "height": 160, "src": "art/fox.webp", "radius": 30, "rotation": 20, "opacity": 0.7},
  "cutout": {"type": "image", "z": 90, "x": 500, "y": 700, "width": 160, "height": 160, "src": "cutout.png"},
  "glow": {"type": "shape", "z": 90, "x": 400, "y": 300, "width": 280, "height": 200, "fill": {"gradient": ["lime", "#00ff0000"], "radial": true}},
  "sign": {"type": "text", "z": 90, "x": 80, "y": 430, "height": 120, "text": "Größe {w}", "size": 110, "opacity": 0.8,
    "fill": {"gradient": ["gold", "red"]}, "stroke": "navy", "strokeWidth": 6}}}
`

func TestCardRenderersAgree(t *testing.T) {
	const tolerance = 36
	d := newCardDesk(t, everyEffect)
	d.run(0, "convert -size 200x200 radial-gradient:purple-none cards/lantern-tide/cutout.png")
	d.run(0, "site card render cards/lantern-tide/effects.json --strict --format png,svg,psd,pdf,webp,jpeg --bleed 0 --paper letter")
	d.want("identify -units PixelsPerInch -format %wx%h@%[fx:round(resolution.x)] renders/effects.png", "^750x1050@300$")

	d.screenshot("renders/effects.svg", 750, 1050, "svg.png")
	d.wantAlike("renders/effects.png", "svg.png", image.Point{}, tolerance)

	// At 300 dpi a Letter page is 2550 by 3300, with three cards by three in its middle.
	d.run(0, "pdftoppm -r 300 -f 1 -singlefile -x 150 -y 75 -W 750 -H 1050 -png renders/effects.pdf pdf")
	d.wantAlike("renders/effects.png", "pdf.png", image.Point{}, tolerance)

	d.want("identify -format %l, renders/effects.psd",
		"^,border,frame,pinline,window,art,panel,wash,header,band,rules,credits,tilted,cutout,glow,sign,$")
	for _, source := range []string{"psd[0]", "psd[1--1] -flatten", "webp", "jpg"} {
		d.run(0, "convert renders/effects."+source+" other.png")
		d.wantAlike("renders/effects.png", "other.png", image.Point{}, tolerance)
	}
}

func TestCardPrintsAndDecks(t *testing.T) {
	d := newCardDesk(t, `
-- cards/p/set.json --
{"back": "./templates/back.json", "components": {"ground": {"type": "shape", "fill": "red"}}}
-- cards/p/templates/back.json --
{"components": {"ground": {"type": "shape", "fill": "blue"}, "top": {"type": "shape", "height": 200, "fill": "lime"}}}
-- cards/p/cards.csv --
id,quantity
a,9
b,0
`)
	d.want("site card render p --format pdf,tts", `p.deck1.png: width 4, height 3, number 9, unique backs off`)
	d.want("pdfinfo renders/p.pdf", `Pages: +4\n(?s:.*)\(A4\)`)
	d.run(0, "pdftoppm -r 101.6 -f 3 -png renders/p.pdf page") // four pixels to the millimetre
	at := func(name string, x, y float64) string {
		r, g, b, _ := d.png(name).At(int(4*x), int(4*y)).RGBA()
		return fmt.Sprintf("%x%x%x", r>>12, g>>12, b>>12)
	}
	// The ninth card lies on its side, cut from 13.1 to 102 mm across and from 12.5 to 76 mm down.
	for _, spot := range []struct {
		page   string
		x, y   float64
		colour string
	}{
		{"page-3.png", 9.5, 40, "fff"}, {"page-3.png", 10.6, 40, "f00"}, {"page-3.png", 104.5, 78.5, "f00"},
		{"page-3.png", 105.6, 40, "fff"}, {"page-3.png", 50, 79.6, "fff"},
		{"page-4.png", 104.4, 40, "fff"}, {"page-4.png", 106, 40, "0f0"},
		{"page-4.png", 199, 78.5, "00f"}, {"page-4.png", 200.5, 40, "fff"},
	} {
		if got := at(spot.page, spot.x, spot.y); got != spot.colour {
			t.Errorf("the front, its bleed or its back is out of place: %v is %s", spot, got)
		}
	}
	if at("page-3.png", 102, 6) == "fff" && at("page-3.png", 101.8, 6) == "fff" {
		t.Error("there is no crop mark")
	}
	d.want("identify -format %wx%h, renders/p.deck1.png renders/p.deck1.back.png", "^3000x3150,750x1050,$")
}

func TestCardSizesAndLayers(t *testing.T) {
	d := newCardDesk(t, "")
	d.run(0, "site card render lantern-tide/ember-fox --format png,webp,jpeg --max-size 40KB")
	for _, extension := range []string{"png", "webp", "jpg"} {
		if size := len(d.read("renders/ember-fox." + extension)); size > 40_000 || size < 20_000 {
			t.Errorf("the %s has %d bytes", extension, size)
		}
	}
	d.run(0, "site card render lantern-tide/sleeping-isle --dpi 60")
	d.want("identify -format %wx%h, renders/sleeping-isle.png renders/sleeping-isle.night.png", "^300x210,150x210,$")
	d.run(0, "site card render lantern-tide/harbour-market/fair-wind --layers --scale 0.2")
	d.want("ls renders/fair-wind", `^01-border.png\n02-paper.png\n03-art.png\n`)
	d.want("site card resolve cards/sketchbook/elder-fox.json",
		`components.rules.text +"\{kindle\}.* cards/lantern-tide/ember-fox.json:\d+ \(field rules\)\n(?s:.*)components.rules.opacity +1 +default`)

	for _, wrong := range []string{"nothing", "sketchbook --format gif", "sketchbook --scale 0", "sketchbook --format svg --max-size 9KB"} {
		d.run(2, "site card render "+wrong)
	}
	art := d.read("cards/lantern-tide/art/fox.webp")
	d.Write("cards/lantern-tide/fox.json", []byte(`{"parent": "ember-fox"}`))
	d.run(1, "site card render lantern-tide/fox --format webp --out cards/lantern-tide/art")
	if !bytes.Equal(art, d.read("cards/lantern-tide/art/fox.webp")) {
		t.Error("a render replaced its own art")
	}
}

func TestAnExportedCardNeedsNothingElse(t *testing.T) {
	d, elsewhere := newCardDesk(t, ""), newPrintDesk(t, "")
	elsewhere.Write("private/moth.webp", d.read("cards/lantern-tide/art/moth.webp"))
	d.Write("lib/stag.webp", d.read("cards/lantern-tide/art/stag.webp"))
	d.Add(`-- cards/templates/mine/card.json --
{"parent": "../../lantern-tide/pilots-astrolabe", "components": {"inset": {"type": "image", "z": 99, "width": 99, "height": 99, "src": "../../../lib/stag.webp"}}}
-- cards/s/far.json --
{"parent": "mine", "fields": {"art": "` + filepath.ToSlash(elsewhere.Path("private/moth.webp")) + `"}}`)
	const cards = " s/far lantern-tide/harbour-market/night-watch lantern-tide/sleeping-isle --strict"
	d.run(0, "site card render --scale 0.4"+cards)
	d.run(0, "site card export --out "+elsewhere.Path("cards/gifts")+cards)
	d.run(1, "site card export --out "+elsewhere.Path("cards/gifts")+cards)
	d.Remove("cards")
	d.Remove("lib")
	elsewhere.Remove("private")

	elsewhere.run(0, "site card render --scale 0.4 cards/gifts --strict")
	elsewhere.run(0, "site check --strict")
	d.run(0, "mv "+elsewhere.Path("cards/gifts")+" "+elsewhere.Path("loose"))
	d.run(0, "site card render --scale 0.4 --strict --out again "+elsewhere.Path("loose"))
	for _, name := range []string{"far.png", "night-watch.png", "sleeping-isle.png"} {
		first := d.read("renders/" + name)
		if !bytes.Equal(first, elsewhere.read("renders/"+name)) || !bytes.Equal(first, d.read("again/"+name)) {
			t.Errorf("%s differs once exported", name)
		}
	}
}

func TestNewSetsAndCardsAreSound(t *testing.T) {
	d := newPrintDesk(t, "")
	d.run(0, "site new card ambush")
	d.run(0, "site new set monsters")
	d.run(1, "site new set monsters")
	d.run(1, "site new card troll")
	d.run(0, "site new card troll --set monsters --parent mtg/creature")
	d.want("site check --strict", "3 cards: no problems")

	// Neither a set nor a portal is misled by lying in a folder that is also called cards.
	d.run(0, "site new card imp --set monsters/cards")
	d.want("site card resolve cards/monsters/cards/imp.json", "cards/monsters/set.json < cards/monsters/cards/set.json")
	inner := cardDesk{&sitetest.Portal{Dir: d.Path("cards/inner"), CacheDir: d.CacheDir}, t}
	d.Write("cards/inner/cards/s/a.json", []byte("{}"))
	inner.want("site card resolve s", "^a: cards/s/a.json")
}
