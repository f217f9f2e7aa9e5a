// Package editor is the HTTP API behind the card editor, which other programs may call too.
package editor

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"runtime"
	"strconv"
	"strings"
	"sync"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/workshop"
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
	folder      = model.Folder + "/"
	previewSide = 1260 // the longest, in pixels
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
	if !fs.ValidPath(call.file) || !strings.HasPrefix(call.file, folder) || filename.Ext(call.file) != ".json" ||
		filename.IsPrivate(call.file) || strings.ContainsAny(call.file, `\:`+"\x00") {
		return nil, refuse(http.StatusBadRequest, "'path' must name a JSON file under %s, not '%s'", folder, call.file)
	}
	return call, call.checkLinks(call.file)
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

// face lays out the card at the request's path, with the body, if there is one, in place of its file.
func (r *request) face() (*workshop.Face, []diag.Problem) {
	w := &workshop.Workshop{Library: model.Library{Portal: r.portal}}
	if len(r.body) > 0 {
		w.Library.Unsaved = map[string]string{r.file: string(r.body)}
	}
	face := w.Face(model.FileRef(r.file))
	return face, append([]diag.Problem{}, w.Problems()...)
}

type listedCard struct {
	Path string `json:"path"`
	Set  string `json:"set"` // its folder, or "" for a template
	ID   string `json:"id"`
}

func listCards(w http.ResponseWriter, r *request) error {
	library := model.Library{Portal: r.portal}
	cards := []listedCard{}
	for _, top := range library.Sets(true) {
		top.Walk(func(set model.Set, _ string) {
			for _, entry := range set.Entries {
				for _, face := range entry.Faces {
					if id := entry.ID; face.Row == nil {
						if len(entry.Faces) > 1 {
							id += "." + face.ID
						}
						cards = append(cards, listedCard{face.File, set.Dir, id})
					}
				}
			}
		})
	}
	for _, name := range library.Templates(path.Join(model.Folder, model.SetFile)) {
		if ref, ok := library.Template(name); ok && !model.IsBuiltin(ref.File) {
			cards = append(cards, listedCard{ref.File, "", name})
		}
	}
	return reply(w, http.StatusOK, cards)
}

// previewed is a card's picture, with all that the editor needs to build its form.
type previewed struct {
	Problems   []diag.Problem `json:"problems"`
	Image      []byte         `json:"image,omitempty"` // a PNG
	Title      string         `json:"title,omitempty"`
	Settings   []model.Field  `json:"settings,omitempty"`
	Fields     []model.Field  `json:"fields,omitempty"`
	Parts      []model.Part   `json:"parts,omitempty"`
	Types      []model.Type   `json:"types,omitempty"`
	Attributes []model.Param  `json:"attributes"`
	Parents    []string       `json:"parents"`
}

func preview(w http.ResponseWriter, r *request) error {
	face, problems := r.face()
	p := previewed{Problems: problems, Attributes: model.Attributes, Parents: (&model.Library{Portal: r.portal}).Templates(r.file)}
	if face != nil {
		card := face.Card
		p.Title, p.Settings, p.Fields, p.Parts, p.Types = face.Title, card.Settings(), card.Fields, card.Parts(), card.AllTypes()
		var err error
		if p.Image, err = render.Formats[0].Render(face.Scene, render.Options{Scale: min(previewSide/max(face.Width, face.Height), 1)}); err != nil {
			p.Problems = append(p.Problems, card.Pos().Errorf("render", "Cannot draw '%s': %v", card.ID, err))
		}
	}
	return reply(w, http.StatusOK, p)
}

func renderCard(w http.ResponseWriter, r *request) error {
	query := r.URL.Query()
	format, known := render.FormatOf(cmp.Or(query.Get("format"), render.Formats[0].Name))
	scale, err := strconv.ParseFloat(cmp.Or(query.Get("scale"), "1"), 64)
	if within := scale >= 0.01 && scale <= 100; !known || err != nil || !within {
		return refuse(http.StatusBadRequest, "'format' must be png, webp, jpeg, svg or psd, and 'scale' from 0.01 to 100")
	}
	face, problems := r.face()
	if face == nil || diag.Fail(problems, false) {
		return invalid(problems...)
	}
	data, err := format.Render(face.Scene, render.Options{Scale: scale})
	if err != nil {
		return refuse(http.StatusUnprocessableEntity, "Cannot draw the card: %v", err)
	}
	w.Header().Set("Content-Type", format.MediaType)
	_, _ = w.Write(data) // the caller may have gone
	return nil
}
