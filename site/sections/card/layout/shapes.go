package layout

import (
	"image/color"
	"math"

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

func ink(c *model.Component, box scene.Rect) typeset.Ink {
	return typeset.Ink{Fill: paint(c.Get("fill"), box), Stroke: paint(c.Get("stroke"), box), StrokeWidth: c.Get("strokeWidth").Number()}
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

func (a *artist) shape(c *model.Component, box scene.Rect) (items []scene.Item) {
	ink := ink(c, box)
	stroked := ink.Stroke.Visible() && ink.StrokeWidth > 0
	edge := outline(c, box, 0)
	if stroked && ink.Stroke.Colour.A == 255 {
		edge = outline(c, box, min(ink.StrokeWidth/2, 1)) // or the fill would show as a fringe
	}
	if ink.Fill.Visible() {
		items = append(items, scene.Fill(edge, ink.Fill))
	}
	items = append(items, scene.Clip(a.stack(c.Children, box), edge)...)
	if stroked {
		// Mirrored, the inner edge runs the other way round, and so cuts a hole.
		hole := outline(c, box, ink.StrokeWidth).Transform(scene.Matrix{-1, 0, 0, 1, 2 * box.Centre().X, 0})
		items = append(items, scene.Fill(append(outline(c, box, 0), hole...), ink.Stroke))
	}
	return items
}

func (a *artist) symbol(c *model.Component, box scene.Rect) (items []scene.Item) {
	data := c.Get("path")
	if name := c.Get("name"); data.Text() == "" && name.Text() != "" {
		if data = a.card.Symbol(name); data == nil {
			return placeholder(name.Text(), box)
		}
	}
	if !a.spend(&a.traced, model.MaxPathData, data, "path data") {
		return nil
	}
	path, err := scene.ParsePath(data.Text())
	if err != nil {
		a.card.Fail(data, "invalid-value", "This is not SVG path data: %v", err)
		return placeholder("path", box)
	}
	view := scene.Rect{W: 100, H: 100}
	if n := c.Get("viewBox").Items(); n != nil {
		view = scene.Rect{X: n[0].Number(), Y: n[1].Number(), W: max(n[2].Number(), 1e-3), H: max(n[3].Number(), 1e-3)}
	}
	if c.Get("fit").Text() == "contain" {
		box = contained(view.W, view.H, box)
	}
	path = path.Transform(view.Matrix().Inverse().Then(box.Matrix()))
	ink := ink(c, box)
	if ink.Fill.Visible() && path != nil {
		items = append(items, scene.Fill(path, ink.Fill))
	}
	if width := ink.StrokeWidth * math.Sqrt(box.W/view.W*box.H/view.H); ink.Stroke.Visible() && width > 0 && path != nil {
		items = append(items, scene.Fill(path.Stroke(width), ink.Stroke))
	}
	return items
}

// contained is the largest box of some proportions that fits in the middle of another.
func contained(width, height float64, box scene.Rect) scene.Rect {
	scale := min(box.W/width, box.H/height)
	return scene.Rect{X: box.X + (box.W-width*scale)/2, Y: box.Y + (box.H-height*scale)/2, W: width * scale, H: height * scale}
}

// placeholder stands for something that cannot be drawn, and says what.
func placeholder(what string, box scene.Rect) []scene.Item {
	loud, pale := scene.Paint{Colour: color.NRGBA{200, 0, 110, 255}}, scene.Paint{Colour: color.NRGBA{255, 225, 240, 255}}
	side := min(box.W, box.H)
	cross, _ := scene.ParsePath("M0 0H1V1H0ZM0 0L1 1M1 0L0 1")
	items := []scene.Item{scene.Fill(box.Path(), pale), scene.Fill(cross.Transform(box.Matrix()).Stroke(max(side/60, 2)), loud)}
	const legible = 60
	if runes := []rune(what); side >= legible {
		room := box.Inset(side / 10)
		label, _ := typeset.Shape([]typeset.Piece{{Text: "Missing\n" + string(runes[:min(len(runes), 80)]), Style: typeset.Bold}},
			typeset.Options{Family: typeset.Builtin("sans"), LineHeight: 1.1, Wrap: true}).Fit(room.W, room.H, 40, 10)
		items = append(items, label.Draw(room, 0.5, 0.5, typeset.Ink{Fill: loud, Stroke: pale, StrokeWidth: label.Size / 4})...)
	}
	return scene.Clip(items, box.Path())
}
