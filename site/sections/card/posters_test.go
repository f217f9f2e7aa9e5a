package card_test

import (
	"bytes"
	"image"
	"image/jpeg"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/sitetest"
)

func TestCardsAndSetsHavePosters(t *testing.T) {
	const base = "https://example.com/"
	p := newPortal(t, `
-- cards/s/a.json --
{"components": {"ground": {"type": "shape", "fill": "red"}}}
-- cards/s/inner/b.json --
{"components": {"ground": {"type": "shape", "fill": "blue"}}}
`)
	if posters := p.Build().Paths("_site/posters"); posters != nil {
		t.Errorf("a site with no address has %v", posters)
	}
	p.Write("site.json", []byte(`{"baseURL": "`+base+`"}`))
	built := p.Build()
	for page, want := range map[string]string{"cards/s/index.html": "red blue", "cards/s/inner/b/index.html": "blue blue"} {
		address := built.Page(page).Find(`meta[property="og:image"]`).AttrOr("content", "")
		img, err := jpeg.Decode(bytes.NewReader(built.Bytes(strings.TrimPrefix(address, base))))
		sitetest.Must(t, err)
		nameAt := func(x int) string {
			r, _, b, _ := img.At(x, 315).RGBA()
			return map[[2]uint32]string{{15, 0}: "red", {0, 15}: "blue"}[[2]uint32{r >> 12, b >> 12}]
		}
		got := nameAt(500) + " " + nameAt(700)
		if got != want || img.Bounds().Size() != image.Pt(1200, 630) || !strings.Contains(address, "_site/posters") {
			t.Errorf("%s has a poster of %v that is %s, want %s", page, img.Bounds().Size(), got, want)
		}
	}
}
