package markdown

import (
	"strings"

	"github.com/playsite/playsite/site/diag"
)

// The limits keep the parser's worst cases, which are quadratic, out of reach.
const (
	MaxSize    = 2 << 20
	MaxNesting = 100 // quotes and lists opened on one line
)

func checkLimits(name, text string) error {
	if len(text) > MaxSize {
		return diag.File(name).Errorf("limit", "This file is larger than the limit of %d MB for Markdown", MaxSize>>20)
	}
	offset := 0
	for line := range strings.Lines(text) {
		rest := strings.TrimLeft(line, " \t>-+*.)0123456789")
		markers := line[:len(line)-len(rest)]
		if strings.TrimSpace(rest) != "" && strings.Count(markers, ">")+len(strings.Fields(strings.ReplaceAll(markers, ">", ""))) > MaxNesting {
			return diag.At(name, text, offset).Errorf("limit", "Quotes and lists are nested deeper than the limit of %d", MaxNesting)
		}
		offset += len(line)
	}
	return nil
}
