package blueprint

import (
	"path"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/document"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/markdown"
	"github.com/playsite/playsite/site/tools/view"
)

// guide leads to a guide's page, by language.
type guide map[string]Link

func writeGuide(t *task.Task, doc document.Document) guide {
	made := guide{}
	for _, lang := range view.Languages(t) {
		w := newWriter(t, lang)
		name := doc.Files[lang]
		title := titleOf(path.Base(doc.Slug))
		page := view.Page{Template: "blueprint/guide.html", Lang: lang, Path: guidePath(doc.Slug), Title: title}
		var options markdown.Options
		if w.Usable() {
			options.Mention = func(text string) string { return w.linkMention(name, page.Path, text) }
			options.Code = w.checkExample
		}
		page, rendered := document.OnPage(t, name, page, options)
		w.publish(page, "kind.guide", rendered.Text)
		made[lang] = Link{Path: page.Path, Title: page.Title, Text: page.Description}
	}
	return made
}

// checkExample checks a block of JSON that is a blueprint or a property, and leaves any other alone.
func (w writer) checkExample(language, code string, at diag.Position) {
	if !strings.EqualFold(language, "json") || !strings.HasPrefix(strings.TrimSpace(code), "{") {
		return
	}
	for _, problem := range w.exampleProblems(at.File, code) {
		problem.Line += at.Line - 1
		problem.Column += at.Column - 1
		w.task.Report(problem.AsWarning())
	}
}

// exampleProblems knows a blueprint by its marker, even if it does not parse.
func (w writer) exampleProblems(file, code string) []diag.Problem {
	root, err := rules.Parse(file, code)
	switch {
	case err != nil && w.Marker() != "" && strings.Contains(code, `"`+w.Marker()+`"`):
		return []diag.Problem{diag.From(file, err)}
	case w.IsBlueprint(root):
		return problemsOf(w.CheckExample(root, w.Root))
	}
	return w.propertyExampleProblems(root)
}

func (w writer) propertyExampleProblems(root *jsondoc.Node) []diag.Problem {
	id := root.Get(rules.PropertyKey)
	var chosen *rules.Vocabulary
	for _, vocabulary := range w.Vocabularies {
		if vocabulary.Properties && (chosen == nil || vocabulary.Has(id.Text())) {
			chosen = vocabulary
		}
	}
	if id == nil || chosen == nil {
		return nil
	}
	return problemsOf(w.CheckExample(root, chosen.Name))
}
