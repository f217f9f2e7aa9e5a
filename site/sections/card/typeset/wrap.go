package typeset

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/shaping"
)

// addParagraph breaks a paragraph into lines. A line that ends at a soft hyphen and has no room
// for it is broken again, with that room kept.
func (b *Block) addParagraph(p *paragraph, policy shaping.LineBreakPolicy) {
	if len(p.runs) == 0 {
		b.addLine(line{paragraph: p, span: span{width: b.room.W}})
		return
	}
	first, height := len(b.lines), b.Height
	kept := map[int]float64{}
	for !b.wrap(p, policy, kept) {
		b.lines, b.Height = b.lines[:first], height
	}
}

// wrap adds a paragraph's lines, each short of its span by what is kept. It stops at one that must keep more.
func (b *Block) wrap(p *paragraph, policy shaping.LineBreakPolicy, kept map[int]float64) (finished bool) {
	runs := slices.Clone(p.runs)
	for i := range runs {
		runs[i].Glyphs = slices.Clone(runs[i].Glyphs) // the wrapper trims spaces in place
	}
	var wrapper shaping.LineWrapper
	wrapper.Prepare(shaping.WrapConfig{Direction: p.direction, BreakPolicy: policy}, p.breakable, shaping.NewSliceIterator(runs))
	for n, done := 0, false; !done; n++ {
		l := line{paragraph: p, span: b.nextSpan()}
		if n > 0 {
			l.span = p.indented(l.span, b.Size)
		}
		width := math.Inf(1)
		if b.text.options.Wrap {
			width = l.span.width/b.Size*em - kept[n]
		}
		var wrapped shaping.WrappedLine
		wrapped, done = wrapper.WrapNextLineF(toFixed(width))
		if wrapped.Line == nil {
			continue
		}
		l.runs = slices.Clone(wrapped.Line)
		if hyphen, isBroken := p.hyphens[wrapped.NextLine-1]; isBroken && !done {
			if kept[n] == 0 && advanceOf(l.runs)+fromFixed(hyphen.Advance) > width {
				kept[n] = fromFixed(hyphen.Advance)
				return false
			}
			hyphen.VisualIndex = int32(len(l.runs))
			if p.isRightToLeft() {
				hyphen.VisualIndex = -1
			}
			l.runs = append(l.runs, hyphen)
		}
		b.addLine(l)
	}
	return true
}

func advanceOf(runs []shaping.Output) (sum float64) {
	for _, run := range runs {
		sum += fromFixed(run.Advance)
	}
	return sum
}

func (p *paragraph) isRightToLeft() bool { return p.direction == di.DirectionRTL }

func (p *paragraph) indented(s span, size float64) span {
	indent := p.indent * size / em
	s.width -= indent
	if !p.isRightToLeft() {
		s.left += indent
	}
	return s
}

// bulletWidth is how wide a paragraph's bullet is with the space after it, if it has one.
func (p *paragraph) bulletWidth() (width float64) {
	const bullets, length = "•◦‣▪·-–—*", 2
	if len(p.runes) <= length || !strings.ContainsRune(bullets, p.runes[0]) || p.runes[1] != ' ' {
		return 0
	}
	for _, run := range p.runs {
		for _, glyph := range run.Glyphs {
			if glyph.TextIndex() < length {
				width += fromFixed(glyph.Advance)
			}
		}
	}
	return width
}

const statSide = `(?:[-+−–]?[0-9XYZN*?@]|[-+−–][xyzn])+` // an @ stands for an inline drawing

var stat = regexp.MustCompile(statSide + "/" + statSide)

// keepStatsWhole passes a pair such as +X/+X or */* off as a word, in which no line breaks.
func keepStatsWhole(runes []rune) []rune {
	if !slices.Contains(runes, '/') {
		return runes
	}
	asWord := func(found string) string { return strings.Repeat("a", utf8.RuneCountInString(found)) }
	return []rune(stat.ReplaceAllStringFunc(string(runes), asWord))
}
