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

// shape fills in the rest of a paragraph from its characters.
func (s *shaper) shape(t *Text, p *paragraph) {
	if base, _, _ := strings.Cut(strings.ToLower(t.options.Lang), "-"); base == "fr" {
		p.characters = spaceInFrench(p.characters)
	}
	p.fonts = map[*font.Face]*Font{}
	for _, c := range p.characters {
		p.runes = append(p.runes, c.rune)
	}
	p.direction = directionOf(p.runes)
	for start := 0; start < len(p.runes); {
		if p.characters[start].inline != nil {
			p.runs = append(p.runs, p.inlineRun(start))
			start++
			continue
		}
		end := p.styleEnd(start)
		p.runs = append(p.runs, s.textRuns(t, p, start, end)...)
		start = end
	}
	shaping.AddSpacing(p.runs, p.runes, 0, toFixed(t.options.Tracking*em))
}

// styleEnd finds where some text meets another style or an inline drawing.
func (p *paragraph) styleEnd(start int) int {
	style := p.characters[start].style
	end := start + 1
	for end < len(p.characters) && p.characters[end].style == style && p.characters[end].inline == nil {
		end++
	}
	return end
}

// inlineRun passes an inline drawing off as one glyph, so that lines are broken with room for it.
func (p *paragraph) inlineRun(at int) shaping.Output {
	advance := toFixed(p.characters[at].inline.Advance * em)
	return shaping.Output{
		Advance:   advance,
		Direction: p.direction,
		Runes:     shaping.Range{Offset: at, Count: 1},
		Glyphs:    []shaping.Glyph{{Advance: advance, Width: advance, ClusterIndex: at, RuneCount: 1, GlyphCount: 1}},
	}
}

var (
	liningFigures = shaping.FontFeature{Tag: opentype.MustNewTag("lnum"), Value: 1}
	noLigatures   = shaping.FontFeature{Tag: opentype.MustNewTag("liga"), Value: 0}
)

// textRuns shapes characters of one style: a run for each font, script and direction among them.
func (s *shaper) textRuns(t *Text, p *paragraph, start, end int) (runs []shaping.Output) {
	style := p.characters[start].style
	choose := faceChooser(func(r rune) *font.Face {
		chosen := t.fontFor(r, style)
		face := s.faceOf(chosen)
		p.fonts[face] = chosen
		return face
	})
	input := shaping.Input{
		Text:         p.runes,
		RunStart:     start,
		RunEnd:       end,
		Direction:    p.direction,
		Size:         fixed.I(em),
		Language:     language.NewLanguage(t.options.Lang),
		FontFeatures: []shaping.FontFeature{liningFigures},
	}
	if t.options.Tracking != 0 { // the letters of a ligature cannot be moved apart
		input.FontFeatures = append(input.FontFeatures, noLigatures)
	}
	for _, part := range s.segmenter.Split(input, choose) {
		run := s.Shape(part)
		for _, glyph := range run.Glyphs {
			p.fonts[run.Face].outline(run.Face, glyph.GlyphID) // read now, while no other goroutine has the face
		}
		runs = append(runs, run)
	}
	return runs
}

func (s *shaper) faceOf(f *Font) *font.Face {
	if s.faces[f] == nil {
		s.faces[f] = font.NewFace(f.parsed)
	}
	return s.faces[f]
}

// fontFor falls back on a built-in font for a character that the family lacks, and notes it.
func (t *Text) fontFor(r rune, style Style) *Font {
	own, _ := t.options.Family.nearest(style)
	_, hasGlyph := own.parsed.NominalGlyph(r)
	if hasGlyph || isInvisible(r) {
		return own
	}
	if !slices.Contains(t.Missing, r) {
		t.Missing = append(t.Missing, r)
	}
	return Builtin(BuiltinFamilies[0])(style)
}

func isInvisible(r rune) bool {
	return unicode.In(r, unicode.Zs, unicode.Cf, unicode.Variation_Selector)
}

// directionOf follows the paragraph's first letter.
func directionOf(runes []rune) di.Direction {
	for _, r := range runes {
		properties, _ := bidi.LookupRune(r)
		switch properties.Class() {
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
		space := character{full, c.style, nil}
		if strings.ContainsRune(";!?", c.rune) {
			space.rune = narrow
		}
		switch {
		case before == '«' && c.rune == ' ':
			c = space
		case before == '«' && !unicode.IsSpace(c.rune):
			spaced = append(spaced, space)
		case !strings.ContainsRune(":;!?»", c.rune) || before == 0: // it needs no space
		case before == ' ':
			spaced[len(spaced)-1] = space
		case unicode.IsSpace(before): // the writer chose a kind of space
		case c.rune == '»' || endsPhrase(before, after):
			spaced = append(spaced, space)
		}
		spaced = append(spaced, c)
	}
	return spaced
}

// endsPhrase reports whether a mark between two characters is the first of those that
// end a phrase, unlike the colon in 12:30, the second mark of ?! and the one in (?).
func endsPhrase(before, after rune) bool {
	isFirst := !strings.ContainsRune("!?(", before)
	atEnd := unicode.IsSpace(after) || strings.ContainsRune("!?»)", after)
	return isFirst && atEnd
}

// The shaper counts in 64ths. A length is capped, since an unwrapped line's is infinite.
const fixedOne, fixedLimit = 64, 1 << 30

func toFixed(value float64) fixed.Int26_6 {
	return fixed.Int26_6(min(max(value*fixedOne, -fixedLimit), fixedLimit))
}

func fromFixed(value fixed.Int26_6) float64 { return float64(value) / fixedOne }
