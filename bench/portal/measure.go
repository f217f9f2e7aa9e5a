//go:build unix

package main

import (
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/image/webp"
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

func (s samples) median(r row) float64 {
	if len(s[r]) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(s[r]))[len(s[r])/2]
}

func (s samples) time(r row, since time.Time) {
	s[r] = append(s[r], float64(time.Since(since))/float64(time.Millisecond))
}

const (
	editedReadme = "games/entry-00000/README.md"
	editedPage   = "catalogue/entry-00000/rules/"
)

// measure takes the tools in turn within each run, so that a busy moment falls on all alike.
func measure(tools []tool, corpus, work string, runs int) []samples {
	results := make([]samples, len(tools))
	for i := range results {
		results[i] = samples{}
	}
	for range runs {
		for i, t := range tools {
			dir := filepath.Join(work, "portal-"+strconv.Itoa(i))
			check(os.RemoveAll(dir))
			check(os.CopyFS(dir, os.DirFS(corpus)))
			if t.site != "" {
				check(os.CopyFS(dir, os.DirFS(t.site)))
			}
			settle()
			results[i].builds(t, dir)
			if t.serve != nil {
				results[i].serving(t, dir)
			}
			check(os.RemoveAll(dir))
		}
	}
	return results
}

// settle lets earlier writes reach the disk, and files grow as old as an author's would be.
func settle() {
	syscall.Sync()
	time.Sleep(2 * time.Second)
}

func (s samples) builds(t tool, dir string) {
	build := func(r row) *syscall.Rusage {
		cmd, start := command(dir, t.build...), time.Now()
		run(cmd)
		s.time(r, start)
		return cmd.ProcessState.SysUsage().(*syscall.Rusage)
	}
	peak := float64(build(cold).Maxrss) / (1 << 10)
	if runtime.GOOS == "darwin" {
		peak /= 1 << 10 // it counts bytes where Linux counts KB
	}
	s[memory] = append(s[memory], peak)
	s[thumbnail] = append(s[thumbnail], meanThumbnail(filepath.Join(dir, "public")))
	settle()
	for range 3 {
		build(unchanged)
	}
	for range 3 {
		word := edit(dir)
		build(edited)
		if page := must(os.ReadFile(filepath.Join(dir, "public", editedPage, "index.html"))); !strings.Contains(string(page), word) {
			log.Fatalf("%s did not publish the edit", t.name)
		}
	}

	// A fresh clone, with the tool's cache restored and no output. Eleventy's cache is its images.
	for _, folder := range []string{"games", "tools", "lib"} {
		name := filepath.Join(dir, folder)
		check(os.Rename(name, name+".old"))
		check(os.CopyFS(name, os.DirFS(name+".old")))
		check(os.RemoveAll(name + ".old"))
	}
	for _, entry := range must(os.ReadDir(filepath.Join(dir, "public"))) {
		if entry.Name() != "img" {
			check(os.RemoveAll(filepath.Join(dir, "public", entry.Name())))
		}
	}
	settle()
	build(restored)
}

// edit adds a new word to one README.
func edit(dir string) (word string) {
	word = "edit" + strconv.FormatInt(time.Now().UnixNano(), 36)
	name := filepath.Join(dir, editedReadme)
	check(os.WriteFile(name, fmt.Appendf(must(os.ReadFile(name)), "\n%s\n", word), 0o644))
	return word
}

func meanThumbnail(public string) float64 {
	var total, count float64
	check(filepath.WalkDir(public, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".webp" {
			return err
		}
		file := must(os.Open(name))
		defer file.Close()
		if size := must(webp.DecodeConfig(file)); size.Width == 380 && size.Height == 180 {
			total, count = total+float64(must(entry.Info()).Size()), count+1
		}
		return nil
	}))
	return total / count
}
