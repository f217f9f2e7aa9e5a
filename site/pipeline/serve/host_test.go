package serve

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/links"
	"github.com/playsite/playsite/site/tools/sitetest"
)

var arcade = game("snake") + `
-- site.json --
{"baseURL": "https://example.org/arcade"}
-- games/snake/a.mjs --
-- games/snake/a.wasm --
-- games/snake/a.mp3 --
0123456789
-- games/snake/sw.js --
cacheEverything()
-- games/snake/é #1.txt --
-- games/snake/Build/g.wasm.br --
packed
-- games/snake/levels.json.gz --
-- games/snake/.env --
SECRET
-- games/snake/a.test.js --
SECRET
-- notes.txt --
SECRET
-- static/_headers --
/arcade/games/*
  X-Mine: yes
  Cache-Control: max-age=3600
`

func TestItServesWhatABuildPublishes(t *testing.T) {
	p := newPortal(t, arcade)
	p.Write("games/snake/thumb.png", picture(t, red))
	built := p.Build()
	p.CacheDir = t.TempDir()
	p.serve(Options{})
	for _, path := range built.Paths("") {
		got := p.get("/arcade/" + links.Escape(path))
		added, same := strings.CutPrefix(got.body, built.Text(path))
		if got.status != http.StatusOK || !same || strings.HasPrefix(added, "<script") != isHTML(path) || !isHTML(path) && added != "" {
			t.Errorf("%s gives %d, and adds %.200q", path, got.status, added)
		}
	}
	for _, path := range []string{"games/snake/.env", "games/snake/a.test.js", "notes.txt", "games/../notes.txt", "games/%2e%2e/notes.txt", "site.json", "games/snake/Build/", "games/Snake/"} {
		p.want("/arcade/"+path, http.StatusNotFound, built.Text("404.html"))
	}
	if got := p.get("/arcade/games/snake/", "Sec-Fetch-Dest", "empty"); got.body != built.Text("games/snake/index.html") {
		t.Errorf("HTML that a script fetches is %q", got.body)
	}
}

func TestItBehavesLikeAStaticHost(t *testing.T) {
	p := start(t, arcade)
	const snake = "/arcade/games/snake/"
	tag := p.get(snake + "a.mp3").header.Get("ETag")
	for _, c := range []struct {
		path        string
		send        []string
		status      int
		name, value string
	}{
		{"/", nil, 302, "Location", "/arcade/"},
		{"/arcade", nil, 302, "Location", "/arcade/"},
		{"/games/snake/", nil, 404, "Content-Type", html},
		{"/arcade/games/snake?level=2", nil, 301, "Location", snake + "?level=2"},
		{snake + "a.mjs", nil, 200, "Content-Type", javaScript},
		{snake + "a.wasm", nil, 200, "Content-Type", "application/wasm"},
		{snake + "a.mp3", []string{"Range", "bytes=0-1"}, 206, "Content-Range", "bytes 0-1/11"},
		{snake + "a.mp3", []string{"If-None-Match", tag}, 304, "ETag", tag},
		{snake + "Build/g.wasm.br", nil, 200, "Content-Encoding", "br"},
		{snake + "Build/g.wasm.br", nil, 200, "Content-Type", "application/wasm"},
		{snake + "levels.json.gz", nil, 200, "Content-Encoding", ""},
		{snake, nil, 200, "X-Mine", "yes"},
		{snake, nil, 200, "Content-Security-Policy", ""},
		{snake, nil, 200, "Cache-Control", "public, max-age=0, must-revalidate"},
		{"/arcade/", nil, 200, "X-Content-Type-Options", "nosniff"},
	} {
		if got := p.get(c.path, c.send...); got.status != c.status || got.header.Get(c.name) != c.value {
			t.Errorf("%s %v gives %d %v, want %d with %s: %s", c.path, c.send, got.status, got.header, c.status, c.name, c.value)
		}
	}
	if got := p.ask(http.MethodPost, snake); got.status != http.StatusMethodNotAllowed {
		t.Errorf("POST gives %d", got.status)
	}
	if got := p.get(snake+"sw.js", "Service-Worker", "script"); got.body != idleWorker {
		t.Errorf("the service worker is %q", got.body)
	}
}

func findNothing(*task.Task, site.Edition) site.Survey { return site.Survey{} }

var echo = site.Section{
	Name:   "echo",
	Survey: findNothing,
	API: func(func() *source.Tree) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Method, " ", r.URL.Path) })
	},
}

func TestOtherSitesAreKeptOut(t *testing.T) {
	p := newPortal(t, arcade).serve(Options{Names: []string{"Laptop.local"}}, echo)
	const api = "/arcade/_api/echo/a%2Fb"
	if got := p.ask(http.MethodPut, api, "Origin", p.origin); got.body != "PUT /a/b" {
		t.Errorf("the API gives %d %q", got.status, got.body)
	}
	p.want("/arcade/_api/other/a", http.StatusNotFound, "")
	for _, c := range []struct {
		name, value string
		page, api   int
	}{
		{"Host", "localhost:1", 200, 200},
		{"Host", "[::1]:1", 200, 200},
		{"Host", "laptop.local:1", 200, 200},
		{"Host", "other.example", 403, 403},
		{"Host", "localhost.other.example", 403, 403},
		{"Origin", "http://other.example", 403, 403},
		{"Origin", "http://127.0.0.1:1", 403, 403},
		{"Origin", "null", 403, 403},
		{"Sec-Fetch-Site", "cross-site", 200, 403},
	} {
		if page, api := p.get("/arcade/", c.name, c.value).status, p.get(api, c.name, c.value).status; page != c.page || api != c.api {
			t.Errorf("with %s: %s, a page gives %d and the API %d", c.name, c.value, page, api)
		}
	}
}

func TestOtherDevicesNeitherEditNorSeeSources(t *testing.T) {
	s := &server{apis: map[string]http.Handler{"echo": echo.API(nil)}}
	for client, status := range map[string]int{"127.0.0.1:9": 200, "[::1]:9": 200, "192.0.2.1:9": 403} {
		request, recorder := httptest.NewRequest(http.MethodPut, "/_api/echo/a", nil), httptest.NewRecorder()
		request.RemoteAddr = client
		if s.serveAPI(recorder, request, "/_api/"); recorder.Code != status {
			t.Errorf("%s gets %d", client, recorder.Code)
		}
	}
	now := &snapshot{errors: []shownError{{Source: "SECRET"}}}
	if now.newsSince(0, false).Errors[0].Source != "" || now.newsSince(0, true).Errors[0].Source == "" {
		t.Error("sources should be quoted to this machine alone")
	}
}

func TestASourceThatBecomesALinkToASecretIsNotServed(t *testing.T) {
	p := start(t, arcade)
	wait := p.listen(p.want("/arcade/", http.StatusOK, ""))
	p.Write("site.json", []byte("{"))
	wait(hasErrors)
	p.Remove("games/snake/a.mp3")
	sitetest.Must(t, os.Symlink(".env", p.Path("games/snake/a.mp3")))
	p.Write("site.json", []byte("\n\n!"))
	wait(func(n news) bool { return n.Errors[0].Line == 3 })
	p.want("/arcade/games/snake/a.mp3", http.StatusNotFound, "")
}

func TestABusyPortMovesOn(t *testing.T) {
	busy, err := Listen("127.0.0.1", 0, 1)
	sitetest.Must(t, err)
	defer busy.Close()
	port := busy.Addr().(*net.TCPAddr).Port
	if _, err := Listen("127.0.0.1", port, 1); err == nil {
		t.Error("a busy port was taken")
	}
	next, err := Listen("127.0.0.1", port, 50)
	sitetest.Must(t, err)
	defer next.Close()
	if got := next.Addr().(*net.TCPAddr).Port; got <= port {
		t.Errorf("port %d follows %d", got, port)
	}
}
