package blueprint

import (
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/document"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/links"
	"github.com/playsite/playsite/site/tools/markdown"
	"github.com/playsite/playsite/site/tools/view"
	"github.com/playsite/playsite/site/tools/words"
)

// guide leads to a guide's page, by language.
type guide map[string]Link

func (s section) writeGuide(t *task.Task, doc document.Document) guide {
	made := guide{}
	for _, lang := range s.Languages {
		v, name := s.voice(t, lang), doc.Files[lang]
		page := view.Page{Template: "guide.html", Lang: lang, Path: guidePath(doc.Slug), Title: humanise(path.Base(doc.Slug))}
		var options markdown.Options
		if len(v.Languages) > 0 {
			options.Mention = func(text string) string { return v.mention(name, page.Path, text) }
			options.Code = v.checkExample
		}
		page, rendered := document.OnPage(t, name, page, options)
		v.publish(page, "guide", rendered.Text)
		made[lang] = Link{Path: page.Path, Title: page.Title, Text: page.Description}
	}
	return made
}

// mention gives the address, from a guide's page, of what a text such as public-assets.strings.material names.
func (v voice) mention(name, from, text string) string {
	target, known := v.mentioned(text)
	if known != nil {
		source, _ := v.task.Text(name) // it is being rendered
		v.task.Report(diag.At(name, source, strings.Index(source, text)).Warnf("unknown-mention", "There is no '%s'%s", text, diag.DidYouMean(text, known)))
	}
	if target == "" {
		return ""
	}
	page, fragment, ok := strings.Cut(target, "#")
	if ok {
		fragment = "#" + fragment
	}
	return links.Relative(from, page) + fragment
}

// mentioned finds a mention's path. For one that leads nowhere, it lists those that it might have been.
func (v voice) mentioned(text string) (target string, known []string) {
	parts := strings.SplitN(text, ".", 4)
	if parts[0] != "public-assets" {
		// An id that is also a plain word may only be there for emphasis.
		if home := v.Home(text, ""); home != nil && strings.ContainsAny(text, "_-") {
			return definitionPath(home, text), nil
		}
		return "", nil
	}
	if len(parts) > 1 && !slices.Contains([]string{"strings", "data", "templates"}, parts[1]) {
		return "", nil // a file's name
	}
	if len(parts) < 3 {
		return homePath, nil
	}
	prefix := parts[0] + "." + parts[1] + "."
	known = []string{}
	if parts[1] == "templates" {
		for _, kind := range v.Kinds {
			if known = append(known, prefix+kind.Name); kind.Name == parts[2] {
				return kindPath(kind.Name), nil
			}
		}
		return "", known
	}
	vocabulary := v.Vocabulary(parts[2])
	switch {
	case vocabulary == nil:
		for _, other := range v.Vocabularies {
			known = append(known, prefix+other.Name)
		}
		return "", known
	case len(parts) == 3:
		return vocabularyPath(vocabulary.Name), nil
	}
	for _, id := range vocabulary.IDs {
		if known = append(known, prefix+vocabulary.Name+"."+id); id == parts[3] || strings.HasPrefix(parts[3], id+".") {
			return definitionPath(vocabulary, id), nil
		}
	}
	return "", known
}

// checkExample checks a block of JSON that is a blueprint or a property, and leaves any other alone.
func (v voice) checkExample(language, code string, at diag.Position) {
	key := v.Shapes[v.Types[v.Root].Shape].Switch
	if !strings.EqualFold(language, "json") || !strings.HasPrefix(strings.TrimSpace(code), "{") {
		return
	}
	var problems []diag.Problem
	switch root, err := rules.Parse(at.File, code); {
	case err != nil && key != "" && strings.Contains(code, `"`+key+`"`):
		problems = append(problems, diag.From(at.File, err))
	case root.Get(key) != nil:
		problems = problemsOf(v.CheckExample(root, v.Root), words.English())
	default:
		problems = v.checkPropertyExample(root)
	}
	for _, problem := range problems {
		problem.Line, problem.Column = problem.Line+at.Line-1, problem.Column+at.Column-1
		v.task.Report(problem.AsWarning())
	}
}

func (v voice) checkPropertyExample(root *jsondoc.Node) []diag.Problem {
	id := root.Get(rules.PropertyKey)
	var chosen *rules.Vocabulary
	for _, vocabulary := range v.Vocabularies {
		if vocabulary.Properties && (chosen == nil || vocabulary.Has(id.Text())) {
			chosen = vocabulary
		}
	}
	if id == nil || chosen == nil {
		return nil
	}
	return problemsOf(v.CheckExample(root, chosen.Name), words.English())
}
