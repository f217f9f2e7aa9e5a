package imaging_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/imaging"
)

var (
	red   = color.NRGBA{220, 30, 30, 255}
	blue  = color.NRGBA{30, 30, 220, 255}
	white = color.NRGBA{255, 255, 255, 255}
)

// stripes is a picture of equal upright bands.
func stripes(width, height int, colours ...color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i, c := range colours {
		draw.Draw(img, image.Rect(i*width/len(colours), 0, (i+1)*width/len(colours), height), image.NewUniform(c), image.Point{}, draw.Src)
	}
	return img
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func formats(img image.Image) map[imaging.Format][]byte {
	return map[imaging.Format][]byte{
		imaging.PNG: must(imaging.EncodePNG(img)), imaging.JPEG: must(imaging.EncodeJPEG(img, 95)), imaging.WebP: must(imaging.EncodeWebP(img, 95)),
	}
}

func wantPixel(t *testing.T, what any, img *image.NRGBA, x, y int, want color.NRGBA) {
	t.Helper()
	got := img.NRGBAAt(x, y)
	for _, pair := range [][2]uint8{{got.R, want.R}, {got.G, want.G}, {got.B, want.B}, {got.A, want.A}} {
		if max(pair[0], pair[1])-min(pair[0], pair[1]) > 6 {
			t.Errorf("%v: pixel %d,%d is %v, want %v", what, x, y, got, want)
			return
		}
	}
}

func TestEveryFormatKeepsItsColours(t *testing.T) {
	for format, data := range formats(stripes(96, 32, red, white, blue)) {
		if info := must(imaging.Inspect(data)); info != (imaging.Info{Format: format, Width: 96, Height: 32}) {
			t.Errorf("%s is taken for %v", format, info)
		}
		img := must(imaging.Decode(data))
		for i, c := range []color.NRGBA{red, white, blue} {
			wantPixel(t, format, img, 16+32*i, 16, c)
		}
		if bytes.Contains(data, []byte("EXIF")) || bytes.Contains(data, []byte("Exif")) || bytes.Contains(data, []byte("ICC")) {
			t.Errorf("%s has metadata", format)
		}
	}
}

func TestCoverIsExactAndCentred(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	sizes := []image.Point{{2279, 1087}, {1, 1}, {1, 3000}, {3000, 1}, {379, 181}, {380, 180}}
	for range 6 {
		sizes = append(sizes, image.Pt(1+r.IntN(1200), 1+r.IntN(700)))
	}
	for _, size := range sizes {
		img := must(imaging.Cover(must(imaging.EncodeJPEG(stripes(size.X, size.Y, white), 90)), 380, 180))
		if img.Rect != image.Rect(0, 0, 380, 180) {
			t.Fatalf("%v became %v", size, img.Rect)
		}
		wantPixel(t, size, img, 379, 179, white)
	}
	img := must(imaging.Cover(must(imaging.EncodePNG(stripes(2400, 360, red, blue, red))), 380, 180))
	wantPixel(t, "left edge", img, 0, 90, blue)
	wantPixel(t, "right edge", img, 379, 90, blue)
}

func TestFitNeverEnlarges(t *testing.T) {
	data := must(imaging.EncodePNG(stripes(200, 100, red)))
	if small, same := must(imaging.Fit(data, 50, 50)), must(imaging.Fit(data, 500, 500)); small.Rect.Max != image.Pt(50, 25) || same.Rect.Max != image.Pt(200, 100) {
		t.Errorf("sizes are %v and %v", small.Rect, same.Rect)
	}
}

func TestOrientation(t *testing.T) {
	plain := must(imaging.EncodeJPEG(stripes(80, 40, red, blue), 95))
	exif := []byte("\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00")
	turned := slices.Concat(plain[:2], exif, plain[2:])
	if info := must(imaging.Inspect(turned)); info.Width != 40 || info.Height != 80 {
		t.Errorf("the upright size is %dx%d", info.Width, info.Height)
	}
	for _, img := range []*image.NRGBA{must(imaging.Decode(turned)), must(imaging.Fit(turned, 20, 40)), must(imaging.Fit(turned, 12, 24))} {
		wantPixel(t, "top", img, 10, 2, red)
		wantPixel(t, "bottom", img, 10, img.Rect.Dy()-3, blue)
	}
}

func TestTransparencyLeavesNoDarkFringe(t *testing.T) {
	sprite := stripes(202, 20, white, color.NRGBA{})
	for name, img := range map[string]*image.NRGBA{
		"Scale": imaging.Scale(sprite, 15, 2), "Fit, nearly as large": must(imaging.Fit(must(imaging.EncodePNG(stripes(22, 2, white, color.NRGBA{}))), 15, 15)), "Fit": must(imaging.Fit(must(imaging.EncodePNG(sprite)), 15, 15)),
	} {
		if edge := img.NRGBAAt(7, 0); edge.A < 20 || edge.A > 235 || edge.R < 245 {
			t.Errorf("%s: the edge is %v, want half-clear white", name, edge)
		}
	}
	encoded := formats(sprite)
	wantPixel(t, "JPEG", must(imaging.Decode(encoded[imaging.JPEG])), 190, 10, white)
	glass := color.NRGBA{200, 100, 50, 128}
	wantPixel(t, "half-clear WebP", must(imaging.Decode(must(imaging.EncodeWebP(stripes(16, 16, glass), 95)))), 8, 8, glass)
	if alpha := must(imaging.Decode(encoded[imaging.WebP])).NRGBAAt(190, 10).A; alpha != 0 {
		t.Errorf("WebP's alpha is %d", alpha)
	}
}

func TestOtherKindsOfPNG(t *testing.T) {
	box := image.Rect(0, 0, 8, 8)
	grey := color.NRGBA{128, 128, 128, 255}
	for _, img := range []draw.Image{image.NewGray(box), image.NewGray16(box), image.NewNRGBA64(box), image.NewPaletted(box, color.Palette{color.Transparent, grey})} {
		draw.Draw(img, box, image.NewUniform(grey), image.Point{}, draw.Src)
		var data bytes.Buffer
		must(0, png.Encode(&data, img))
		wantPixel(t, img.ColorModel(), must(imaging.Decode(data.Bytes())), 4, 4, grey)
		wantPixel(t, img.ColorModel(), must(imaging.Fit(data.Bytes(), 4, 4)), 2, 2, grey)
	}
}

// displayP3 is a minimal ICC profile with that space's primaries and a gamma of 2.2.
func displayP3() []byte {
	xyz := func(values ...float64) []byte {
		tag := []byte("XYZ \x00\x00\x00\x00")
		for _, value := range values {
			tag = binary.BigEndian.AppendUint32(tag, uint32(int32(value*65536)))
		}
		return tag
	}
	curve := []byte("curv\x00\x00\x00\x00\x00\x00\x00\x01\x02\x33\x00\x00")
	d50 := xyz(0.964203, 1, 0.824906)
	tags := [][]byte{d50, xyz(0.5151, 0.2412, -0.0011), xyz(0.2920, 0.6922, 0.0419), xyz(0.1571, 0.0666, 0.7841), curve, curve, curve}
	profile := make([]byte, 128)
	copy(profile[8:], "\x02\x10\x00\x00mntrRGB XYZ ")
	copy(profile[36:], "acsp")
	copy(profile[68:], d50[8:])
	profile = binary.BigEndian.AppendUint32(profile, uint32(len(tags)))
	offset := len(profile) + 12*len(tags)
	for i, name := range []string{"wtpt", "rXYZ", "gXYZ", "bXYZ", "rTRC", "gTRC", "bTRC"} {
		profile = binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(append(profile, name...), uint32(offset)), uint32(len(tags[i])))
		offset += len(tags[i])
	}
	profile = append(profile, slices.Concat(tags...)...)
	binary.BigEndian.PutUint32(profile, uint32(len(profile)))
	return profile
}

// inDisplayP3 is a PNG of one colour, with that profile.
func inDisplayP3(c color.NRGBA) []byte {
	var profile bytes.Buffer
	compressor := zlib.NewWriter(&profile)
	must(compressor.Write(displayP3()))
	must(0, compressor.Close())
	plain := must(imaging.EncodePNG(stripes(16, 16, c)))
	return slices.Concat(plain[:33], imaging.Chunk("iCCP", append([]byte("P3\x00\x00"), profile.Bytes()...)), plain[33:])
}

func TestWideColourIsConverted(t *testing.T) {
	tagged := inDisplayP3(color.NRGBA{200, 100, 80, 255})
	want := color.NRGBA{215, 93, 72, 255}
	wantPixel(t, "Decode", must(imaging.Decode(tagged)), 4, 4, want)
	wantPixel(t, "Cover", must(imaging.Cover(tagged, 8, 8)), 4, 4, want)
}

func TestCutImagesAreRefused(t *testing.T) {
	for format, data := range formats(stripes(300, 200, red, white, blue)) {
		for _, length := range []int{13, len(data) / 2, len(data) - 2} {
			if _, err := imaging.Cover(data[:length], 38, 18); !errors.Is(err, imaging.ErrCut) {
				t.Errorf("%s cut at %d of %d: %v", format, length, len(data), err)
			}
		}
	}
}

func TestDamageInsideIsRefused(t *testing.T) {
	whole := formats(stripes(300, 200, red, white, blue))
	jpeg, scan := whole[imaging.JPEG], bytes.Index(whole[imaging.JPEG], []byte{0xff, 0xda})
	for name, data := range map[string][]byte{
		"PNG with sound checksums":  slices.Concat(whole[imaging.PNG][:33], imaging.Chunk("IDAT", []byte("not compressed pixels")), imaging.Chunk("IEND", nil)),
		"JPEG that lost its middle": slices.Concat(jpeg[:scan+100], jpeg[len(jpeg)-2:]),
	} {
		for _, width := range []int{38, 380} {
			if _, err := imaging.Cover(data, width, width/2); !errors.Is(err, imaging.ErrDamaged) {
				t.Errorf("%s at width %d: %v", name, width, err)
			}
		}
	}
}

func FuzzCover(f *testing.F) {
	for _, data := range formats(stripes(9, 7, red, color.NRGBA{})) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if img, err := imaging.Cover(data, 8, 4); err == nil && img.Rect != image.Rect(0, 0, 8, 4) {
			t.Errorf("the size is %v", img.Rect)
		}
	})
}

func TestColoursBeyondSRGBAreClipped(t *testing.T) {
	reddest := color.NRGBA{255, 0, 0, 255}
	wantPixel(t, "the reddest red", must(imaging.Decode(inDisplayP3(reddest))), 4, 4, reddest)
}

// The pictures in testdata are a gradient from red to blue, with a square of #c86450 from 10,10 to 40,40.
func TestUnusualJPEGs(t *testing.T) {
	square := color.NRGBA{200, 100, 80, 255}
	wantPixel(t, "CMYK with no profile", must(imaging.Decode(must(os.ReadFile("testdata/cmyk.jpg")))), 24, 24, square)

	plain := must(imaging.EncodeJPEG(stripes(32, 32, square), 95))
	tables := bytes.Index(plain, []byte{0xff, 0xdb})
	laterJFIF := []byte("\xff\xe0\x00\x10JFIF\x00\x09\x01\x00\x00\x01\x00\x01\x00\x00")
	for name, data := range map[string][]byte{
		"padding between segments": slices.Concat(plain[:2], []byte("\xff\xfe\x00\x03a\x00\x00\x00"), plain[tables:]),
		"an unknown version":       slices.Concat(plain[:2], laterJFIF, plain[tables:]),
	} {
		img, err := imaging.Decode(data)
		if err != nil {
			t.Fatalf("a JPEG with %s %v", name, err)
		}
		wantPixel(t, name, img, 16, 16, square)
	}

	img, err := imaging.Decode(must(os.ReadFile("testdata/progressive-restarts.jpg")))
	if err == nil {
		wantPixel(t, "restart markers", img, 24, 24, square)
	} else if strings.HasPrefix(imaging.Backend(), "libvips") || !strings.Contains(err.Error(), "save it again as a baseline JPEG") {
		t.Errorf("a sound JPEG %v", err)
	}
}

func TestEachSizeOfACoverHasItsOwnFraming(t *testing.T) {
	png := must(imaging.EncodePNG(stripes(3000, 500, red, white, blue, white, red)))
	webp := must(imaging.EncodeWebP(must(imaging.Decode(png)), 100))
	for _, data := range [][]byte{png, webp} {
		images := must(imaging.Covering(data, []image.Point{{300, 100}, {200, 200}}))
		wide, square := imaging.Scale(images[0], 300, 100), imaging.Scale(images[1], 200, 200)
		if a, b := images[0].Bounds().Size(), images[1].Bounds().Size(); a != image.Pt(600, 200) || b != image.Pt(200, 200) {
			t.Errorf("the sizes are %v and %v", a, b)
		}
		wantPixel(t, "left of the wide one", wide, 80, 50, white)
		wantPixel(t, "its middle", wide, 100, 50, blue)
		wantPixel(t, "its right", wide, 220, 50, white)
		wantPixel(t, "the square's edge", square, 0, 0, blue)
	}
}
