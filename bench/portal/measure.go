//go:build unix

package main

import (
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/image/webp"

	"github.com/playsite/playsite/bench/harness"
)

type row struct{ name, unit string }

var (
	cold      = row{"Cold build", "ms"}
	unchanged = row{"Rebuild, nothing changed", "ms"}
	edited    = row{"Rebuild after one edit", "ms"}
	restored  = row{"Rebuild, every file time new", "ms"}
	memory    = row{"Peak memory", "MB"}
	thumbnail = row{"Mean 380x180 thumbnail", "B"}
	firstPage = row{"`serve`: first page, empty cache", "ms"}
	saveToNew = row{"`serve`: save to new page", "ms"}
	rows      = []row{cold, unchanged, edited, restored, memory, thumbnail, firstPage, saveToNew}
)

func (r row) format(value float64) string {
	switch {
	case value == 0:
		return ""
	case r.unit == "ms" && value >= 1000:
		return fmt.Sprintf("%.2f s", value/1000)
	}
	return fmt.Sprintf("%.0f %s", value, r.unit)
}

type samples map[row][]float64

func (s samples) time(r row, took time.Duration) { s[r] = append(s[r], took.Seconds()*1000) }

// trial is one tool's work on its own copy of a portal.
type trial struct {
	tool
	dir     string
	samples samples
}

// measure has the tools take turns at every step, since a machine's speed drifts from minute to minute.
func measure(tools []tool, corpus, work string, runs int) (results []samples) {
	var trials []trial
	for i, t := range tools {
		results = append(results, samples{})
		trials = append(trials, trial{t, filepath.Join(work, "portal-"+strconv.Itoa(i)), results[i]})
	}
	buildCold := func(t trial) { t.buildCold(corpus) }
	steps := []func(trial){buildCold, trial.rebuild, trial.rebuild, trial.rebuild, trial.buildRestored, trial.finish}
	for range runs {
		for _, step := range steps {
			for _, t := range trials {
				step(t)
			}
		}
	}
	return results
}

// settle lets earlier writes reach the disk, and files grow as old as an author's would be.
func settle() {
	syscall.Sync()
	time.Sleep(2 * time.Second)
}

func (t trial) timeBuild(r row) *syscall.Rusage {
	ran := harness.Run(t.dir, t.build...)
	t.samples.time(r, ran.Wall)
	return ran.SysUsage().(*syscall.Rusage)
}

func (t trial) buildCold(corpus string) {
	harness.Check(os.RemoveAll(t.dir))
	harness.Check(os.CopyFS(t.dir, os.DirFS(corpus)))
	if t.site != "" {
		harness.Check(os.CopyFS(t.dir, os.DirFS(t.site)))
	}
	settle()
	peak := float64(t.timeBuild(cold).Maxrss) / (1 << 10)
	if runtime.GOOS == "darwin" {
		peak /= 1 << 10 // it counts bytes where Linux counts KB
	}
	t.samples[memory] = append(t.samples[memory], peak)
	t.samples[thumbnail] = append(t.samples[thumbnail], meanThumbnail(filepath.Join(t.dir, "public")))
}

// rebuild times a build with nothing changed, and one after an edit.
func (t trial) rebuild() {
	syscall.Sync()
	t.timeBuild(unchanged)
	page, word := edit(t.dir)
	t.timeBuild(edited)
	built := harness.Must(os.ReadFile(filepath.Join(t.dir, "public", page, "index.html")))
	if !strings.Contains(string(built), word) {
		log.Fatalf("%s did not publish the edit", t.name)
	}
}

// buildRestored stands for a fresh clone, with the tool's cache restored and no output. Eleventy's cache is its images.
func (t trial) buildRestored() {
	for _, folder := range []string{"games", "tools", "lib"} {
		name := filepath.Join(t.dir, folder)
		if os.Rename(name, name+".old") != nil {
			continue // a real portal may have none
		}
		harness.Check(os.CopyFS(name, os.DirFS(name+".old")))
		harness.Check(os.RemoveAll(name + ".old"))
	}
	for _, entry := range harness.Must(os.ReadDir(filepath.Join(t.dir, "public"))) {
		if entry.Name() != "img" {
			harness.Remove(t.dir, "public/"+entry.Name())
		}
	}
	settle()
	t.timeBuild(restored)
}

func (t trial) finish() {
	if t.server != "" {
		t.samples.serving(t.tool, t.dir)
	}
	harness.Check(os.RemoveAll(t.dir))
}

// edit adds a new word to the first game's README, and gives the path of the page that shows it.
func edit(dir string) (page, word string) {
	word = "edit" + strconv.FormatInt(time.Now().UnixNano(), 36)
	game := harness.Must(os.ReadDir(filepath.Join(dir, "games")))[0].Name()
	name := filepath.Join(dir, "games", game, "README.md")
	harness.Check(os.WriteFile(name, fmt.Appendf(harness.Must(os.ReadFile(name)), "\n%s\n", word), 0o644))
	return "catalogue/" + game + "/rules/", word
}

func meanThumbnail(public string) float64 {
	var total, count float64
	harness.Check(filepath.WalkDir(public, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".webp" {
			return err
		}
		file := harness.Must(os.Open(name))
		defer file.Close()
		if size := harness.Must(webp.DecodeConfig(file)); size.Width == 380 && size.Height == 180 {
			total, count = total+float64(harness.Must(entry.Info()).Size()), count+1
		}
		return nil
	}))
	return total / count
}
