package output

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/playsite/playsite/site/tools/workers"
)

// commit puts the staged files in place, and only then removes the old ones.
func (b *batch) commit() (Changes, error) {
	b.after = b.after.sorted()
	if b.refusals == nil && b.staged == nil && slices.Equal(b.before, b.after) {
		return Changes{}, nil
	}
	stale := b.settleOldFiles()
	if b.refusals != nil {
		slices.Sort(b.refusals)
		return Changes{}, &Refusal{slices.Compact(b.refusals)}
	}

	// The ledger names a version before it exists and until it is gone, so that an
	// interrupted run leaves nothing that the next one would take for someone else's.
	both := b.before.with(b.after)
	if err := b.updateLedger(b.before, both); err != nil {
		return Changes{}, err
	}
	if err := b.remove(b.blocking); err != nil {
		return Changes{}, err
	}
	for _, round := range []string{newFiles, newPages, replacements} {
		if err := moveInto(b.path(stageName+"/"+round), b.root); err != nil {
			return Changes{}, err
		}
	}
	last := slices.DeleteFunc(slices.Clone(stale), func(name string) bool { return slices.Contains(b.blocking, name) })
	if err := b.remove(last); err != nil {
		return Changes{}, err
	}
	b.rememberSums()
	return Changes{len(b.staged), len(stale)}, b.updateLedger(both, b.after)
}

// settleOldFiles decides on what earlier runs wrote and this one does not. It gives the files to remove.
func (b *batch) settleOldFiles() (stale []string) {
	var kept ledger
	for _, old := range b.before.without(b.after) {
		if b.after.has(old.name()) {
			continue
		}
		current, exists := b.sumOnDisk(old.name())
		switch {
		case !exists || b.behindLink(old.name()): // it is gone, or someone has put something else there
		case !b.Mirror:
			kept = append(kept, old)
		case b.whyKeep(old.name(), current, "") != "":
			b.refuse(b.whyKeep(old.name(), current, ""))
		default:
			stale = append(stale, old.name())
		}
	}
	if kept != nil {
		b.after = append(b.after, kept...).sorted()
	}
	return slices.Compact(stale)
}

// behindLink reports whether one of the folders above a name is a link.
func (b *batch) behindLink(name string) bool {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := os.Lstat(b.path(dir)); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return true
		}
	}
	return false
}

// moveInto renames the content of one folder into another, whole folders at a time where it can.
func moveInto(from, to string) error {
	entries, err := os.ReadDir(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	for _, entry := range entries {
		source, target := filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())
		move := os.Rename
		if info, err := os.Lstat(target); err == nil && info.IsDir() && entry.IsDir() {
			move = moveInto
		}
		if err := move(source, target); err != nil {
			return err
		}
	}
	return nil
}

// remove deletes files, and the folders that this leaves empty.
func (b *batch) remove(names []string) error {
	for _, name := range names {
		if err := os.Remove(b.path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		dir := path.Dir(name)
		for dir != "." && os.Remove(b.path(dir)) == nil {
			dir = path.Dir(dir)
		}
	}
	return nil
}

func (b *batch) rememberSums() {
	if b.Cache == nil {
		return
	}
	_ = workers.Each(len(b.staged), func(i int) error {
		b.Cache.Wrote(b.path(b.staged[i].Name), b.staged[i].Sum)
		return nil
	})
}
