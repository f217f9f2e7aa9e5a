package editor

import (
	"cmp"
	"net/http"
	"path"
	"strconv"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/native"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/sections/card/workshop"
	"github.com/playsite/playsite/site/tools/diag"
)

// face lays out the card at the request's path, with the body, if there is one, in place of its file.
func (r *request) face() (*workshop.Face, []diag.Problem) {
	files := native.Files(r.portal)
	if len(r.body) > 0 {
		files = vfs.Unsaved(files, r.file, r.body)
	}
	w := native.Engine.Workshop(files)
	face := w.Face(model.FileRef(r.file))
	return face, append([]diag.Problem{}, w.Problems()...) // a list in JSON, even if it is empty
}

// faultlessFace refuses a card that has an error.
func (r *request) faultlessFace() (*workshop.Face, error) {
	face, problems := r.face()
	if face == nil || diag.Fail(problems, false) {
		return nil, invalid(problems...)
	}
	return face, nil
}

func (r *request) library() *model.Library { return native.Workshop(r.portal).Library() }

type listedCard struct {
	Path string `json:"path"`
	Set  string `json:"set"` // its folder, or "" for a template
	ID   string `json:"id"`
}

func listCards(w http.ResponseWriter, r *request) error {
	library := r.library()
	cards := []listedCard{}
	for _, top := range library.Sets(true) {
		top.Walk(func(set model.Set, _ string) { cards = append(cards, editableIn(set)...) })
	}
	for _, name := range library.Templates(path.Join(model.Folder, model.SetFile)) {
		if ref, ok := library.Template(name); ok && !model.IsBuiltin(ref.File) {
			cards = append(cards, listedCard{Path: ref.File, ID: name})
		}
	}
	return reply(w, http.StatusOK, cards)
}

// editableIn lists the faces that have a file of their own.
func editableIn(set model.Set) (cards []listedCard) {
	for _, entry := range set.Entries {
		for _, face := range entry.Faces {
			if face.Row == nil {
				cards = append(cards, listedCard{Path: face.File, Set: set.Dir, ID: entry.NameOf(face)})
			}
		}
	}
	return cards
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
	const longestSide = 1260
	face, problems := r.face()
	p := previewed{Problems: problems, Attributes: model.Attributes, Parents: r.library().Templates(r.file)}
	if face == nil {
		return reply(w, http.StatusOK, p)
	}
	card := face.Card
	p.Title = face.Title
	p.Settings = card.Settings()
	p.Fields = card.Fields
	p.Parts = card.Parts()
	p.Types = card.AllTypes()
	png, _ := native.Engine.Render.FormatOf("png")
	data, err := png.Render(face.Scene, render.Options{Scale: render.ScaleWithin(face.Scene, longestSide)})
	if err != nil {
		p.Problems = append(p.Problems, card.Pos().Errorf("render", "Cannot draw '%s': %v", card.ID, err))
	}
	p.Image = data
	return reply(w, http.StatusOK, p)
}

func renderCard(w http.ResponseWriter, r *request) error {
	query := r.URL.Query()
	format, known := native.Engine.Render.FormatOf(cmp.Or(query.Get("format"), "png"))
	scale, err := strconv.ParseFloat(cmp.Or(query.Get("scale"), "1"), 64)
	inRange := scale >= 0.01 && scale <= 100
	if !known || err != nil || !inRange {
		return refuse(http.StatusBadRequest, "'format' must be png, webp, jpeg, svg or psd, and 'scale' from 0.01 to 100")
	}
	face, err := r.faultlessFace()
	if err != nil {
		return err
	}
	data, err := format.Render(face.Scene, render.Options{Scale: scale})
	if err != nil {
		return refuse(http.StatusUnprocessableEntity, "Cannot draw the card: %v", err)
	}
	w.Header().Set("Content-Type", format.MediaType)
	_, _ = w.Write(data) // the caller may have gone
	return nil
}
