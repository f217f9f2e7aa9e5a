// Command cards times `site card render` beside an ImageMagick script that draws the
// same layers from the same art and fonts, with as many workers, and prints the ratio.
//
//	go run ./bench/cards [-n 300] [-keep DIR] bin/site
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

func main() {
	count := flag.Int("n", 300, "number of cards")
	dir := flag.String("keep", "", "`folder` in which to leave the cards and their pictures")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: go run ./bench/cards [-n 300] [-keep DIR] bin/site")
	}
	site, err := filepath.Abs(flag.Arg(0))
	check(err)
	if *dir == "" {
		*dir, err = os.MkdirTemp("", "playsite-cards-")
		check(err)
		defer os.RemoveAll(*dir)
	}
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
}

type result struct{ wall, cpu time.Duration }

// measure runs commands, one on each processor at a time.
func measure(label, dir, out string, commands [][]string) (r result) {
	check(os.RemoveAll(filepath.Join(dir, out)))
	check(os.Mkdir(filepath.Join(dir, out), 0o755))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	spent := make([]time.Duration, len(commands))
	start := time.Now()
	for i, words := range commands {
		workers.Go(func() error {
			cmd := exec.Command(words[0], words[1:]...)
			cmd.Dir, cmd.Env = dir, append(os.Environ(), "MAGICK_THREAD_LIMIT=1")
			if output, err := cmd.CombinedOutput(); err != nil {
				return fmt.Errorf("%s: %w\n%s", label, err, output)
			}
			spent[i] = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
			return nil
		})
	}
	check(workers.Wait())
	r.wall = time.Since(start)
	for _, cpu := range spent {
		r.cpu += cpu
	}
	files, err := os.ReadDir(filepath.Join(dir, out))
	check(err)
	size := int64(0)
	for _, file := range files {
		info, err := file.Info()
		check(err)
		size += info.Size()
	}
	fmt.Printf("%-34s %7.2fs %7.2fs %6.0f MB\n", label, r.wall.Seconds(), r.cpu.Seconds(), float64(size)/1e6)
	return r
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
