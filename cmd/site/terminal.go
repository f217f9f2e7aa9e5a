package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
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

func since(start time.Time) time.Duration { return time.Since(start).Round(time.Millisecond) }
