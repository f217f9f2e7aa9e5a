// Command bundle times the build of a Phaser game against Vite's. Run it from the repository's root:
//
//	go run ./bench/bundle bin/site
//
// Both get the project in bench/peers/phaser, with no cache and no earlier output. It needs npm and the network.
package main

import (
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

const game = "games/bounce"

// contender is a command, and where it leaves the game.
type contender struct {
	name, dir, output string
	command           []string
	times             []time.Duration
	size              int64
}

func main() {
	runs := flag.Int("runs", 5, "runs of each measure, of which the median is shown")
	flag.Parse()
	if flag.NArg() != 1 || *runs < 1 {
		log.Fatal("usage: go run ./bench/bundle [-runs N] bin/site")
	}
	site, portal := must(filepath.Abs(flag.Arg(0))), must(os.MkdirTemp("", "playsite-bundle"))
	defer os.RemoveAll(portal)
	project := filepath.Join(portal, game)
	check(os.CopyFS(project, os.DirFS("bench/peers/phaser")))
	run(project, "npm", "ci")

	vite := &contender{name: "Vite", dir: project, output: filepath.Join(project, "dist"),
		command: []string{"node", "node_modules/vite/bin/vite.js", "build", "--base", "./"}}
	ours := &contender{name: "`site build`, with the portal's pages", dir: portal, output: filepath.Join(portal, "public", game),
		command: []string{site, "build", ".", "--strict", "--cache", "cache"}}
	for range *runs {
		for _, c := range []*contender{vite, ours} {
			c.measure()
			for _, made := range []string{c.output, filepath.Join(portal, "public"), filepath.Join(portal, "cache")} {
				check(os.RemoveAll(made))
			}
		}
	}

	fmt.Println("| Tool | Cold build | Times as fast | The game's files | Against Vite's |\n|---|---|---|---|---|")
	for _, c := range []*contender{vite, ours} {
		took := median(c.times).Seconds()
		fmt.Printf("| %s | %.2f s | %.1f | %d kB | %+.1f%% |\n",
			c.name, took, median(vite.times).Seconds()/took, c.size/1000, 100*float64(c.size-vite.size)/float64(vite.size))
	}
	saved := median(saves(site, portal, *runs))
	fmt.Printf("\n`site serve`, from a save to the new page and its bundle: %d ms\n", saved.Milliseconds())
}

func (c *contender) measure() {
	start := time.Now()
	run(c.dir, c.command...)
	c.times = append(c.times, time.Since(start))
	c.size = 0
	check(filepath.WalkDir(c.output, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			c.size += must(entry.Info()).Size()
		}
		return err
	}))
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

func run(dir string, args ...string) {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		log.Fatalf("%s: %v\n%s", cmd, err, out)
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
