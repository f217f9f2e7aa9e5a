package checklist

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
)

var rankedSymbol = regexp.MustCompile(`^symbol\.(low|high)\.\d\d\.`)

// explain says why a file is of no use. It advises no name that is taken, or that the theme would not use.
func (c *Checklist) explain(game Game, file string, rows []Row) Stray {
	at := diag.File(file)
	isBeyondCount := func(key string) bool {
		_, isRow := c.Row(game, rankedSymbol.FindString(key)+"idle")
		return rankedSymbol.MatchString(key) && !isRow
	}
	readings := readingsOf(game.ID, file)
	if slices.ContainsFunc(readings, func(reading string) bool { return isBeyondCount(reading + ".") }) {
		return Stray{File: file, Problem: phrase.Of("stray.symbol", game.Low, game.High).Warning(at, "stray-file")}
	}
	row, found := c.guess(game, readings, FormatOf(file), rows)
	switch {
	case !found && strings.HasPrefix(lowerStem(file), game.ID+"_"):
		return Stray{File: file, Problem: phrase.Of("stray.unknown").Warning(at, "stray-file")}
	case !found:
		return Stray{File: file, Problem: phrase.Of("stray.unprefixed", game.ID).Warning(at, "stray-file")}
	case len(row.Unneeded) > 0:
		unneeded := phrase.Of("stray.unneeded", row.Key, phrase.Either(row.Unneeded))
		return Stray{File: file, Problem: unneeded.Warning(at, "stray-file")}
	}
	format := FormatOf(file)
	isRival := func(other string) bool { return !slices.Contains(row.Spec.Beside, format) || FormatOf(other) == format }
	if i := slices.IndexFunc(row.Files, isRival); i >= 0 {
		return Stray{File: file, Problem: phrase.Of("stray.rival", path.Base(row.Files[i])).Warning(at, "stray-file")}
	}
	if !row.Spec.accepts(format) {
		format = row.Spec.Formats[0]
	}
	meant := fileStem(game.ID, row.Key) + "." + format
	return Stray{file, row.Key, phrase.Of("stray.misnamed", meant).Warning(at, "asset-name")}
}

var (
	// What people and their systems add to a name: "final", "v2", " (1)", "@2x", a second extension.
	afterthoughts = regexp.MustCompile(`(?:[ _.-]+(?:copy|copie|final|new|old|v\d+|webp|png|jpe?g|mp3|wav|mp4)|[ _]*\(\d+\)|@\dx)+$`)
	loneDigit     = regexp.MustCompile(`\b\d\b`)
)

// readingsOf lists the keys that a name may spell: under the right theme or none, then under a wrong one.
func readingsOf(theme, file string) (readings []string) {
	whole := Dotted(afterthoughts.ReplaceAllString(lowerStem(file), ""))
	afterTheme := strings.TrimPrefix(whole, Dotted(theme)+".")
	_, afterFirstWord, _ := strings.Cut(whole, ".")
	for _, reading := range []string{afterTheme, afterFirstWord} {
		withTwoDigits := loneDigit.ReplaceAllString(reading, "0$0")
		readings = append(readings, withTwoDigits, reading)
	}
	return readings
}

// guess finds the row that a file's name was meant for, among those that take its kind of file.
func (c *Checklist) guess(game Game, readings []string, format string, rows []Row) (Row, bool) {
	isOfUse := func(row Row) bool {
		return !row.Open && (media.KindOf(format) == "" || row.Spec.Takes(media.KindOf(format)))
	}
	rows = slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return !isOfUse(row) })
	for _, reading := range readings {
		if i := slices.IndexFunc(rows, func(row Row) bool { return row.Key == reading || row.Group == reading }); i >= 0 {
			return rows[i], true
		}
		for _, key := range []string{reading, reading + ".idle", reading + ".default"} {
			if row, found := c.Row(game, key); found && isOfUse(row) {
				return row, true
			}
		}
	}
	if row, found := completed(readings[0], rows); found {
		return row, true
	}
	var keys []string
	for _, row := range rows {
		keys = append(keys, row.Key)
	}
	for _, reading := range readings {
		if key, found := diag.Nearest(reading, keys); found {
			return rows[slices.Index(keys, key)], true
		}
		if row, found := completed(reading, rows); found && strings.Contains(reading, ".") {
			return row, true
		}
	}
	return Row{}, false
}

// completed finds the required row whose key has all the words of a reading, and the fewest others.
// It finds none if two items are as near.
func completed(reading string, rows []Row) (Row, bool) {
	given := strings.Split(reading, ".")
	byLength := map[int][]Row{}
	for _, row := range rows {
		words := strings.Split(row.Key, ".")
		lacksOne := slices.ContainsFunc(given, func(word string) bool { return !slices.Contains(words, word) })
		if row.Required && !lacksOne {
			byLength[len(words)] = append(byLength[len(words)], row)
		}
	}
	if len(byLength) == 0 {
		return Row{}, false
	}
	nearest := byLength[slices.Min(slices.Collect(maps.Keys(byLength)))]
	return nearest[0], nearest[0].Group == nearest[len(nearest)-1].Group
}

// Dotted joins a name's words with dots, without their accents.
func Dotted(name string) string {
	plain := func(r rune) rune {
		switch {
		case unicode.IsMark(r):
			return -1
		case 'a' <= r && r <= 'z', '0' <= r && r <= '9':
			return r
		}
		return ' '
	}
	spaced := strings.Map(plain, norm.NFKD.String(name))
	return strings.Join(strings.Fields(spaced), ".")
}
