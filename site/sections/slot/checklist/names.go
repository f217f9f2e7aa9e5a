package checklist

import (
	"maps"
	"path"
	"slices"
	"strings"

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
			key := KeyOf(game.ID, file)
			byKey[key] = append(byKey[key], file)
		}
	}
	for _, row := range c.rows(game, slices.Sorted(maps.Keys(byKey))) {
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
			strays = append(strays, c.explain(game, file, rows))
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

// KeyOf drops the theme and the extension, and turns each _ into a dot. It gives "" for a name of another form.
func KeyOf(theme, file string) string {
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
