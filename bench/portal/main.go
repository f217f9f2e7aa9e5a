//go:build unix

// Command portal times site beside Hugo and Eleventy on the same generated
// portals, or on a real one, and prints the results as Markdown. Run it with `make bench`.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/playsite/playsite/bench/harness"
)

func main() {
	sizes := flag.String("sizes", "10,1000,10000", "numbers of entries")
	real := flag.String("portal", "", "a real portal's `folder`, to use in place of generated ones")
	peerLimit := flag.Int("peers-up-to", 1000, "largest portal on which to run the peers and the other back ends")
	runs := flag.Int("runs", 3, "runs of each measure, of which the median is shown")
	work := flag.String("work", filepath.Join(os.TempDir(), "playsite-bench"), "folder for portals and peers")
	flag.Parse()
	if flag.NArg() != 3 {
		log.Fatal("usage: portal [flags] SITE LIBWEBP-SITE PURE-GO-SITE")
	}
	tools := []tool{
		playsite("site", flag.Arg(0)), playsite("site, libwebp", flag.Arg(1)), playsite("site, pure Go", flag.Arg(2)),
		hugo(*work), eleventy(*work),
	}
	fmt.Printf("%s/%s, %d cores\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	for _, t := range tools {
		fmt.Printf("- %s: %s\n", t.name, strings.TrimSpace(harness.Run(".", t.version...).Output))
	}

	if *real != "" {
		report(filepath.Base(*real), tools, measure(tools, *real, *work, *runs))
		return
	}
	tools = append(tools, withPreviews(tools[len(tools)-1]))
	for size := range strings.SplitSeq(*sizes, ",") {
		entries := harness.Must(strconv.Atoi(size))
		corpus := filepath.Join(*work, "corpus-"+size)
		if _, err := os.Stat(corpus); err != nil {
			harness.Run(".", "go", "run", "./bench/corpus", "-n", size, corpus+".new")
			harness.Check(os.Rename(corpus+".new", corpus))
		}
		chosen := tools
		if entries > *peerLimit {
			chosen = tools[:1]
		}
		report(size+" entries", chosen, measure(chosen, corpus, *work, *runs))
	}
}

// report compares the first tool with the better of the peers.
func report(title string, tools []tool, results []samples) {
	header := []string{title}
	for _, t := range tools {
		header = append(header, t.name)
	}
	if len(tools) > 1 {
		header = append(header, "Better peer ÷ site")
	}
	fmt.Printf("\n| %s |\n|%s\n", strings.Join(header, " | "), strings.Repeat("---|", len(header)))
	for _, r := range rows {
		cells := []string{r.name}
		for _, result := range results {
			cells = append(cells, r.format(harness.Median(result[r])))
		}
		if len(tools) > 1 {
			cells = append(cells, ratio(r, tools, results))
		}
		fmt.Printf("| %s |\n", strings.Join(cells, " | "))
	}
}

func ratio(r row, tools []tool, results []samples) string {
	var peers []float64
	for i, t := range tools {
		if t.isPeer && results[i][r] != nil {
			peers = append(peers, harness.Median(results[i][r]))
		}
	}
	if peers == nil {
		return ""
	}
	return fmt.Sprintf("%.2f", slices.Min(peers)/harness.Median(results[0][r]))
}
