package markdown

import (
	"regexp"
	"strings"

	"github.com/playsite/playsite/site/tools/diag"
)

// The limits keep the parser's worst cases, which are quadratic, out of reach.
const (
	MaxSize        = 2 << 20
	maxFrontMatter = 64 << 10
	maxNesting     = 100     // quotes and lists opened on one line
	maxMarks       = 2000    // of links and emphasis, in one paragraph
	maxCells       = 200_000 // in all tables, counting those that short rows leave out
	maxFootnotes   = 2000
	maxDefinition  = 32 << 20 // a link definition's length, times the links that could use it
)

var tableRule = regexp.MustCompile(`^[\s>]*\|?[ \t:]*-[ \t:-]*\|[\s|:-]*$`)

func checkLimits(name, text string) error {
	if len(text) > MaxSize {
		return diag.File(name).Errorf("limit", "This file is larger than the limit of %d MB for Markdown", MaxSize>>20)
	}
	var offset, marks, columns, cells, footnotes int
	brackets, fenced := strings.Count(text, "]"), false
	for line := range strings.Lines(text) {
		content := strings.TrimLeft(line, " \t>-+*.)0123456789")
		markers, blank := line[:len(line)-len(content)], strings.TrimSpace(content) == ""
		if strings.HasPrefix(line, "```") {
			fenced = !fenced
		}
		if strings.Contains(line, "|") && strings.Contains(line, "-") && tableRule.MatchString(line) {
			columns = strings.Count(line, "|")
		} else if strings.TrimSpace(line) == "" {
			columns = 0
		}
		startsItem := strings.Contains(markers, "- ") || strings.Contains(markers, "* ") || strings.Contains(markers, ". ")
		if blank || fenced || columns > 0 || startsItem {
			marks = 0
		}
		if !fenced {
			marks += strings.Count(content, "[") + strings.Count(content, "*") + strings.Count(content, "_")
		}
		cells += columns
		footnotes += strings.Count(line, "[^")

		what, limit := "", 0
		switch {
		case !blank && strings.Count(markers, ">")+len(strings.Fields(strings.ReplaceAll(markers, ">", ""))) > maxNesting:
			what, limit = "levels of quotes and lists", maxNesting
		case marks > maxMarks:
			what, limit = "links and emphasis marks in one paragraph", maxMarks
		case cells > maxCells:
			what, limit = "table cells", maxCells
		case footnotes > maxFootnotes:
			what, limit = "footnote marks", maxFootnotes
		case strings.HasPrefix(content, "[") && strings.Contains(content, "]:") && len(content) > maxDefinition/brackets:
			what, limit = "characters in a link definition", maxDefinition/brackets
		}
		if what != "" {
			return diag.At(name, text, offset).Errorf("limit", "This passes the limit of %d %s", limit, what)
		}
		offset += len(line)
	}
	return nil
}
