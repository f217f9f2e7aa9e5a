package task

import (
	"path"
	"slices"
	"strings"
)

// Held is a file or a folder that is kept out of the site.
type Held struct {
	_      struct{} `cbor:",toarray"`
	Name   string   // in the portal
	Path   string   // at which it would be published
	Reason Reason
	Why    string // the reason, as a clause for its author
}

// Reason is a class of files that are held back.
type Reason uint8

// The reasons for holding back.
const (
	Draft Reason = iota
	Excluded
	Credential
	Development
	Working
	Ignored
)

// OnlyUntilNamed reports whether such a file is published once a published file names it.
func (r Reason) OnlyUntilNamed() bool { return r == Working || r == Ignored }

// HoldBack notes what the task has left unpublished.
func (t *Task) HoldBack(held Held) { t.output.Held = append(t.output.Held, held) }

// Mention notes a path that one of the task's files names, and that another task may have held back.
func (t *Task) Mention(path string) { t.output.Mentioned = append(t.output.Mentioned, path) }

// Release notes that the task publishes a file or a folder that would otherwise be held back.
func (t *Task) Release(name string) { t.output.Released = append(t.output.Released, name) }

// StillHeld lists what some outputs hold back, less what another of them has published.
func StillHeld(outputs []*Output) (held []Held) {
	released := map[string]bool{}
	for _, output := range outputs {
		for _, name := range output.Released {
			released[name] = true
		}
		held = append(held, output.Held...)
	}
	held = slices.DeleteFunc(held, func(h Held) bool { return released[h.Name] })
	slices.SortFunc(held, func(a, b Held) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(held, func(a, b Held) bool { return a.Name == b.Name })
}

// HeldAt gives a way to find what is held at a path, or at a folder above it.
func HeldAt(all []Held) func(target string) (Held, bool) {
	byPath := make(map[string]Held, len(all))
	for _, held := range all {
		byPath[held.Path] = held
	}
	return func(target string) (Held, bool) {
		for dir := path.Clean(target); dir != path.Dir(dir); dir = path.Dir(dir) {
			if held, found := byPath[dir]; found {
				return held, true
			}
		}
		held, found := byPath["."]
		return held, found
	}
}
