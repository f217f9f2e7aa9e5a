// Command atlas times the packing of a full slot theme against @assetpack/core.
//
//	go run ./bench/atlas bin/site
//
// Both get the same 22 PNG symbols, and make trimmed WebP pages of at most 2048
// pixels with their JSON, from an empty cache. It needs npm and the network.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/playsite/playsite/bench/harness"
)

const assetpack = "@assetpack/core@1.7.0"

// The settings are ours: one resolution, pages of 2048, and WebP alone at quality 85 with exact transparency.
const peerScript = `import { AssetPack } from "@assetpack/core";
import { compress } from "@assetpack/core/image";
import { texturePacker, texturePackerCompress } from "@assetpack/core/texture-packer";

const formats = { png: false, jpg: false, avif: false, webp: { quality: 85, alphaQuality: 100 } };
await new AssetPack({
  entry: "raw", output: "out", cache: false, logLevel: "error",
  pipes: [
    texturePacker({ resolutionOptions: { resolutions: { default: 1 }, maximumTextureSize: 2048 } }),
    compress(formats),
    texturePackerCompress(formats),
  ],
}).run();
`

// contender is a command, and where it leaves its pages.
type contender struct {
	name, dir, pages string
	command          []string
	wall, cpu        []float64 // in seconds
}

func main() {
	runs := flag.Int("runs", 5, "how many times to run each")
	flag.Parse()
	if flag.NArg() != 1 || *runs < 1 {
		log.Fatal("usage: go run ./bench/atlas [-runs N] bin/site")
	}
	site, work := harness.Must(filepath.Abs(flag.Arg(0))), harness.Must(os.MkdirTemp("", "playsite-atlas-"))
	defer os.RemoveAll(work)
	peer, alone, whole := filepath.Join(work, "peer"), filepath.Join(work, "alone"), filepath.Join(work, "whole")
	harness.Check(writeInputs(peer, alone, whole))
	harness.Run(peer, "npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", assetpack)

	const ourPages = "out/slots/stargazer/assets/generated/symbols-*.webp"
	build := []string{site, "build", "portal", "--out", "out", "--cache", "cache"}
	contenders := []*contender{
		{name: assetpack + ", the symbols", dir: peer, pages: "out/*.webp", command: []string{"node", "pack.mjs"}},
		{name: "site build, the symbols, with checks and pages", dir: alone, pages: ourPages, command: build},
		{name: "site build, the whole theme", dir: whole, pages: ourPages, command: build},
	}
	for range *runs {
		for _, c := range contenders { // in turn, so that a slow spell of the machine falls on all
			harness.Remove(c.dir, "out", "cache")
			ran := harness.Run(c.dir, c.command...)
			c.wall, c.cpu = append(c.wall, ran.Wall.Seconds()), append(c.cpu, ran.CPU.Seconds())
		}
	}
	fmt.Printf("| Median of %d | Seconds | CPU seconds | Times as fast | Pages | KB |\n|---|---|---|---|---|---|\n", *runs)
	for _, c := range contenders {
		pages, size := c.weigh()
		wall := harness.Median(c.wall)
		speed := harness.Median(contenders[0].wall) / wall
		fmt.Printf("| %s | %.2f | %.2f | %.1f | %d | %d |\n", c.name, wall, harness.Median(c.cpu), speed, pages, size/1000)
	}
}

func (c *contender) weigh() (pages int, size int64) {
	names, _ := filepath.Glob(filepath.Join(c.dir, c.pages))
	if len(names) == 0 {
		log.Panicf("%s made no page", c.name)
	}
	for _, name := range names {
		size += harness.Weight(name)
	}
	return len(names), size
}
