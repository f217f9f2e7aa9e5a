//go:build unix

package main

import (
	"time"

	"github.com/playsite/playsite/bench/harness"
)

func (s samples) serving(t tool, dir string) {
	harness.Remove(dir, "cache")
	settle()
	start := time.Now()
	server := harness.Serve(t.server, dir)
	defer server.Stop()
	harness.Await(`class="card"`, func() string { return server.Get("") })
	s.time(firstPage, time.Since(start))

	server.Get("catalogue/") // which waits for the whole first build
	for range 5 {
		time.Sleep(time.Second)
		page, word := edit(dir)
		start := time.Now()
		harness.Await(word, func() string { return server.Get(page) })
		s.time(saveToNew, time.Since(start))
	}
}
