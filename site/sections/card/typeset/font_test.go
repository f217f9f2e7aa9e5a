package typeset

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/tools/sitetest"
)

// table writes numbers of 16 bits, and tags.
func table(parts ...any) (data []byte) {
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			data = append(data, part...)
		case int:
			data = binary.BigEndian.AppendUint16(data, uint16(part))
		}
	}
	return data
}

// goWith is the Go font with more tables.
func goWith(t *testing.T, more map[string][]byte) Options {
	t.Helper()
	file, err := opentype.NewLoader(bytes.NewReader(goregular.TTF))
	sitetest.Must(t, err)
	var all []opentype.Table
	for _, tag := range file.Tables() {
		content, _ := file.RawTable(tag)
		all = append(all, opentype.Table{Tag: tag, Content: content})
	}
	for name, content := range more {
		all = append(all, opentype.Table{Tag: opentype.MustNewTag(name), Content: content})
	}
	slices.SortFunc(all, func(a, b opentype.Table) int { return strings.Compare(a.Tag.String(), b.Tag.String()) })
	f, err := Parse(opentype.WriteTTF(all))
	sitetest.Must(t, err)
	family := func(style Style) *Font { return map[Style]*Font{regular: f}[style] }
	return Options{Families: []Family{family}, LineHeight: 1}
}

func glyphOf(o Options, text string) int {
	return int(Shape([]Piece{{Text: text}}, o).paragraphs[0].runs[0].Glyphs[0].GlyphID)
}

// Noto's Arabic fonts take their letters apart by such a rule, before they join them.
func TestARuleReachesGlyphsAfterALongRange(t *testing.T) {
	id := glyphOf(goWith(t, nil), "Ж")
	addOne := table(1, 0, 10, 30, 44, // the header
		1, "DFLT", 8, 4, 0, 0, 0xffff, 1, 0, // a script
		1, "ccmp", 8, 0, 1, 0, // a feature
		1, 4, 1, 0, 1, 8, 1, 6, 1, // a rule that adds one to a glyph's number
		2, 2, 1, 100, 0, id, id, 100) // and the two ranges that it covers
	if got := glyphOf(goWith(t, map[string][]byte{"GSUB": addOne}), "Ж"); got != id+1 {
		t.Errorf("the glyph is %d, want %d", got, id+1)
	}
}

func TestAVariableFontIsSetToEachStyle(t *testing.T) {
	thinByDefault := table(1, 0, 16, 2, 2, 20, 0, 12,
		"wght", 100, 0, 100, 0, 900, 0, 0, 256,
		"ital", 0, 0, 0, 0, 1, 0, 0, 257)
	family := goWith(t, map[string][]byte{"fvar": thinByDefault}).Families[0]
	for style, want := range map[Style][]font.Variation{
		regular:       {{Tag: weightAxis, Value: 400}},
		Bold:          {{Tag: weightAxis, Value: 700}},
		Bold | Italic: {{Tag: weightAxis, Value: 700}, {Tag: italicAxis, Value: 1}},
	} {
		got := family.nearest(style, regularWeight)
		if !slices.Equal(got.settings, want) || got.imitated != regular || got.newFace().Coords()[0] <= 0 {
			t.Errorf("%s has %v, and imitates %d", StyleNames[style], got.settings, got.imitated)
		}
	}
}

func TestAColourGlyphIsDrawnOrNamed(t *testing.T) {
	id := glyphOf(goWith(t, nil), "A")
	o := goWith(t, map[string][]byte{
		"COLR": table(0, 1, 0, 14, 0, 20, 1, id, 0, 1, id, 0),
		"CPAL": table(0, 1, 1, 1, 0, 14, 0, 0x0000, 0xffff), // red
	})
	block, _ := Shape([]Piece{{Text: "A"}}, o).Fit(Room{Rect: scene.Rect{W: 99, H: 99}}, 20, 20)
	if items := block.Draw("start", Ink{}); len(items) != 1 || items[0].Paint.Colour.R != 255 {
		t.Errorf("the glyph is drawn as %v", items)
	}
	const drawing = `<svg xmlns="http://www.w3.org/2000/svg"/>`
	o = goWith(t, map[string][]byte{"SVG ": table(0, 0, 10, 0, 0, 1, id, id, 0, 14, 0, len(drawing), drawing)})
	if got := string(Shape([]Piece{{Text: "AB"}}, o).Colourless); got != "A" {
		t.Errorf("the colours of %q are said to be lost", got)
	}
}

// linesOf breaks some text at every width, and gives each way in which it broke.
func linesOf(t *testing.T, text string) (ways []string) {
	shaped := Shape([]Piece{{Text: text}}, Options{Families: []Family{Builtin("serif")}, LineHeight: 1, Wrap: true})
	for width := 72.0; width < 200; width += 0.5 {
		var lines []string
		block := shaped.Break(width, 20)
		for _, l := range block.lines {
			own := ""
			for _, run := range l.runs {
				if l.paragraph.runes[run.Runes.Offset] == softHyphen && run.Advance > 0 {
					own += "-"
				}
				own += string(l.paragraph.runes[run.Runes.Offset:][:run.Runes.Count])
			}
			lines = append(lines, strings.TrimSpace(strings.ReplaceAll(own, "\u00ad", "")))
		}
		if block.Width > width {
			t.Errorf("%q is %v wide in a room of %v", lines, block.Width, width)
		}
		ways = append(ways, strings.Join(lines, "|"))
	}
	return slices.Compact(ways)
}

func TestWhereLinesBreak(t *testing.T) {
	for text, want := range map[string][]string{
		"some won\u00adder": {"some|wonder", "some won-|der", "some wonder"},
		"it gets +X/+X":     {"it gets|+X/+X", "it gets +X/+X"},
		"it gets -X/-1":     {"it gets|-X/-1", "it gets -X/-1"},
		"becomes */*":       {"becomes|*/*", "becomes */*"},
		"this and/or":       {"this|and/or", "this and/|or", "this and/or"},
	} {
		if got := linesOf(t, text); !slices.Equal(got, want) {
			t.Errorf("%q breaks as %q, want %q", text, got, want)
		}
	}
}
