package typeset

import (
	"reflect"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// listCoverages works round a fault of go-text 0.3.5. Once a rule covers a long range of glyphs, its shaper
// overlooks the ranges that follow, and so leaves letters of Noto's Arabic fonts unjoined. It reads plain
// lists rightly, so each rule gets one. Most rules keep theirs in a private field, hence the reflection.
func listCoverages(f *font.Font) {
	l := lister{budget: 16 << 20}
	for _, lookup := range f.GSUB.Lookups {
		l.visit(reflect.ValueOf(lookup.Subtables))
	}
	_, isArabic := f.NominalGlyph('ب')
	for _, lookup := range f.GPOS.Lookups {
		// Mending the kerning of other scripts would move the line breaks of cards that are already in print.
		if isArabic || !slices.ContainsFunc(lookup.Subtables, isKerning) {
			l.visit(reflect.ValueOf(lookup.Subtables))
		}
	}
}

func isKerning(rule tables.GPOSLookup) bool {
	_, isPair := rule.(tables.PairPos)
	return isPair
}

type lister struct{ budget int } // of glyphs

func (l *lister) visit(v reflect.Value) {
	switch v.Kind() {
	case reflect.Interface:
		if ranges, ok := reflect.TypeAssert[tables.Coverage2](v); ok {
			v.Set(reflect.ValueOf(l.list(ranges)))
		} else if !v.IsNil() {
			held := reflect.New(v.Elem().Type()).Elem() // what an interface holds cannot be changed in place
			held.Set(v.Elem())
			l.visit(held)
			v.Set(held)
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			l.visit(reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem())
		}
	case reflect.Slice:
		if v.Type().Elem().Kind() == reflect.Interface {
			for i := range v.Len() {
				l.visit(v.Index(i))
			}
		}
	}
}

func (l *lister) list(coverage tables.Coverage2) tables.Coverage {
	var glyphs []tables.GlyphID
	for _, r := range coverage.Ranges {
		if l.budget <= 0 || int(r.StartCoverageIndex) != len(glyphs) {
			return coverage
		}
		for id := int(r.StartGlyphID); id <= int(r.EndGlyphID); id++ {
			glyphs = append(glyphs, tables.GlyphID(id))
			l.budget--
		}
	}
	return tables.Coverage1{Glyphs: glyphs}
}
