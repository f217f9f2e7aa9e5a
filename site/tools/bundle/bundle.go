// Package bundle turns a game's code into what a browser runs, in one of two ways.
//
// Compile starts from what is declared or asked for, follows imports and workers, and
// compiles each TypeScript source it reaches to one file. Nothing is inlined, so every module
// has one instance whoever imports it, runs in the order written, and keeps its names.
//
// Build takes an npm project that is laid out as for Vite, and bundles what its page reaches.
package bundle

import (
	"github.com/evanw/esbuild/pkg/api"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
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
	Maps   bool // to write a source map beside each module
}

// Result is what compiling found.
type Result struct {
	Compiled []string
	Size     int64
	Foreign  []string // sources that were reached and are not owned
}

// Compile publishes the roots and all that they reach.
func Compile(t *task.Task, roots []string, options Options) Result {
	c := compiler{task: t, Options: options, modules: map[string]*script{}, outputs: map[string]string{}}
	c.translator = newTranslator(options.Layout, options.Maps, t.Report)
	c.translator.compact = !options.Maps
	c.workers = map[string]bool{}
	for _, root := range roots {
		c.module(root)
	}
	return c.result
}

type compiler struct {
	Options
	task       *task.Task
	modules    map[string]*script // nil for one that is foreign or faulty
	outputs    map[string]string  // output → source
	workers    map[string]bool    // the service workers that have been given their file
	translator *translator
	result     Result
}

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
	compiled := c.translator.translate(document{name, text})
	c.modules[name] = compiled
	if compiled == nil {
		c.task.Write(c.PathOf(output), nil) // keeps the link check from repeating the error
		return nil
	}
	c.finish(name, linker{c, document{name, text}}.link(compiled))
	return compiled
}

// finish writes a linked module, and in a preview its source map.
func (c *compiler) finish(name string, code []byte) {
	published := c.PathOf(c.Layout.Output(name))
	if c.Maps { // whose lines had to stay as they were while it was linked
		options := transformOptions(name, true, api.SourceMapExternal)
		options.MinifyWhitespace = true
		result := api.Transform(string(code), options)
		for _, message := range result.Errors {
			c.task.Report(diag.File(name).Errorf("typescript", "%s", message.Text))
		}
		code = result.Code
		c.task.Write(published+".map", result.Map)
	}
	c.task.Write(published, code)
	c.result.Size += int64(len(code))
}
