package e2e

import (
	"bufio"
	"image/color"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/playsite/playsite/site/tools/sitetest"
)

// serve runs `site serve` on a portal folder until the end of the test, and gives its address.
func serve(t *testing.T, portal string) string {
	t.Helper()
	return startServer(t, portal, t.TempDir()).base
}

type server struct {
	base string
	cmd  *exec.Cmd
	stop func() // by Ctrl-C, which must end it cleanly
}

func startServer(t *testing.T, portal, cache string) server {
	t.Helper()
	cmd := exec.Command(binary, "serve", portal, "--port", "0", "--cache", cache)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = t.TempDir(), &stderr
	stdout, err := cmd.StdoutPipe()
	sitetest.Must(t, err)
	sitetest.Must(t, cmd.Start())
	stop := sync.OnceFunc(func() {
		sitetest.Must(t, cmd.Process.Signal(os.Interrupt))
		if err := cmd.Wait(); err != nil {
			t.Errorf("site serve: %v\n%s", err, &stderr)
		}
		if left, _ := os.ReadDir(cmd.Dir); len(left) > 0 {
			t.Errorf("site serve wrote %v", left)
		}
	})
	t.Cleanup(stop)
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if found := regexp.MustCompile(`^Serving at (http://127\.0\.0\.1:\S+)`).FindStringSubmatch(lines.Text()); found != nil {
			go func() { _, _ = io.Copy(io.Discard, stdout) }()
			return server{found[1], cmd, stop}
		}
	}
	t.Fatal("site serve gave no address")
	return server{}
}

type answer struct {
	*http.Response
	text string
}

// ask makes one request, with headers given as names and values, and follows no redirect.
func ask(t *testing.T, method, address, body string, header ...string) answer {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(body))
	sitetest.Must(t, err)
	for pair := range slices.Chunk(header, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response, err := (&http.Transport{DisableCompression: true, DisableKeepAlives: true}).RoundTrip(request)
	sitetest.Must(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	sitetest.Must(t, err)
	return answer{response, string(text)}
}

// tint is one of a series of colours that are far apart.
func tint(n int) color.Color { return color.NRGBA{uint8(n * 83), uint8(n * 151), uint8(n * 47), 255} }

const editedPortal = `
-- site.json --
{"baseURL": "https://example.org/arcade/"}
-- games/snake/game.json --
{
  "id": "snake", "name": "Snake", "description": "Eat", "language": "typescript",
  "type": "real-time", "players": {"min": 1, "max": 1}, "tags": []
}
-- games/snake/README.md --
# Rules

First draft
-- games/snake/index.html --
<!doctype html><title>Snake</title><link rel="stylesheet" href="style.css">
<p></p><output></output><script type="module" src="src/main.ts"></script>
-- games/snake/style.css --
p { color: rgb(1, 1, 1) }
-- games/snake/src/main.ts --
const speed: string = "slow";
document.querySelector("p")!.textContent = speed;
new Worker("think.js").onmessage = (event) => document.querySelector("output")!.append(event.data);
-- games/snake/think.js --
importScripts("depth.js");
-- games/snake/depth.js --
postMessage("shallow");
`

func edit(t *testing.T, portal *sitetest.Portal, name, old, new string) {
	t.Helper()
	portal.Write(name, []byte(strings.Replace(readText(t, portal.Path(name)), old, new, 1)))
}

const overlay = `document.querySelector("playsite-errors")?.shadowRoot.querySelector(":popover-open")`

func TestEditsReachTheOpenPages(t *testing.T) {
	portal := sitetest.New(t, editedPortal)
	base := serve(t, portal.Dir)
	game, rules := open(t, base+"games/snake/"), open(t, base+"catalogue/snake/rules/")
	game.wantText("p, output", "slow", "shallow")
	game.MustEval(`() => { window.playing = true }`)

	edit(t, portal, "games/snake/README.md", "First", "Second")
	rules.want(`document.body.textContent.includes("Second draft")`, true)

	for _, colour := range [][2]string{{"1, 1, 1", "2, 2, 2"}, {"2, 2, 2", "3, 3, 3"}} {
		edit(t, portal, "games/snake/style.css", colour[0], colour[1])
		game.want(`getComputedStyle(document.querySelector("p")).color + document.styleSheets.length`, "rgb("+colour[1]+")1")
	}

	edit(t, portal, "games/snake/game.json", `"real-time"`, `"<b>realtime"`)
	for _, p := range []*tab{game, rules} {
		p.want(overlay+`?.querySelector("code").textContent`, "games/snake/game.json:3:11")
		p.want(overlay+`.querySelector("pre").textContent.includes('"type": "<b>realtime"')`, true)
	}
	rules.checkQuality("overlay")
	edit(t, portal, "games/snake/game.json", `"<b>realtime"`, `"real-time"`)
	game.want(overlay, "undefined")
	rules.want(overlay, "undefined")
	game.want("window.playing", true)

	edit(t, portal, "games/snake/src/main.ts", "slow", "fast")
	game.wantText("p, output", "fast", "shallow")
	edit(t, portal, "games/snake/depth.js", "shallow", "deep")
	game.wantText("p, output", "fast", "deep")
}

const inFrame = `document.querySelector("iframe")?.contentWindow`

func TestAGameInThePlayerIsLeftAlone(t *testing.T) {
	portal := sitetest.New(t, editedPortal)
	base := serve(t, portal.Dir)
	p, home := open(t, base+"catalogue/snake/"), open(t, base)
	p.click("[data-play]")
	p.want(inFrame+`?.document.querySelector("output")?.textContent`, "shallow")
	p.MustEval(`() => { frames[0].playing = true }`)

	edit(t, portal, "site.json", "{", `{"title": "Renamed", `)
	home.want("document.title", "Renamed")
	edit(t, portal, "games/snake/style.css", "1, 1, 1", "2, 2, 2")
	p.want(`getComputedStyle(`+inFrame+`.document.querySelector("p")).color + `+inFrame+`.playing`, "rgb(2, 2, 2)true")
	edit(t, portal, "games/snake/src/main.ts", "slow", "fast")
	p.want(inFrame+`.document.querySelector("p").textContent`, "fast")

	p.want("document.title", "Snake · Playsite")
	p.click("[data-action=exit]")
	p.want("document.title", "Snake · Renamed")
}

func TestAMissingPageAppearsInEveryTab(t *testing.T) {
	portal := sitetest.New(t, "")
	base := serve(t, portal.Dir)
	first := newTab(t)
	first.expectFault("404")
	tabs := []*tab{first.visit(base + "news")}
	for range 7 { // of one visitor, who has six ordinary connections
		tabs = append(tabs, &tab{t: t, Page: first.Browser().MustPage(base + "news/").MustWaitLoad()})
	}
	portal.Write("pages/news.md", []byte("# Fresh"))
	for _, p := range tabs {
		p.wantText("h1", "Fresh")
	}
}

func TestACachingServiceWorkerHidesNoEdit(t *testing.T) {
	portal := sitetest.New(t, `
-- static/app/index.html --
<!doctype html><p>old</p><script>navigator.serviceWorker.register("sw.js")</script>
-- static/app/sw.js --
oninstall = (event) => event.waitUntil(caches.open("app").then((cache) => cache.add("./")));
onactivate = () => clients.claim();
onfetch = (event) => event.respondWith(caches.match(event.request).then((kept) => kept ?? fetch(event.request)));
`)
	p := open(t, serve(t, portal.Dir)+"app/")
	p.want("navigator.serviceWorker.controller?.state", "activated")
	edit(t, portal, "static/app/index.html", "old", "new")
	p.wantText("p", "new")
}

func TestAnIsolatedGameHasSharedMemory(t *testing.T) {
	portal := sitetest.New(t, editedPortal)
	edit(t, portal, "games/snake/game.json", `"tags"`, `"crossOriginIsolated": true, "tags"`)
	p := open(t, serve(t, portal.Dir)+"catalogue/snake/")
	p.click("[data-play]")
	p.want(inFrame+`?.document.querySelector("output")?.textContent`, "shallow")
	p.want("typeof "+inFrame+".SharedArrayBuffer", "function")
}

func TestAChosenPortThatIsBusyIsAnError(t *testing.T) {
	portal := t.TempDir()
	base := serve(t, portal)
	port := regexp.MustCompile(`:(\d+)`).FindStringSubmatch(base)[1]
	out, err := exec.Command(binary, "serve", portal, "--port", port, "--cache", filepath.Join(t.TempDir(), "cache")).CombinedOutput()
	if err == nil || !strings.Contains(string(out), "choose another --port") {
		t.Errorf("%v: %s", err, out)
	}
}
