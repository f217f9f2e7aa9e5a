package layout

import (
	"image/color"
	"math"
	"strings"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/sections/card/typeset"
)

// paint reads a checked colour or gradient, for a box.
func paint(v *model.Value, box scene.Rect) scene.Paint {
	if !v.IsObject() {
		colour, _ := scene.ParseColour(v.Text())
		return scene.Paint{Colour: colour}
	}
	colours, places := v.Get("gradient").Items(), v.Get("stops").Items()
	stops := make([]scene.Stop, len(colours))
	for i, colour := range colours {
		stops[i] = scene.Stop{At: float64(i) / float64(len(stops)-1), Colour: paint(colour, box).Colour}
		if i < len(places) {
			stops[i].At = places[i].Number()
		}
		stops[i].At = max(stops[i].At, stops[max(i-1, 0)].At)
	}
	angle := 180.0
	if v.Get("angle").Text() != "" {
		angle = v.Get("angle").Number()
	}
	return scene.Gradient(stops, v.Get("radial").Flag(), angle, box)
}

func inkOf(c *model.Component, box scene.Rect) typeset.Ink {
	return typeset.Ink{
		Fill:        paint(c.Get("fill"), box),
		Stroke:      paint(c.Get("stroke"), box),
		StrokeWidth: c.Get("strokeWidth").Number(),
	}
}

// outline is the edge of a shape or an image, drawn some way inside its box.
func outline(c *model.Component, box scene.Rect, inset float64) scene.Path {
	inner, side := box.Inset(inset), min(box.W, box.H)
	if c.Get("shape").Text() == "ellipse" {
		return inner.Rounded(inner.W/2, inner.H/2)
	}
	radius := max(min(c.Get("radius").Length(side), side/2)-inset, 0)
	return inner.Rounded(radius, radius)
}

// shape draws up to an outer box, which takes in any bleed. Within the cut it looks the same either way.
func (b *builder) shape(c *model.Component, box, outer scene.Rect) (items []scene.Item) {
	ink := inkOf(c, box)
	stroked := ink.Stroke.Visible() && ink.StrokeWidth > 0
	edge := outline(c, outer, 0)
	if stroked && ink.Stroke.Colour.A == 255 {
		edge = outline(c, outer, min(ink.StrokeWidth/2, 1)) // or the fill would show as a fringe
	}
	if ink.Fill.Visible() {
		items = append(items, scene.Fill(edge, ink.Fill))
	}
	items = append(items, scene.Clip(b.stack(c.Children, box), edge)...)
	if stroked {
		// Mirrored, the inner edge runs the other way round, and so cuts a hole.
		mirror := scene.Matrix{-1, 0, 0, 1, 2 * box.Centre().X, 0}
		hole := outline(c, box, ink.StrokeWidth).Transform(mirror)
		border := append(outline(c, outer, 0), hole...)
		items = append(items, scene.Fill(border, ink.Stroke))
	}
	return items
}

func (b *builder) symbol(c *model.Component, box scene.Rect) (items []scene.Item) {
	data, name := c.Get("path"), c.Get("name")
	switch src := c.Get("src"); {
	case strings.TrimSpace(src.Text()) != "":
		return b.symbolFile(c, src, box)
	case data.Text() != "" || name.Text() == "":
	case isSVG(name):
		data = name
	default:
		data = b.card.Symbol(name)
		if data == nil {
			return placeholder(name.Text(), box)
		}
	}
	if isSVG(data) {
		return b.symbolFile(c, data, box)
	}
	if !b.spend(&b.pathBytes, model.MaxPathData, data, "path data") {
		return nil
	}
	path, err := scene.ParsePath(data.Text())
	if err != nil {
		b.card.Fail(data, "invalid-value", "This is not SVG path data: %v", err)
		return placeholder("path", box)
	}
	if path == nil {
		return nil
	}
	view := viewBox(c)
	if c.Get("fit").Text() == "contain" {
		box = contained(view.W, view.H, box)
	}
	path = path.Transform(view.Matrix().Inverse().Then(box.Matrix()))
	ink := inkOf(c, box)
	if ink.Fill.Visible() {
		items = append(items, scene.Fill(path, ink.Fill))
	}
	meanScale := math.Sqrt(box.W / view.W * box.H / view.H)
	if c.Get("strokeWidth").HadUnit() {
		meanScale = 1
	}
	if width := ink.StrokeWidth * meanScale; width > 0 && ink.Stroke.Visible() {
		items = append(items, scene.Fill(path.Stroke(width), ink.Stroke))
	}
	return tinted(c, items, box)
}

// viewBox is the part of a symbol's own plane that fills its box.
func viewBox(c *model.Component) scene.Rect {
	const leastSide = 1e-3
	n := c.Get("viewBox").Items()
	if n == nil {
		return scene.Rect{W: 100, H: 100}
	}
	return scene.Rect{X: n[0].Number(), Y: n[1].Number(), W: max(n[2].Number(), leastSide), H: max(n[3].Number(), leastSide)}
}

// contained is the largest box of some proportions that fits in the middle of another.
func contained(width, height float64, box scene.Rect) scene.Rect {
	scale := min(box.W/width, box.H/height)
	return scene.Rect{X: box.X + (box.W-width*scale)/2, Y: box.Y + (box.H-height*scale)/2, W: width * scale, H: height * scale}
}

// placeholder stands for something that cannot be drawn, and says what.
func placeholder(what string, box scene.Rect) []scene.Item {
	const legibleSide, longestLabel, largestSize, leastSize = 60, 80, 40, 10
	loud := scene.Paint{Colour: color.NRGBA{200, 0, 110, 255}}
	pale := scene.Paint{Colour: color.NRGBA{255, 225, 240, 255}}
	side := min(box.W, box.H)
	crossedSquare, _ := scene.ParsePath("M0 0H1V1H0ZM0 0L1 1M1 0L0 1")
	cross := crossedSquare.Transform(box.Matrix()).Stroke(max(side/60, 2))
	items := []scene.Item{scene.Fill(box.Path(), pale), scene.Fill(cross, loud)}
	if side >= legibleSide {
		runes := []rune(what)
		piece := typeset.Piece{Text: "Missing\n" + string(runes[:min(len(runes), longestLabel)]), Style: typeset.Bold}
		options := typeset.Options{Families: []typeset.Family{typeset.Builtin("sans")}, LineHeight: 1.1, Wrap: true}
		text := typeset.Shape([]typeset.Piece{piece}, options)
		label, _ := text.Fit(typeset.Room{Rect: box.Inset(side / 10), Down: 0.5}, largestSize, leastSize)
		ink := typeset.Ink{Fill: loud, Stroke: pale, StrokeWidth: label.Size / 4}
		items = append(items, label.Draw("center", ink)...)
	}
	return scene.Clip(items, box.Path())
}
