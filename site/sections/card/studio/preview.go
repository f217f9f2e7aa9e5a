package studio

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/sections/card/workshop"
	"github.com/playsite/playsite/site/tools/diag"
)

// workshop has the request's body, if there is one, in place of the file at its path.
func (r request) workshop() *workshop.Workshop {
	if len(r.Body) == 0 {
		return r.Engine.Workshop(r.Files)
	}
	return r.Engine.Workshop(vfs.Unsaved(r.Files, r.file, r.Body))
}

// faultlessFace refuses a card that has an error.
func (r request) faultlessFace() (*workshop.Workshop, *workshop.Face, error) {
	w := r.workshop()
	face := w.Face(model.FileRef(r.file))
	if face == nil || w.Failed() {
		return nil, nil, invalid(w.Problems()...)
	}
	return w, face, nil
}

// previewed is a card's picture, with all that the editor needs to build its form.
type previewed struct {
	Problems   []diag.Problem          `json:"problems"`
	Image      []byte                  `json:"image,omitempty"` // a PNG
	Title      string                  `json:"title,omitempty"`
	Settings   []model.Field           `json:"settings,omitempty"`
	Fields     []model.Field           `json:"fields,omitempty"`
	Parts      []model.Part            `json:"parts,omitempty"`
	Types      []model.Type            `json:"types,omitempty"`
	Attributes []model.Param           `json:"attributes"`
	Parents    []string                `json:"parents"`
	Own        map[string]*model.Value `json:"own"` // what the file itself says, by the form's keys; nil if it is not an object
	Windows    []window                `json:"windows,omitempty"`
}

func preview(r request) (Answer, error) {
	const longestSide = 1260
	w := r.workshop()
	face := w.Face(model.FileRef(r.file))
	p := previewed{Attributes: model.Attributes, Parents: r.templatesFor(r.file)}
	p.Problems = append([]diag.Problem{}, w.Problems()...) // a list in JSON, even if it is empty
	if face == nil {
		p.findOwn(w.Library(), r.file)
		return reply(statusOK, p)
	}
	card := face.Card
	p.Title = face.Title
	p.Settings = card.Settings()
	p.Fields = card.Fields
	p.Parts = card.Parts()
	p.Types = card.AllTypes()
	p.Windows = windowsOf(face, p.Parts)
	p.findOwn(w.Library(), r.file)

	var drawn Answer
	var err error
	scale := render.ScaleWithin(face.Scene, longestSide)
	if r.Visit != nil {
		drawn.Pixels, err = w.Render.Raster(face.Scene, render.SizeAt(face.Scene, scale))
	} else {
		png, _ := w.Render.FormatOf("png")
		p.Image, err = png.Render(face.Scene, render.Options{Scale: scale})
	}
	if err != nil {
		p.Problems = append(p.Problems, card.Pos().Errorf("render", "Cannot draw '%s': %v", card.ID, err))
	}
	answer, err := reply(statusOK, p)
	answer.Pixels = drawn.Pixels
	return answer, err
}

// findOwn looks up each of the form's values in the file, so that the form need not know how keys are matched.
func (p *previewed) findOwn(library *model.Library, file string) {
	text, _ := library.Text(file) // a failure is among the problems
	written, err := model.ParseWritten(file, text)
	if err != nil {
		return
	}
	p.Own = map[string]*model.Value{}
	note := func(keys ...string) {
		if v := written.At(keys...); v != nil {
			p.Own[strings.Join(keys, ".")] = v
		}
	}
	note("parent")
	for _, setting := range p.Settings {
		note(setting.Name)
	}
	for _, field := range p.Fields {
		note("fields", field.Name)
	}
	for _, part := range p.Parts {
		note(part.Path...)
		params := model.Attributes
		if i := slices.IndexFunc(p.Types, func(t model.Type) bool { return t.Name == part.Type }); i >= 0 {
			params = slices.Concat(p.Types[i].Params, params)
		}
		for _, param := range params {
			note(append(slices.Clip(part.Path), param.Name)...)
		}
	}
}

func renderCard(r request) (Answer, error) {
	name := cmp.Or(r.Query["format"], "png")
	format, known := r.Engine.Render.FormatOf(name)
	scale, err := strconv.ParseFloat(cmp.Or(r.Query["scale"], "1"), 64)
	inRange := scale >= 0.01 && scale <= 100
	if !known && name != "pdf" || err != nil || !inRange {
		return Answer{}, Refuse(statusBadRequest, "'format' must be png, webp, jpeg, svg, psd or pdf, and 'scale' from 0.01 to 100")
	}
	w, face, err := r.faultlessFace()
	if err != nil {
		return Answer{}, err
	}
	if name == "pdf" {
		entry := model.Entry{ID: face.Card.ID, Faces: []model.Ref{face.Card.Ref}}
		return r.print(w, workshop.Selection{ID: entry.ID, Title: face.Title, Items: []workshop.Item{{Entry: entry}}})
	}
	data, err := format.Render(face.Scene, render.Options{Scale: scale})
	if err != nil {
		return Answer{}, Refuse(statusInvalid, "Cannot draw the card: %v", err)
	}
	return Answer{Status: statusOK, Type: format.MediaType, Body: data}, nil
}

// sampleTemplate draws a small picture of the card that a template would start.
func sampleTemplate(r request) (Answer, error) {
	const longestSide = 320
	file, err := r.sampleIn(r.Query["set"])
	if err != nil {
		return Answer{}, err
	}
	text, err := r.starter(file, r.Query["parent"], r.Query["title"])
	if err != nil {
		return Answer{}, err
	}
	w := r.Engine.Workshop(vfs.Unsaved(r.Files, file, r.withEllipses(file, text)))
	face := w.Face(model.FileRef(file))
	if face == nil {
		return Answer{}, invalid(w.Problems()...)
	}
	png, _ := w.Render.FormatOf("png")
	data, err := png.Render(face.Scene, render.Options{Scale: render.ScaleWithin(face.Scene, longestSide)})
	return Answer{Status: statusOK, Type: png.MediaType, Body: data}, err
}

// withEllipses fills a card's empty text fields, so that the parts which show only with a value tell its template from others.
func (s Studio) withEllipses(file string, text []byte) []byte {
	card := s.Engine.Workshop(vfs.Unsaved(s.Files, file, text)).Library().Resolve(model.FileRef(file))
	if card == nil {
		return text
	}
	var edits []model.Edit
	for _, field := range card.Fields {
		if field.Value == nil && (field.Kind == model.KindText || field.Kind == model.KindLines) {
			edits = append(edits, setting("…", "fields", field.Name))
		}
	}
	filled, _ := model.Edited(file, string(text), edits...) // it has just been read
	return filled
}

// addComponent gives a card's text with the example of a type, in its middle and in front of the rest.
func addComponent(r request) (Answer, error) {
	const layerGap = 10
	w := r.workshop()
	face := w.Face(model.FileRef(r.file))
	if face == nil {
		return Answer{}, invalid(w.Problems()...)
	}
	card, id := face.Card, strings.TrimSpace(r.Query["id"])
	types := card.AllTypes()
	kind := slices.IndexFunc(types, func(t model.Type) bool { return t.Name == r.Query["type"] })
	if kind < 0 || id == "" {
		return Answer{}, Refuse(statusBadRequest, "A component needs an 'id' and a known 'type'")
	}
	front := 0.0
	for _, part := range card.Parts() {
		if outermost := part.Path[1]; strings.EqualFold(outermost, id) {
			return Answer{}, Refuse(statusConflict, "There is already a component '%s'", outermost)
		}
		front = max(front, part.Values.Get("z").Number())
	}
	width, height := min(ExampleWidth, card.Width), min(ExampleHeight, card.Height)
	text, _ := w.Library().Text(r.file) // it has just been read
	return r.edited(text,
		model.Edit{Keys: []string{"components", id}, Value: json.RawMessage(types[kind].Example)},
		setting(math.Round((card.Width-width)/2), "components", id, "x"),
		setting(math.Round((card.Height-height)/2), "components", id, "y"),
		setting(width, "components", id, "width"),
		setting(height, "components", id, "height"),
		setting(front+layerGap, "components", id, "z"),
	)
}
