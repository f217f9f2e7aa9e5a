package typeset

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-text/typesetting/shaping"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// Block is text broken into lines at one size, in pixels.
type Block struct {
	Size, Width, Height float64

	text  *Text
	lines []line
}

type line struct {
	paragraph       *paragraph
	runs            shaping.Line
	width, baseline float64
	rule            float64 // how far down the rule above it lies, if it has one
}

// Fit finds the largest size, down to a floor, at which the text fits a box.
// If there is none it gives the text at the floor.
func (t *Text) Fit(width, height, size, floor float64) (block *Block, fits bool) {
	const slack, precision = 0.01, 0.1
	within := func(b *Block) bool { return b.Width <= width+slack && b.Height <= height+slack }
	if block = t.Break(width, size); within(block) {
		return block, true
	}
	floor = min(floor, size)
	if block = t.Break(width, floor); !within(block) {
		block = t.lines(width, floor, shaping.WhenNecessary) // breaking a word is the last resort
		return block, within(block)
	}
	for size-block.Size > precision {
		if middle := t.Break(width, (size+block.Size)/2); within(middle) {
			block = middle
		} else {
			size = middle.Size
		}
	}
	return block, true
}

// Break sets the text at one size, in lines no wider than width where it can.
func (t *Text) Break(width, size float64) *Block { return t.lines(width, size, shaping.Never) }

func (t *Text) lines(width, size float64, policy shaping.LineBreakPolicy) *Block {
	const capitals, rulePadding = 0.66, 0.2 // in ems
	if !t.options.Wrap {
		width = math.Inf(1)
	}
	b := &Block{Size: size, text: t}
	// Capitals are centred in their line, whatever spacing the font asks for.
	ascent, descent := (t.options.LineHeight+capitals)/2, (t.options.LineHeight-capitals)/2
	for i := range t.paragraphs {
		p := &t.paragraphs[i]
		rule := 0.0
		if i > 0 {
			b.Height += t.options.Gap * size
		}
		if p.ruled {
			rule = b.Height + rulePadding*size
			b.Height += (2*rulePadding + t.options.Gap) * size
		}
		for _, runs := range p.wrap(width/size*em, policy) {
			l := line{paragraph: p, runs: runs, rule: rule}
			tallest := ascent
			for _, run := range runs {
				l.width += fromFixed(run.Advance) * size / em
				if inline := p.characters[run.Runes.Offset].inline; inline != nil {
					tallest = max(tallest, inline.Ascent)
				}
			}
			l.baseline, rule = b.Height+tallest*size, 0
			b.Width, b.Height, b.lines = max(b.Width, l.width), l.baseline+descent*size, append(b.lines, l)
		}
	}
	return b
}

func (p *paragraph) wrap(width float64, policy shaping.LineBreakPolicy) []shaping.Line {
	if len(p.runs) == 0 {
		return []shaping.Line{nil}
	}
	runs := slices.Clone(p.runs)
	for i := range runs {
		runs[i].Glyphs = slices.Clone(runs[i].Glyphs) // the wrapper trims spaces in place
	}
	config := shaping.WrapConfig{Direction: p.direction, BreakPolicy: policy}
	lines, _ := new(shaping.LineWrapper).WrapParagraphF(config, toFixed(width), p.runes, shaping.NewSliceIterator(runs))
	return lines
}

// Ink is how text is painted.
type Ink struct {
	Fill, Stroke scene.Paint
	StrokeWidth  float64 // of the outline that shows around the letters
}

// Draw places the block in a box. An alignment is 0 at the left or top, and 1 at
// the right or bottom. A line that is too wide is condensed.
func (b *Block) Draw(box scene.Rect, across, down float64, ink Ink) []scene.Item {
	const slant, boldening = 0.2, 0.03
	var glyphs []scene.Glyph
	var thickened scene.Path
	var others []scene.Item
	top := box.Y + max(box.H-b.Height, 0)*down
	for _, l := range b.lines {
		condensed := min(1, box.W/max(l.width, 1e-9))
		place := scene.Matrix{condensed * b.Size / em, 0, 0, b.Size / em, box.X + (box.W-l.width*condensed)*across, top + l.baseline}
		if l.rule > 0 {
			rule := scene.Fill(scene.Rect{X: box.X + box.W*0.06, Y: top + l.rule, W: box.W * 0.88, H: b.Size / 22}.Path(), ink.Fill)
			rule.Opacity = 0.3
			others = append(others, rule)
		}
		x := 0.0
		for _, run := range slices.SortedFunc(slices.Values(l.runs), func(a, b shaping.Output) int { return cmp.Compare(a.VisualIndex, b.VisualIndex) }) {
			first := l.paragraph.characters[run.Runes.Offset]
			if first.inline != nil {
				others = append(others, scene.Transform(first.inline.Items, scene.Matrix{em, 0, 0, em, x, 0}.Then(place))...)
				x += fromFixed(run.Advance)
				continue
			}
			font := l.paragraph.fonts[run.Face]
			own, imitated := b.text.options.Family.nearest(first.style)
			for _, g := range run.Glyphs {
				m := scene.Translate(x+fromFixed(g.XOffset), -fromFixed(g.YOffset))
				if x += fromFixed(g.Advance); font == own && imitated&Italic != 0 {
					m[2] = -slant
				}
				glyph := scene.Glyph{Outline: font.outline(run.Face, g.GlyphID), Matrix: m.Then(place)}
				if len(*glyph.Outline) > 0 {
					glyphs = append(glyphs, glyph)
				}
				if font == own && imitated&Bold != 0 {
					thickened = append(thickened, glyph.Outline.Transform(glyph.Matrix).Stroke(boldening*b.Size)...)
				}
			}
		}
	}
	if thickened != nil {
		others = append(others, scene.Fill(thickened, ink.Fill))
	}
	return append(paint(glyphs, ink), others...)
}

func paint(glyphs []scene.Glyph, ink Ink) (items []scene.Item) {
	joined := func() (path scene.Path) {
		for _, glyph := range glyphs {
			path = append(path, glyph.Outline.Transform(glyph.Matrix)...)
		}
		return path
	}
	if glyphs == nil {
		return nil
	}
	if ink.StrokeWidth > 0 && ink.Stroke.Visible() {
		items = append(items, scene.Fill(joined().Stroke(2*ink.StrokeWidth), ink.Stroke))
	}
	if ink.Fill.Stops != nil {
		return append(items, scene.Fill(joined(), ink.Fill))
	}
	return append(items, scene.Item{Glyphs: glyphs, Paint: ink.Fill, Opacity: 1})
}
