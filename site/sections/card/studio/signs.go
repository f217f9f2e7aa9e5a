package studio

import (
	"fmt"
	"slices"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/diag"
)

const sampleFile = model.Folder + "/_sample.json" // no card's id starts with an underscore

// The sizes of the box that a type's example fills, and of a sign's picture.
const (
	ExampleWidth  = 360
	ExampleHeight = 200
	SignSide      = 48
)

// Sign is a snippet, with the words that it stands for or else what it draws.
type Sign struct {
	Text  string `json:"text"`
	Words string `json:"words,omitempty"`
	Image []byte `json:"image,omitempty"` // an SVG
}

// someSnippets shows those that are named by patterns, which cannot be listed.
var someSnippets = []string{"0", "1", "2", "3", "4", "5", "12", "w/u", "u/b", "b/r", "r/g", "g/w", "2/w", "w/p"}

// Signs shows the snippets that a card can use, given its text. They are laid
// out as components of that very card, so that they look as they would on it.
func (s Studio) Signs(file, text string) ([]Sign, error) {
	library := s.Engine.Workshop(vfs.Unsaved(s.Files, file, []byte(text))).Library()
	card := library.Resolve(model.FileRef(file))
	if card == nil {
		return nil, invalid(library.Problems...)
	}
	names := card.Snippets()
	for _, name := range someSnippets {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	idOf := func(i int) string { return fmt.Sprintf("_sign%d", i) }
	var edits []model.Edit
	for i, name := range names {
		component := map[string]any{
			"type": "text", "text": "{" + name + "}", "align": "center", "size": SignSide, "width": SignSide, "height": SignSide,
		}
		edits = append(edits, setting(component, "components", idOf(i)))
	}
	sheet, err := model.Edited(file, text, edits...)
	if err != nil {
		return nil, invalid(diag.From(file, err))
	}
	face := s.Engine.Workshop(vfs.Unsaved(s.Files, file, sheet)).Face(model.FileRef(file))
	if face == nil {
		return nil, invalid()
	}

	words := map[string]string{}
	for _, passage := range face.Passages {
		words[passage.Component] = passage.Plain()
	}
	svg, _ := s.Engine.Render.FormatOf("svg")
	signs := []Sign{}
	for i, name := range names {
		sign := Sign{Text: "{" + name + "}"}
		layer := slices.IndexFunc(face.Layers, func(l scene.Layer) bool { return l.Name == idOf(i) })
		if layer >= 0 && words[idOf(i)] == sign.Text {
			alone := &scene.Scene{Title: sign.Text, Width: SignSide, Height: SignSide, DPI: face.DPI}
			sign.Image, _ = svg.Render(alone.WithLayers(face.Layers[layer]), render.Options{}) // or it is shown by name
		} else {
			sign.Words = words[idOf(i)]
		}
		signs = append(signs, sign)
	}
	return signs, nil
}

func palette(r request) (Answer, error) {
	text, err := r.workshop().Library().Text(r.file)
	if err != nil {
		return Answer{}, invalid(diag.From(r.file, err))
	}
	signs, err := r.Signs(r.file, text)
	if err != nil {
		return Answer{}, err
	}
	return reply(statusOK, signs)
}
