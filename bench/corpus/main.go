// Command corpus writes a seeded portal that resembles a real one, for benchmarks.
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"
)

func main() {
	count := flag.Int("n", 1000, "number of entries")
	seed := flag.Uint64("seed", 1, "seed")
	images := flag.Bool("images", true, "draw thumbnails")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: corpus [-n entries] [-seed n] [-images=false] DIR")
	}
	root := flag.Arg(0)
	words := newVocabulary(rand.New(rand.NewPCG(*seed, 0)))

	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	group.Go(func() error { return write(root, sharedFiles) })
	for i := range *count {
		group.Go(func() error {
			e := entry{writer{rand.New(rand.NewPCG(*seed, uint64(i)+1)), words}, i}
			files := e.files()
			if name, data := e.thumbnail(*images); data != nil {
				files[name] = string(data)
			}
			return write(filepath.Join(root, e.kind()+"s", e.id()), files)
		})
	}
	if err := group.Wait(); err != nil {
		log.Fatal(err)
	}
}

func write(dir string, files map[string]string) error {
	for name, content := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}

var sharedFiles = map[string]string{
	"site.json":     `{"title": "Benchmark portal", "baseURL": "https://example.org/"}`,
	"lib/theme.css": "body { margin: 0; font-family: system-ui; }\n",
	"lib/kit.js":    "export const ready = (game) => parent.postMessage({ type: 'ready', game }, '*');\n",
}

// entry takes its shape from its number, so that small portals have the same mix as large ones.
type entry struct {
	writer
	number int
}

func (e entry) id() string { return fmt.Sprintf("entry-%05d", e.number) }

func (e entry) kind() string {
	if e.number%7 >= 5 {
		return "tool"
	}
	return "game"
}

func (e entry) typescript() bool { return e.number%4 == 1 }

// thumbnail is, out of twenty: 13 small photographic PNGs, 3 large JPEGs, 1 large PNG and 3 none.
func (e entry) thumbnail(wanted bool) (name string, data []byte) {
	switch share := e.number * 7 % 20; {
	case !wanted || share >= 17:
		return "", nil
	case share == 16:
		return "thumb.png", encodePNG(screenshot(e.Rand, 1920, 1080))
	case share >= 13:
		return "thumb.jpg", encodeJPEG(photograph(e.Rand, 1280, 720))
	}
	return "thumb.png", encodePNG(photograph(e.Rand, 380, 180))
}
