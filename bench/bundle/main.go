// Command bundle times the build of a Phaser game against Vite's. Run it from the repository's root:
//
//	go run ./bench/bundle bin/site
//
// Both get the project in bench/peers/phaser, with no cache and no earlier output. It needs npm and the network.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/playsite/playsite/bench/harness"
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
	site, portal := harness.Must(filepath.Abs(flag.Arg(0))), harness.Must(os.MkdirTemp("", "playsite-bundle"))
	defer os.RemoveAll(portal)
	project := filepath.Join(portal, game)
	harness.Check(os.CopyFS(project, os.DirFS("bench/peers/phaser")))
	harness.Run(project, "npm", "ci")

	vite := &contender{name: "Vite", dir: project, output: filepath.Join(project, "dist"),
		command: []string{"node", "node_modules/vite/bin/vite.js", "build", "--base", "./"}}
	ours := &contender{name: "`site build`, with the portal's pages", dir: portal, output: filepath.Join(portal, "public", game),
		command: []string{site, "build", ".", "--strict", "--cache", "cache"}}
	for range *runs {
		for _, c := range []*contender{vite, ours} {
			c.measure()
			harness.Remove(portal, game+"/dist", "public", "cache")
		}
	}

	fmt.Println("| Tool | Cold build | Times as fast | The game's files | Against Vite's |\n|---|---|---|---|---|")
	for _, c := range []*contender{vite, ours} {
		took := harness.Median(c.times).Seconds()
		fmt.Printf("| %s | %.2f s | %.2f | %d kB | %+.1f%% |\n",
			c.name, took, harness.Median(vite.times).Seconds()/took, c.size/1000, 100*float64(c.size-vite.size)/float64(vite.size))
	}
	saved := harness.Median(saves(site, portal, *runs))
	fmt.Printf("\n`site serve`, from a save to the new page and its bundle: %d ms\n", saved.Milliseconds())
}

func (c *contender) measure() {
	c.times = append(c.times, harness.Run(c.dir, c.command...).Wall)
	c.size = harness.Weight(c.output)
}
