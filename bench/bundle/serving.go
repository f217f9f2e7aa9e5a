package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/playsite/playsite/bench/harness"
)

var bundleAddress = regexp.MustCompile(`assets/[\w-]+\.js`)

// saves edits the game under site serve, and times each edit until the page leads to a bundle that has it.
func saves(site, portal string, runs int) (times []time.Duration) {
	server := harness.Serve(site, portal)
	defer server.Stop()
	seen := ""
	newBundle := func() string {
		address := bundleAddress.FindString(server.Get(game + "/"))
		if address == seen {
			return ""
		}
		seen = address
		return server.Get(game + "/" + address)
	}
	harness.Await("Click the ball", newBundle)
	name := filepath.Join(portal, game, "src/play.ts")
	for i := range runs {
		time.Sleep(time.Second)
		words, start := fmt.Sprint("edit number ", i), time.Now()
		harness.Check(os.WriteFile(name, fmt.Appendf(harness.Must(os.ReadFile(name)), "console.log(%q);\n", words), 0o644))
		harness.Await(words, newBundle)
		times = append(times, time.Since(start))
	}
	return times
}
