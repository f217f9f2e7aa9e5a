package intake

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/sections/slot"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/output"
	"github.com/playsite/playsite/site/tools/words"
	"github.com/playsite/playsite/site/tools/workers"
)

// maxUpload is the limit on a request's body.
const maxUpload = source.MaxFileSize

// WithUploads lets a file be dropped on a row of a theme's page, while the portal is served.
// The preview server lets only this machine's own pages and programs reach it.
func WithUploads(section site.Section) site.Section {
	section.API = func(look func() *source.Tree) http.Handler {
		mux := http.NewServeMux()
		mux.Handle("POST /asset", &uploads{look: look})
		return mux
	}
	return section
}

type uploads struct {
	look func() *source.Tree
	turn sync.Mutex // bounds the memory, and makes looking at a theme and writing to it one step
}

// answer is the reply to an upload, in the language that it asked for.
type answer struct {
	State    State    `json:"state"`
	File     string   `json:"file,omitempty"`
	Messages []string `json:"messages"`
}

var statuses = map[State]int{
	Added: http.StatusCreated, Unchanged: http.StatusOK, Exists: http.StatusConflict,
	Unplaced: http.StatusUnprocessableEntity, Failed: http.StatusUnprocessableEntity,
}

func (u *uploads) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	u.turn.Lock()
	defer u.turn.Unlock()
	r.Body = http.MaxBytesReader(w, r.Body, maxUpload)
	outcome := Outcome{State: Failed}
	err := workers.Guard(func() error { return u.receive(r, &outcome) })

	status := statuses[outcome.State]
	_, isTooLarge := errors.AsType[*http.MaxBytesError](err)
	_, isBad := errors.AsType[BadRequest](err)
	fault, isFault := errors.AsType[*phrase.Fault](err)
	switch {
	case isTooLarge:
		status, outcome.Notes = http.StatusRequestEntityTooLarge, []words.Phrase{phrase.Of("add.heavy", maxUpload>>20)}
	case isFault:
		status, outcome.Notes = http.StatusBadRequest, []words.Phrase{fault.Phrase}
	case isBad:
		status, outcome.Notes = http.StatusBadRequest, []words.Phrase{phrase.Of("as-is", err)}
	case err != nil:
		status, outcome.Notes = http.StatusInternalServerError, []words.Phrase{phrase.Of("as-is", err)}
	}
	language, _ := words.Builtin(r.URL.Query().Get("lang"))
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(answer{outcome.State, outcome.File, outcome.Messages(language)}) // the caller may have gone
}

func (u *uploads) receive(r *http.Request, outcome *Outcome) error {
	if r.ContentLength > maxUpload {
		return &http.MaxBytesError{Limit: maxUpload}
	}
	query, tree := r.URL.Query(), u.look()
	brief, problems := slot.ReadBrief(tree.NewReader(), slot.Place{ID: query.Get("theme")})
	if brief == nil || brief.File == "" || diag.Fail(problems, false) || query.Get("key") == "" {
		return BadRequest{errors.New("'theme' must name a theme that has no errors, and 'key' one of its keys")}
	}
	files, err := readParts(r)
	if err != nil {
		return BadRequest{err}
	}
	return output.InScratch(func(dir string) error {
		if err := (output.Folder{Dir: dir}).WriteAll(files); err != nil {
			return err
		}
		request := Request{Key: query.Get("key"), Replace: query.Get("replace") == "true"}
		for _, name := range slices.Sorted(maps.Keys(files)) {
			request.Paths = append(request.Paths, filepath.Join(dir, name))
		}
		result, err := Add(tree, brief, request)
		if err == nil && len(result.Outcomes) > 0 {
			*outcome = result.Outcomes[0]
		}
		return err
	})
}

// readParts gives the files of a form, each under the last part of its name.
func readParts(r *http.Request) (map[string][]byte, error) {
	const mostFiles = 1000
	form, err := r.MultipartReader()
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for len(files) <= mostFiles {
		part, err := form.NextPart()
		if errors.Is(err, io.EOF) && len(files) > 0 {
			return files, nil
		}
		if err != nil {
			return nil, fmt.Errorf("the form must hold files: %w", err)
		}
		name := path.Base(strings.ReplaceAll(part.FileName(), `\`, "/"))
		if _, isRepeated := files[name]; isRepeated || strings.HasPrefix(name, ".") || strings.ContainsAny(name, "/:\x00") {
			return nil, fmt.Errorf("'%s' cannot be the name of an upload", name)
		}
		files[name], err = io.ReadAll(part)
		if err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("the form holds more than the limit of %d files", mostFiles)
}
