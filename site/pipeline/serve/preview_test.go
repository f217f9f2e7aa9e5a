package serve

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline"
	"github.com/playsite/playsite/site/sections/catalogue"
	"github.com/playsite/playsite/site/sections/pages"
	"github.com/playsite/playsite/site/tools/sitetest"
)

// patience ends a hung test; it does not time one.
const patience = 30 * time.Second

func game(id string) string {
	return fmt.Sprintf(`
-- games/%s/game.json --
{"id": %[1]q, "name": "A game", "description": "Fun", "type": "real-time", "players": {"min": 1, "max": 1}, "tags": []}
-- games/%[1]s/index.html --
<p>Playing %[1]s
`, id)
}

// preview is a portal being served.
type preview struct {
	*sitetest.Portal
	t      *testing.T
	origin string
}

func newPortal(t *testing.T, archive string) *preview {
	return &preview{Portal: sitetest.New(t, archive, catalogue.Section, pages.Section), t: t}
}

func start(t *testing.T, archive string) *preview {
	return newPortal(t, archive).serve(Options{})
}

func (p *preview) serve(options Options, extra ...site.Section) *preview {
	portal, err := pipeline.Open(p.Dir, p.CacheDir, append(extra, catalogue.Section, pages.Section))
	sitetest.Must(p.t, err)
	listener, err := Listen("127.0.0.1", 0, 1)
	sitetest.Must(p.t, err)
	p.origin, _ = Origins(listener)
	done := make(chan error)
	go func() { done <- Run(p.t.Context(), portal, listener, options) }()
	p.t.Cleanup(func() {
		sitetest.Must(p.t, <-done)
		portal.Cache.Close()
	})
	return p
}

type answer struct {
	status int
	header http.Header
	body   string
}

// get makes one request, with headers given as names and values.
func (p *preview) get(path string, header ...string) answer {
	return p.ask(http.MethodGet, path, header...)
}

func (p *preview) ask(method, path string, header ...string) answer {
	p.t.Helper()
	request, err := http.NewRequestWithContext(p.t.Context(), method, p.origin+path, nil)
	sitetest.Must(p.t, err)
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := (&http.Transport{DisableCompression: true, DisableKeepAlives: true}).RoundTrip(request)
	sitetest.Must(p.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	sitetest.Must(p.t, err)
	return answer{response.StatusCode, response.Header, string(body)}
}

// want waits until an address has a status and holds a text.
func (p *preview) want(path string, status int, text string) answer {
	p.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		got := p.get(path)
		if got.status == status && strings.Contains(got.body, text) {
			return got
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("%s gives %d %.300q, want %d with %q", path, got.status, got.body, status, text)
		}
	}
}

// listen opens a page's socket, and gives a way to wait for news of some kind.
func (p *preview) listen(page answer) func(wanted func(news) bool) news {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	p.t.Cleanup(cancel)
	version := regexp.MustCompile(`version=\d+`).FindString(page.body)
	socket, _, err := websocket.Dial(ctx, p.origin+"/_playsite/news?"+version, nil) //nolint:bodyclose // the library does
	sitetest.Must(p.t, err)
	p.t.Cleanup(func() { _ = socket.CloseNow() })
	return func(wanted func(news) bool) news {
		p.t.Helper()
		for {
			var n news
			if sitetest.Must(p.t, wsjson.Read(ctx, socket, &n)); wanted(n) {
				return n
			}
		}
	}
}

func hasChanges(n news) bool { return len(n.Changed) > 0 }
func hasErrors(n news) bool  { return len(n.Errors) > 0 }
func isClear(n news) bool    { return len(n.Errors) == 0 }
