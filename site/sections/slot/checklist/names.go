package checklist

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
)

// Stray is a file that belongs to no row.
type Stray struct {
	File    string
	Meant   string // the key that its name is a near miss for, if any
	Problem diag.Problem
}

// Sort gives each file to its row, the best format first, and leaves out the rows that concern nobody.
func (c *Checklist) Sort(game Game, files []string) (rows []Row, strays []Stray) {
	byKey := map[string][]string{}
	for _, file := range files {
		if holdback.IsWorkingFile(file) {
			strays = append(strays, Stray{File: file, Problem: WorkingFileProblem(file)})
		} else {
			key := keyOf(game.ID, file)
			byKey[key] = append(byKey[key], file)
		}
	}
	all := c.rows(game, slices.Sorted(maps.Keys(byKey)))
	for _, row := range all {
		for _, key := range append([]string{row.Key}, row.Aliases...) {
			row.Files = append(row.Files, byKey[key]...)
			delete(byKey, key)
		}
		slices.SortStableFunc(row.Files, func(a, b string) int { return row.Spec.rank(a) - row.Spec.rank(b) })
		if row.Listed || row.Mapped || len(row.Files) > 0 {
			rows = append(rows, row)
		}
	}
	for _, unclaimed := range byKey {
		for _, file := range unclaimed {
			strays = append(strays, c.explain(game, file, all))
		}
	}
	slices.SortFunc(strays, func(a, b Stray) int { return strings.Compare(a.File, b.File) })
	return rows, strays
}

// rank is the place of a file's format among those preferred. An unknown one comes last.
func (s Spec) rank(file string) int {
	if i := slices.Index(s.Formats, FormatOf(file)); i >= 0 {
		return i
	}
	return len(s.Formats)
}

// FormatOf is the format that a file's name claims.
func FormatOf(file string) string {
	format := strings.TrimPrefix(filename.Ext(file), ".")
	if format == "jpeg" {
		return "jpg"
	}
	return format
}

// keyOf drops the theme and the extension, and turns each _ into a dot. It gives "" for a name of another form.
func keyOf(theme, file string) string {
	rest, ok := strings.CutPrefix(lowerStem(file), theme+"_")
	if !ok || strings.Contains(rest, ".") {
		return ""
	}
	return strings.ReplaceAll(rest, "_", ".")
}

func lowerStem(file string) string { return strings.ToLower(filename.Stem(path.Base(file))) }

// WorkingFileProblem is the warning for a working file.
func WorkingFileProblem(file string) diag.Problem {
	return phrase.Of("stray.working").Warning(diag.File(file), "working-file")
}

func (c *Checklist) explain(game Game, file string, rows []Row) Stray {
	at := diag.File(file)
	if key := keyOf(game.ID, file); c.knows(key) && !strings.HasSuffix(key, socialSuffix) {
		return Stray{File: file, Problem: phrase.Of("stray.symbol", game.Low, game.High).Warning(at, "stray-file")}
	}
	key := c.guess(game.ID, file, rows)
	if key == "" {
		return Stray{File: file, Problem: phrase.Of("stray.unknown", game.ID).Warning(at, "stray-file")}
	}
	format := FormatOf(file)
	if i := slices.IndexFunc(rows, func(row Row) bool { return row.Key == key }); i >= 0 && !rows[i].Spec.accepts(format) {
		format = rows[i].Spec.Formats[0]
	}
	meant := fileStem(game.ID, key) + "." + format
	return Stray{file, key, phrase.Of("stray.misnamed", meant).Warning(at, "asset-name")}
}

var (
	// What people and their systems add to a name: "final", "v2", " (1)", "@2x", a second extension.
	afterthoughts = regexp.MustCompile(`(?:[ _.-]+(?:copy|copie|final|new|old|v\d+|webp|png|jpe?g|mp3|wav|mp4)|[ _]*\(\d+\)|@\dx)+$`)
	loneDigit     = regexp.MustCompile(`\b\d\b`)
)

// readingsOf lists the keys that a name may spell: under the right theme or none, then under a wrong one.
func readingsOf(theme, file string) (readings []string) {
	whole := dotted(afterthoughts.ReplaceAllString(lowerStem(file), ""))
	afterTheme := strings.TrimPrefix(whole, dotted(theme)+".")
	_, afterFirstWord, _ := strings.Cut(whole, ".")
	for _, reading := range []string{afterTheme, afterFirstWord} {
		withTwoDigits := loneDigit.ReplaceAllString(reading, "0$0")
		readings = append(readings, withTwoDigits, reading)
	}
	return readings
}

// guess finds the key that a file's name was meant to give.
func (c *Checklist) guess(theme, file string, rows []Row) string {
	readings := readingsOf(theme, file)
	var keys, wanted []string
	for _, row := range rows {
		if !row.Open {
			keys = append(keys, row.Key)
		}
		if row.Required {
			wanted = append(wanted, row.Key)
		}
	}
	for _, reading := range readings {
		if slices.Contains(keys, reading) || c.knows(reading) {
			return reading
		}
		// The state or the category may be left out.
		if i := slices.IndexFunc(rows, func(row Row) bool { return row.Group == reading }); i >= 0 {
			return rows[i].Key
		}
		endsWithReading := func(key string) bool { return strings.HasSuffix(key, "."+reading) }
		if i := slices.IndexFunc(wanted, endsWithReading); i >= 0 && strings.Contains(reading, ".") {
			return wanted[i]
		}
	}
	for _, reading := range readings {
		if key, found := diag.Nearest(reading, keys); found {
			return key
		}
	}
	return ""
}

// dotted joins a name's words with dots, without their accents.
func dotted(name string) string {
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
