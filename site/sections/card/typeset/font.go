// Package typeset turns a card's text into glyphs: markup, shaping, line
// breaking and shrinking to fit. It never uses the system's fonts.
package typeset

import (
	"bytes"
	"embed"
	"errors"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// Font is one font file. It is safe for concurrent use.
type Font struct {
	parsed   *font.Font
	outlines sync.Map // font.GID → *scene.Path
	colours  sync.Map // font.GID → colourGlyph

	axes      []tables.VariationAxisRecord // of a variable font
	instances sync.Map                     // instance → *Font
	settings  []font.Variation             // of an instance
}

// Parse reads a TTF, OTF or WOFF file. Its error is the end of a sentence about the file.
func Parse(data []byte) (*Font, error) {
	notAFont := errors.New("is not a TTF, OTF, WOFF or WOFF2 font")
	file, err := opentype.NewLoader(bytes.NewReader(data))
	if err != nil {
		return nil, notAFont
	}
	parsed, err := font.NewFont(file)
	if err != nil {
		return nil, notAFont
	}
	listCoverages(parsed)
	table, _ := file.RawTable(opentype.MustNewTag("fvar")) // only a variable font has one
	variations, _, _ := tables.ParseFvar(table)
	return &Font{parsed: parsed, axes: variations.Axis}, nil
}

// IsPacked recognises a WOFF2 file, which must be unpacked before it is parsed.
func IsPacked(data []byte) bool { return bytes.HasPrefix(data, []byte("wOF2")) }

func (f *Font) has(r rune) bool {
	_, found := f.parsed.NominalGlyph(r)
	return found
}

// newFace is the font as one goroutine uses it.
func (f *Font) newFace() *font.Face {
	face := font.NewFace(f.parsed)
	face.SetVariations(f.settings)
	return face
}

// outline is a glyph's shape at a size of em, with y downwards from the baseline.
func (f *Font) outline(face *font.Face, id font.GID) *scene.Path {
	if known, ok := f.outlines.Load(id); ok {
		return known.(*scene.Path)
	}
	var path scene.Path
	unit := em / float64(face.Upem())
	glyph, _ := face.GlyphDataOutline(id) // a glyph with no outline draws nothing
	for _, segment := range glyph.Segments {
		point := func(i int) scene.Point {
			return scene.Point{X: float64(segment.Args[i].X) * unit, Y: -float64(segment.Args[i].Y) * unit}
		}
		switch {
		case segment.Op == opentype.SegmentOpMoveTo || path == nil:
			path.Close()
			path.MoveTo(point(0))
		case segment.Op == opentype.SegmentOpLineTo:
			path.LineTo(point(0))
		case segment.Op == opentype.SegmentOpQuadTo:
			path.QuadTo(point(0), point(1))
		default:
			path.CurveTo(point(0), point(1), point(2))
		}
	}
	path.Close()
	known, _ := f.outlines.LoadOrStore(id, &path)
	return known.(*scene.Path)
}

// Style is a set of Bold and Italic.
type Style uint8

// The styles, which combine.
const (
	Bold Style = 1 << iota
	Italic
)

const regular Style = 0

// StyleNames is what each Style is called in a card's file.
var StyleNames = [4]string{"regular", "bold", "italic", "boldItalic"}

// BuiltinFamilies names the built-in families. The first stands in for what a font lacks.
var BuiltinFamilies = []string{"serif", "sans"}

// The files are Alegreya and Alegreya Sans, reduced to Latin, Greek and Cyrillic.
//
//go:embed fonts/*.ttf
var files embed.FS

var builtin sync.Map // file name → func() *Font

// Builtin is the family that one of the BuiltinFamilies names.
func Builtin(keyword string) Family {
	return func(style Style) *Font {
		name := "fonts/" + keyword + "-" + StyleNames[style] + ".ttf"
		once := sync.OnceValue(func() *Font { return parseBuiltin(name) })
		load, _ := builtin.LoadOrStore(name, once)
		return load.(func() *Font)()
	}
}

func parseBuiltin(name string) *Font {
	data, _ := files.ReadFile(name) // a missing file fails to parse
	parsed, err := Parse(data)
	if err != nil {
		panic(err)
	}
	return parsed
}
