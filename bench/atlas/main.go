// Command atlas times the packing of a full slot theme against @assetpack/core.
//
//	go run ./bench/atlas bin/site
//
// Both get the same 22 PNG symbols, and make trimmed WebP pages of at most 2048
// pixels with their JSON, from an empty cache. It needs npm and the network.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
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
	wall, cpu        []time.Duration
}

func main() {
	runs := flag.Int("runs", 5, "how many times to run each")
	flag.Parse()
	if flag.NArg() != 1 || *runs < 1 {
		log.Fatal("usage: go run ./bench/atlas [-runs N] bin/site")
	}
	if err := compare(flag.Arg(0), *runs); err != nil {
		log.Fatal(err)
	}
}

func compare(site string, runs int) error {
	site, err := filepath.Abs(site)
	if err != nil {
		return err
	}
	work, err := os.MkdirTemp("", "playsite-atlas-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	peer, alone, whole := filepath.Join(work, "peer"), filepath.Join(work, "alone"), filepath.Join(work, "whole")
	if err := writeInputs(peer, alone, whole); err != nil {
		return err
	}
	if _, err := run(peer, "npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", assetpack); err != nil {
		return err
	}

	const ourPages = "out/slots/stargazer/assets/generated/symbols-*.webp"
	build := []string{site, "build", "portal", "--out", "out", "--cache", "cache"}
	contenders := []*contender{
		{name: assetpack + ", the symbols", dir: peer, pages: "out/*.webp", command: []string{"node", "pack.mjs"}},
		{name: "site build, the symbols, with checks and pages", dir: alone, pages: ourPages, command: build},
		{name: "site build, the whole theme", dir: whole, pages: ourPages, command: build},
	}
	for range runs {
		for _, c := range contenders { // in turn, so that a slow spell of the machine falls on all
			if err := c.measure(); err != nil {
				return err
			}
		}
	}
	fmt.Printf("| Median of %d | Seconds | CPU seconds | Times as fast | Pages | KB |\n|---|---|---|---|---|---|\n", runs)
	for _, c := range contenders {
		pages, size, err := c.weigh()
		if err != nil {
			return err
		}
		wall := median(c.wall)
		speed := median(contenders[0].wall) / wall
		fmt.Printf("| %s | %.2f | %.2f | %.1f | %d | %d |\n", c.name, wall, median(c.cpu), speed, pages, size/1000)
	}
	return nil
}

func (c *contender) measure() error {
	if err := errors.Join(os.RemoveAll(filepath.Join(c.dir, "out")), os.RemoveAll(filepath.Join(c.dir, "cache"))); err != nil {
		return err
	}
	start := time.Now()
	state, err := run(c.dir, c.command...)
	if err == nil {
		c.wall, c.cpu = append(c.wall, time.Since(start)), append(c.cpu, state.UserTime()+state.SystemTime())
	}
	return err
}

func (c *contender) weigh() (pages int, size int64, err error) {
	names, _ := filepath.Glob(filepath.Join(c.dir, c.pages))
	if len(names) == 0 {
		return 0, 0, fmt.Errorf("%s made no page", c.name)
	}
	for _, name := range names {
		info, err := os.Stat(name)
		if err != nil {
			return 0, 0, err
		}
		size += info.Size()
	}
	return len(names), size, nil
}

func run(dir string, command ...string) (*os.ProcessState, error) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", command[0], err, output)
	}
	return cmd.ProcessState, nil
}

func median(times []time.Duration) float64 {
	return slices.Sorted(slices.Values(times))[len(times)/2].Seconds()
}
