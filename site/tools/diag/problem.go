// Package diag describes what is wrong with a portal: problems with a position,
// a stable code and a message in the author's terms.
package diag

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"
)

// Severity says whether a problem stops a build.
type Severity string

// An Error stops a build; a Warning stops it only under --strict.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Position is a place in a portal. Line and Column count from 1, in characters.
type Position struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// File is the position of something that concerns a whole file or folder.
func File(name string) Position { return Position{name, 1, 1} }

// At is the position of a byte offset in a file's text.
func At(name, text string, offset int) Position {
	before := text[:min(max(offset, 0), len(text))]
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	return Position{name, strings.Count(before, "\n") + 1, column + 1}
}

// Errorf makes an error at p.
func (p Position) Errorf(code, format string, args ...any) Problem {
	return Problem{Position: p, Severity: Error, Code: code, Message: fmt.Sprintf(format, args...)}
}

// Warnf makes a warning at p.
func (p Position) Warnf(code, format string, args ...any) Problem {
	return p.Errorf(code, format, args...).AsWarning()
}

// Problem is one thing for the author to mend. It is also an error, so that it
// keeps its position on the way up from a reader.
type Problem struct {
	Position
	Severity Severity `json:"severity"`
	Code     string   `json:"code"`
	Message  string   `json:"message"`
	// Phrase, if set, lets package words say the message in another language.
	Phrase string `json:"-" cbor:"phrase,omitempty"`
}

func (p Problem) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s: %s", p.File, p.Line, p.Column, p.Severity, p.Message)
}

// AsWarning is p with its severity lowered.
func (p Problem) AsWarning() Problem {
	p.Severity = Warning
	return p
}

// From turns an error met while reading a file into a problem.
func From(name string, err error) Problem {
	if problem, ok := errors.AsType[Problem](err); ok {
		return problem
	}
	// The system's path would make the message depend on where the portal is.
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return File(name).Errorf("unreadable", "Cannot read this: %v", err)
}

// Sorted orders problems by position and drops repeats.
func Sorted(problems []Problem) []Problem {
	sorted := slices.SortedFunc(slices.Values(problems), compare)
	return slices.Compact(sorted)
}

func compare(a, b Problem) int {
	byPosition := cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	return cmp.Or(byPosition, cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Code, b.Code))
}

// Count is the number of problems of one severity.
func Count(problems []Problem, severity Severity) int {
	count := 0
	for _, problem := range problems {
		if problem.Severity == severity {
			count++
		}
	}
	return count
}

// Fail reports whether the problems stop a command. When strict, warnings do too.
func Fail(problems []Problem, strict bool) bool {
	return Count(problems, Error) > 0 || strict && len(problems) > 0
}
