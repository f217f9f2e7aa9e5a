//go:build unix

package e2e

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline"
	"github.com/playsite/playsite/site/pipeline/cache"
	"github.com/playsite/playsite/site/sections/blueprint"
	"github.com/playsite/playsite/site/sections/card"
	"github.com/playsite/playsite/site/sections/catalogue"
	"github.com/playsite/playsite/site/sections/pages"
	"github.com/playsite/playsite/site/sections/slot"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func cardFile(title string) string {
	return `{"parent": "small", "fields": {"title": "` + title + `"}}`
}

func cardTemplate(ink string) string {
	return `{"width": 90, "height": 120, "expose": {"title": {}}, "components": {"art": {"type": "image", "src": "../set/art.png"},
		"title": {"type": "text", "text": "${title}", "size": 20, "fill": "` + ink + `"}}}`
}

// everySection is a small portal with something of each kind, and the versions that each of its files can take.
func everySection(t *testing.T) (*workshop, map[string][]string) {
	padding := strings.Repeat("\x00", cache.LargestShared) // so that a picture is read from disk again, and not from memory
	picture := func(size, n int) string { return string(sitetest.PNG(size, size, tint(n))) + padding }
	versions := map[string][]string{
		"site.json":                  {`{"title": "One"}`, `{"title": "Two", "exclude": ["*.txt"]}`},
		".gitignore":                 {"", "*.txt\n"},
		"pages/about.md":             {"# About\n[a](../games/a/notes.txt)", "---\ndraft: true\n---\n# About", "# Other"},
		"games/a/thumb.png":          {picture(40, 1), picture(40, 2), "damaged"},
		"games/a/README.md":          {"One", "Two"},
		"games/a/notes.txt":          {"one", "two"},
		"games/a/main.ts":            {"export const n = 1", "export const n = 2"},
		"games/a/index.html":         {`<script type="module" src="main.ts"></script>`, `<a href="notes.txt"></a>`},
		"cards/templates/small.json": {cardTemplate("black"), cardTemplate("white")},
		"cards/set/fox.json":         {cardFile("Fox"), cardFile("Owl"), cardFile("Elk")},
		"cards/set/cards.csv":        {"id,title,parent\nrow,Row,small\n", "id,title,parent\nrow,Col,small\n"},
		"cards/set/art.png":          {picture(30, 3), picture(30, 4), picture(50, 5)},
		"blueprints/items/oar.json":  {`{"kind": "ITEM", "wood": "ash"}`, `{"kind": "ITEM", "wood": "oak"}`},
		"blueprints/public-assets.en.json": {
			`{"strings": {"wood": {"ash": "Ash", "oak": "Oak"}}, "data": {}, "templates": {"item": {"kind": "ITEM", "wood": "wood"}}}`,
			`{"strings": {"wood": {"ash": "Ashen"}}, "data": {}, "templates": {"item": {"kind": "ITEM", "wood": "wood"}}}`,
		},
		"slots/west/assets/west_symbol_low_01_idle.png": {picture(512, 6), picture(512, 7)},
		"slots/west/assets/west_brand_logo.png":         {picture(300, 8), picture(300, 9)},
	}
	p := sitetest.New(t, gameWith("a", "", "")+"-- slots/west/slot.json --\n"+`{"inProgress": true, "symbols": {"low": 1, "high": 0}}`)
	for name, texts := range versions {
		p.Write(name, []byte(texts[0]))
	}
	return &workshop{p, t, filepath.Join(t.TempDir(), "public")}, versions
}

// pictures lists the addresses of what a preview makes only when it is asked.
func pictures(t *testing.T, base string) (addresses []string) {
	for _, page := range []string{"games/", "cards/", "cards/set/", "cards/set/fox/", "cards/set/row/", "slots/"} {
		for _, found := range regexp.MustCompile(`(?:src|href)="([^"]+\.(?:webp|png|svg|pdf))"`).FindAllStringSubmatch(ask(t, http.MethodGet, base+page, "").text, -1) {
			addresses = append(addresses, base+filepath.Join(page, found[1]))
		}
	}
	return addresses
}

// save replaces a file in one step, as editors do.
func (w *workshop) save(name, text string) {
	w.Write(name+"~", []byte(text))
	sitetest.Must(w.t, os.Rename(w.Path(name+"~"), w.Path(name)))
}

// Each round breaks the portal, so that the server keeps its last good build, and then asks that
// build for its pictures while their sources change.
func TestNoEditLeavesTheCacheStale(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			w, versions := everySection(t)
			r, names := rand.New(rand.NewPCG(seed, 1)), slices.Sorted(maps.Keys(versions))
			edit := func(count int) (before map[string]string) {
				before = map[string]string{}
				for _, i := range r.Perm(len(names))[:count] {
					name := names[i]
					before[name] = readText(t, w.Path(name))
					w.save(name, versions[name][r.IntN(len(versions[name]))])
				}
				return before
			}
			for range 3 {
				server := startServer(t, w.Dir, w.CacheDir)
				for range 3 {
					edit(4)
					wanted := pictures(t, server.base)
					settings := readText(t, w.Path("site.json"))
					w.save("site.json", "{")
					time.Sleep(time.Duration(r.IntN(60)) * time.Millisecond)
					undo := edit(len(names) - r.IntN(4))
					w.save("site.json", "{")
					for _, address := range wanted {
						ask(t, http.MethodGet, address, "")
					}
					undo["site.json"] = settings
					for name, text := range undo {
						w.save(name, text)
					}
					for _, address := range pictures(t, server.base) {
						ask(t, http.MethodGet, address, "")
					}
				}
				server.stop()
				w.wantNextBuildEqualsCold()
			}
		})
	}
}

func TestAnUndoneCardIsNotPublished(t *testing.T) {
	w, versions := everySection(t)
	w.Remove("slots")
	server := startServer(t, w.Dir, w.CacheDir)
	w.save("site.json", "{")
	for _, name := range []string{"cards/set/fox.json", "cards/set/art.png"} {
		w.save(name, versions[name][1])
	}
	ask(t, http.MethodGet, server.base+"cards/set/fox/fox.png", "")
	for _, name := range []string{"cards/set/fox.json", "cards/set/art.png", "site.json"} {
		w.save(name, versions[name][0])
	}
	pictures(t, server.base)
	time.Sleep(time.Second) // for the server to draw the rest while it is idle
	server.stop()
	w.wantNextBuildEqualsCold()
}

func TestExportsLeaveTheRestOfTheCache(t *testing.T) {
	w, _ := everySection(t)
	w.build()
	size := func() (total int64) {
		sitetest.Must(t, filepath.Walk(w.CacheDir, func(_ string, info fs.FileInfo, err error) error {
			total += info.Size()
			return err
		}))
		return total
	}
	out := t.TempDir()
	for i := range 11 {
		w.Write("slots/west/frontend/index.html", fmt.Append(nil, i))
		if output, err := exec.Command(binary, "slot", "export", "west", "--allow-placeholders", "--portal", w.Dir, "--cache", w.CacheDir, "-o", out).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	}
	w.Remove("slots/west/frontend")
	// What the index no longer holds is made again, and so makes the cache grow.
	before := size()
	w.build()
	if grown := size() - before; grown > 100_000 {
		t.Errorf("the next build added %d bytes to the cache", grown)
	}
}

func TestAnInterruptedBuildLeavesNoBrokenPage(t *testing.T) {
	w := newWorkshop(t)
	w.build()
	links := regexp.MustCompile(`(?:src|href)="([^"#:?]+)"`)
	r := rand.New(rand.NewPCG(9, 9))
	for version := 12; version <= 60; version += 12 {
		w.revise(version)
		ledger := filepath.Join(w.out, ".playsite-files.json")
		before, cmd := readText(t, ledger), w.command()
		sitetest.Must(t, cmd.Start())
		for readText(t, ledger) == before { // it changes just before the first file does
			time.Sleep(50 * time.Microsecond)
		}
		time.Sleep(time.Duration(r.IntN(800)) * time.Microsecond)
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		for _, page := range []string{"index.html", "tools/index.html"} {
			for _, link := range links.FindAllStringSubmatch(readText(t, filepath.Join(w.out, page)), -1) {
				if _, err := os.Stat(filepath.Join(w.out, filepath.Dir(page), link[1])); err != nil {
					t.Fatalf("%s has lost %s", page, link[1])
				}
			}
		}
		w.build()
	}
}

func TestTheEditorSavesThroughALink(t *testing.T) {
	p := sitetest.New(t, "-- cards/one/fox.json --\n{}\n-- cards/two/set.json --\n{}")
	sitetest.Must(t, os.Symlink("../one/fox.json", p.Path("cards/two/fox.json")))
	address := serve(t, p.Dir) + "_api/card/file?path=cards/two/fox.json"
	version := ask(t, http.MethodGet, address, "").Header.Get("ETag")
	if got := ask(t, http.MethodPut, address, `{"lang": "fr"}`, "If-Match", version); got.StatusCode != http.StatusOK {
		t.Fatalf("saving gives %d %s", got.StatusCode, got.text)
	}
	if _, err := os.Readlink(p.Path("cards/two/fox.json")); err != nil || !strings.Contains(readText(t, p.Path("cards/one/fox.json")), "fr") {
		t.Errorf("the link was replaced: %v", err)
	}
	for _, name := range []string{"X-Forwarded-For", "Forwarded", "X-Real-IP"} {
		if got := ask(t, http.MethodGet, address, "", name, "192.0.2.1"); got.StatusCode != http.StatusForbidden {
			t.Errorf("a request with %s gives %d", name, got.StatusCode)
		}
	}
}

// The peak is read from /proc, since the one that Wait gives is never less than this process's own.
func TestRendersQueue(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("there is no /proc")
	}
	peakFor := func(calls int) (kilobytes int) {
		p := sitetest.New(t, "-- cards/set/a.json --\n"+`{"width": 2400, "height": 2400, "components": {"all": {"type": "shape", "fill": "red"}}}`+"\n-- site.json --\n{")
		server := startServer(t, p.Dir, p.CacheDir)
		var all sync.WaitGroup
		for range calls {
			all.Go(func() {
				if got := ask(t, http.MethodPost, server.base+"_api/card/render?path=cards/set/a.json", ""); got.StatusCode != http.StatusOK {
					t.Errorf("a render gives %d", got.StatusCode)
				}
			})
		}
		all.Wait()
		_, peak, _ := strings.Cut(readText(t, fmt.Sprintf("/proc/%d/status", server.cmd.Process.Pid)), "VmHWM:")
		_, err := fmt.Sscan(peak, &kilobytes)
		sitetest.Must(t, err)
		server.stop()
		return kilobytes
	}
	few, many := peakFor(4), peakFor(40)
	t.Logf("4 renders take %d KB, and 40 take %d KB", few, many)
	if many > few*3/2 {
		t.Error("memory grows with the calls")
	}
}

// A preview revises its last result if it can, without asking for every task again.
func TestARevisionEqualsAWholeBuild(t *testing.T) {
	w, versions := everySection(t)
	versions["games/a/README.md"] = []string{"A\n\n## One", "A\n\n## Two", "B\n\n[lost](lost.md)"}
	versions["static/notes.txt"] = []string{"one", "two", "three"}
	w.Write("static/notes.txt", nil)
	sections := []site.Section{catalogue.Section, blueprint.Section, slot.Section, card.Section, pages.Section}
	portal, err := pipeline.Open(w.Dir, w.CacheDir, sections)
	sitetest.Must(t, err)
	defer portal.Cache.Close()
	build := func(before *pipeline.Result) *pipeline.Result {
		result, err := portal.Build(pipeline.Options{Preview: true, SearchFrom: before})
		sitetest.Must(t, err)
		return result
	}
	describe := func(result *pipeline.Result) (lines []string) {
		for _, file := range result.Files {
			lines = append(lines, fmt.Sprint(file.Path, file.Sum))
		}
		return append(lines, fmt.Sprint(result.Problems))
	}

	r, names := rand.New(rand.NewPCG(1, 2)), slices.Sorted(maps.Keys(versions))
	result, revisions := build(nil), 0
	for range 120 {
		name := names[r.IntN(len(names))]
		text := versions[name][r.IntN(len(versions[name]))]
		w.save(name, text)
		revised := portal.Revise(result, []string{path.Dir(name)})
		whole := build(result)
		if revised == nil {
			result = whole
			continue
		}
		if !slices.Equal(describe(revised), describe(whole)) {
			t.Fatalf("after %s became %.40q, the revision differs", name, text)
		}
		result, revisions = revised, revisions+len(revised.Ran)
	}
	if revisions == 0 {
		t.Error("no task was revised")
	}
}
