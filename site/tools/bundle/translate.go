package bundle

import (
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/npm"
)

// translator turns one source into plain JavaScript, as its tsconfig.json asks. It is safe for concurrent use.
type translator struct {
	layout  Layout
	maps    bool
	compact bool    // to leave out white space; the other kinds of minifying lose names that games look up
	jsx     api.JSX // unless a tsconfig.json says otherwise
	report  func(...diag.Problem)

	mu      sync.Mutex
	configs *configs
	enums   map[string]map[string]string // by the file or folder that declares them
}

func newTranslator(layout Layout, maps bool, report func(...diag.Problem)) *translator {
	return &translator{
		layout: layout, maps: maps, report: report,
		configs: newConfigs(layout.Reader, report), enums: map[string]map[string]string{},
	}
}

// configFor gives none for an installed package, whose own is for those who made it.
func (t *translator) configFor(name string) config {
	if npm.IsInstalled(name) {
		return config{}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.configs.configFor(name)
}

func transformOptions(name string, mapped bool, how api.SourceMap) api.TransformOptions {
	options := api.TransformOptions{
		Sourcefile: name, Target: api.ES2022, Charset: api.CharsetUTF8, Supported: map[string]bool{"import-attributes": true},
	}
	if mapped {
		options.Sourcemap, options.SourcesContent = how, api.SourcesContentExclude
	}
	return options
}

var codeLoaders = map[string]api.Loader{
	".ts": api.LoaderTS, ".mts": api.LoaderTS, ".cts": api.LoaderTS, ".tsx": api.LoaderTSX,
	".jsx": api.LoaderJSX, ".json": api.LoaderJSON,
}

// translate gives nil if the source has errors. Each line of the result can be edited without harm to the map of the others.
func (t *translator) translate(d document) *script {
	config := t.configFor(d.name)
	options := transformOptions(d.name, t.maps, api.SourceMapInline)
	options.Loader, options.TsconfigRaw = codeLoaders[filename.Ext(d.name)], config.raw()
	code := d.text
	switch {
	case options.Loader == api.LoaderJSON:
		options.Format = api.FormatESModule
	case isTypeScript(d.name) && !npm.IsInstalled(d.name):
		code = withOwnEnums(code)
		options.Define = t.ambientEnums(d, config)
	}
	options.JSX, options.MinifyWhitespace = t.jsx, t.compact
	result := api.Transform(code, options)
	for _, message := range result.Errors {
		at := d.position(message.Location)
		if message.Location != nil && message.Location.File != d.name {
			at = diag.File(config.name)
		}
		t.report(at.Errorf(d.language(), "%s", message.Text))
	}
	if len(result.Errors) > 0 {
		return nil
	}
	compiled, err := scan(result.Code)
	if err != nil {
		first, _, _ := strings.Cut(err.Error(), " on line ")
		t.report(diag.File(d.name).Errorf(d.language(), "Cannot follow this file's imports: %s", first))
	}
	return compiled
}

// document is a file as its author wrote it.
type document struct{ name, text string }

// language is the code of a problem with the document's syntax.
func (d document) language() string {
	if isTypeScript(d.name) || filename.Ext(d.name) == ".json" {
		return "typescript"
	}
	return "syntax"
}

// position counts in characters, where esbuild counts in bytes.
func (d document) position(at *api.Location) diag.Position {
	if at == nil {
		return diag.File(d.name)
	}
	return diag.At(d.name, d.text, d.offset(at))
}

func (d document) offset(at *api.Location) int {
	if at == nil {
		return 0
	}
	offset := at.Column
	lines := strings.SplitAfter(d.text, "\n")
	for _, line := range lines[:min(at.Line, len(lines))-1] {
		offset += len(line)
	}
	return min(offset, len(d.text))
}

// find is where some words are first written, as a whole string if they ever are.
func (d document) find(words string) diag.Position {
	for _, quote := range []string{`"`, "'", "`", ""} {
		if i := strings.Index(d.text, quote+words+quote); i >= 0 {
			return diag.At(d.name, d.text, i)
		}
	}
	return diag.File(d.name)
}
