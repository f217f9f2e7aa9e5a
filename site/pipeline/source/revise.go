package source

import (
	"slices"

	"github.com/playsite/playsite/site/tools/filename"
)

// Revised is the tree after changes in some folders alone; of the rest it knows what this one does.
// It gives nil if a link has been met, by which a change could show anywhere.
func (t *Tree) Revised(folders []string) *Tree {
	if t.metLink.Load() {
		return nil
	}
	revised := NewTree(t.root, t.cache, t.sealed)
	revised.earlier, revised.touched = t, folders
	return revised
}

func (t *Tree) isTouched(name string) bool {
	return slices.ContainsFunc(t.touched, func(folder string) bool { return filename.Contains(folder, name) })
}

// asEarlier reports whether the tree that this one revises can answer for a name.
func (t *Tree) asEarlier(name string) bool { return t.earlier != nil && !t.isTouched(name) }

// Affects reports whether a revised tree gives another answer to any of the earlier one's reads.
func (t *Tree) Affects(reads []Read) bool {
	return slices.ContainsFunc(reads, func(read Read) bool { return t.isTouched(read.Name) && !t.stillHolds(read) })
}
