// Package publish brings an output folder up to date with a built site, touching
// only files that a build wrote.
//
// New files are first written to a staging folder and then renamed into place,
// so a failure leaves no half-written file under a real name.
package publish

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/cache"
	"github.com/playsite/playsite/site/task"
)

// ErrChanged means that a source file is no longer what the build read. Build again.
var ErrChanged = errors.New("changed during the build")

// Changes counts the files that publishing touched.
type Changes struct{ Written, Removed int }

// Publish makes the folder hold the result's files.
func (f *Folder) Publish(result *site.Result) (Changes, error) {
	if err := os.MkdirAll(f.dir, 0o755); err != nil {
		return Changes{}, err
	}
	unlock, err := lock(f.dir)
	if err != nil {
		return Changes{}, err
	}
	defer unlock()
	owned, err := f.readLedger()
	if err != nil {
		return Changes{}, err
	}

	wanted := make([]string, len(result.Files))
	for i, file := range result.Files {
		if wanted[i] = file.Path; isReserved(file.Path) {
			return Changes{}, fmt.Errorf("%s cannot be published: the output folder keeps that name for itself", file.Source)
		}
	}
	stale := slices.DeleteFunc(slices.Clone(owned), func(path string) bool { return holds(wanted, path) })
	outdated, found, err := f.outdated(result.Files, owned)
	if err != nil {
		return Changes{}, err
	}
	for _, file := range outdated {
		if file.Source != "" && strings.HasPrefix(result.Tree.RealPath(file.Source), f.path("")) {
			return Changes{}, fmt.Errorf("the output folder %s is among the portal's sources, through a link to %s; choose another", f.shown, file.Source)
		}
	}
	wanted = slices.DeleteFunc(wanted, func(path string) bool { return holds(found, path) })

	stage := f.path(stageName)
	if err := os.RemoveAll(stage); err != nil {
		return Changes{}, err
	}
	defer os.RemoveAll(stage)
	if err := eachIndex(len(outdated), func(i int) error { return stageFile(result, outdated[i], stage) }); err != nil {
		return Changes{}, fmt.Errorf("cannot write to %s, which is unchanged: %w", f.shown, err)
	}
	// The ledger names a file before it exists and until it is gone, so that an
	// interrupted build leaves nothing that the next one would take for foreign.
	both := slices.Concat(wanted, stale)
	slices.Sort(both)
	if err := f.updateLedger(owned, both); err != nil {
		return Changes{}, err
	}
	if err := f.remove(stale); err != nil {
		return Changes{}, err
	}
	if len(outdated) > 0 {
		if err := moveInto(stage, f.dir); err != nil {
			return Changes{}, err
		}
	}
	_ = eachIndex(len(outdated), func(i int) error {
		f.cache.Wrote(f.path(outdated[i].Path), outdated[i].Sum)
		return nil
	})
	return Changes{len(outdated), len(stale)}, f.updateLedger(both, wanted)
}

// outdated picks the files to write, and refuses to write over what is not ours.
// Someone else's file that is found with the right content stays theirs.
func (f *Folder) outdated(files []task.File, owned []string) (outdated []task.File, found []string, err error) {
	differs, foreign := make([]bool, len(files)), make([]bool, len(files))
	err = eachIndex(len(files), func(i int) error {
		sum, _, err := f.cache.SumFile(f.path(files[i].Path))
		same := err == nil && sum == files[i].Sum
		if same && holds(owned, files[i].Path) {
			return nil
		}
		if err = f.checkFree(files[i].Path, owned); err != nil && same {
			foreign[i] = true
			return nil
		}
		differs[i] = true // even if it is the same: it is ours in another letter case, which goes
		return err
	})
	for i, file := range files {
		if differs[i] {
			outdated = append(outdated, file)
		} else if foreign[i] {
			found = append(found, file.Path)
		}
	}
	return outdated, found, err
}

func stageFile(result *site.Result, file task.File, stage string) error {
	content, err := result.Open(file)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s %w", file.Source, ErrChanged)
	} else if err != nil {
		return err
	}
	defer content.Close()
	name := filepath.Join(stage, file.Path)
	out, err := os.Create(name)
	if errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(filepath.Dir(name), 0o755); err == nil {
			out, err = os.Create(name)
		}
	}
	if err != nil {
		return err
	}
	sum, err := cache.SumStream(io.TeeReader(content, out))
	if err = cmp.Or(err, out.Close()); err == nil && sum != file.Sum {
		return fmt.Errorf("%s %w", file.Source, ErrChanged)
	}
	return err
}

// moveInto renames the content of one folder into another, whole folders at a time where it can.
func moveInto(from, to string) error {
	entries, err := os.ReadDir(from)
	for _, entry := range entries {
		source, target := filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())
		if info, statErr := os.Lstat(target); statErr == nil && info.IsDir() && entry.IsDir() {
			err = moveInto(source, target)
		} else {
			err = os.Rename(source, target)
		}
		if err != nil {
			break
		}
	}
	return err
}

// remove deletes files, and the folders that this leaves empty.
func (f *Folder) remove(paths []string) error {
	for _, name := range paths {
		if info, err := os.Lstat(f.path(name)); err == nil && info.IsDir() || f.behindLink(name) {
			continue // someone has put something else there
		}
		if err := os.Remove(f.path(name)); err != nil && f.exists(name) {
			return err
		}
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if info, err := os.Lstat(f.path(dir)); err == nil && (!info.IsDir() || os.Remove(f.path(dir)) != nil) {
				break
			}
		}
	}
	return nil
}

// eachIndex works on all processors, and stops at the first error.
func eachIndex(count int, f func(int) error) error {
	var group errgroup.Group
	var failed atomic.Bool
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		group.Go(func() error {
			for i := worker * count / workers; i < (worker+1)*count/workers && !failed.Load(); i++ {
				if err := f(i); err != nil {
					failed.Store(true)
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
