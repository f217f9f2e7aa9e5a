package typeset

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
)

// Family gives its font for a style, or nil if it has none. It always has the regular one.
type Family func(Style) *Font

// styled is a font that stands for some style, and what of that style is left to imitate.
type styled struct {
	*Font
	imitated Style
}

// nearest finds the closest font to a style.
func (f Family) nearest(style Style, weight float64) styled {
	for _, tried := range []Style{style, style & Italic, style & Bold} {
		if found := f(tried); found != nil {
			return found.varied(style, style&^tried, weight)
		}
	}
	return f(regular).varied(style, style, weight)
}

const regularWeight, boldWeight = 400, 700

var (
	weightAxis = opentype.MustNewTag("wght")
	italicAxis = opentype.MustNewTag("ital")
	slantAxis  = opentype.MustNewTag("slnt")
)

type instance struct {
	weight float64
	italic bool
}

// varied sets a variable font's axes for a style, since its own default may be as thin as a hair.
func (f *Font) varied(style, lacking Style, weight float64) styled {
	const usualSlant, leastBold = -12, 600
	if f.axes == nil {
		return styled{f, lacking}
	}
	if style&Bold != 0 {
		weight = max(weight+boldWeight-regularWeight, boldWeight)
	}
	wanted := instance{weight, lacking&Italic != 0}
	var settings []font.Variation // each is held within its axis when it is applied
	for _, axis := range f.axes {
		switch {
		case axis.Tag == weightAxis && axis.Maximum > 10: // a few old fonts count from 1
			settings = append(settings, font.Variation{Tag: weightAxis, Value: float32(weight)})
			if axis.Maximum >= leastBold {
				lacking &^= Bold
			}
		case axis.Tag == italicAxis && wanted.italic:
			settings = append(settings, font.Variation{Tag: italicAxis, Value: 1})
			lacking &^= Italic
		case axis.Tag == slantAxis && wanted.italic && axis.Minimum < 0:
			settings = append(settings, font.Variation{Tag: slantAxis, Value: usualSlant})
			lacking &^= Italic
		}
	}
	known, ok := f.instances.Load(wanted)
	if !ok {
		own := *f.parsed // the shaper tells fonts apart by this pointer
		known, _ = f.instances.LoadOrStore(wanted, &Font{parsed: &own, settings: settings})
	}
	return styled{known.(*Font), lacking}
}

func (t *Text) fontsFor(style Style) (fonts []styled) {
	for _, family := range t.options.Families {
		fonts = append(fonts, family.nearest(style, t.options.Weight))
	}
	return fonts
}

// choose takes the first font that has a character. Failing that it falls back on a built-in one, and notes it.
func (t *Text) choose(r rune, style Style, fonts []styled) styled {
	if i := slices.IndexFunc(fonts, func(f styled) bool { return f.has(r) }); i >= 0 {
		return fonts[i]
	}
	if isInvisible(r) {
		return fonts[0]
	}
	if !slices.Contains(t.Missing, r) {
		t.Missing = append(t.Missing, r)
	}
	return styled{Font: Builtin(BuiltinFamilies[0])(style)}
}

func (t *Text) needsSign(r rune) bool {
	hasIt := func(family Family) bool { return family(regular).has(r) }
	return r > unicode.MaxLatin1 && signs()[r] != nil && !slices.ContainsFunc(t.options.Families, hasIt)
}

func isInvisible(r rune) bool {
	return unicode.In(r, unicode.Zs, unicode.Cf, unicode.Variation_Selector)
}
