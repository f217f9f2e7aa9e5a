package serve

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/evanw/esbuild/pkg/api"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/links"
	"github.com/playsite/playsite/site/tools/view"
)

const (
	// liveFolder holds the server's own addresses.
	liveFolder     = "_playsite"
	maxShownErrors = 50
	sendTimeout    = 10 * time.Second
)

var liveAssets = map[string]func() []byte{
	"reload.js":   sync.OnceValue(func() []byte { return view.Compile("serve/reload.ts", api.FormatESModule) }),
	"errors.js":   sync.OnceValue(func() []byte { return view.Compile("serve/errors.ts", api.FormatIIFE) }),
	"overlay.css": sync.OnceValue(func() []byte { return view.Compile("serve/overlay.css", api.FormatDefault) }),
}

// news is what a page is told; static/serve/reload.ts acts on it.
type news struct {
	Version int64        `json:"version"`
	Reload  bool         `json:"reload"`
	Changed []string     `json:"changed,omitempty"` // decoded paths of addresses
	Errors  []shownError `json:"errors,omitempty"`
}

type shownError struct {
	diag.Problem
	Source string `json:"source"`
	Caret  int    `json:"caret"`
}

func shownErrors(update Update) []shownError {
	var shown []shownError
	if update.Err != nil {
		shown = append(shown, shownError{Problem: diag.Problem{Message: update.Err.Error()}})
	}
	for _, problem := range update.Result.Problems {
		if problem.Severity == diag.Error && len(shown) < maxShownErrors {
			text, err := update.Result.Tree.NewReader().Text(problem.File)
			if err != nil {
				text = "" // a folder or an image has no line to quote
			}
			line, caret := diag.Excerpt(strings.Split(text, "\n"), problem.Position)
			shown = append(shown, shownError{problem, line, caret})
		}
	}
	return shown
}

// withReloadScript adds the script at the very end, where browsers still run it,
// so that the page's own bytes are those that a build publishes.
func withReloadScript(page []byte, now *snapshot, generated bool) []byte {
	if bytes.HasPrefix(page, []byte("\xff\xfe")) || bytes.HasPrefix(page, []byte("\xfe\xff")) {
		return page // UTF-16, in which our tag would show as rubbish
	}
	return fmt.Appendf(page, `<script type="module" src="%s%s/reload.js?version=%d&amp;generated=%t"></script>`,
		links.Escape(now.base), liveFolder, now.version, generated)
}

func (s *server) serveLive(w http.ResponseWriter, r *http.Request) {
	name := path.Base(r.URL.Path)
	switch asset := liveAssets[name]; {
	case asset != nil:
		kind, _ := contentType(name)
		w.Header().Set("Content-Type", kind)
		_, _ = w.Write(asset())
	case name == "news":
		s.sendNews(w, r)
	case name == "locate":
		s.serveLocation(w, r)
	default:
		http.NotFound(w, r)
	}
}

// sendNews uses a WebSocket because browsers allow a host only six ordinary connections.
func (s *server) sendNews(w http.ResponseWriter, r *http.Request) {
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = socket.CloseNow() }()
	ctx := socket.CloseRead(r.Context())
	seen, _ := strconv.ParseInt(r.URL.Query().Get("version"), 10, 64)
	for {
		now := s.current.Load()
		sending, cancel := context.WithTimeout(ctx, sendTimeout)
		err := wsjson.Write(sending, socket, now.newsSince(seen, isLocal(r)))
		cancel()
		if err != nil {
			return
		}
		seen = now.version
		select {
		case <-now.replaced:
		case <-ctx.Done():
			return
		}
	}
}

// newsSince quotes sources only to this machine, for they may be files that are never published.
func (now *snapshot) newsSince(version int64, local bool) news {
	n := news{Version: now.version, Reload: version < now.oldest, Errors: slices.Clone(now.errors)}
	for path, changed := range now.changedAt {
		if changed > version {
			n.Changed = append(n.Changed, now.base+path)
		}
	}
	if !local {
		for i := range n.Errors {
			n.Errors[i].Source = ""
		}
	}
	return n
}
