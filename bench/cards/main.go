// Command cards times `site card render` beside an ImageMagick script that draws the
// same layers from the same art and fonts, with as many workers, and prints the ratio.
// It then times `site build` on one set, with each program that it is given.
//
//	go run ./bench/cards [-n 300] [-keep DIR] bin/site [OTHER-SITE...]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/playsite/playsite/bench/harness"
)

func main() {
	count := flag.Int("n", 300, "number of cards")
	dir := flag.String("keep", "", "`folder` in which to leave the cards and their pictures")
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("usage: go run ./bench/cards [-n 300] [-keep DIR] bin/site [OTHER-SITE...]")
	}
	site := harness.Must(filepath.Abs(flag.Arg(0)))
	if *dir == "" {
		*dir = harness.Must(os.MkdirTemp("", "playsite-cards-"))
		defer os.RemoveAll(*dir)
	}
	harness.Check(os.Setenv("MAGICK_THREAD_LIMIT", "1"))
	cards := writePortal(*dir, *count)

	fmt.Printf("%d cards of 750x1050, each with its own art, on %d workers\n\n", *count, runtime.GOMAXPROCS(0))
	fmt.Printf("%-34s %8s %8s %9s\n", "", "wall", "CPU", "written")
	render := func(label, set, format string, flags ...string) result {
		out := set + "-" + format + strings.Join(flags, "")
		command := []string{site, "card", "render", set, "--strict", "--format", format, "--out", out, "--cache", "cache"}
		return measure(label, *dir, out, [][]string{append(command, flags...)})
	}
	var script [][]string
	for _, c := range cards {
		script = append(script, c.magick("magick"))
	}
	ours := render("site, PNG", "plain", "png")
	theirs := measure("ImageMagick, PNG", *dir, "magick", script)
	for _, format := range []string{"png", "webp", "svg", "pdf", "tts"} {
		render("site, mtg/creature frame, "+format, "framed", format)
	}
	render("site, the same for a shop, png", "framed", "png", "--bleed=3.175")
	byWall := theirs.wall.Seconds() / ours.wall.Seconds()
	byCPU := theirs.cpu.Seconds() / ours.cpu.Seconds()
	fmt.Printf("\nsite is %.1f times as fast as ImageMagick (%.1f times by CPU)\n", byWall, byCPU)

	fmt.Println()
	harness.Remove(*dir, "cards/plain")
	for _, program := range flag.Args() {
		harness.Remove(*dir, "cache")
		build := []string{harness.Must(filepath.Abs(program)), "build", ".", "--strict", "--out", "public", "--cache", "cache"}
		measure(filepath.Base(program)+" build, the framed set", *dir, "public", [][]string{build})
	}
}

type result struct{ wall, cpu time.Duration }

// measure runs commands, one on each processor at a time.
func measure(label, dir, out string, commands [][]string) (r result) {
	harness.Remove(dir, out)
	harness.Check(os.Mkdir(filepath.Join(dir, out), 0o755))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	spent := make([]time.Duration, len(commands))
	start := time.Now()
	for i, words := range commands {
		workers.Go(func() error {
			spent[i] = harness.Run(dir, words...).CPU
			return nil
		})
	}
	harness.Check(workers.Wait())
	r.wall = time.Since(start)
	for _, cpu := range spent {
		r.cpu += cpu
	}
	size := harness.Weight(filepath.Join(dir, out))
	fmt.Printf("%-34s %7.2fs %7.2fs %6.0f MB\n", label, r.wall.Seconds(), r.cpu.Seconds(), float64(size)/1e6)
	return r
}
