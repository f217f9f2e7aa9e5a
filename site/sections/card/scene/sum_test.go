package scene

import (
	"image"
	"testing"

	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/digest"
)

// A picture is named after its scene's sum, and browsers keep it for good.
func TestWhateverIsDrawnChangesTheSum(t *testing.T) {
	square := Rect{W: 1, H: 1}.Path()
	picture := func(data string) *Picture { return &Picture{Content: vfs.Bytes([]byte(data))} }
	seen := map[digest.Sum]string{}
	for name, change := range map[string]func(s *Scene, inner *Item){
		"nothing":   func(*Scene, *Item) {},
		"bleed":     func(s *Scene, _ *Item) { s.Bleed = 1 },
		"opacity":   func(_ *Scene, inner *Item) { inner.Opacity = 0.5 },
		"clip":      func(_ *Scene, inner *Item) { inner.Clips = []Path{square} },
		"blend":     func(_ *Scene, inner *Item) { inner.Group.Blend = Multiply },
		"no mask":   func(_ *Scene, inner *Item) { inner.Group.Mask = nil },
		"lightness": func(_ *Scene, inner *Item) { inner.Group.Mask.ByLightness = true },
		"mask":      func(_ *Scene, inner *Item) { inner.Group.Mask.Items[0].Paint.Colour.A = 1 },
		"crop":      func(_ *Scene, inner *Item) { inner.Group.Items[0].Image.Crop = image.Rect(0, 0, 1, 1) },
		"art":       func(_ *Scene, inner *Item) { inner.Group.Items[0].Image.Picture = picture("new") },
	} {
		inner := &Group{Items: []Item{{Image: &Image{Picture: picture("old")}}}, Mask: &Mask{Items: []Item{Fill(square, Paint{})}}}
		s := &Scene{Layers: []Layer{{Group: Group{Items: []Item{{Group: inner}}}}}}
		change(s, &s.Layers[0].Items[0])
		if other, taken := seen[s.Sum()]; taken {
			t.Errorf("a change of %s gives the same sum as one of %s", name, other)
		}
		seen[s.Sum()] = name
	}
}
