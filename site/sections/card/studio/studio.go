// Package studio is all that the card editor asks of the engine, wherever the cards are kept.
//
// It reads files and never writes them: an answer lists the changes that it calls for. Package
// editor makes those on disk, behind HTTP, and cmd/card-engine leaves them to a browser.
package studio

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"strings"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/sections/card/workshop"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/workers"
)

// Studio answers calls about some files.
type Studio struct {
	Engine workshop.Engine
	Files  vfs.FS
	// Visit is set for a visitor to a published site.
	Visit *Visit
}

// Visit tells a site's part of the files from the visitor's own.
type Visit struct {
	Offered []string               // the templates that the site offers
	IsSites func(name string) bool // whether a file is the site's
}

func (s Studio) isOwn(name string) bool {
	return !model.IsBuiltin(name) && (s.Visit == nil || !s.Visit.IsSites(name))
}

func (s Studio) library() *model.Library { return s.Engine.Workshop(s.Files).Library() }

// Call is one of those in docs/cards-editor.md.
type Call struct {
	Route   string // such as "PUT file"
	Query   map[string]string
	Body    []byte
	Version string // of the file that the caller has opened, or NoFile
}

// NoFile is the version of a file that must not exist yet.
const NoFile = "*"

// Answer is shaped like one of HTTP.
type Answer struct {
	Status  int
	Type    string
	Body    []byte
	Version string
	Changes []Change    // to be made in this order
	Pixels  *image.RGBA // for a visitor, the preview: encoding it would only take time
}

// Change is a file to write or, if it has no data, to remove.
type Change struct {
	Name     string
	Data     []byte
	Replaces digest.Sum // zero for a new file
}

// HTTP's statuses, whose package is too heavy for a browser.
const (
	statusOK            = 200
	statusCreated       = 201
	statusBadRequest    = 400
	statusNotFound      = 404
	statusConflict      = 409
	statusChanged       = 412
	statusTooLarge      = 413
	statusUnsupported   = 415
	statusInvalid       = 422
	statusUnconditional = 428
	statusFailed        = 500
)

// The limits on a call's body.
const (
	maxCardBody    = 1 << 20
	maxAssetBody   = 32 << 20
	maxArchiveBody = 500 << 20
)

// Route is a kind of call.
type Route struct {
	MaxBody int64
	Draws   bool // it takes much time and memory
	Writes  bool
	Visitor bool // it moves or removes files, which in a portal is for the owner's own tools

	onCard bool // its path must be that of a card
	answer func(request) (Answer, error)
}

// Routes has every call.
var Routes = map[string]Route{
	"GET cards":      {answer: listCards},
	"GET sets":       {answer: listSets},
	"GET templates":  {answer: listTemplates},
	"GET file":       {onCard: true, answer: openFile},
	"PUT file":       {MaxBody: maxCardBody, Writes: true, onCard: true, answer: saveFile},
	"POST edit":      {MaxBody: 2 * maxCardBody, onCard: true, answer: edit},
	"POST component": {MaxBody: maxCardBody, onCard: true, answer: addComponent},
	"POST preview":   {MaxBody: maxCardBody, Draws: true, onCard: true, answer: preview},
	"POST palette":   {MaxBody: maxCardBody, Draws: true, onCard: true, answer: palette},
	"POST render":    {MaxBody: maxCardBody, Draws: true, onCard: true, answer: renderCard},
	"GET sample":     {Draws: true, answer: sampleTemplate},
	"GET print":      {Draws: true, answer: printSet},
	"GET archive":    {Draws: true, answer: exportSet},
	"POST asset":     {MaxBody: maxAssetBody, Draws: true, Writes: true, onCard: true, answer: addAsset},
	"POST template":  {MaxBody: maxCardBody, Draws: true, Writes: true, onCard: true, answer: saveTemplate},
	"POST card":      {Writes: true, answer: addCard},
	"POST copy":      {MaxBody: maxCardBody, Writes: true, onCard: true, answer: copyCard},
	"POST archive":   {MaxBody: maxArchiveBody, Visitor: true, answer: importSets},
	"POST copy-set":  {Visitor: true, answer: copySet},
	"POST rename":    {MaxBody: maxCardBody, Visitor: true, onCard: true, answer: renameCard},
	"POST move-set":  {Visitor: true, answer: renameSet},
	"DELETE card":    {Visitor: true, onCard: true, answer: removeCard},
	"DELETE set":     {Visitor: true, answer: removeSet},
}

// request is a call in a studio.
type request struct {
	Studio
	Call
	file string // its path parameter
}

// Answer does not fail: a failure is an answer too.
func (s Studio) Answer(call Call) (answer Answer) {
	err := workers.Guard(func() (err error) {
		answer, err = request{s, call, call.Query["path"]}.answer()
		return err
	})
	if err != nil {
		return Failure(err)
	}
	return answer
}

func (r request) answer() (Answer, error) {
	route, known := Routes[r.Route]
	switch {
	case !known || route.Visitor && r.Visit == nil:
		return Answer{}, Refuse(statusNotFound, "There is no call '%s'", r.Route)
	case int64(len(r.Body)) > route.MaxBody:
		return Answer{}, route.TooLarge()
	case route.onCard && !isCardFile(r.file):
		return Answer{}, Refuse(statusBadRequest, "'path' must name a JSON file under %s/, not '%s'", model.Folder, r.file)
	}
	return route.answer(r)
}

// TooLarge refuses a body that is over the limit.
func (route Route) TooLarge() error {
	return Refuse(statusTooLarge, "This is larger than the limit of %d MB", route.MaxBody>>20)
}

func isCardFile(name string) bool {
	isPlain := fs.ValidPath(name) && !strings.ContainsAny(name, "\\:\x00")
	return isPlain && strings.HasPrefix(name, model.Folder+"/") && filename.Ext(name) == ".json" && !filename.IsPrivate(name)
}

// refusal is an answer other than success.
type refusal struct {
	status   int
	Message  string         `json:"error"`
	Problems []diag.Problem `json:"problems,omitempty"`
}

func (r refusal) Error() string { return r.Message }

// Refuse is an error with the status that Failure gives it.
func Refuse(status int, format string, args ...any) error {
	return refusal{status: status, Message: fmt.Sprintf(format, args...)}
}

func invalid(problems ...diag.Problem) error {
	return refusal{statusInvalid, "The card has errors", problems}
}

// Failure is the answer for an error.
func Failure(err error) Answer {
	failure, ok := errors.AsType[refusal](err)
	if !ok {
		failure = refusal{status: statusFailed, Message: err.Error()}
	}
	answer, _ := reply(failure.status, failure) // it holds only plain values
	return answer
}

func reply(status int, value any, changes ...Change) (Answer, error) {
	data, err := json.Marshal(value)
	return Answer{Status: status, Type: "application/json", Body: data, Changes: changes}, err
}
