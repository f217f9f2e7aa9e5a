package card_test

import (
	"image/color"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/native"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/sitetest"
)

var enginePackages = []string{"./model", "./layout", "./typeset", "./scene", "./render", "./workshop"}

func goForBrowsers(t *testing.T, args ...string) string {
	t.Helper()
	cmd := exec.Command("go", slices.Concat(args, enginePackages)...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

func TestTheEngineNeedsNeitherTheDiskNorOurCodecs(t *testing.T) {
	for imported := range strings.Lines(goForBrowsers(t, "list", "-deps")) {
		if strings.Contains(imported, "/site/pipeline") || strings.Contains(imported, "/site/tools/imaging") {
			t.Errorf("the engine depends on %s", imported)
		}
	}
}

func TestTheEngineCompilesForBrowsers(t *testing.T) { goForBrowsers(t, "build") }

const (
	limeCard = `{"width": 10, "height": 10, "components": {"all": {"type": "shape", "fill": "lime"}}}`
	artCard  = `{"width": 10, "height": 10, "components": {"art": {"type": "image", "src": "art.png"}}}`
)

func colourOf(s *scene.Scene) (color.RGBA, error) {
	img, err := native.Engine.Render.Raster(s, render.SizeAt(s, 1))
	if err != nil {
		return color.RGBA{}, err
	}
	return img.RGBAAt(5, 5), nil
}

func TestOverlaysLieOverFilesInMemory(t *testing.T) {
	portal := vfs.From(fstest.MapFS{
		"cards/s/a.json":  {Data: []byte(artCard)},
		"cards/s/art.png": {Data: stripes(red)},
	})
	for want, files := range map[color.RGBA]vfs.FS{
		red:  portal,
		blue: vfs.Unsaved(portal, "cards/s/art.png", stripes(blue)),
		lime: vfs.Unsaved(portal, "cards/s/a.json", []byte(limeCard)),
	} {
		w := native.Engine.Workshop(files)
		got, err := colourOf(w.Face(model.FileRef("cards/s/a.json")).Scene)
		if err != nil || got != want {
			t.Errorf("the card is %v, want %v: %v %v", got, want, err, w.Problems())
		}
	}
}

func TestArtThatChangesAfterLayoutIsNotRememberedAsTheOld(t *testing.T) {
	own := color.RGBA{12, 34, 56, 255} // no other test has had the engine remember it
	p := newPortal(t, "-- cards/s/a.json --\n"+artCard)
	portal := openPortal(t, p)
	layOut := func() *scene.Scene {
		p.Write("cards/s/art.png", stripes(own))
		return native.Workshop(portal.Tree().NewReader()).Face(model.FileRef("cards/s/a.json")).Scene
	}
	early := layOut()
	p.Write("cards/s/art.png", stripes(red))
	if got, _ := colourOf(early); got == red {
		t.Error("the new art was drawn in place of the old")
	}
	got, err := colourOf(layOut())
	sitetest.Must(t, err)
	if got != own {
		t.Errorf("the old art is now drawn as %v", got)
	}
}
