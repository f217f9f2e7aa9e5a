//go:build unix

package main

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

// tool is a generator. Each builds the folder it runs in into public/.
type tool struct {
	name           string
	version, build []string
	serve          []string
	site           string   // files to lay beside the portal
	caches         []string // what it keeps between builds, beside public/
}

func playsite(name, binary string) tool {
	binary = must(filepath.Abs(binary))
	return tool{name: name, version: []string{binary, "version"}, caches: []string{"cache"},
		build: []string{binary, "build", ".", "--strict", "--cache", "cache"},
		serve: []string{binary, "serve", ".", "--cache", "cache", "--port"}}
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
			output(".", "micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", "hugo")
		}
	}
	return tool{name: "Hugo", version: []string{binary, "version"}, build: []string{binary, "build", "--noBuildLock"},
		site: "bench/peers/hugo", caches: []string{"resources"}}
}

// eleventy is installed in the work folder, where Node finds it from the portals below.
func eleventy(work string) tool {
	const site = "bench/peers/eleventy"
	check(os.MkdirAll(work, 0o755))
	output(".", "cp", site+"/package.json", site+"/package-lock.json", work)
	output(work, "npm", "ci")
	command := filepath.Join(work, "node_modules/@11ty/eleventy/cmd.cjs")
	return tool{name: "Eleventy", version: []string{"node", command, "--version"}, build: []string{"node", command}, site: site}
}

func command(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = dir
	return cmd
}

func output(dir string, args ...string) string { return run(command(dir, args...)) }

func run(cmd *exec.Cmd) string {
	out, err := cmd.CombinedOutput()
	if err != nil {
		log.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}
