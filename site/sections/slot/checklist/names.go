package checklist

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/playsite/playsite/site/pipeline/holdback"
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
		for _, key := range append([]string{row.Key}, row.aliases...) {
			row.Files = append(row.Files, byKey[key]...)
			delete(byKey, key)
		}
		// An unknown format, at -1, comes last.
		rank := func(file string) uint { return uint(slices.Index(row.Spec.Formats, FormatOf(file))) }
		slices.SortStableFunc(row.Files, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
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

// FormatOf is the format that a file's name claims.
func FormatOf(file string) string {
	format := strings.TrimPrefix(filename.Ext(file), ".")
	return cmp.Or(map[string]string{"jpeg": "jpg"}[format], format)
}

// keyOf drops the theme and the extension, and turns each _ into a dot. It gives "" for a name of another form.
func keyOf(theme, file string) string {
	rest, ok := strings.CutPrefix(strings.ToLower(filename.Stem(path.Base(file))), theme+"_")
	if !ok || strings.Contains(rest, ".") {
		return ""
	}
	return strings.ReplaceAll(rest, "_", ".")
}

// WorkingFileProblem is the warning for a working file.
func WorkingFileProblem(file string) diag.Problem {
	return diag.File(file).Warnf("working-file", "This is a working file; move it to art-src/")
}

func (c *Checklist) explain(game Game, file string, rows []Row) Stray {
	at := diag.File(file)
	if key := keyOf(game.ID, file); c.knows(key) && !strings.HasSuffix(key, socialSuffix) {
		return Stray{File: file, Problem: at.Warnf("stray-file", "The game has %d low and %d high symbols, so this one is not used; see 'symbols' in slot.json", game.Low, game.High)}
	}
	key := c.guess(game.ID, file, rows)
	if key == "" {
		return Stray{File: file, Problem: at.Warnf("stray-file", "This file is not on the checklist, so it is not used; names start with '%s_', and working files go in art-src/", game.ID)}
	}
	format := FormatOf(file)
	if i := slices.IndexFunc(rows, func(row Row) bool { return row.Key == key }); i >= 0 && !rows[i].Spec.accepts(format) {
		format = rows[i].Spec.Formats[0]
	}
	return Stray{file, key, at.Warnf("asset-name", "This name is not on the checklist, so the file is not used; did you mean '%s.%s'?", fileStem(game.ID, key), format)}
}

var (
	// What people and their systems add to a name: "final", "v2", " (1)", "@2x", a second extension.
	afterthoughts = regexp.MustCompile(`(?:[ _.-]+(?:copy|copie|final|new|old|v\d+|webp|png|jpe?g|mp3|wav|mp4)|[ _]*\(\d+\)|@\dx)+$`)
	loneDigit     = regexp.MustCompile(`\b\d\b`)
)

// guess finds the key that a file's name was meant to give.
func (c *Checklist) guess(theme, file string, rows []Row) string {
	stem := afterthoughts.ReplaceAllString(strings.ToLower(filename.Stem(path.Base(file))), "")
	whole := dotted(stem)
	_, afterFirst, _ := strings.Cut(whole, ".")
	var readings []string // under the right theme or none, then under a wrong one
	for _, reading := range []string{strings.TrimPrefix(whole, dotted(theme)+"."), afterFirst} {
		readings = append(readings, loneDigit.ReplaceAllString(reading, "0$0"), reading)
	}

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
		if i := slices.IndexFunc(wanted, func(key string) bool { return strings.Contains(reading, ".") && strings.HasSuffix(key, "."+reading) }); i >= 0 {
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
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsMark(r):
			return -1
		case 'a' <= r && r <= 'z', '0' <= r && r <= '9':
			return r
		}
		return ' '
	}, norm.NFKD.String(name))), ".")
}
