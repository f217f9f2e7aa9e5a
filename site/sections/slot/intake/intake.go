// Package intake takes an artist's files, as they are, into a theme: it finds the key of each,
// makes the file that the checklist asks for, and keeps the original.
package intake

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/sections/slot"
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/words"
)

// Request is some files to add to a theme.
type Request struct {
	Paths   []string // files and folders on disk; file.json#name is one part of a sheet or of an audio sprite
	Key     string   // if set, they are all one asset
	Replace bool
	DryRun  bool
}

// State is what became of a piece.
type State string

// The states.
const (
	Added     State = "added"
	Unchanged State = "unchanged" // the theme has that very file
	Exists    State = "exists"    // it has another, which was kept
	Unplaced  State = "unplaced"
	Failed    State = "failed"
)

// Outcome is what became of a file, or of a part of one.
type Outcome struct {
	Source string
	State  State
	Key    string
	File   string // from the theme's folder
	Notes  []words.Phrase
	Faults []diag.Problem // that a build will find in the file
}

// Messages words what there is to say of the outcome.
func (o Outcome) Messages(w words.Words) []string {
	messages := []string{}
	for _, note := range o.Notes {
		messages = append(messages, w.Say(note.Key, note.Args...))
	}
	for _, fault := range o.Faults {
		messages = append(messages, w.Message(fault))
	}
	return slices.Compact(messages)
}

// Result is what a request did, or would do.
type Result struct {
	Outcomes []Outcome
	Started  *slot.Symbols // if the theme was new, the symbols that it was given
}

// Count is the number of outcomes in some states.
func (r Result) Count(states ...State) int {
	return len(slices.DeleteFunc(slices.Clone(r.Outcomes), func(o Outcome) bool { return !slices.Contains(states, o.State) }))
}

// BadRequest is the error for a request that cannot be followed.
type BadRequest struct{ error }

func (e BadRequest) Unwrap() error { return e.error }

// Add takes files into the theme of a brief, which it starts if need be. It writes all that it can make, or nothing.
func Add(tree *source.Tree, brief *slot.Brief, request Request) (Result, error) {
	files, err := listFiles(request.Paths)
	if err != nil {
		return Result{}, BadRequest{err}
	}
	theme, err := openTheme(tree, brief)
	if err != nil {
		return Result{}, err
	}
	var result Result
	var jobs []*job
	if request.Key != "" {
		jobs, result.Outcomes, err = planOne(theme, files, request.Key)
	} else {
		jobs, result.Outcomes = planAll(theme, files)
	}
	if err != nil {
		return Result{}, BadRequest{err}
	}
	if err := convertAll(theme.ID, jobs); err != nil {
		return Result{}, err
	}
	for _, j := range jobs {
		result.Outcomes = append(result.Outcomes, theme.place(j, request.Replace))
	}
	slices.SortStableFunc(result.Outcomes, func(a, b Outcome) int { return filename.Compare(a.Source, b.Source) })
	if result.Count(Added) == 0 {
		return result, nil
	}
	if brief.File == "" {
		result.Started = new(symbolsOf(result.Outcomes))
	}
	if request.DryRun {
		return result, nil
	}
	return result, theme.write(result.Started)
}

// job is a piece on its way to a row.
type job struct {
	piece
	row    checklist.Row // empty for a file that is passed on as it is
	made   []made        // the asset, then any that go beside it
	notes  []words.Phrase
	failed error
}

// made is a file for the theme's assets/.
type made struct {
	name string
	data []byte
}

// planAll keeps the matches that are sure, and says what the other pieces may be.
func planAll(theme *theme, files []file) (jobs []*job, rest []Outcome) {
	files = slices.DeleteFunc(files, func(f file) bool {
		name, isDeclared := theme.passedOnAs(f)
		if isDeclared {
			jobs = append(jobs, &job{piece: piece{label: f.path, passAs: name, originals: []file{f}}})
		}
		return isDeclared
	})
	pieces, rest := unpack(files)
	m := newMatcher(theme)
	matched, unsure := m.matchAll(pieces)
	for _, p := range unsure {
		rest = append(rest, Outcome{Source: p.label, State: Unplaced, Notes: []words.Phrase{p.why}})
	}
	return append(jobs, matched...), rest
}

// planOne takes all the files for one asset.
func planOne(theme *theme, files []file, key string) ([]*job, []Outcome, error) {
	row, isRow := theme.List.Row(theme.game, key)
	if !isRow {
		var keys []string
		for _, row := range theme.List.Rows(theme.game) {
			keys = append(keys, row.Key)
		}
		hint := cmp.Or(diag.DidYouMean(key, keys), "; a key looks like symbol.high.01.idle, and the theme's page lists them")
		return nil, nil, fmt.Errorf("the theme has no key '%s'%s", key, hint)
	}
	pieces, rest := unpack(files)
	if len(pieces) == 0 || len(rest) > 0 {
		return nil, rest, nil
	}
	p := pieces[0]
	if len(pieces) > 1 {
		isOtherwise := func(other piece) bool { return len(other.frames) != 1 || other.size != p.size }
		if slices.ContainsFunc(pieces, isOtherwise) {
			return nil, nil, phrase.AsError(phrase.Of("add.several", len(pieces), p.label))
		}
		p = animation(pieces)
	}
	if p.isAnimation() && !row.Spec.Sheet {
		row, isRow = theme.List.Row(theme.game, checklist.SheetKey(row.Key))
	}
	if !isRow {
		return nil, nil, phrase.AsError(phrase.Of("add.no-sheet", key))
	}
	return []*job{{piece: p, row: row}}, nil, nil
}

// symbolsOf counts the symbols of a new theme, from those that it is given. It never has fewer than is usual.
func symbolsOf(outcomes []Outcome) slot.Symbols {
	symbols := slot.UsualSymbols
	for _, o := range outcomes {
		for rank, count := range map[string]*int{"low": &symbols.Low, "high": &symbols.High} {
			if rest, isOfRank := strings.CutPrefix(o.Key, "symbol."+rank+"."); isOfRank {
				number, _ := strconv.Atoi(rest[:2]) // the checklist has made it so
				*count = max(*count, number)
			}
		}
	}
	return symbols
}

// explain words an error about a file.
func explain(err error) words.Phrase {
	if problem, isProblem := errors.AsType[diag.Problem](err); isProblem {
		return phrase.Of("as-is", problem.Message)
	}
	return media.Explain(err)
}
