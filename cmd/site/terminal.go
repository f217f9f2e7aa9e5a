package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/playsite/playsite/site/diag"
	"github.com/playsite/playsite/site/source"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// printer prints, to w, the problems of the portal that the user called dir.
func printer(w io.Writer, dir string, tree *source.Tree) diag.Printer {
	return diag.Printer{Dir: dir, Source: tree.NewReader().Text, Colour: isTerminal(w) && os.Getenv("NO_COLOR") == ""}
}

// progressBar draws on a terminal, once the work has lasted long enough to need it.
func progressBar(w io.Writer) (update func(done, total int), erase func()) {
	if !isTerminal(w) {
		return nil, func() {}
	}
	const width, interval = 30, 100 * time.Millisecond
	var mu sync.Mutex
	drawn := time.Now()
	update = func(done, total int) {
		mu.Lock()
		defer mu.Unlock()
		if time.Since(drawn) > interval {
			drawn = time.Now()
			full := min(width*done/total, width)
			fmt.Fprintf(w, "\r%s%s %d/%d\x1b[K", strings.Repeat("█", full), strings.Repeat("░", width-full), done, total)
		}
	}
	return update, func() { fmt.Fprint(w, "\r\x1b[K") }
}

// count words a number of things, given their name in the singular.
func count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return fmt.Sprint(n, " ", thing)
}

// tally sums problems up, as in "1 error, 2 warnings".
func tally(problems []diag.Problem) string {
	var parts []string
	for _, severity := range []diag.Severity{diag.Error, diag.Warning} {
		if n := diag.Count(problems, severity); n > 0 {
			parts = append(parts, count(n, string(severity)))
		}
	}
	if parts == nil {
		return "no problems"
	}
	return strings.Join(parts, ", ")
}
