package card

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/native"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/studio"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/sections/card/workshop"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/view"
)

// reference covers the portal's own plugins and templates too.
type reference struct {
	Lessons                  []topic
	File, Expose, Attributes topic
	Types, Templates         []topic
	Snippets, Symbols        []topic
}

// referencePage is the data of card/reference.html.
type referencePage struct {
	Reference reference
	Glossary  glossary
}

type topic struct {
	Name, Anchor, Doc string
	Params            []paramRow
	File              string // where its example goes
	Example, Image    string
}

type paramRow struct {
	Name, Kind, Default, Doc string
	Options                  []string
}

// rowsOf follows each parameter with its own members.
func rowsOf(params []model.Param) (rows []paramRow) {
	for _, p := range params {
		rows = append(rows, paramRow{Name: p.Name, Kind: string(p.Kind), Default: p.Default.Text(), Doc: p.Doc, Options: p.Options})
		for _, member := range rowsOf(p.Members) {
			member.Name = p.Name + "." + member.Name
			rows = append(rows, member)
		}
	}
	return rows
}

// paramsTable is the data of card/partials/params.html.
type paramsTable struct {
	Topic    topic
	Glossary glossary
}

// Table is a topic's parameters, in the page's language.
func (p referencePage) Table(t topic) paramsTable { return paramsTable{t, p.Glossary} }

func buildReference(b *site.Build) {
	data := task.Run(b.Runner, "card-reference", model.Folder, task.None{}, describeEngine)
	for _, lang := range b.Languages {
		page := view.Page{Template: "card/reference.html", Lang: lang, Path: referencePath}
		page.Title = b.Theme.Words[lang].Say("card.reference")
		page.Data = referencePage{data, glossary{Otherwise: b.Languages[0], Docs: docsIn(lang)}}
		b.Page(page)
	}
}

func describeEngine(t *task.Task, _ task.None) reference {
	s := sampler{t}
	blank := s.face("{}").Card
	file, declaration := model.Members()
	page := reference{
		Lessons:    s.lessons(),
		File:       topic{Name: "card.json", Params: rowsOf(file)},
		Expose:     topic{Name: "expose", Params: rowsOf(declaration)},
		Attributes: topic{Name: "components", Params: rowsOf(model.Attributes)},
		Snippets:   s.snippets(),
	}
	for _, kind := range blank.AllTypes() {
		page.Types = append(page.Types, s.typeTopic(kind))
	}
	for _, name := range blank.Templates(sampleFile) {
		if template, ok := s.templateTopic(name); ok {
			page.Templates = append(page.Templates, template)
		}
	}
	for _, name := range blank.Symbols() {
		symbol := fmt.Sprintf(`{"type": "symbol", "name": %s}`, jsondoc.Quote(name))
		card := cardOf(studio.SignSide, studio.SignSide, symbol)
		page.Symbols = append(page.Symbols, topic{Name: name, Image: s.picture(s.face(card))})
	}
	return page
}

const sampleFile = model.Folder + "/example.json"

// sampler lays out cards that are in no file. What is wrong with a plugin or a
// template is not reported here, but by the cards that use it.
type sampler struct{ task *task.Task }

func (s sampler) face(card string) *workshop.Face {
	files := vfs.Unsaved(native.Files(s.task.Reader), sampleFile, []byte(card))
	return native.Engine.Workshop(files).Face(model.FileRef(sampleFile))
}

// cardOf is a whole card, with one component.
func cardOf(width, height int, component string) string {
	return fmt.Sprintf(`{"width": %d, "height": %d, "components": {"example": %s}}`, width, height, component)
}

// picture publishes a card, and gives its path, or "" if it draws nothing.
func (s sampler) picture(face *workshop.Face) string {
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

// typeTopic has a whole card for its example, so that it works as it is pasted.
func (s sampler) typeTopic(kind model.Type) topic {
	card := cardOf(studio.ExampleWidth, studio.ExampleHeight, kind.Example)
	var example bytes.Buffer
	_ = json.Indent(&example, []byte(card), "", "  ") // it is valid
	return topic{
		Name:    kind.Name,
		Anchor:  "type-" + model.Slug(kind.Name),
		Doc:     kind.Doc,
		Params:  rowsOf(kind.Params),
		Example: example.String(),
		Image:   s.picture(s.face(card)),
	}
}

func (s sampler) templateTopic(name string) (topic, bool) {
	card := fmt.Sprintf(`{"parent": %s, "fields": {}}`, jsondoc.Quote(name))
	face := s.face(card)
	if face == nil {
		return topic{}, false
	}
	var params []model.Param
	for _, field := range face.Card.Fields {
		params = append(params, field.Param)
	}
	return topic{Name: name, Anchor: "template-" + model.Slug(name), Params: rowsOf(params), Example: card}, true
}

func (s sampler) snippets() (topics []topic) {
	portal := studio.Studio{Engine: native.Engine, Files: native.Files(s.task.Reader)}
	signs, _ := portal.Signs(sampleFile, "{}") // a blank card can always be read
	for _, sign := range signs {
		snippet := topic{Name: sign.Text, Doc: sign.Words}
		if sign.Image != nil {
			snippet.Image = s.task.WriteAsset("example.svg", sign.Image)
		}
		topics = append(topics, snippet)
	}
	return topics
}
