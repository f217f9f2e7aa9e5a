package serve

import (
	"maps"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/playsite/playsite/site/pipeline"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/hosts"
)

// snapshot is what is served between two builds.
type snapshot struct {
	// Result is the last good one or, while there is none, the latest.
	*pipeline.Result
	good      bool
	homeOnly  bool   // the first build is under way
	base      string // the decoded base path
	rules     hosts.HeaderRules
	redirects []hosts.Redirect
	made      *sync.Map // path → the deferred task.File, once made
	// damaged is set when one of the result's blobs cannot be read.
	damaged *atomic.Bool

	tree   *source.Tree // the latest build's, good or not
	errors []shownError

	// A version is a time, so that one from an earlier run is older than all of ours.
	version   int64
	oldest    int64            // a page from before this version must reload
	changedAt map[string]int64 // path → version
	replaced  chan struct{}
}

// snapshotAfter takes in a build, and counts the files that it changed. When the
// cache was reset, the previous result can no longer be served.
func (s *server) snapshotAfter(previous *snapshot, update Update, reset bool) (*snapshot, int) {
	next := &snapshot{}
	if previous != nil {
		*next = *previous
	}
	next.tree, next.errors, next.replaced = update.Result.Tree, shownErrors(update), make(chan struct{})
	good := len(next.errors) == 0
	if next.good && !good && !reset {
		return next, 0
	}
	next.Result, next.good, next.made, next.damaged = update.Result, good, &sync.Map{}, &atomic.Bool{}
	next.homeOnly = false
	next.base, _ = url.PathUnescape(next.Settings.BasePath())
	// The build reports what is wrong with these.
	next.rules, _ = hosts.ParseHeaders(hosts.HeadersFile, next.HostFile(hosts.HeadersFile))
	next.redirects, _ = hosts.ParseRedirects(hosts.RedirectsFile, next.HostFile(hosts.RedirectsFile))

	version := max(time.Now().UnixMicro(), next.version+1)
	if previous == nil || previous.base != next.base {
		next.version, next.oldest, next.changedAt = version, version, map[string]int64{}
		return next, len(next.Files)
	}
	changed := previous.changesTo(next.Files)
	if len(changed) > 0 {
		next.version, next.changedAt = version, maps.Clone(previous.changedAt)
		for _, path := range s.imports.withImporters(changed) {
			next.changedAt[path] = version
		}
	}
	return next, len(changed)
}

// make does the work that a build put off, and notes the outcome for changesTo.
func (now *snapshot) make(file task.File) (task.File, error) {
	made, err := file.Made()
	if err == nil && file.Deferred() {
		now.made.Store(file.Path, made)
	}
	return made, err
}

// changesTo lists the files added, altered and removed. Hashed files are left
// out: when one changes, so does the page that names it.
func (now *snapshot) changesTo(files []task.File) []string {
	var changed []string
	note := func(path string) {
		if !strings.HasPrefix(path, task.AssetFolder+"/") {
			changed = append(changed, path)
		}
	}
	old := now.Files
	for _, file := range files {
		for ; len(old) > 0 && old[0].Path < file.Path; old = old[1:] {
			note(old[0].Path)
		}
		if len(old) == 0 || old[0].Path != file.Path {
			if !now.homeOnly {
				note(file.Path)
			}
			continue
		}
		if now.differs(old[0], file) {
			note(file.Path)
		}
		old = old[1:]
	}
	for _, file := range old {
		note(file.Path)
	}
	return changed
}

func (now *snapshot) differs(old, file task.File) bool {
	if old.Deferred() {
		made, ok := now.made.Load(old.Path)
		if !ok {
			return false // no page has seen it
		}
		old = made.(task.File)
	}
	return old.Sum != file.Sum
}
