package checklist

import (
	"regexp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/tools/i18n"
)

// Variant is a way in which any key may be varied, by one more word at its end.
type Variant string

// The variants.
const (
	Social     Variant = "social"     // without restricted words
	Animated   Variant = "animated"   // a sprite sheet
	Numbered   Variant = "numbered"   // one of several, such as a stop for each reel
	Translated Variant = "translated" // in a language
)

const socialSuffix, sheetSuffix, numberSuffix = "social", "sheet", `\d\d?`

var isNumber = regexp.MustCompile("^" + numberSuffix + "$").MatchString

// SheetKey is the key of the sprite sheet that stands in for a picture.
func SheetKey(key string) string { return key + "." + sheetSuffix }

func (c *Checklist) variantPattern() string {
	suffixes := []string{socialSuffix, sheetSuffix, numberSuffix}
	for _, language := range c.Languages {
		suffixes = append(suffixes, regexp.QuoteMeta(language))
	}
	return strings.Join(suffixes, "|")
}

// variantOf gives "" if a word makes no variant of a row.
func (c *Checklist) variantOf(row Row, suffix string) Variant {
	switch {
	case row.Spec.Sheet || row.Open:
		return ""
	case suffix == socialSuffix:
		return Social
	case suffix == sheetSuffix && row.Spec.Kind() == media.Image && !row.Spec.OutsideGame:
		return Animated
	case isNumber(suffix):
		return Numbered
	case slices.Contains(c.Languages, suffix):
		return Translated
	}
	return ""
}

// withVariants puts after each row the variants of it that were found, and lets them stand in for it.
func (c *Checklist) withVariants(plain []Row, found []string, taken map[string]bool) (rows []Row) {
	for _, row := range plain {
		var variants []Row
		for _, key := range found {
			suffix, extends := strings.CutPrefix(key, row.Key+".")
			if !extends || taken[key] {
				continue
			}
			variant := c.variantOf(row, suffix)
			switch {
			case variant == "":
				continue
			case variant == Animated:
				row.Or = slices.Concat([][]string{{key}}, row.Or)
			case variant == Numbered, suffix == i18n.English:
				row.Or = slices.Concat(row.Or, [][]string{{key}})
			}
			row.Mapped = row.Mapped || variant != Social
			variants = append(variants, c.variantRow(row, variant, suffix))
		}
		rows = append(append(rows, row), variants...)
	}
	return rows
}

func (c *Checklist) variantRow(of Row, variant Variant, suffix string) Row {
	row := Row{
		Key:      of.Key + "." + suffix,
		Group:    of.Group,
		State:    strings.TrimPrefix(of.State+"."+suffix, "."),
		Category: of.Category,
		Title:    of.Title,
		Spec:     of.Spec,
		Base:     of.Base,
		Varies:   of.Key,
		Variant:  variant,
	}
	switch variant {
	case Social:
		row.Base = of.Key
	case Animated:
		row.Spec = sheetSpec(c.Types[sheetSuffix], of.Spec)
	}
	return row
}
