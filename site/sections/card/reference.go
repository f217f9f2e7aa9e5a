package card

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/render"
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
		b.Page(view.Page{Template: "card/reference.html", Lang: lang, Path: referencePath, Title: b.Theme.Words[lang].Say("card.reference"), Data: data})
	}
}

func describeEngine(t *task.Task, _ task.None) referencePage {
	file := path.Join(model.Folder, "example.json")
	// What is wrong with a plugin or a template is reported by the cards that use it.
	sample := func(format string, args ...any) *workshop.Face {
		w := workshopOf(t)
		w.Library.Unsaved = map[string]string{file: fmt.Sprintf(format, args...)}
		return w.Face(model.FileRef(file))
	}
	picture := func(width, height int, component string) string {
		svg, _ := render.FormatOf("svg")
		face := sample(`{"width": %d, "height": %d, "components": {"example": %s}}`, width, height, component)
		if face == nil || face.Layers == nil {
			return ""
		}
		data, err := svg.Render(face.Scene, render.Options{})
		if err != nil {
			return ""
		}
		return t.WriteAsset("example.svg", data)
	}
	blank := sample("{}").Card
	page := referencePage{Attributes: topic{Name: "attributes", Params: rowsOf(model.Attributes)}}
	for _, kind := range blank.AllTypes() {
		var example bytes.Buffer
		_ = json.Indent(&example, []byte(kind.Example), "", "  ") // it is valid
		page.Types = append(page.Types, topic{kind.Name, "type-" + model.Slug(kind.Name), kind.Doc, rowsOf(kind.Params), example.String(), picture(360, 200, kind.Example)})
	}
	for _, name := range blank.Templates(file) {
		if face := sample(`{"parent": %s}`, jsondoc.Quote(name)); face != nil {
			var params []model.Param
			for _, field := range face.Card.Fields {
				params = append(params, field.Param)
			}
			page.Templates = append(page.Templates, topic{Name: name, Anchor: "template-" + model.Slug(name), Params: rowsOf(params)})
		}
	}
	for _, name := range slices.Concat(blank.Snippets(), someSnippets) {
		text := jsondoc.Quote("{" + name + "}")
		if face := sample(`{"components": {"example": {"type": "text", "text": %s}}}`, text); len(face.Passages) > 0 {
			snippet := topic{Name: "{" + name + "}", Doc: face.Passages[0].Plain()}
			if snippet.Doc == snippet.Name {
				snippet.Doc, snippet.Image = "", picture(48, 48, fmt.Sprintf(`{"type": "text", "size": 48, "align": "center", "text": %s}`, text))
			}
			page.Snippets = append(page.Snippets, snippet)
		}
	}
	for _, name := range blank.Symbols() {
		page.Symbols = append(page.Symbols, topic{Name: name, Image: picture(48, 48, fmt.Sprintf(`{"type": "symbol", "name": %s}`, jsondoc.Quote(name)))})
	}
	return page
}
