package typeset

import (
	"cmp"
	"slices"

	"github.com/go-text/typesetting/shaping"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// Ink is how text is painted.
type Ink struct {
	Fill, Stroke scene.Paint
	StrokeWidth  float64 // of the outline that shows around the letters
}

// drawing gathers what a block is drawn with.
type drawing struct {
	block     *Block
	glyphs    []scene.Glyph
	thickened scene.Path   // outlines that imitate a bold font
	others    []scene.Item // rules and inline drawings
}

// Draw places the block in a box. An alignment is 0 at the left or top, and 1 at
// the right or bottom. A line that is too wide is condensed.
func (b *Block) Draw(box scene.Rect, across, down float64, ink Ink) []scene.Item {
	d := drawing{block: b}
	top := box.Y + max(box.H-b.Height, 0)*down
	for _, l := range b.lines {
		if l.rule > 0 {
			d.addRule(box, top+l.rule, ink.Fill)
		}
		condensed := min(1, box.W/max(l.width, 1e-9))
		left := box.X + (box.W-l.width*condensed)*across
		d.addLine(l, scene.Matrix{condensed * b.Size / em, 0, 0, b.Size / em, left, top + l.baseline})
	}
	items := append(paint(d.glyphs, ink), d.others...)
	if d.thickened != nil {
		items = append(items, scene.Fill(d.thickened, ink.Fill))
	}
	return items
}

func (d *drawing) addRule(box scene.Rect, y float64, fill scene.Paint) {
	bar := scene.Rect{X: box.X + box.W*0.06, Y: y, W: box.W * 0.88, H: d.block.Size / 22}
	rule := scene.Fill(bar.Path(), fill)
	rule.Opacity = 0.3
	d.others = append(d.others, rule)
}

// addLine adds a line's runs from left to right. Place maps the line, as it was shaped, onto the card.
func (d *drawing) addLine(l line, place scene.Matrix) {
	const slant, boldening = 0.2, 0.03 // in ems
	runs := slices.Clone(l.runs)
	slices.SortFunc(runs, func(a, b shaping.Output) int { return cmp.Compare(a.VisualIndex, b.VisualIndex) })
	x := 0.0
	for _, run := range runs {
		first := l.paragraph.characters[run.Runes.Offset]
		if first.inline != nil {
			inLine := scene.Matrix{em, 0, 0, em, x, 0}
			d.others = append(d.others, scene.Transform(first.inline.Items, inLine.Then(place))...)
			x += fromFixed(run.Advance)
			continue
		}
		font := l.paragraph.fonts[run.Face]
		own, imitated := d.block.text.options.Family.nearest(first.style)
		if font != own {
			imitated = regular // the font that stands in has every style
		}
		for _, g := range run.Glyphs {
			inLine := scene.Translate(x+fromFixed(g.XOffset), -fromFixed(g.YOffset))
			if imitated&Italic != 0 {
				inLine[2] = -slant // shears what is above the baseline to the right
			}
			glyph := scene.Glyph{Outline: font.outline(run.Face, g.GlyphID), Matrix: inLine.Then(place)}
			if len(*glyph.Outline) > 0 {
				d.glyphs = append(d.glyphs, glyph)
			}
			if imitated&Bold != 0 {
				placed := glyph.Outline.Transform(glyph.Matrix)
				d.thickened = append(d.thickened, placed.Stroke(boldening*d.block.Size)...)
			}
			x += fromFixed(g.Advance)
		}
	}
}

// paint gives the letters' outline, if they have one, and then the letters.
func paint(glyphs []scene.Glyph, ink Ink) (items []scene.Item) {
	if glyphs == nil {
		return nil
	}
	if ink.StrokeWidth > 0 && ink.Stroke.Visible() {
		outline := joined(glyphs).Stroke(2 * ink.StrokeWidth) // the letters hide its inner half
		items = append(items, scene.Fill(outline, ink.Stroke))
	}
	if ink.Fill.Stops != nil { // one gradient spans them all
		return append(items, scene.Fill(joined(glyphs), ink.Fill))
	}
	return append(items, scene.Item{Glyphs: glyphs, Paint: ink.Fill, Opacity: 1})
}

func joined(glyphs []scene.Glyph) (path scene.Path) {
	for _, glyph := range glyphs {
		path = append(path, glyph.Outline.Transform(glyph.Matrix)...)
	}
	return path
}
