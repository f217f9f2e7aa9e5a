// Package editor is the HTTP API behind the card editor, which other programs may call too.
package editor

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"runtime"
	"strings"
	"sync"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/workers"
)

// The limits on a request's body.
const (
	maxCardBody  = 1 << 20
	maxAssetBody = 32 << 20
)

const (
	folder = model.Folder + "/"
	// drawingAtOnce bounds the memory, since one large card can take hundreds of megabytes.
	drawingAtOnce = 2
)

// api is what the editor calls. The preview server lets only this machine's own pages and programs reach it.
type api struct {
	look    func() *source.Tree
	writing sync.Mutex // makes checking a file and replacing it one step
	drawing chan struct{}
}

// request is a call, with its body and a fresh view of the portal.
type request struct {
	*http.Request
	body   []byte
	portal *source.Reader
	file   string // its path parameter
}

// refusal is an answer other than success.
type refusal struct {
	status   int
	Message  string         `json:"error"`
	Problems []diag.Problem `json:"problems,omitempty"`
}

func (r refusal) Error() string { return r.Message }

func refuse(status int, format string, args ...any) error {
	return refusal{status: status, Message: fmt.Sprintf(format, args...)}
}

func invalid(problems ...diag.Problem) error {
	return refusal{http.StatusUnprocessableEntity, "The card has errors", problems}
}

// API answers for the cards of a portal.
func API(look func() *source.Tree) http.Handler {
	a := &api{look: look, drawing: make(chan struct{}, drawingAtOnce)}
	mux := http.NewServeMux()
	mux.Handle("GET /cards", a.handler(0, listCards))
	mux.Handle("GET /file", a.handler(0, openFile))
	mux.Handle("PUT /file", a.handler(maxCardBody, a.saveFile))
	mux.Handle("POST /preview", a.queued(a.handler(maxCardBody, preview)))
	mux.Handle("POST /render", a.queued(a.handler(maxCardBody, renderCard)))
	mux.Handle("POST /asset", a.queued(a.handler(maxAssetBody, a.addAsset)))
	mux.Handle("POST /template", a.queued(a.handler(maxCardBody, a.saveTemplate)))
	return mux
}

// queued has a costly call wait its turn, before its body is read.
func (a *api) queued(call http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		crowded := len(a.drawing) == cap(a.drawing)
		select {
		case a.drawing <- struct{}{}:
			defer func() { <-a.drawing }()
			if crowded {
				runtime.GC() // so that this call's pixels take the place of the last one's
			}
			call(w, r)
		case <-r.Context().Done():
		}
	}
}

func (a *api) handler(limit int64, handle func(http.ResponseWriter, *request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		call, err := a.read(w, r, limit)
		if err == nil {
			err = workers.Guard(func() error { return handle(w, call) })
		}
		if err == nil {
			return
		}
		failure, ok := errors.AsType[refusal](err)
		if !ok {
			failure = refusal{status: http.StatusInternalServerError, Message: err.Error()}
		}
		_ = reply(w, failure.status, failure)
	}
}

func (a *api) read(w http.ResponseWriter, r *http.Request, limit int64) (*request, error) {
	tooLarge := refuse(http.StatusRequestEntityTooLarge, "The request is larger than the limit of %d MB", limit>>20)
	if r.ContentLength > limit {
		return nil, tooLarge
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooLarge
	}
	call := &request{r, body, a.look().NewReader(), r.URL.Query().Get("path")}
	if err != nil || r.URL.Path == "/cards" {
		return call, err
	}
	if !isCardFile(call.file) {
		return nil, refuse(http.StatusBadRequest, "'path' must name a JSON file under %s, not '%s'", folder, call.file)
	}
	return call, call.checkLinks(call.file)
}

func isCardFile(name string) bool {
	isPlain := fs.ValidPath(name) && !strings.ContainsAny(name, "\\:\x00")
	return isPlain && strings.HasPrefix(name, folder) && filename.Ext(name) == ".json" && !filename.IsPrivate(name)
}

// checkLinks refuses a name that passes through a link which builds do not follow.
func (r *request) checkLinks(name string) error {
	for part := name; part != "."; part = path.Dir(part) {
		if r.portal.Kind(part) == source.Refused {
			return refuse(http.StatusForbidden, "'%s' is a link that is not followed", part)
		}
	}
	return nil
}

func reply(w http.ResponseWriter, status int, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(data) // the caller may have gone
	return nil
}
