package atlas_test

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/sections/slot/atlas"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

func TestPackingLosesNothingAndNeverOverlaps(t *testing.T) {
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 1))
		largest := []int{30, 520, 1100, atlas.MaxSprite}[seed%4]
		sprites := make([]atlas.Sprite, random.IntN(50))
		for i := range sprites {
			size := image.Pt(random.IntN(largest+1), random.IntN(largest+1))
			drawn := image.Rectangle{Max: size}.Add(image.Pt(4, 5))
			sprites[i] = atlas.Sprite{Names: []string{fmt.Sprint(i)}, Size: size.Add(image.Pt(9, 9)), Drawn: drawn}
		}
		pages := atlas.Pack(sprites)
		placed := map[string]atlas.Frame{}
		for _, page := range pages {
			if max(page.Size.X, page.Size.Y) > atlas.PageSize {
				t.Fatalf("seed %d: a page is %v", seed, page.Size)
			}
			for i, frame := range page.Frames {
				_, twice := placed[frame.Names[0]]
				extruded := frame.Rect().Inset(-atlas.Extrusion)
				if twice || frame.Rect().Empty() || !extruded.In(image.Rectangle{Max: page.Size}) {
					t.Fatalf("seed %d: %v is repeated, empty or off its page", seed, frame)
				}
				placed[frame.Names[0]] = frame
				for _, other := range page.Frames[:i] {
					if frame.Rect().Inset(-2*atlas.Extrusion - atlas.Gap).Overlaps(other.Rect()) {
						t.Fatalf("seed %d: %v is too close to %v", seed, frame, other)
					}
				}
			}
		}
		for _, sprite := range sprites {
			if frame, ok := placed[sprite.Names[0]]; !ok || !sprite.Drawn.Empty() && frame.Drawn != sprite.Drawn {
				t.Fatalf("seed %d: %v became %v", seed, sprite, frame)
			}
		}
		random.Shuffle(len(sprites), func(i, j int) { sprites[i], sprites[j] = sprites[j], sprites[i] })
		if !reflect.DeepEqual(pages, atlas.Pack(sprites)) {
			t.Fatalf("seed %d: the order of the sprites changes the pages", seed)
		}
	}
}

func TestPagesAreWellFilled(t *testing.T) {
	for _, c := range []struct{ count, side, pages int }{
		{16, 451, 1}, {22, 451, 2}, {16, 508, 1}, {9, 512, 1}, {22, 512, 3}, {2, atlas.MaxSprite, 2},
	} {
		sprite := atlas.Sprite{Drawn: image.Rect(0, 0, c.side, c.side)}
		if got := len(atlas.Pack(slices.Repeat([]atlas.Sprite{sprite}, c.count))); got != c.pages {
			t.Errorf("%d sprites of %d take %d pages, want %d", c.count, c.side, got, c.pages)
		}
	}
}

func TestTheSmallestLayoutIsKept(t *testing.T) {
	pages := atlas.Pack([]atlas.Sprite{{Drawn: image.Rect(0, 0, 1000, 20)}, {Drawn: image.Rect(0, 0, 900, 10)}})
	if stacked := image.Pt(1002, 36); len(pages) != 1 || pages[0].Size != stacked {
		t.Errorf("got %v, want one page of %v", pages, stacked)
	}
}

func TestEdgesAreExtrudedOutsideTheFrame(t *testing.T) {
	red, blue := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}
	sprite := image.NewNRGBA(image.Rect(0, 0, 4, 3))
	sprite.Set(1, 1, red)
	sprite.Set(2, 1, blue)
	page := image.NewNRGBA(image.Rect(0, 0, 6, 5))
	atlas.Frame{Sprite: atlas.Sprite{Drawn: image.Rect(1, 1, 3, 2)}, At: image.Pt(2, 2)}.Draw(page, sprite)
	letters := map[color.NRGBA]string{{}: ".", red: "r", blue: "b"}
	var got strings.Builder
	for i := range 30 {
		got.WriteString(letters[page.NRGBAAt(i%6, i/6)])
	}
	if want := "......" + ".rrbb." + ".rrbb." + ".rrbb." + "......"; got.String() != want {
		t.Errorf("got %s, want %s", &got, want)
	}
}

func TestSheets(t *testing.T) {
	const frame, meta = `{"frame": {"x": 0, "y": 0, "w": 10, "h": 20}}`, `"meta": {"image": "s.webp"}`
	for _, c := range []struct{ json, names, problem string }{
		{`{"frames": {"w_1": F, "w_2": F, "w_10": F}, M}`, "w_1 w_2 w_10", ""},
		{`{"frames": {"w_1": F, "w_10": F, "w_2": F}, M}`, "w_1 w_2 w_10", "warning: The frames are not in numeric order"},
		{`{"frames": {"a": F, "b": F}, "animations": {"win": ["b", "a", "b"], "idle": ["a"]}, M}`, "b a b", ""},
		{`{"frames": {"1": F}, M}`, "1", "warning: Browsers reorder"},
		{`{"frames": {"a": F}, "meta": {"image": "s.webp", "size": {"w": 1, "h": 1}}}`,
			"a", "warning: 'meta.size' is 1x1, but the image is 10x20"},
		{`{"frames": {"a": F}}`, "a", "error: 'meta.image' must be 's.webp'"},
		{`{"frames": {"a": F}, "meta": {"image": "s.webp", "related_multi_packs": ["t.json"]}}`, "a", "error: This sheet goes on in 't.json'"},
		{`{"frames": {"a": F}, "meta": {"image": "s.webp", "scale": "half"}}`, "a", "error: 'meta.scale' must be"},
		{`{"frames": [F], M}`, "", "error: 'frames' must be an object"},
		{`[]`, "", "error: 'frames' must be an object"},
		{`{"frames": {"a": {"frame": {"x": 1, "y": 0, "w": 10, "h": 20}}}, M}`, "", "error: Frame 'a' needs"},
		{`{"frames": {"a": {"frame": {"x": 0, "y": 1, "w": 10, "h": 20}}}, M}`, "", "error: Frame 'a' needs"},
		{`{"frames": {"a": {"rotated": true, "frame": {"x": 0, "y": 0, "w": 20, "h": 10}}}, M}`, "a", ""},
		{`{"frames": {"win_a": F}, "animations": {"win": ["win_b"]}, M}`,
			"", "error: There is no frame 'win_b'; did you mean 'win_a'?"},
	} {
		root, err := jsondoc.Parse("s.json", strings.NewReplacer("F", frame, "M", meta).Replace(c.json))
		if err != nil {
			t.Fatal(err)
		}
		sheet, problems := atlas.ReadSheet(root, "s.webp", image.Pt(10, 20))
		asExpected := len(problems) == 0
		if c.problem != "" {
			asExpected = strings.Contains(fmt.Sprint(problems), c.problem)
		}
		if strings.Join(sheet.Names, " ") != c.names || !asExpected {
			t.Errorf("%s gives %v and %v, want %q and %q", c.json, sheet.Names, problems, c.names, c.problem)
		}
	}
}
