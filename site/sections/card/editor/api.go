// Package editor is the HTTP API behind the card editor, which other programs may call too.
// Package studio gives the answers; this one guards the portal's folder, and writes to it.
package editor

import (
	"errors"
	"io"
	"net/http"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/native"
	"github.com/playsite/playsite/site/sections/card/studio"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/output"
)

// drawingAtOnce bounds the memory, since one large card can take hundreds of megabytes.
const drawingAtOnce = 2

// api is what the editor calls. The preview server lets only this machine's own pages and programs reach it.
type api struct {
	look    func() *source.Tree
	writing sync.Mutex // makes choosing a name or checking a version, and then writing, one step
	drawing chan struct{}
}

// API answers for the cards of a portal.
func API(look func() *source.Tree) http.Handler {
	a := &api{look: look, drawing: make(chan struct{}, drawingAtOnce)}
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
		a.writing.Lock()
		defer a.writing.Unlock()
	}
	portal := a.look().NewReader()
	if err := checkLinks(portal, call.Query["path"]); err != nil {
		return studio.Answer{}, err
	}
	answer := studio.Studio{Engine: native.Engine, Files: native.Files(portal)}.Answer(call)
	for _, change := range answer.Changes {
		if err := a.write(portal, change); err != nil {
			return answer, err
		}
	}
	return answer, nil
}

// checkLinks refuses a name that passes through a link which builds do not follow.
func checkLinks(portal *source.Reader, name string) error {
	for part := path.Clean(name); part != "." && vfs.IsInside(part); part = path.Dir(part) {
		if portal.Kind(part) == source.Refused {
			return studio.Refuse(http.StatusForbidden, "'%s' is a link that is not followed", part)
		}
	}
	return nil
}

// write is the only way in which the API changes the disk. It writes through a link, and
// cannot leave cards/. A file that exists is replaced only if it is still the version given.
func (a *api) write(portal *source.Reader, change studio.Change) error {
	if err := checkLinks(portal, change.Name); err != nil {
		return err
	}
	tree := a.look()
	real, err := output.RealPath(tree.Path(change.Name))
	if err != nil {
		return err
	}
	if !output.Inside(tree.Path(model.Folder), real) {
		return studio.Refuse(http.StatusForbidden,
			"'%s' is a link to a file outside %s/, where the editor does not write", change.Name, model.Folder)
	}
	file := output.Bytes(filepath.Base(real), change.Data)
	file.Replaces = change.Replaces
	holder := output.Folder{Dir: filepath.Dir(real), Durable: true}
	_, err = holder.Write(func(add func(output.File) error) error { return add(file) })
	if _, changed := errors.AsType[*output.Refusal](err); changed {
		return studio.Refuse(http.StatusPreconditionFailed, "'%s' has changed since it was opened", change.Name)
	}
	return err
}
