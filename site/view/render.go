package view

import (
	"bytes"
	"encoding/json"
	"html/template"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/html"

	"github.com/playsite/playsite/site/diag"
	"github.com/playsite/playsite/site/links"
	"github.com/playsite/playsite/site/task"
	"github.com/playsite/playsite/templates"
)

const layout = "layout.html"

// Render publishes a page, and has its links checked. The task then depends on the theme.
func (theme *Theme) Render(t *task.Task, page Page) {
	markup := theme.execute(t, layout, page)
	page.theme = theme
	file := page.location()
	if !strings.HasSuffix(file, ".html") {
		file += "index.html"
	}
	t.WritePage(file, markup) // even if it failed, so that links to it are not blamed
	if !page.Anywhere {
		t.CheckLinks(links.InPage(path.Join(Folder, page.Template), file, markup))
	}
}

// Fragment renders a template without the layout, for a script to put in a page.
func (theme *Theme) Fragment(t *task.Task, page Page) string {
	return string(theme.execute(t, page.Template, page))
}

// execute gives minified markup, or nil after reporting a problem.
func (theme *Theme) execute(t *task.Task, name string, page Page) []byte {
	Current.Get(t)
	page.theme = theme
	raw := drafts.Get().(*bytes.Buffer)
	defer drafts.Put(raw)
	raw.Reset()
	var minified bytes.Buffer
	set, err := theme.template(page.Template)
	if err == nil {
		err = set.ExecuteTemplate(raw, name, &page)
	}
	if err == nil {
		minified.Grow(raw.Len())
		err = minifier.Minify(minify.New(), &minified, raw, nil)
	}
	if err != nil {
		t.Report(templateProblem(page.Template, err))
		return nil
	}
	return minified.Bytes()
}

var drafts = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Attributes with their default value stay, because styles and scripts select by them.
var minifier = &html.Minifier{KeepDefaultAttrVals: true, KeepDocumentTags: true, KeepEndTags: true, KeepQuotes: true}

var functions = template.FuncMap{
	"add":  func(a, b int) int { return a + b },
	"join": strings.Join,
	// json is safe inside <script type="application/json">, since it escapes "<".
	"json": func(value any) (template.JS, error) {
		data, err := json.Marshal(value)
		return template.JS(data), err // see above
	},
}

// template parses, on first use, the layout with one page and the partials it may use.
func (theme *Theme) template(page string) (*template.Template, error) {
	parse, _ := theme.parsed.LoadOrStore(page, sync.OnceValues(func() (*template.Template, error) {
		names := []string{layout}
		for _, name := range slices.Concat(builtinTemplates(), slices.Sorted(maps.Keys(theme.Overrides))) {
			if folder := path.Dir(path.Dir(name)); isPartial(name) && (folder == "." || folder == path.Dir(page)) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		set := template.New("").Funcs(functions)
		for _, name := range append(names, page) {
			text, ok := theme.Overrides[name]
			if !ok {
				data, err := templates.FS.ReadFile(name)
				if err != nil {
					return nil, err
				}
				text = string(data)
			}
			if _, err := set.New(name).Parse(text); err != nil {
				return nil, err
			}
		}
		return set, nil
	}))
	return parse.(func() (*template.Template, error))()
}

func isPartial(name string) bool { return path.Base(path.Dir(name)) == "partials" }

var templateError = regexp.MustCompile(`(?s)template: ?([^:]+\.html):(?:(\d+):)?(?:(\d+):)? (?:executing "[^"]*" )?(.*)`)

// templateProblem recovers the position that Go's templates put in their errors' text.
func templateProblem(name string, err error) diag.Problem {
	parts := templateError.FindStringSubmatch(err.Error())
	if parts == nil {
		return diag.File(path.Join(Folder, name)).Errorf("template", "Template error: %v", err)
	}
	line, _ := strconv.Atoi(parts[2])
	column, _ := strconv.Atoi(parts[3])
	at := diag.Position{File: path.Join(Folder, parts[1]), Line: max(line, 1), Column: column + 1}
	return at.Errorf("template", "Template error: %s", parts[4])
}
