// Package importer makes games and tools of folders, zips and pages as they already are.
//
// It adds a manifest and a thumbnail, and changes none of the author's files. Each entry is
// written whole or not at all, and never over another.
package importer

import (
	"github.com/playsite/playsite/site/tools/diag"
)

// Options is what holds for every entry of one import.
type Options struct {
	Portal  string
	Kind    string // "game" or "tool"
	Tags    []string
	Thumb   string   // a pattern for the cover's file, or ""
	Players *Players // nil to guess
	Type    string   // "" to guess
	DryRun  bool
}

// Outcome is what became of one input.
type Outcome int

// The outcomes. A problem gives the reason for the first two.
const (
	Failed   Outcome = iota
	Skipped          // it is not a kind of file that holds a game
	Present          // the portal has it already
	Imported         // or, in a dry run, it would be
)

// Result tells of one input.
type Result struct {
	Outcome  Outcome
	Folder   string // the entry's, in the portal
	Name     string
	Engine   string
	HasCover bool
	Guesses  []Guess
	Problems []diag.Problem // their files are named as on the command line
}

// Guess is a field of the manifest that the input does not settle.
type Guess struct{ Field, Value string }

// Run imports all that some paths hold, in order. Progress may be nil.
func Run(paths []string, options Options, progress func(done, total int)) []Result {
	p := openPortal(options)
	var inputs []string
	for _, path := range paths {
		inputs = append(inputs, p.inputsIn(path)...)
	}
	results := make([]Result, len(inputs))
	for i, input := range inputs {
		e := entry{Options: options, input: input}
		if err := p.take(&e); err != nil {
			e.result.Outcome = Failed
			e.result.Problems = append(e.result.Problems, diag.From(input, err))
		}
		results[i] = e.result
		if progress != nil {
			progress(i+1, len(inputs))
		}
	}
	return results
}

// entry is one input, and what has been learnt of it.
type entry struct {
	Options
	input   string // as the user named it
	label   string // the name of its file or folder, without an extension
	files   files
	inPlace bool // it is in the portal already

	root        string   // the folder, among its files, that is published
	readmeFiles []string // the pictures that its README shows
	page        page
	manifest    manifest
	cover       cover
	result      Result
}

func (e *entry) manifestName() string { return e.Kind + ".json" }

func (e *entry) guess(field, value string) {
	e.result.Guesses = append(e.result.Guesses, Guess{field, value})
}

func (e *entry) warnf(code, format string, args ...any) {
	e.result.Problems = append(e.result.Problems, diag.File(e.input).Warnf(code, format, args...))
}

func (e *entry) errorf(code, format string, args ...any) error {
	return diag.File(e.input).Errorf(code, format, args...)
}
