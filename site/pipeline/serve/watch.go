package serve

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// A save, or a checkout, is over once no event has come for quietTime.
	quietTime    = 8 * time.Millisecond
	longestBurst = 500 * time.Millisecond
	pollEvery    = time.Second
)

// watcher says that something in the portal may have changed, and in which folders.
type watcher struct {
	changes chan struct{}

	root    string
	notice  func(string)
	system  *fsnotify.Watcher // nil once the system has refused
	watched map[string]bool

	mu      sync.Mutex
	moved   map[string]bool // a watch follows its folder, so those under these paths are stale
	touched map[string]bool // folders, as names in the portal
}

func newWatcher(root string, notice func(string)) *watcher {
	w := &watcher{changes: make(chan struct{}, 1), root: root, notice: notice}
	w.watched, w.moved, w.touched = map[string]bool{}, map[string]bool{}, map[string]bool{}
	system, err := fsnotify.NewWatcher()
	if err != nil {
		w.giveUp(err)
		return w
	}
	w.system = system
	go w.listen(system)
	return w
}

func (w *watcher) listen(system *fsnotify.Watcher) {
	for open := true; open; w.signal() {
		var event fsnotify.Event
		select {
		case event, open = <-system.Events:
		case _, open = <-system.Errors: // events were lost, so anything may have moved
			event = fsnotify.Event{Name: w.root, Op: fsnotify.Rename}
		}
		w.note(event)
	}
}

func (w *watcher) note(event fsnotify.Event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if event.Has(fsnotify.Rename | fsnotify.Remove) {
		w.moved[event.Name] = true
	}
	name, _ := filepath.Rel(w.root, event.Name) // "" stands for the root, as "." does
	w.touched[filepath.ToSlash(filepath.Dir(name))] = true
}

// takeTouched lists the folders in which something has happened since it was last asked.
func (w *watcher) takeTouched() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	defer clear(w.touched)
	return slices.Collect(maps.Keys(w.touched))
}

func (w *watcher) signal() {
	select {
	case w.changes <- struct{}{}:
	default:
	}
}

// watch follows exactly these sorted folders, and reports whether any is new.
// Where it cannot, it signals a change after a while.
func (w *watcher) watch(folders []string) (added bool) {
	w.mu.Lock()
	moved := w.moved
	w.moved = map[string]bool{}
	w.mu.Unlock()
	for folder := range w.watched {
		if _, wanted := slices.BinarySearch(folders, folder); !wanted || w.isUnder(folder, moved) {
			_ = w.system.Remove(folder) // it may have gone with its folder
			delete(w.watched, folder)
		}
	}
	for _, folder := range folders {
		if w.system == nil || w.watched[folder] {
			continue
		}
		switch err := w.system.Add(folder); {
		case err == nil:
			w.watched[folder], added = true, true
		case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission):
			w.giveUp(err)
		}
	}
	if !w.watched[w.root] {
		time.AfterFunc(pollEvery, w.signal)
	}
	return added
}

func (w *watcher) isUnder(folder string, paths map[string]bool) bool {
	for ; len(paths) > 0 && !paths[folder]; folder = filepath.Dir(folder) {
		if len(folder) <= len(w.root) {
			return false
		}
	}
	return paths[folder]
}

// settle waits for the end of a burst of changes.
func (w *watcher) settle() {
	for start := time.Now(); time.Since(start) < longestBurst; {
		select {
		case <-w.changes:
		case <-time.After(quietTime):
			return
		}
	}
}

// giveUp frees the watches, which may be using the file handles that a build needs.
func (w *watcher) giveUp(cause error) {
	w.close()
	advice := "raise the limit on open files with 'ulimit -n 65536'"
	if runtime.GOOS == "linux" {
		advice = "run 'sudo sysctl fs.inotify.max_user_watches=524288 fs.inotify.max_user_instances=1024'"
	}
	if w.notice != nil {
		w.notice(fmt.Sprintf("the system has run out of file watches (%v), so the portal is checked every second; "+
			"for instant updates, %s and start again", cause, advice))
	}
}

func (w *watcher) close() {
	if w.system != nil {
		_ = w.system.Close()
	}
	w.system = nil
	clear(w.watched)
}
