// Command editor measures the published card editor in Chromium: what a first visit loads, the time to its
// first card, and the time from a key to the new preview, beside the program's own preview of the same card.
//
//	make build && go run ./bench/editor [-n 30] bin/site
package main

import (
	"bytes"
	"compress/gzip"
	"flag"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"

	"github.com/playsite/playsite/bench/harness"
	"github.com/playsite/playsite/site/sections/card/native"
	"github.com/playsite/playsite/site/sections/card/studio"
	"github.com/playsite/playsite/site/sections/card/vfs"
)

const (
	art  = "content/cards/lantern-tide/art/fox.webp"
	card = `{"parent": "mtg/creature", "fields": {"title": %q, "cost": "{2}{r}", "type": "Creature — Fox", "art": "./art/fox.webp",
	"rules": "When this enters, it deals 2 damage to any target. {t}: Add {r}.", "power": "3", "toughness": "2"}}`
)

func main() {
	keys := flag.Int("n", 30, "number of keys")
	flag.Parse()
	if flag.NArg() != 1 || *keys < 1 {
		log.Fatal("usage: go run ./bench/editor [-n 30] bin/site")
	}
	dir, err := os.MkdirTemp("", "playsite-editor-")
	harness.Check(err)
	defer os.RemoveAll(dir)
	harness.Check(os.WriteFile(filepath.Join(dir, "site.json"), []byte(`{"cardEditor": ["mtg/creature", "mtg/spell", "board/card"]}`), 0o644))
	public := filepath.Join(dir, "public")
	harness.Run(".", flag.Arg(0), "build", dir, "--strict", "--out", public)

	var asked sync.Map
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked.Store(r.URL.Path, true)
		http.FileServer(http.Dir(public)).ServeHTTP(w, r)
	}))
	defer server.Close()
	visit := visitEditor(server.URL+"/cards/_editor/", *keys)
	ours, theirs := harness.Median(visit.keys), harness.Median(previewNatively(*keys))

	fmt.Printf("first load, gzipped        %6.2f MB\n", float64(gzippedSize(public, &asked))/1e6)
	fmt.Printf("to the first card          %6.2f s\n", visit.firstCard.Seconds())
	fmt.Printf("key to preview, median     %6d ms\n", ours.Milliseconds())
	fmt.Printf("native preview, median     %6d ms\n", theirs.Milliseconds())
	fmt.Printf("ratio                      %6.1f\n", ours.Seconds()/theirs.Seconds())
	fmt.Printf("longest task on the page   %6d ms (0 is none over 50)\n", visit.longestTask.Milliseconds())
}

type timings struct {
	firstCard, longestTask time.Duration
	keys                   []time.Duration
}

// watcher runs before the page. It starts a card as soon as it can, and notes when each preview is drawn.
const watcher = `
	window.longest = 0;
	const note = list => { for (const task of list.getEntries()) longest = Math.max(longest, task.duration) };
	new PerformanceObserver(note).observe({type: "longtask"});
	window.nextPreview = () => new Promise(resolve => { window.drawn = resolve });
	window.firstCard = nextPreview();
	const draw = CanvasRenderingContext2D.prototype.drawImage;
	CanvasRenderingContext2D.prototype.drawImage = function (...args) { draw.apply(this, args); drawn(performance.now()) };
	const starter = new MutationObserver(() => {
		if (!document.querySelector("[name=parent]:checked")) return;
		starter.disconnect();
		document.querySelector("[data-create]").click();
	});
	starter.observe(document, {childList: true, subtree: true});`

// typing gives the time from an input to its preview.
const typing = `async (selector, text) => {
	await new Promise(rest => setTimeout(rest, 100));
	const input = document.querySelector(selector), start = performance.now(), preview = nextPreview();
	input.value = text;
	input.dispatchEvent(new Event("input"));
	return await preview - start;
}`

func visitEditor(address string, keys int) (t timings) {
	chromium, found := os.LookupEnv("CHROMIUM")
	if !found {
		chromium, _ = launcher.LookPath()
	}
	if chromium == "" {
		log.Panic("no Chromium was found; run `make setup`, or name one in CHROMIUM")
	}
	l := launcher.New().Bin(chromium).Leakless(false).NoSandbox(os.Geteuid() == 0).Set("disable-component-update").
		Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	browser := rod.New().ControlURL(l.MustLaunch()).MustConnect()
	defer l.Cleanup()
	defer browser.MustClose()
	page := browser.MustPage().Timeout(5 * time.Minute)
	page.MustEvalOnNewDocument(watcher)
	page.MustNavigate(address).MustWaitLoad()
	lasted := func(script string, args ...any) time.Duration {
		return time.Duration(page.MustEval(script, args...).Num() * float64(time.Millisecond))
	}
	t.firstCard = lasted(`() => firstCard`)
	page.MustEval(`() => navigator.serviceWorker.ready.then(() => {})`)

	picture, err := filepath.Abs(art)
	harness.Check(err)
	page.MustElement("[name='fields.art'] ~ [type=file]").MustSetFiles(picture)
	page.MustWait(`() => document.querySelector("[name='fields.art']").value !== ""`)
	lasted(typing, "textarea[data-view]", fmt.Sprintf(card, "Fox"))
	for i := range keys {
		t.keys = append(t.keys, lasted(typing, "[name='fields.title']", fmt.Sprint("Fox ", i)))
	}
	t.longestTask = lasted(`() => longest`)
	return t
}

// previewNatively times the call that site serve answers, without HTTP.
func previewNatively(count int) (times []time.Duration) {
	picture, err := os.ReadFile(art)
	harness.Check(err)
	files := vfs.InMemory(map[string]vfs.Content{"cards/s/art/fox.webp": vfs.Bytes(picture)})
	s := studio.Studio{Engine: native.Engine, Files: files}
	for i := range count + 1 {
		call := studio.Call{Route: "POST preview", Query: map[string]string{"path": "cards/s/fox.json"}}
		call.Body = fmt.Appendf(nil, card, fmt.Sprint("Fox ", i))
		start := time.Now()
		if answer := s.Answer(call); !bytes.Contains(answer.Body, []byte(`"image":"`)) {
			log.Panicf("there is no preview: %s", answer.Body)
		}
		times = append(times, time.Since(start))
	}
	return times[1:] // the first decodes the art, as the browser had
}

// gzippedSize adds up the files that were asked for, each once.
func gzippedSize(public string, asked *sync.Map) (size int) {
	for address := range asked.Range {
		name := address.(string)
		if strings.HasSuffix(name, "/") {
			name = path.Join(name, "index.html")
		}
		data, err := os.ReadFile(filepath.Join(public, name))
		if err != nil {
			continue // such as favicon.ico
		}
		if path.Ext(name) == ".bin" { // the engine is gzipped already, and no host packs it again
			size += len(data)
			continue
		}
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, _ = w.Write(data) // a buffer takes everything
		harness.Check(w.Close())
		size += min(packed.Len(), len(data))
	}
	return size
}
