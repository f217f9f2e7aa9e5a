package typeset

import (
	"cmp"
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

	outline *scene.Path // in place of items, for a sign that is painted as the letters are
}

// Piece is some text in one style, or an inline drawing.
type Piece struct {
	Text   string
	Style  Style
	Fill   *scene.Paint // in place of the ink's
	Inline *Inline
	Rule   bool // a thin line goes here, between two paragraphs
}

// Options is how text is set, whatever its size.
type Options struct {
	Families   []Family // each stands in for what those before it lack
	Weight     float64  // of plain text, in a variable font
	Lang       string
	Tracking   float64 // extra space between letters, in ems
	LineHeight float64 // in ems
	Gap        float64 // extra space between paragraphs, in ems
	Wrap       bool
	Hang       bool // lines start after their paragraph's bullet
}

// Text is shaped once, and can then be tried at any size.
type Text struct {
	Missing    []rune // what no family has a glyph for
	Colourless []rune // what has colours that are not drawn

	options    Options
	paragraphs []paragraph
}

type character struct {
	rune
	look
	inline *Inline
}

type look struct {
	style Style
	fill  *scene.Paint
}

type paragraph struct {
	characters []character
	runes      []rune
	breakable  []rune // the same, as the rules for breaking lines should see them
	runs       []shaping.Output
	fonts      map[int]styled         // by where each run starts
	hyphens    map[int]shaping.Output // what shows if a line ends at each soft hyphen
	indent     float64                // of all lines but the first
	direction  di.Direction
	ruled      bool
}

// Shape chooses the glyphs for some pieces.
func Shape(pieces []Piece, options Options) *Text {
	options.Weight = cmp.Or(options.Weight, regularWeight)
	t := &Text{options: options, paragraphs: make([]paragraph, 1)}
	for _, piece := range pieces {
		own := look{piece.Style, piece.Fill}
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
				last.characters = append(last.characters, character{' ', own, nil})
			case t.needsSign(r):
				last.characters = append(last.characters, character{'@', own, signs()[r]})
			default:
				last.characters = append(last.characters, character{r, own, piece.Inline})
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
	p.fonts = map[int]styled{}
	p.hyphens = map[int]shaping.Output{}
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
	p.breakable = keepStatsWhole(p.runes)
	if t.options.Wrap {
		s.shapeHyphens(t, p)
	}
	if t.options.Hang {
		p.indent = p.bulletWidth()
	}
}

const softHyphen = '\u00ad'

func (s *shaper) shapeHyphens(t *Text, p *paragraph) {
	for i, c := range p.characters {
		if c.rune == softHyphen {
			face := s.faceOf(p.fontAt(i).Font)
			input := shaping.Input{Text: []rune{'-'}, RunEnd: 1, Face: face, Size: fixed.I(em), Script: language.Latin}
			hyphen := s.Shape(input)
			hyphen.Runes.Offset = i
			t.readGlyphs(p, hyphen)
			p.hyphens[i] = hyphen
		}
	}
}

// fontAt is the font of the run that holds a character.
func (p *paragraph) fontAt(i int) styled {
	for p.fonts[i].Font == nil {
		i--
	}
	return p.fonts[i]
}

// styleEnd finds where some text meets another look or an inline drawing.
func (p *paragraph) styleEnd(start int) int {
	own := p.characters[start].look
	end := start + 1
	for end < len(p.characters) && p.characters[end].look == own && p.characters[end].inline == nil {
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
	candidates := t.fontsFor(style)
	fonts := map[*font.Face]styled{}
	choose := faceChooser(func(r rune) *font.Face {
		chosen := t.choose(r, style, candidates)
		face := s.faceOf(chosen.Font)
		fonts[face] = chosen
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
	for _, whole := range s.segmenter.Split(input, choose) {
		parts := []shaping.Input{whole}
		if fonts[whole.Face].has('😀') && whole.Face != choose(' ') {
			parts = apartFromSpaces(whole, choose(' '))
		}
		for _, part := range parts {
			run := s.Shape(part)
			p.fonts[part.RunStart] = fonts[run.Face]
			t.readGlyphs(p, run)
			runs = append(runs, run)
		}
	}
	return runs
}

// apartFromSpaces gives a run's spaces another face, since those of an emoji font are as wide as its emoji.
func apartFromSpaces(whole shaping.Input, forSpaces *font.Face) (parts []shaping.Input) {
	for i := whole.RunStart; i < whole.RunEnd; i++ {
		part := whole
		part.RunStart, part.RunEnd = i, i+1
		if unicode.Is(unicode.Zs, whole.Text[i]) {
			part.Face = forSpaces
		}
		if last := len(parts) - 1; last >= 0 && parts[last].Face == part.Face {
			parts[last].RunEnd++
		} else {
			parts = append(parts, part)
		}
	}
	return parts
}

// readGlyphs has a font remember a run's drawings now, while no other goroutine has its face.
func (t *Text) readGlyphs(p *paragraph, run shaping.Output) {
	f := p.fontAt(run.Runes.Offset)
	for _, glyph := range run.Glyphs {
		f.outline(run.Face, glyph.GlyphID)
		r := p.runes[glyph.TextIndex()]
		if f.colour(run.Face, glyph.GlyphID).lost && !slices.Contains(t.Colourless, r) {
			t.Colourless = append(t.Colourless, r)
		}
	}
}

func (s *shaper) faceOf(f *Font) *font.Face {
	if s.faces[f] == nil {
		s.faces[f] = f.newFace()
	}
	return s.faces[f]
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

// The shaper counts in 64ths. A length is capped, since an unwrapped line's is infinite.
const fixedOne, fixedLimit = 64, 1 << 30

func toFixed(value float64) fixed.Int26_6 {
	return fixed.Int26_6(min(max(value*fixedOne, -fixedLimit), fixedLimit))
}

func fromFixed(value fixed.Int26_6) float64 { return float64(value) / fixedOne }
