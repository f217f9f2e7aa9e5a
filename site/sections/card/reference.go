package card

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/native"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/sections/card/workshop"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/view"
)

// referencePage is the data of card/reference.html. It covers the portal's own plugins and templates too.
type referencePage struct {
	Attributes        topic
	Types, Templates  []topic
	Snippets, Symbols []topic
}

type topic struct {
	Name, Anchor, Doc string
	Params            []paramRow
	Example, Image    string
}

type paramRow struct{ Name, Kind, Default, Doc string }

func rowsOf(params []model.Param) (rows []paramRow) {
	for _, p := range params {
		row := paramRow{Name: p.Name, Kind: string(p.Kind), Default: p.Default.Text(), Doc: p.Doc}
		if p.Options != nil {
			row.Kind = strings.Join(p.Options, ", ")
		}
		rows = append(rows, row)
	}
	return rows
}

// someSnippets shows those that are named by patterns, which cannot be listed.
var someSnippets = []string{"0", "12", "w/u", "u/b", "b/r", "r/g", "g/w", "2/w", "w/p"}

func buildReference(b *site.Build) {
	data := task.Run(b.Runner, "card-reference", model.Folder, task.None{}, describeEngine)
	for _, lang := range b.Languages {
		title := b.Theme.Words[lang].Say("card.reference")
		b.Page(view.Page{Template: "card/reference.html", Lang: lang, Path: referencePath, Title: title, Data: data})
	}
}

func describeEngine(t *task.Task, _ task.None) referencePage {
	s := sampler{t}
	blank := s.face("{}").Card
	page := referencePage{Attributes: topic{Name: "attributes", Params: rowsOf(model.Attributes)}}
	for _, kind := range blank.AllTypes() {
		page.Types = append(page.Types, s.typeTopic(kind))
	}
	for _, name := range blank.Templates(sampleFile) {
		if template, ok := s.templateTopic(name); ok {
			page.Templates = append(page.Templates, template)
		}
	}
	for _, name := range slices.Concat(blank.Snippets(), someSnippets) {
		if snippet, ok := s.snippetTopic("{" + name + "}"); ok {
			page.Snippets = append(page.Snippets, snippet)
		}
	}
	for _, name := range blank.Symbols() {
		symbol := fmt.Sprintf(`{"type": "symbol", "name": %s}`, jsondoc.Quote(name))
		page.Symbols = append(page.Symbols, topic{Name: name, Image: s.picture(signSide, signSide, symbol)})
	}
	return page
}

const (
	sampleFile = model.Folder + "/example.json"
	signSide   = 48 // of a snippet's or a symbol's picture
)

// sampler lays out cards that are in no file. What is wrong with a plugin or a
// template is not reported here, but by the cards that use it.
type sampler struct{ task *task.Task }

func (s sampler) face(format string, args ...any) *workshop.Face {
	files := vfs.Unsaved(native.Files(s.task.Reader), sampleFile, fmt.Appendf(nil, format, args...))
	return native.Engine.Workshop(files).Face(model.FileRef(sampleFile))
}

// picture publishes one component, and gives its path, or "" if it draws nothing.
func (s sampler) picture(width, height int, component string) string {
	face := s.face(`{"width": %d, "height": %d, "components": {"example": %s}}`, width, height, component)
	if face == nil || face.Layers == nil {
		return ""
	}
	svg, _ := native.Engine.Render.FormatOf("svg")
	data, err := svg.Render(face.Scene, render.Options{})
	if err != nil {
		return ""
	}
	return s.task.WriteAsset("example.svg", data)
}

func (s sampler) typeTopic(kind model.Type) topic {
	const width, height = 360, 200
	var example bytes.Buffer
	_ = json.Indent(&example, []byte(kind.Example), "", "  ") // it is valid
	return topic{
		Name:    kind.Name,
		Anchor:  "type-" + model.Slug(kind.Name),
		Doc:     kind.Doc,
		Params:  rowsOf(kind.Params),
		Example: example.String(),
		Image:   s.picture(width, height, kind.Example),
	}
}

func (s sampler) templateTopic(name string) (topic, bool) {
	face := s.face(`{"parent": %s}`, jsondoc.Quote(name))
	if face == nil {
		return topic{}, false
	}
	var params []model.Param
	for _, field := range face.Card.Fields {
		params = append(params, field.Param)
	}
	return topic{Name: name, Anchor: "template-" + model.Slug(name), Params: rowsOf(params)}, true
}

// snippetTopic shows the words that a snippet stands for, or else what it draws.
func (s sampler) snippetTopic(braced string) (topic, bool) {
	text := jsondoc.Quote(braced)
	face := s.face(`{"components": {"example": {"type": "text", "text": %s}}}`, text)
	if len(face.Passages) == 0 {
		return topic{}, false
	}
	if words := face.Passages[0].Plain(); words != braced {
		return topic{Name: braced, Doc: words}, true
	}
	sign := fmt.Sprintf(`{"type": "text", "size": %d, "align": "center", "text": %s}`, signSide, text)
	return topic{Name: braced, Image: s.picture(signSide, signSide, sign)}, true
}
