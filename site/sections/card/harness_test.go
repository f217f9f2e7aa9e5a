package card_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline"
	"github.com/playsite/playsite/site/sections/card"
	"github.com/playsite/playsite/site/sections/card/native"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/workshop"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func newPortal(t testing.TB, archive string) *sitetest.Portal {
	return sitetest.New(t, archive, card.Section)
}

func openPortal(t testing.TB, p *sitetest.Portal) *pipeline.Portal {
	portal, err := pipeline.Open(p.Dir, p.CacheDir, []site.Section{card.Section})
	sitetest.Must(t, err)
	t.Cleanup(func() { _ = portal.Close() })
	return portal
}

// picture is a card as a build would draw it.
type picture struct {
	*image.RGBA
	*workshop.Face
	t        testing.TB
	problems []string
}

func drawCard(t testing.TB, p *sitetest.Portal, name string) picture {
	t.Helper()
	w := native.Workshop(openPortal(t, p).Tree().NewReader())
	ref, found := w.Library().At("cards/" + name)
	if !found {
		t.Fatalf("there is no card %s", name)
	}
	drawn := picture{Face: w.Face(ref), t: t}
	for _, problem := range w.Problems() {
		drawn.problems = append(drawn.problems, problem.Error())
	}
	if drawn.Face != nil {
		var err error
		drawn.RGBA, err = w.Render.Raster(drawn.Scene, render.SizeAt(drawn.Scene, 1))
		sitetest.Must(t, err)
	}
	return drawn
}

// drawComponents draws a card of 200 by 100 with a white ground, in a portal that may have more files.
func drawComponents(t testing.TB, components string, files ...file) picture {
	t.Helper()
	p := newPortal(t, `-- cards/s/a.json --
{"width": 200, "height": 100, "components": {"ground": {"type": "shape", "fill": "white", "z": -9},
`+components+`}}`)
	for _, f := range files {
		p.Write(f.name, f.data)
	}
	return drawCard(t, p, "s/a")
}

type file struct {
	name string
	data []byte
}

func (p picture) wantProblems(want ...string) picture {
	p.t.Helper()
	if !slices.EqualFunc(p.problems, want, strings.Contains) {
		p.t.Errorf("problems:\n  %s\nwant:\n  %s", strings.Join(p.problems, "\n  "), strings.Join(want, "\n  "))
	}
	return p
}

// want checks opaque pixels, each given as "x,y #rrggbb", to within rounding.
func (p picture) want(pixels ...string) picture {
	p.t.Helper()
	for _, pixel := range pixels {
		var x, y, r, g, b int
		if _, err := fmt.Sscanf(pixel, "%d,%d #%02x%02x%02x", &x, &y, &r, &g, &b); err != nil {
			p.t.Fatal(err)
		}
		got := p.RGBAAt(x, y)
		gaps := []int{int(got.R) - r, int(got.G) - g, int(got.B) - b, int(got.A) - 255}
		if slices.Min(gaps) < -3 || slices.Max(gaps) > 3 {
			p.t.Errorf("%d,%d is #%02x%02x%02x%02x, want %s", x, y, got.R, got.G, got.B, got.A, pixel)
		}
	}
	return p
}

// extent is the smallest box around the pixels of exactly some colour.
func (p picture) extent(c color.RGBA) (box image.Rectangle) {
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			if p.RGBAAt(x, y) == c {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func (p picture) same(other picture) bool { return bytes.Equal(p.Pix, other.Pix) }

var (
	black = color.RGBA{0, 0, 0, 255}
	red   = color.RGBA{255, 0, 0, 255}
	lime  = color.RGBA{0, 255, 0, 255}
	blue  = color.RGBA{0, 0, 255, 255}
)

// stripes is a PNG of squares of 50 pixels, side by side.
func stripes(colours ...color.RGBA) []byte {
	img := image.NewRGBA(image.Rect(0, 0, 50*len(colours), 50))
	for i := range len(img.Pix) / 4 {
		img.SetRGBA(i%img.Rect.Dx(), i/img.Rect.Dx(), colours[i%img.Rect.Dx()/50])
	}
	var out bytes.Buffer
	_ = png.Encode(&out, img)
	return out.Bytes()
}
