package catalogue_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/sitetest"
)

var red, blue = color.NRGBA{R: 255, A: 255}, color.NRGBA{B: 255, A: 255}

func thumbnailOf(t *testing.T, s *sitetest.Site) *image.NRGBA {
	t.Helper()
	path, _ := catalogueOf(s).Games[0]["thumbnail"].(string)
	data := s.Bytes(path)
	img, err := imaging.Decode(data)
	sitetest.Must(t, err)
	if imaging.Sniff(data) != imaging.WebP || img.Rect.Size() != image.Pt(380, 180) || len(data) >= 50_000 {
		t.Errorf("the thumbnail is %s, %v, %d bytes", imaging.Sniff(data), img.Rect.Size(), len(data))
	}
	return img
}

func TestThumbnailNamesAndSizes(t *testing.T) {
	p := portal(t, game("a")+fileTool("b")+folderTool("c")+folderTool("d"))
	p.Write("games/a/thumb.jpeg", sitetest.PNG(100, 300, red))
	p.Write("tools/b-thumb.png", sitetest.PNG(760, 360, red))
	p.Write("tools/c/index-thumb.webp", sitetest.PNG(2000, 359, red))
	p.Write("tools/d/d-thumb.png", sitetest.PNG(380, 180, red))
	p.Add("-- tools/d/look.css --\nbody { background: url(d-thumb.png) }")
	s := p.Build().WantProblems()

	thumbnailOf(t, s)
	var names []string
	for _, path := range s.Paths("_site/thumbs/") {
		name, _, _ := strings.Cut(strings.TrimPrefix(path, "_site/thumbs/"), ".")
		names = append(names, name)
	}
	if want := []string{"a", "b-2x", "b", "c", "d"}; !slices.Equal(names, want) {
		t.Errorf("thumbnails %q, want %q", names, want)
	}
	if srcset := s.Page("tools/").Find(".thumb img[srcset]").AttrOr("srcset", ""); !strings.Contains(srcset, "/b-2x.") {
		t.Errorf("srcset is %q", srcset)
	}
	if s.Has("games/a/thumb.jpeg") || s.Has("tools/b-thumb.png") || !s.Has("tools/d/d-thumb.png") {
		t.Error("an original is published if, and only if, the entry names it")
	}
}

func TestNoiseStaysWithinTheBudget(t *testing.T) {
	noise := image.NewNRGBA(image.Rect(0, 0, 380, 180))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	var data bytes.Buffer
	sitetest.Must(t, png.Encode(&data, noise))
	p := portal(t, game("a"))
	p.Write("games/a/thumb.png", data.Bytes())
	thumbnailOf(t, p.Build().WantProblems())
}

func TestBadThumbnailsFallBackToTheEmoji(t *testing.T) {
	whole := sitetest.PNG(380, 180, red)
	flipped := slices.Clone(whole)
	flipped[len(flipped)/2] ^= 0xff
	for want, data := range map[string][]byte{
		"is cut short":                       whole[:len(whole)/2],
		"is damaged":                         flipped,
		"is not a PNG, JPEG or WebP image":   []byte("<svg/>"),
		"is 9000x9000, over the limit of 64": hugePNG(),
	} {
		p := portal(t, game("a", `"icon": "🐍"`)+game("b"))
		p.Write("games/a/thumb.png", data)
		s := p.Build().WantProblems("games/a/thumb.png:1:1: warning: This file " + want)
		s.WantText("games/", ".thumb", "🐍", "🎲")
		s.WantAttr("games/", ".thumb img", "src")
	}
}

func hugePNG() []byte {
	var data bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, &image.Gray{Pix: make([]byte, 9000), Rect: image.Rect(0, 0, 9000, 9000)})
	return data.Bytes()
}

func TestSwappedThumbnailWithTheSameTime(t *testing.T) {
	t.Parallel()
	p := portal(t, game("a"))
	// Bytes after a PNG's end are ignored, and give both files one size.
	padded := func(c color.Color) []byte {
		data := make([]byte, 10_000)
		copy(data, sitetest.PNG(380, 180, c))
		return data
	}
	p.Write("games/a/thumb.png", padded(red))
	before, err := os.Stat(p.Path("games/a/thumb.png"))
	sitetest.Must(t, err)
	time.Sleep(2100 * time.Millisecond) // a younger file is hashed every time
	p.Build()
	p.Write("games/a/thumb.png", padded(blue))
	sitetest.Must(t, os.Chtimes(p.Path("games/a/thumb.png"), before.ModTime(), before.ModTime()))
	if got := thumbnailOf(t, p.Build()).NRGBAAt(9, 9); got.B < 230 || got.R > 25 {
		t.Errorf("the thumbnail is %v, want blue", got)
	}
}
