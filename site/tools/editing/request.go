// Package editing is what a section's API needs to open and save a portal's files under site serve.
// The preview server lets only this machine's own pages and programs reach such an API.
package editing

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/workers"
)

// Desk is the part of a portal that an editor may change.
type Desk struct {
	Look func() *source.Tree
	// Owns recognises the names that may be opened and written, and Owned words them, as in "a file under cards/".
	Owns  func(portal *source.Reader, name string) bool
	Owned string

	sync.Mutex // is held to check a file and replace it in one step
}

// Request is a call about one file, with its body and a fresh view of the portal.
type Request struct {
	*http.Request
	Content []byte
	Portal  *source.Reader
	File    string // its path parameter
}

// Refusal is an answer other than success.
type Refusal struct {
	Status   int            `json:"-"`
	Message  string         `json:"error"`
	Problems []diag.Problem `json:"problems,omitempty"`
}

func (r Refusal) Error() string { return r.Message }

// Refuse words a Refusal.
func Refuse(status int, format string, args ...any) error {
	return Refusal{Status: status, Message: fmt.Sprintf(format, args...)}
}

// Handler answers a call whose body is within a limit, and whose path parameter is one of the desk's files.
func (d *Desk) Handler(limit int64, handle func(http.ResponseWriter, *Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		call, err := d.read(w, r, limit)
		if err == nil {
			err = workers.Guard(func() error { return handle(w, call) })
		}
		if err == nil {
			return
		}
		failure, ok := errors.AsType[Refusal](err)
		if !ok {
			failure = Refusal{Status: http.StatusInternalServerError, Message: err.Error()}
		}
		_ = Reply(w, failure.Status, failure) // it is plain data
	}
}

func (d *Desk) read(w http.ResponseWriter, r *http.Request, limit int64) (*Request, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, Refuse(http.StatusRequestEntityTooLarge, "The request is larger than the limit of %d KB", limit>>10)
	}
	if err != nil {
		return nil, err
	}
	call := &Request{r, body, d.Look().NewReader(), r.URL.Query().Get("path")}
	if !d.owns(call.Portal, call.File) {
		return nil, Refuse(http.StatusBadRequest, "'path' must name %s, not '%s'", d.Owned, call.File)
	}
	return call, CheckLinks(call.Portal, call.File)
}

func (d *Desk) owns(portal *source.Reader, name string) bool {
	isPlain := fs.ValidPath(name) && !strings.ContainsAny(name, "\\:\x00")
	return isPlain && !filename.IsPrivate(name) && d.Owns(portal, name)
}

// CheckLinks refuses a name that passes through a link which builds do not follow.
func CheckLinks(portal *source.Reader, name string) error {
	for part := name; part != path.Dir(part); part = path.Dir(part) {
		if portal.Kind(part) == source.Refused {
			return Refuse(http.StatusForbidden, "'%s' is a link that is not followed", part)
		}
	}
	return nil
}

// Reply answers in JSON.
func Reply(w http.ResponseWriter, status int, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(data) // the caller may have gone
	return nil
}
