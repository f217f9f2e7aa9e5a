package typeset

import (
	"math"
	"slices"

	"github.com/go-text/typesetting/shaping"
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
	block = t.Break(width, size)
	if within(block) {
		return block, true
	}
	floor = min(floor, size)
	block = t.Break(width, floor)
	if !within(block) {
		block = t.lines(width, floor, shaping.WhenNecessary) // breaking a word is the last resort
		return block, within(block)
	}
	tooLarge := size
	for tooLarge-block.Size > precision {
		if middle := t.Break(width, (tooLarge+block.Size)/2); within(middle) {
			block = middle
		} else {
			tooLarge = middle.Size
		}
	}
	return block, true
}

// Break sets the text at one size, in lines no wider than width where it can.
func (t *Text) Break(width, size float64) *Block { return t.lines(width, size, shaping.Never) }

func (t *Text) lines(width, size float64, policy shaping.LineBreakPolicy) *Block {
	const capHeight, rulePadding = 0.66, 0.2 // in ems
	if !t.options.Wrap {
		width = math.Inf(1)
	}
	b := &Block{Size: size, text: t}
	// Capitals are centred in their line, whatever spacing the font asks for.
	ascent := (t.options.LineHeight + capHeight) / 2
	descent := (t.options.LineHeight - capHeight) / 2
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
			l.baseline = b.Height + tallest*size
			b.lines = append(b.lines, l)
			b.Width = max(b.Width, l.width)
			b.Height = l.baseline + descent*size
			rule = 0 // only a paragraph's first line has one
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
