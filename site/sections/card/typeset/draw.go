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

// Alignment is where lines lie: "left", "center", "right", "justify", or else at the "start" or the "end" of their reading.
type Alignment string

// share is how far across its free room a line lies.
func (a Alignment) share(p *paragraph) float64 {
	switch {
	case a == "left":
		return 0
	case a == "center":
		return 0.5
	case a == "right", p.isRightToLeft() != (a == "end"):
		return 1
	}
	return 0
}

// drawing gathers what a block is drawn with.
type drawing struct {
	block  *Block
	ink    Ink
	parts  []*part
	others []scene.Item // rules, inline drawings and glyphs with colours of their own
}

// part is the letters of one fill.
type part struct {
	fill      scene.Paint
	source    *scene.Paint // nil for the ink's
	glyphs    []scene.Glyph
	thickened scene.Path // outlines that imitate a bold font
}

func (d *drawing) partFor(fill *scene.Paint) *part {
	i := slices.IndexFunc(d.parts, func(p *part) bool { return p.source == fill })
	if i < 0 {
		i = len(d.parts)
		d.parts = append(d.parts, &part{fill: *cmp.Or(fill, &d.ink.Fill), source: fill})
	}
	return d.parts[i]
}

// Draw gives the block in its room. A line that is too wide is condensed.
func (b *Block) Draw(align Alignment, ink Ink) []scene.Item {
	d := drawing{block: b, ink: ink}
	top := b.room.Y + b.top
	for _, l := range b.lines {
		if l.rule > 0 {
			d.addRule(l.span, top+l.rule)
		}
		condensed := min(1, l.span.width/max(l.width, 1e-9))
		free := l.span.width - l.width*condensed
		stretch := 0.0
		if spaces := l.spaces(); align == "justify" && !l.endsParagraph && spaces > 0 {
			stretch, free = free/float64(spaces)*em/b.Size, 0
		}
		left := b.room.X + l.span.left + free*align.share(l.paragraph)
		d.addLine(l, stretch, scene.Matrix{condensed * b.Size / em, 0, 0, b.Size / em, left, top + l.baseline})
	}
	return d.items()
}

func (d *drawing) items() (items []scene.Item) {
	var all []scene.Glyph
	for _, p := range d.parts {
		all = append(all, p.glyphs...)
	}
	if all != nil && d.ink.StrokeWidth > 0 && d.ink.Stroke.Visible() {
		outline := joined(all).Stroke(2 * d.ink.StrokeWidth) // the letters hide its inner half
		items = append(items, scene.Fill(outline, d.ink.Stroke))
	}
	for _, p := range d.parts {
		items = append(items, p.letters()...)
	}
	items = append(items, d.others...)
	for _, p := range d.parts {
		if p.thickened != nil {
			items = append(items, scene.Fill(p.thickened, p.fill))
		}
	}
	return items
}

func (d *drawing) addRule(s span, y float64) {
	bar := scene.Rect{X: d.block.room.X + s.left + s.width*0.06, Y: y, W: s.width * 0.88, H: d.block.Size / 22}
	rule := scene.Fill(bar.Path(), d.ink.Fill)
	rule.Opacity = 0.3
	d.others = append(d.others, rule)
}

// stretches recognises the spaces that justify a line: not one that ends it, nor a bullet's.
func (l line) stretches(g shaping.Glyph) bool {
	isBullets := l.paragraph.indent > 0 && g.TextIndex() == 1
	return l.paragraph.runes[g.TextIndex()] == ' ' && g.Width == 0 && g.Advance > 0 && !isBullets
}

func (l line) spaces() (count int) {
	for _, run := range l.runs {
		for _, g := range run.Glyphs {
			if l.stretches(g) {
				count++
			}
		}
	}
	return count
}

// addLine adds a line's runs from left to right, with its spaces widened by a stretch.
// Place maps the line, as it was shaped, onto the card.
func (d *drawing) addLine(l line, stretch float64, place scene.Matrix) {
	runs := slices.Clone(l.runs)
	slices.SortFunc(runs, func(a, b shaping.Output) int { return cmp.Compare(a.VisualIndex, b.VisualIndex) })
	x := 0.0
	for _, run := range runs {
		first := l.paragraph.characters[run.Runes.Offset]
		if first.inline != nil {
			d.addInline(first, scene.Translate(x, 0).Then(place))
			x += fromFixed(run.Advance)
			continue
		}
		f := l.paragraph.fontAt(run.Runes.Offset)
		for _, g := range run.Glyphs {
			inLine := scene.Translate(x+fromFixed(g.XOffset), -fromFixed(g.YOffset))
			if coloured := f.colour(run.Face, g.GlyphID).items; coloured != nil {
				d.others = append(d.others, scene.Transform(coloured, inLine.Then(place))...)
			} else {
				d.addGlyph(d.partFor(first.fill), f.outline(run.Face, g.GlyphID), f.imitated, inLine, place)
			}
			x += fromFixed(g.Advance)
			if l.stretches(g) {
				x += stretch
			}
		}
	}
}

func (d *drawing) addInline(c character, place scene.Matrix) {
	if c.inline.outline != nil {
		p := d.partFor(c.fill)
		p.glyphs = append(p.glyphs, scene.Glyph{Outline: c.inline.outline, Matrix: place})
		return
	}
	d.others = append(d.others, scene.Transform(c.inline.Items, scene.Scale(em, em).Then(place))...)
}

func (d *drawing) addGlyph(p *part, outline *scene.Path, imitated Style, inLine, place scene.Matrix) {
	const slant, boldening = 0.2, 0.03 // in ems
	if len(*outline) == 0 {
		return
	}
	if imitated&Italic != 0 {
		inLine[2] = -slant // shears what is above the baseline to the right
	}
	glyph := scene.Glyph{Outline: outline, Matrix: inLine.Then(place)}
	p.glyphs = append(p.glyphs, glyph)
	if imitated&Bold != 0 {
		placed := outline.Transform(glyph.Matrix)
		p.thickened = append(p.thickened, placed.Stroke(boldening*d.block.Size)...)
	}
}

func (p *part) letters() []scene.Item {
	switch {
	case p.glyphs == nil:
		return nil
	case p.fill.Stops != nil: // one gradient spans them all
		return []scene.Item{scene.Fill(joined(p.glyphs), p.fill)}
	}
	return []scene.Item{{Glyphs: p.glyphs, Paint: p.fill, Opacity: 1}}
}

func joined(glyphs []scene.Glyph) (path scene.Path) {
	for _, glyph := range glyphs {
		path = append(path, glyph.Outline.Transform(glyph.Matrix)...)
	}
	return path
}
