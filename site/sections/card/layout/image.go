package layout

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/sections/card/svg"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
)

// source is a picture's file, once it is measured: pixels, or a drawing.
type source struct {
	size    scene.Point
	drawing *svg.Drawing
}

// picture is a source under its name.
type picture struct {
	source
	file asset
}

func (e *Engine) parsePicture(data []byte) (source, error) {
	if svg.Is(data) {
		drawing, err := svg.Parse(data, e.codecs.Measure)
		if err != nil {
			return source{}, err
		}
		return source{scene.Point{X: drawing.Width, Y: drawing.Height}, drawing}, nil
	}
	size, err := e.codecs.Measure(data)
	return source{size: scene.Point{X: float64(size.X), Y: float64(size.Y)}}, err
}

func (b *builder) picture(src *model.Value) *picture {
	if strings.TrimSpace(src.Text()) == "" {
		return nil
	}
	known := &b.engine.sizes
	if isSVG(src) {
		known = &b.engine.drawings
	}
	found, file, ok := load(b.card, src, known, b.engine.parsePicture)
	if !ok {
		return nil
	}
	if found.drawing != nil {
		for _, warning := range found.drawing.Warnings {
			at := diag.Position{File: file.name, Line: max(warning.Line, 1), Column: 1}
			b.card.Problems = append(b.card.Problems, at.Warnf("svg", "%s", warning.Message))
		}
	}
	return &picture{found, file}
}

func isSVG(v *model.Value) bool { return filename.Ext(strings.TrimSpace(v.Text())) == ".svg" }

// whole is all of the picture, in its own pixels.
func (p *picture) whole() scene.Rect { return scene.Rect{W: p.size.X, H: p.size.Y} }

// snap keeps to whole pixels, which a drawing does not have.
func (p *picture) snap(length float64) float64 {
	if p.drawing != nil {
		return length
	}
	return math.Round(length)
}

// crop is the part of the picture that an image asks for. It has no area if that lies outside.
func (p *picture) crop(c *model.Component) scene.Rect {
	lengths := c.Get("crop").Items()
	if lengths == nil {
		return p.whole()
	}
	x, y := p.snap(lengths[0].Length(p.size.X)), p.snap(lengths[1].Length(p.size.Y))
	width, height := p.snap(lengths[2].Length(p.size.X)), p.snap(lengths[3].Length(p.size.Y))
	return scene.Rect{X: x, Y: y, W: max(min(width, p.size.X-x), 0), H: max(min(height, p.size.Y-y), 0)}
}

func (b *builder) image(c *model.Component, box scene.Rect) []scene.Item {
	src := c.Get("src")
	if strings.TrimSpace(src.Text()) == "" || box.W <= 0 || box.H <= 0 {
		return nil
	}
	p := b.picture(src)
	if p == nil {
		return placeholder(src.Text(), box)
	}
	part := p.crop(c)
	if part.W == 0 || part.H == 0 {
		b.card.Warn(c.Get("crop"), "invalid-value", "This crop lies outside '%s', which is %.0fx%.0f", src.Text(), p.size.X, p.size.Y)
		return placeholder(src.Text(), box)
	}
	switch c.Get("fit").Text() {
	case "contain":
		box = contained(part.W, part.H, box)
	case "cover":
		shown := contained(box.W, box.H, part)
		left, width := p.aroundFocus(part.W, shown.W, c.Get("focusX").Number())
		top, height := p.aroundFocus(part.H, shown.H, c.Get("focusY").Number())
		part = scene.Rect{X: part.X + left, Y: part.Y + top, W: width, H: height}
	}
	items := tinted(c, b.show(p, src, part, box, b.textColour), box)
	if c.Get("radius").Length(1) > 0 {
		return scene.Clip(items, outline(c, box, 0))
	}
	return items
}

// show draws a part of a picture over a box. A drawing takes the current colour.
func (b *builder) show(p *picture, src *model.Value, part, box scene.Rect, current color.NRGBA) []scene.Item {
	if p.drawing == nil {
		file := &scene.Picture{Name: p.file.name, Width: int(p.size.X), Height: int(p.size.Y), Content: p.file.Content}
		crop := image.Rect(int(part.X), int(part.Y), int(part.X+part.W), int(part.Y+part.H))
		return []scene.Item{{Image: &scene.Image{Picture: file, Crop: crop, Matrix: box.Matrix()}, Opacity: 1}}
	}
	b.drawingSteps += p.drawing.Weight
	if b.drawingSteps > model.MaxDrawingSteps {
		b.card.Fail(src, "limit", "The SVG files on the card '%s' have more steps than the limit of %d", b.card.ID, model.MaxDrawingSteps)
		return nil
	}
	items := scene.Transform(p.drawing.Items(current), part.Matrix().Inverse().Then(box.Matrix()))
	if own := (scene.Group{Items: items}); own.HoldsBlend() { // its blends must not reach the card
		items = []scene.Item{{Group: &own, Opacity: 1}}
	}
	if part != p.whole() {
		return scene.Clip(items, box.Path())
	}
	return items
}

// symbolFile draws a file as a symbol. The fill is a drawing's current colour, and paints one that is all black.
func (b *builder) symbolFile(c *model.Component, src *model.Value, box scene.Rect) []scene.Item {
	p := b.picture(src)
	if p == nil {
		return placeholder(src.Text(), box)
	}
	if c.Get("fit").Text() == "contain" {
		box = contained(p.size.X, p.size.Y, box)
	}
	fill := scene.Paint{Colour: b.textColour}
	if c.Has("fill") {
		fill = paint(c.Get("fill"), box)
	}
	current := fill.Colour
	if fill.Stops != nil {
		current = black
	}
	items := b.show(p, src, p.whole(), box, current)
	if fill.Visible() && fill.Colour != black && isAllBlack(items) {
		items = scene.Tint(items, fill)
	}
	return tinted(c, items, box)
}

var black = color.NRGBA{A: 255}

func isAllBlack(items []scene.Item) bool {
	return !slices.ContainsFunc(items, func(item scene.Item) bool {
		if item.Group != nil {
			return !isAllBlack(item.Group.Items)
		}
		ink := item.Paint.Colour
		return item.Image != nil || item.Paint.Stops != nil || max(ink.R, ink.G, ink.B) > 0
	})
}

// aroundFocus picks the stretch of a length that is shown. The focus comes as near its middle as the ends allow.
func (p *picture) aroundFocus(length, shown, focus float64) (start, size float64) {
	if p.drawing == nil {
		shown = max(math.Round(shown), 1)
	}
	return p.snap(min(max(focus*length-shown/2, 0), length-shown)), shown
}
