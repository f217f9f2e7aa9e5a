// Package editor is the HTTP API behind the card editor, which other programs may call too.
// Package studio gives the answers; this one guards the portal's folder, and writes to it.
package editor

import (
	"errors"
	"io"
	"net/http"
	"runtime"
	"strings"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/native"
	"github.com/playsite/playsite/site/sections/card/studio"
	"github.com/playsite/playsite/site/tools/editing"
	"github.com/playsite/playsite/site/tools/filename"
)

// drawingAtOnce bounds the memory, since one large card can take hundreds of megabytes.
const drawingAtOnce = 2

// api is what the editor calls. The preview server lets only this machine's own pages and programs reach it.
type api struct {
	desk    *editing.Desk
	drawing chan struct{}
}

// API answers for the cards of a portal.
func API(look func() *source.Tree) http.Handler {
	desk := &editing.Desk{Look: look, Owns: isUnderCards, Owned: "a file under " + model.Folder + "/"}
	a := &api{desk: desk, drawing: make(chan struct{}, drawingAtOnce)}
	mux := http.NewServeMux()
	for name, route := range studio.Routes {
		if route.Visitor {
			continue
		}
		handler := a.handler(name, route)
		if route.Draws {
			handler = a.queued(handler)
		}
		mux.Handle(strings.Replace(name, " ", " /", 1), handler)
	}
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

func (a *api) handler(name string, route studio.Route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var answer studio.Answer
		call, err := read(w, r, name, route)
		if err == nil {
			answer, err = a.answer(call, route)
		}
		if refusal, isRefused := errors.AsType[editing.Refusal](err); isRefused {
			err = studio.Refuse(refusal.Status, "%s", refusal.Message)
		}
		if err != nil {
			answer = studio.Failure(err)
		}
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Content-Type", answer.Type)
		if answer.Version != "" {
			w.Header().Set("ETag", answer.Version)
		}
		w.WriteHeader(answer.Status)
		_, _ = w.Write(answer.Body) // the caller may have gone
	}
}

func read(w http.ResponseWriter, r *http.Request, name string, route studio.Route) (studio.Call, error) {
	call := studio.Call{Route: name, Query: map[string]string{}, Version: r.Header.Get("If-Match")}
	if call.Version == "" && r.Header.Get("If-None-Match") == "*" {
		call.Version = studio.NoFile
	}
	for key, values := range r.URL.Query() {
		call.Query[key] = values[0]
	}
	if r.ContentLength > route.MaxBody {
		return call, route.TooLarge()
	}
	var err error
	call.Body, err = io.ReadAll(http.MaxBytesReader(w, r.Body, route.MaxBody))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return call, route.TooLarge()
	}
	return call, err
}

func (a *api) answer(call studio.Call, route studio.Route) (studio.Answer, error) {
	if route.Writes {
		a.desk.Lock()
		defer a.desk.Unlock()
	}
	portal := a.desk.Look().NewReader()
	if err := editing.CheckLinks(portal, call.Query["path"]); err != nil {
		return studio.Answer{}, err
	}
	answer := studio.Studio{Engine: native.Engine, Files: native.Files(portal)}.Answer(call)
	for _, change := range answer.Changes {
		if err := a.desk.Write(change.Name, change.Data, change.Replaces); err != nil {
			return answer, err
		}
	}
	return answer, nil
}

func isUnderCards(portal *source.Reader, name string) bool {
	return filename.Contains(portal.Real(model.Folder), name)
}
