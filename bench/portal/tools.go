//go:build unix

package main

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/playsite/playsite/bench/harness"
)

// tool is a generator. Each builds the folder it runs in into public/.
type tool struct {
	name           string
	version, build []string
	server         string // the program, if it is ours
	isPeer         bool
	site           string // files to lay beside the portal
}

func playsite(name, binary string) tool {
	binary = harness.Must(filepath.Abs(binary))
	build := []string{binary, "build", ".", "--cache", "cache"}
	return tool{name: name, version: []string{binary, "version"}, build: build, server: binary}
}

// hugo is the one on the PATH, or else conda-forge's.
func hugo(work string) tool {
	binary, err := exec.LookPath("hugo")
	if err != nil {
		prefix := filepath.Join(work, "hugo")
		binary = filepath.Join(prefix, "bin", "hugo")
		if _, err := os.Stat(binary); err != nil {
			if _, err := exec.LookPath("micromamba"); err != nil {
				log.Fatal("install Hugo (extended), or micromamba to get it from conda-forge")
			}
			harness.Run(".", "micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", "hugo")
		}
	}
	return tool{name: "Hugo", version: []string{binary, "version"}, build: []string{binary, "build", "--noBuildLock"},
		site: "bench/peers/hugo", isPeer: true}
}

// eleventy is installed in the work folder, where Node finds it from the portals below.
func eleventy(work string) tool {
	const site = "bench/peers/eleventy"
	harness.Check(os.MkdirAll(work, 0o755))
	harness.Run(".", "cp", site+"/package.json", site+"/package-lock.json", work)
	harness.Run(work, "npm", "ci")
	command := filepath.Join(work, "node_modules/@11ty/eleventy/cmd.cjs")
	return tool{name: "Eleventy", version: []string{"node", command, "--version"}, build: []string{"node", command}, site: site, isPeer: true}
}

// withPreviews has Eleventy make a JPEG of each cover for link previews, as site does if it has a base URL.
func withPreviews(eleventy tool) tool {
	eleventy.name, eleventy.isPeer = "Eleventy, with previews", false
	eleventy.build = append([]string{"env", "PREVIEWS=1"}, eleventy.build...)
	return eleventy
}
