// Package serve is the preview server. It builds the portal again whenever a
// file changes, serves the last good result as a static host would, and tells
// the open pages what changed.
package serve

import (
	"context"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/playsite/playsite/site/pipeline"
)

const (
	idleAfter = 500 * time.Millisecond
	saveEvery = 15 * time.Second
	exitGrace = time.Second
)

// Options says whom the server answers, and who hears of its work. All are optional.
type Options struct {
	Names    []string              // host names to answer to, beside localhost and IP addresses
	Progress func(done, total int) // of the first build
	Built    func(Update)
	Notice   func(message string)
}

// Update is the outcome of a build.
type Update struct {
	Result  *pipeline.Result
	Err     error // a failure of the machine
	First   bool
	Edited  bool // it follows a change on disk, rather than catching up on work put off
	Changed int  // how many of the files being served it changed
	Took    time.Duration
}

type server struct {
	Options
	portal *pipeline.Portal
	apis   map[string]http.Handler

	current atomic.Pointer[snapshot]
	// pending is closed once the changes seen so far are built.
	pending atomic.Pointer[chan struct{}]
	glanced chan struct{} // closed once the home page can be served, or has failed
	wake    chan struct{}
	imports imports
	// cacheUse is shared by all that runs tasks or reads blobs, and held alone to save the cache.
	cacheUse sync.RWMutex
}

// Run serves a portal until the context ends. It abandons work that then takes long to finish.
func Run(ctx context.Context, portal *pipeline.Portal, listener net.Listener, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &server{Options: options, portal: portal, apis: map[string]http.Handler{}}
	s.glanced, s.wake = make(chan struct{}), make(chan struct{}, 1)
	for _, section := range portal.Sections() {
		if section.API != nil {
			s.apis[section.Name] = section.API(portal.Tree)
		}
	}
	s.pending.Store(new(make(chan struct{})))
	finished := make(chan struct{})
	go func() {
		s.follow(ctx)
		s.cacheUse.Lock() // for requests and deferred work
		defer s.cacheUse.Unlock()
		close(finished)
	}()

	web := &http.Server{Handler: s, ReadHeaderTimeout: 10 * time.Second, BaseContext: func(net.Listener) context.Context { return ctx }}
	context.AfterFunc(ctx, func() { _ = web.Close() })
	if err := web.Serve(listener); ctx.Err() == nil {
		return err
	}
	select {
	case <-finished:
	case <-time.After(exitGrace):
	}
	return nil
}

// follow builds, waits for a reason to build again, and so on.
func (s *server) follow(ctx context.Context) {
	w := newWatcher(s.portal.Root, s.Notice)
	defer w.close()
	saves := time.NewTicker(saveEvery)
	defer saves.Stop()
	s.glance()
	for edited := false; ctx.Err() == nil; {
		update := s.build(ctx, edited, w.takeTouched())
		// What changed in a folder before it was watched sent no event.
		if w.watch(update.Result.Tree.Folders()) {
			s.buildAgain()
		}
		resting, stop := context.WithCancel(ctx)
		if now := s.current.Load(); now.Result == update.Result {
			go s.catchUp(resting, now, edited)
		}
		// A save evicts the blobs of replaced records, which only a whole, good build is sure not to serve.
		edited = s.rest(ctx, w, saves.C, !edited && update.Err == nil && !update.Result.Failed(false))
		stop()
		s.pending.Store(new(make(chan struct{})))
		w.settle()
	}
}

// rest waits for a reason to build, and reports whether that is a change on disk.
func (s *server) rest(ctx context.Context, w *watcher, saves <-chan time.Time, unsaved bool) bool {
	for {
		select {
		case <-saves:
			unsaved = unsaved && !s.save()
		case <-w.changes:
			return true
		case <-s.wake:
			return false
		case <-ctx.Done():
			return false
		}
	}
}

// glance offers the home page while the first build makes the others.
func (s *server) glance() {
	s.cacheUse.RLock()
	defer s.cacheUse.RUnlock()
	defer close(s.glanced)
	if result := s.portal.Glance(s.Progress); result != nil {
		first, _ := s.snapshotAfter(nil, Update{Result: result}, false)
		first.good, first.homeOnly = false, true
		s.current.Store(first)
	}
}

func (s *server) build(ctx context.Context, edited bool, touched []string) Update {
	s.cacheUse.RLock()
	defer s.cacheUse.RUnlock()
	defer close(*s.pending.Load())
	start, previous := time.Now(), s.current.Load()
	update, options := Update{First: previous == nil || previous.homeOnly, Edited: edited}, pipeline.Options{Preview: true}
	if update.First {
		options.Progress = s.Progress
	}
	reset := previous != nil && previous.damaged.Load()
	if reset {
		s.portal.Cache.Reset()
	} else if edited {
		options.SearchFrom = previous.Result
	}
	if options.SearchFrom != nil && len(previous.errors) == 0 {
		update.Result = s.portal.Revise(previous.Result, touched)
	}
	if update.Result == nil {
		update.Result, update.Err = s.portal.Build(options)
	}
	var next *snapshot
	next, update.Changed = s.snapshotAfter(previous, update, reset)
	s.current.Store(next)
	if previous != nil {
		close(previous.replaced)
	}
	update.Took = time.Since(start)
	if s.Built != nil && ctx.Err() == nil {
		s.Built(update)
	}
	return update
}

func (s *server) buildAgain() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// catchUp makes, while nothing else is going on, the files that no page has asked
// for. The build that follows reports their problems, and renews the search index.
func (s *server) catchUp(ctx context.Context, now *snapshot, behind bool) {
	select {
	case <-ctx.Done():
		return
	case <-time.After(idleAfter):
	}
	for _, file := range now.Files {
		if ctx.Err() != nil {
			return
		}
		if file.Deferred() {
			s.cacheUse.RLock()
			_, _ = now.make(file)
			s.cacheUse.RUnlock()
			behind = true
		}
	}
	if behind {
		s.buildAgain()
	}
}

// save reports whether it found the cache free.
func (s *server) save() bool {
	if !s.cacheUse.TryLock() {
		return false
	}
	defer s.cacheUse.Unlock()
	if err := s.portal.Cache.Save(); err != nil && s.Notice != nil {
		s.Notice(err.Error())
	}
	return true
}
