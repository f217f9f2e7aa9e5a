package typeset

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// em is the one size at which text is shaped. It is then scaled, because the
// shaper rounds sizes to whole pixels.
const em = 1000

// Inline is a drawing that flows with the text. It is measured in ems, from its
// left end on the baseline.
type Inline struct {
	Items           []scene.Item
	Advance, Ascent float64
}

// Piece is some text in one style, or an inline drawing.
type Piece struct {
	Text   string
	Style  Style
	Inline *Inline
	Rule   bool // a thin line goes here, between two paragraphs
}

// Options is how text is set, whatever its size.
type Options struct {
	Family     Family
	Lang       string
	Tracking   float64 // extra space between letters, in ems
	LineHeight float64 // in ems
	Gap        float64 // extra space between paragraphs, in ems
	Wrap       bool
}

// Text is shaped once, and can then be tried at any size.
type Text struct {
	Missing []rune // what the family has no glyph for

	options    Options
	paragraphs []paragraph
}

type character struct {
	rune
	style  Style
	inline *Inline
}

type paragraph struct {
	characters []character
	runes      []rune
	runs       []shaping.Output
	fonts      map[*font.Face]*Font
	direction  di.Direction
	ruled      bool
}

// Shape chooses the glyphs for some pieces.
func Shape(pieces []Piece, options Options) *Text {
	t := &Text{options: options, paragraphs: make([]paragraph, 1)}
	for _, piece := range pieces {
		if piece.Rule {
			t.paragraphs = append(t.paragraphs, paragraph{ruled: true})
		}
		if piece.Inline != nil {
			piece.Text = "@" // lines break around it as around a letter, so {2}{u} stays whole
		}
		for _, r := range norm.NFC.String(piece.Text) {
			last := &t.paragraphs[len(t.paragraphs)-1]
			switch {
			case r == '\n' && options.Wrap:
				t.paragraphs = append(t.paragraphs, paragraph{})
			case r == '\r':
			case unicode.IsControl(r) || r == '\u2028' || r == '\u2029':
				last.characters = append(last.characters, character{' ', piece.Style, nil})
			default:
				last.characters = append(last.characters, character{r, piece.Style, piece.Inline})
			}
		}
	}
	s := shapers.Get().(*shaper)
	defer shapers.Put(s)
	for i := range t.paragraphs {
		s.shape(t, &t.paragraphs[i])
	}
	return t
}

// shaper holds what is worth reusing and cannot be shared between goroutines.
type shaper struct {
	shaping.HarfbuzzShaper
	segmenter shaping.Segmenter
	faces     map[*Font]*font.Face
}

var shapers = sync.Pool{New: func() any {
	s := &shaper{faces: map[*Font]*font.Face{}}
	s.SetFontCacheSize(16)
	return s
}}

type faceChooser func(rune) *font.Face

func (f faceChooser) ResolveFace(r rune) *font.Face { return f(r) }

func (s *shaper) shape(t *Text, p *paragraph) {
	if base, _, _ := strings.Cut(strings.ToLower(t.options.Lang), "-"); base == "fr" {
		p.characters = spaceInFrench(p.characters)
	}
	p.fonts = map[*font.Face]*Font{}
	for _, c := range p.characters {
		p.runes = append(p.runes, c.rune)
	}
	p.direction = directionOf(p.runes)
	for start, end := 0, 0; start < len(p.runes); start = end {
		first := p.characters[start]
		for end++; first.inline == nil && end < len(p.runes) && p.characters[end].style == first.style && p.characters[end].inline == nil; {
			end++
		}
		if first.inline != nil {
			advance := toFixed(first.inline.Advance * em)
			p.runs = append(p.runs, shaping.Output{Advance: advance, Direction: p.direction, Runes: shaping.Range{Offset: start, Count: 1},
				Glyphs: []shaping.Glyph{{Advance: advance, Width: advance, ClusterIndex: start, RuneCount: 1, GlyphCount: 1}}})
			continue
		}
		choose := faceChooser(func(r rune) *font.Face {
			chosen := t.fontFor(r, first.style)
			if s.faces[chosen] == nil {
				s.faces[chosen] = font.NewFace(chosen.parsed)
			}
			p.fonts[s.faces[chosen]] = chosen
			return s.faces[chosen]
		})
		input := shaping.Input{Text: p.runes, RunStart: start, RunEnd: end, Direction: p.direction, Size: fixed.I(em), Language: language.NewLanguage(t.options.Lang),
			FontFeatures: []shaping.FontFeature{{Tag: opentype.MustNewTag("lnum"), Value: 1}}}
		if t.options.Tracking != 0 {
			input.FontFeatures = append(input.FontFeatures, shaping.FontFeature{Tag: opentype.MustNewTag("liga")})
		}
		for _, part := range s.segmenter.Split(input, choose) {
			run := s.Shape(part)
			for _, glyph := range run.Glyphs {
				p.fonts[run.Face].outline(run.Face, glyph.GlyphID) // while the face is ours alone
			}
			p.runs = append(p.runs, run)
		}
	}
	shaping.AddSpacing(p.runs, p.runes, 0, toFixed(t.options.Tracking*em))
}

// fontFor falls back on a built-in font for a character that the family lacks, and notes it.
func (t *Text) fontFor(r rune, style Style) *Font {
	own, _ := t.options.Family.nearest(style)
	if _, has := own.parsed.NominalGlyph(r); has || unicode.In(r, unicode.Zs, unicode.Cf, unicode.Variation_Selector) {
		return own
	}
	if !slices.Contains(t.Missing, r) {
		t.Missing = append(t.Missing, r)
	}
	return Builtin(Keywords[0])(style)
}

// directionOf follows the paragraph's first letter.
func directionOf(runes []rune) di.Direction {
	for _, r := range runes {
		switch properties, _ := bidi.LookupRune(r); properties.Class() {
		case bidi.L:
			return di.DirectionLTR
		case bidi.R, bidi.AL:
			return di.DirectionRTL
		}
	}
	return di.DirectionLTR
}

// spaceInFrench puts a no-break space before : ; ! ? » and after «, whether or not one was typed.
func spaceInFrench(text []character) []character {
	const full, narrow = '\u00a0', '\u202f'
	var spaced []character
	for i, c := range text {
		before, after := rune(0), ' '
		if i > 0 {
			before = text[i-1].rune
		}
		if i+1 < len(text) {
			after = text[i+1].rune
		}
		ends := unicode.IsSpace(after) || strings.ContainsRune("!?»)", after) // unlike the colon in 12:30
		space := character{full, c.style, nil}
		if strings.ContainsRune(";!?", c.rune) {
			space.rune = narrow
		}
		switch {
		case before == '«' && c.rune == ' ':
			c = space
		case before == '«' && !unicode.IsSpace(c.rune):
			spaced = append(spaced, space)
		case !strings.ContainsRune(":;!?»", c.rune) || before == 0:
		case before == ' ':
			spaced[len(spaced)-1] = space
		case c.rune == '»' && !unicode.IsSpace(before), ends && !unicode.IsSpace(before) && !strings.ContainsRune("!?(", before):
			spaced = append(spaced, space)
		}
		spaced = append(spaced, c)
	}
	return spaced
}

func toFixed(value float64) fixed.Int26_6 { return fixed.Int26_6(min(max(value*64, -1<<30), 1<<30)) }

func fromFixed(value fixed.Int26_6) float64 { return float64(value) / 64 }
