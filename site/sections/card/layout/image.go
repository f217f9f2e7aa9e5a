package layout

import (
	"image"
	"math"
	"strings"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/scene"
)

func (b *builder) picture(src *model.Value) *scene.Picture {
	if strings.TrimSpace(src.Text()) == "" {
		return nil
	}
	size, file, ok := load(b.card, src, &b.engine.sizes, b.engine.codecs.Measure)
	if !ok {
		return nil
	}
	return &scene.Picture{Name: file.name, Width: size.X, Height: size.Y, Content: file.Content}
}

// crop is the part of its picture that an image asks for.
func crop(c *model.Component, picture *scene.Picture) image.Rectangle {
	whole := image.Rect(0, 0, picture.Width, picture.Height)
	lengths := c.Get("crop").Items()
	if lengths == nil {
		return whole
	}
	inPixels := func(across, down *model.Value) image.Point {
		x, y := across.Length(float64(picture.Width)), down.Length(float64(picture.Height))
		return image.Pt(int(math.Round(x)), int(math.Round(y)))
	}
	corner, size := inPixels(lengths[0], lengths[1]), inPixels(lengths[2], lengths[3])
	return image.Rectangle{corner, corner.Add(size)}.Intersect(whole)
}

func (b *builder) image(c *model.Component, box scene.Rect) []scene.Item {
	src := c.Get("src")
	if strings.TrimSpace(src.Text()) == "" || box.W <= 0 || box.H <= 0 {
		return nil
	}
	picture := b.picture(src)
	if picture == nil {
		return placeholder(src.Text(), box)
	}
	part := crop(c, picture)
	if part.Empty() {
		b.card.Warn(c.Get("crop"), "invalid-value", "This crop lies outside '%s', which is %dx%d",
			src.Text(), picture.Width, picture.Height)
		return placeholder(src.Text(), box)
	}
	width, height := float64(part.Dx()), float64(part.Dy())
	switch c.Get("fit").Text() {
	case "contain":
		box = contained(width, height, box)
	case "cover":
		shown := contained(box.W, box.H, scene.Rect{W: width, H: height})
		left, right := aroundFocus(width, shown.W, c.Get("focusX").Number())
		top, bottom := aroundFocus(height, shown.H, c.Get("focusY").Number())
		part = image.Rect(left, top, right, bottom).Add(part.Min)
	}
	items := []scene.Item{{Image: &scene.Image{Picture: picture, Crop: part, Matrix: box.Matrix()}, Opacity: 1}}
	items = tinted(c, items, box)
	if c.Get("radius").Length(1) > 0 {
		return scene.Clip(items, outline(c, box, 0))
	}
	return items
}

// aroundFocus picks the stretch of a length that is shown. The focus comes as near its middle as the ends allow.
func aroundFocus(length, shown, focus float64) (from, to int) {
	shown = max(math.Round(shown), 1)
	start := min(max(focus*length-shown/2, 0), length-shown)
	from = int(math.Round(start))
	return from, from + int(shown)
}
