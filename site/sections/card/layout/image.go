package layout

import (
	"errors"
	"image"
	"math"
	"strings"

	"github.com/playsite/playsite/site/sections/card/memo"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/textfile"
)

// load reads the asset that a value names, once for all cards. If it cannot, it reports why.
// An error from parse is the end of a sentence about the file.
func load[T any](card *model.Card, v *model.Value, known *memo.Table[digest.Sum, T], parse func([]byte) (T, error)) (asset T, name string, sum digest.Sum) {
	name, found := card.Asset(v)
	if !found {
		return asset, "", sum
	}
	sum, size, err := card.Sum(name)
	if err != nil {
		card.Problems = append(card.Problems, diag.From(name, err))
		return asset, "", sum
	}
	if size <= textfile.MaxPointerSize {
		data, _ := card.ReadFile(name)
		if err := textfile.CheckPulled(name, data); err != nil {
			card.Problems = append(card.Problems, diag.From(name, err))
			return asset, "", sum
		}
	}
	asset, err = known.Get(sum, 1, func() (T, error) {
		data, err := card.ReadFile(name)
		if err != nil {
			return asset, errors.New("is too large or cannot be read")
		}
		return parse(data)
	})
	if err != nil {
		card.Warn(v, "bad-asset", "'%s' %v", v.Text(), err)
		return asset, "", sum
	}
	return asset, name, sum
}

var inspected = memo.Table[digest.Sum, imaging.Info]{Budget: 100_000}

func (a *artist) picture(src *model.Value) *scene.Picture {
	if strings.TrimSpace(src.Text()) == "" {
		return nil
	}
	info, name, sum := load(a.card, src, &inspected, imaging.Inspect)
	if name == "" {
		return nil
	}
	return &scene.Picture{Name: name, Sum: sum, Width: info.Width, Height: info.Height, Read: func() ([]byte, error) { return a.card.ReadFile(name) }}
}

// crop is the part of its picture that an image asks for.
func crop(c *model.Component, picture *scene.Picture) image.Rectangle {
	whole := image.Rect(0, 0, picture.Width, picture.Height)
	n := c.Get("crop").Items()
	if n == nil {
		return whole
	}
	pixels := func(i int) image.Point {
		return image.Pt(int(math.Round(n[i].Length(float64(picture.Width)))), int(math.Round(n[i+1].Length(float64(picture.Height)))))
	}
	return image.Rectangle{Max: pixels(2)}.Add(pixels(0)).Intersect(whole)
}

func (a *artist) image(c *model.Component, box scene.Rect) []scene.Item {
	src := c.Get("src")
	if strings.TrimSpace(src.Text()) == "" || box.W <= 0 || box.H <= 0 {
		return nil
	}
	picture := a.picture(src)
	if picture == nil {
		return placeholder(src.Text(), box)
	}
	part := crop(c, picture)
	if part.Empty() {
		a.card.Warn(c.Get("crop"), "invalid-value", "This crop lies outside '%s', which is %dx%d", src.Text(), picture.Width, picture.Height)
		return placeholder(src.Text(), box)
	}
	width, height := float64(part.Dx()), float64(part.Dy())
	switch c.Get("fit").Text() {
	case "contain":
		box = contained(width, height, box)
	case "cover":
		// The focal point comes as near the middle as the picture's edges allow.
		keep := func(length, shown, focus float64) (from, to int) {
			shown = max(math.Round(shown), 1)
			from = int(math.Round(min(max(focus*length-shown/2, 0), length-shown)))
			return from, from + int(shown)
		}
		shown := contained(box.W, box.H, scene.Rect{W: width, H: height})
		left, right := keep(width, shown.W, c.Get("focusX").Number())
		top, bottom := keep(height, shown.H, c.Get("focusY").Number())
		part = image.Rect(left, top, right, bottom).Add(part.Min)
	}
	items := []scene.Item{{Image: &scene.Image{Picture: picture, Crop: part, Matrix: box.Matrix()}, Opacity: 1}}
	if c.Get("radius").Length(1) > 0 {
		scene.Clip(items, outline(c, box, 0))
	}
	return items
}
