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

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/links"
	"github.com/playsite/playsite/templates"
)

const layout = "layout.html"

// Render publishes a page, and has its links checked.
func Render(t *task.Task, page Page) {
	c := newContext(t, page)
	markup := c.execute(t, layout)
	file := fileOf(c.location())
	c.allowHead(t)
	listing := task.Listing{Hidden: page.Anywhere, Date: page.Date}
	t.WritePage(file, markup, listing) // even if it failed, so that links to it are not blamed
	if !page.Anywhere {
		t.CheckLinks(links.InPage(path.Join(Folder, page.Template), file, markup))
	}
}

func fileOf(page string) string {
	if strings.HasSuffix(page, ".html") {
		return page
	}
	return page + "index.html"
}

// Fragment renders a template without the layout, for a script to put in a page.
func Fragment(t *task.Task, page Page) string {
	c := newContext(t, page)
	return string(c.execute(t, page.Template))
}

// execute gives minified markup, or nil after reporting a problem.
func (c *Context) execute(t *task.Task, name string) []byte {
	raw := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(raw)
	raw.Reset()
	var minified bytes.Buffer
	set, err := c.theme.template(c.Template)
	if err == nil {
		err = set.ExecuteTemplate(raw, name, c)
	}
	if err == nil {
		minified.Grow(raw.Len())
		err = minifier.Minify(minify.New(), &minified, raw, nil)
	}
	if err != nil {
		t.Report(templateProblem(c.Template, err))
		return nil
	}
	return minified.Bytes()
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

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
	once := sync.OnceValues(func() (*template.Template, error) { return theme.parse(page) })
	parse, _ := theme.parsed.LoadOrStore(page, once)
	return parse.(func() (*template.Template, error))()
}

func (theme *Theme) parse(page string) (*template.Template, error) {
	set := template.New("").Funcs(functions)
	for _, name := range slices.Concat([]string{layout}, theme.partialsFor(page), []string{page}) {
		text, replaced := theme.Overrides[name]
		if !replaced {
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
}

// partialsFor lists the shared partials, and those of the page's own section.
func (theme *Theme) partialsFor(page string) (names []string) {
	own := slices.Sorted(maps.Keys(theme.Overrides))
	for _, name := range slices.Concat(builtinTemplates(), own) {
		section := path.Dir(path.Dir(name))
		usable := isPartial(name) && (section == "." || section == path.Dir(page))
		if usable && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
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
