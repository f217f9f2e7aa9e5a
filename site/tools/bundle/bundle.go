// Package bundle turns a game's TypeScript into modules that a browser runs.
//
// Starting from what is declared or asked for, it follows imports and workers,
// and compiles each source it reaches to one file. Nothing is inlined, so every
// module has one instance whoever imports it, runs in the order written, and
// keeps its names.
package bundle

import (
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
)

// Options describes one body of code, such as a game.
type Options struct {
	Layout    Layout
	Folder    string   // where its page is
	ImportMap []string // the names that its page's import map defines
	// Owns says which sources to compile here. Others that are reached are only reported.
	Owns func(name string) bool
	// Refusal is asked about each file that the code names. It says why one is not published, or gives "".
	Refusal func(name string) string
	// PathOf says where a name in the portal is published.
	PathOf func(name string) string
}

// Result is what compiling found.
type Result struct {
	Compiled []string
	Size     int64
	Foreign  []string // sources that were reached and are not owned
}

// Compile publishes the roots and all that they reach.
func Compile(t *task.Task, roots []string, options Options) Result {
	c := compiler{task: t, Options: options, modules: map[string]*script{}, outputs: map[string]string{}, configs: map[string]config{}}
	for _, root := range roots {
		c.module(root)
	}
	return c.result
}

type compiler struct {
	Options
	task    *task.Task
	modules map[string]*script // nil for one that is foreign or faulty
	outputs map[string]string  // output → source
	configs map[string]config  // by name
	result  Result
}

type document struct{ name, text string }

// module compiles a source, once.
func (c *compiler) module(name string) *script {
	if known, ok := c.modules[name]; ok {
		return known
	}
	c.modules[name] = nil
	if !c.Owns(name) {
		c.result.Foreign = append(c.result.Foreign, name)
		return nil
	}
	output := c.Layout.Output(name)
	if other, taken := c.outputs[output]; taken {
		c.task.Report(diag.File(name).Errorf("clash", "'%s' and '%s' would both be compiled to '%s'", other, name, output))
		return nil
	}
	c.outputs[output] = name
	c.result.Compiled = append(c.result.Compiled, name)

	text, err := c.task.Text(name)
	if err != nil {
		c.task.Report(diag.From(name, err))
		return nil
	}
	compiled := c.transform(name, text)
	c.modules[name] = compiled
	if compiled == nil {
		c.task.Write(c.PathOf(output), nil) // keeps the link check from repeating the error
		return nil
	}
	code := linker{c, document{name, text}}.link(compiled)
	c.task.Write(c.PathOf(output), code)
	c.result.Size += int64(len(code))
	return compiled
}

func (c *compiler) transform(name, text string) *script {
	config := c.configFor(name)
	options := api.TransformOptions{
		Sourcefile: name, Loader: api.LoaderTS, Target: api.ES2022, Charset: api.CharsetUTF8, TsconfigRaw: config.raw(),
		Supported:        map[string]bool{"import-attributes": true},
		MinifyWhitespace: true, // the other kinds of minifying lose names that games look up
	}
	switch filename.Ext(name) {
	case ".tsx":
		options.Loader = api.LoaderTSX
	case ".json":
		options.Loader, options.Format = api.LoaderJSON, api.FormatESModule
	}
	result := api.Transform(text, options)
	for _, message := range result.Errors {
		at := document{name, text}.position(message.Location)
		if message.Location != nil && message.Location.File != name {
			at = diag.File(config.name)
		}
		c.task.Report(at.Errorf("typescript", "%s", message.Text))
	}
	if len(result.Errors) > 0 {
		return nil
	}
	compiled, err := scan(result.Code)
	if err != nil {
		first, _, _ := strings.Cut(err.Error(), " on line ")
		c.task.Report(diag.File(name).Errorf("typescript", "Cannot follow this file's imports: %s", first))
	}
	return compiled
}

// position counts in characters, where esbuild counts in bytes.
func (d document) position(at *api.Location) diag.Position {
	if at == nil {
		return diag.File(d.name)
	}
	offset := at.Column
	lines := strings.SplitAfter(d.text, "\n")
	for _, line := range lines[:min(at.Line, len(lines))-1] {
		offset += len(line)
	}
	return diag.At(d.name, d.text, offset)
}
