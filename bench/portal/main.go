//go:build unix

// Command portal times site beside Hugo and Eleventy on the same generated
// portals, and prints the results as Markdown. Run it with `make bench`.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
)

func main() {
	sizes := flag.String("sizes", "10,1000,10000", "numbers of entries")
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
		fmt.Printf("- %s: %s\n", t.name, strings.TrimSpace(output(".", t.version...)))
	}

	for size := range strings.SplitSeq(*sizes, ",") {
		entries := must(strconv.Atoi(size))
		corpus := filepath.Join(*work, "corpus-"+size)
		if _, err := os.Stat(corpus); err != nil {
			output(".", "go", "run", "./bench/corpus", "-n", size, corpus+".new")
			check(os.Rename(corpus+".new", corpus))
		}
		chosen := tools
		if entries > *peerLimit {
			chosen = tools[:1]
		}
		report(entries, chosen, measure(chosen, corpus, *work, *runs))
	}
}

// report compares the first tool with the better of the last two, which are the peers.
func report(entries int, tools []tool, results []samples) {
	header := []string{fmt.Sprint(entries, " entries")}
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
			cells = append(cells, r.format(result.median(r)))
		}
		if len(tools) > 1 {
			ratio := ""
			if best := min(results[len(tools)-2].median(r), results[len(tools)-1].median(r)); best > 0 {
				ratio = fmt.Sprintf("%.2f", best/results[0].median(r))
			}
			cells = append(cells, ratio)
		}
		fmt.Printf("| %s |\n", strings.Join(cells, " | "))
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
