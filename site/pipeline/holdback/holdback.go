// Package holdback decides which of an author's files are published, for entries, lib/,
// static/ and exported front ends alike.
//
// Drafts, credentials and development files stay out whatever names them. Working files,
// backups and what Git ignores stay out only until a published file names them, so that
// a game keeps all that it loads.
package holdback

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/filename"
)

// Policy is what holds for the whole portal.
type Policy struct {
	Patterns          // from site.json
	Drafts   []string // files and folders
}

// Portal is the build's policy.
const Portal task.Shared[Policy] = "policy"

// IsDraft reports whether a name is a draft's, or lies in one.
func (p Policy) IsDraft(name string) bool {
	return slices.ContainsFunc(p.Drafts, func(draft string) bool { return filename.Contains(draft, name) })
}

// Scope is a folder whose files are published together.
type Scope struct {
	Folder   string
	Address  string // where it is published; "." for the site's root
	Manifest string // an entry's, if it is one; it may lie above Folder
	Patterns        // the entry's own
	// Development recognises, by its own name, a file or folder that serves only to make the rest. It may be nil.
	Development func(name string) bool
}

// PathOf is where a name in the scope is published.
func (s Scope) PathOf(name string) string {
	if filename.Contains(name, s.Folder) {
		return s.Address
	}
	return path.Join(s.Address, strings.TrimPrefix(name, s.Folder))
}

// top is the folder from which the scope's patterns start, and under which names are judged.
func (s Scope) top() string {
	if s.Manifest != "" {
		return path.Dir(s.Manifest)
	}
	return s.Folder
}

// Selection is the published part of a scope. It grows as files are asked for.
type Selection struct {
	Scope
	task             *task.Task
	policy           Policy
	include, exclude List
	ignores          *ignores

	released    map[string]bool // what has been named, and so is no longer held
	folders     map[string]*task.Held
	credentials map[string]bool
	held        map[string]*task.Held // as of the last walk
	given       map[string]bool
	walked      bool // since the last release
	mentioned   map[string]bool
}

// Select starts a selection.
func Select(t *task.Task, scope Scope) *Selection {
	s := &Selection{
		Scope: scope, task: t, policy: Portal.Get(t), ignores: newIgnores(t.Reader, "."),
		released: map[string]bool{}, folders: map[string]*task.Held{}, credentials: map[string]bool{},
		held: map[string]*task.Held{}, given: map[string]bool{}, mentioned: map[string]bool{},
	}
	s.include.Add(".", s.policy.Include...)
	s.include.Add(scope.top(), scope.Include...)
	s.exclude.Add(".", s.policy.Exclude...)
	s.exclude.Add(scope.top(), scope.Exclude...)

	// What ignores the manifest says only that the entry is kept elsewhere, and nothing of its files.
	ignoresManifest := func() bool { return scope.Manifest != "" && s.ignores.match(scope.Manifest, false).Ignored }
	if ignoresManifest() {
		s.ignores = newIgnores(t.Reader, scope.top())
	}
	if ignoresManifest() {
		s.ignores = nil
	}
	return s
}

// Ask says that something published names a file. It gives nil if the file is then published too.
func (s *Selection) Ask(name string) *task.Held {
	for {
		held := s.judge(s.fileAt(name))
		if held == nil || !held.Reason.OnlyUntilNamed() {
			return held
		}
		// The files of an ignored folder, such as dist/, load one another by names that no scan finds.
		if held.Reason == task.Ignored {
			s.released[held.Name] = true
		} else {
			s.released[name] = true
		}
		s.walked = false
		clear(s.folders)
	}
}

// Holds gives what keeps a file out, or nil. Unlike Ask, it releases nothing: it is for a file that only a pattern names.
func (s *Selection) Holds(name string) *task.Held { return s.judge(s.fileAt(name)) }

// IsReleased reports whether a name, or a folder above it, was held until it was asked for.
func (s *Selection) IsReleased(name string) bool {
	for ; filename.Contains(s.top(), name); name = path.Dir(name) {
		if s.released[name] {
			return true
		}
	}
	return false
}

// Each calls publish once for each published file, those that they name included.
// Called again, it goes on with what has been asked for since.
func (s *Selection) Each(publish func(name string)) {
	for !s.walked {
		s.walked = true
		clear(s.held)
		for _, name := range s.walk(s.fileAt(s.Folder)) {
			if s.given[name] {
				continue
			}
			s.given[name] = true
			publish(name)
			if NamesFiles(name) && name != s.Manifest {
				s.Scan(name)
			}
		}
	}
}

// Close tells the build what is still held back.
func (s *Selection) Close() {
	for _, name := range slices.Sorted(maps.Keys(s.held)) {
		s.task.HoldBack(*s.held[name])
	}
	for _, name := range slices.Sorted(maps.Keys(s.released)) {
		s.task.Release(name)
	}
	for _, path := range slices.Sorted(maps.Keys(s.mentioned)) {
		s.task.Mention(path)
	}
}

// file is a file or a folder, under its own name and with links resolved.
type file struct {
	name, real string
	folder     bool
}

func (s *Selection) fileAt(name string) file {
	return file{name, s.task.Real(name), s.task.Kind(name) != source.File}
}

func (s *Selection) walk(f file) (published []string) {
	held := s.judge(f)
	if held != nil {
		s.held[held.Name] = held
	}
	switch {
	case !f.folder && held == nil:
		return []string{f.name}
	case !f.folder, held != nil && !s.mayPublishIn(f.name, held):
		return nil
	}
	for _, entry := range s.task.Readable(f.name, s.isSurelyHeld) {
		inner := file{path.Join(f.name, entry.Name), path.Join(f.real, entry.Name), entry.Kind == source.Folder}
		if entry.Link {
			inner.real = s.task.Real(inner.name)
		}
		published = append(published, s.walk(inner)...)
	}
	return published
}

// isSurelyHeld spares a warning about a link that would not have been published anyway.
func (s *Selection) isSurelyHeld(entry source.Entry) bool {
	return entry.Kind == source.Refused && s.Development != nil && s.Development(entry.Name)
}

// mayPublishIn reports whether a held folder is worth looking into.
func (s *Selection) mayPublishIn(folder string, held *task.Held) bool {
	if !held.Reason.OnlyUntilNamed() {
		return s.include.leadsInto(folder)
	}
	for name := range s.released {
		if filename.Contains(folder, name) {
			return true
		}
	}
	return s.include.matcher != nil
}

// judge gives the file or folder that keeps a name out, which may be itself, or nil.
func (s *Selection) judge(f file) *task.Held {
	hold := func(reason task.Reason, why string) *task.Held {
		return &task.Held{Name: f.name, Path: s.PathOf(f.name), Reason: reason, Why: why}
	}
	above := s.judgeAbove(f)
	heldAbove := func(reasons ...task.Reason) bool { return above != nil && slices.Contains(reasons, above.Reason) }
	switch {
	case heldAbove(task.Draft, task.Excluded):
		return above
	case s.policy.IsDraft(f.name), s.policy.IsDraft(f.real):
		return hold(task.Draft, "it is a draft")
	case s.exclude.Matches(f.name, f.folder):
		return hold(task.Excluded, "'exclude' matches it")
	case !f.folder && s.include.namesExactly(f.name):
		return nil
	case heldAbove(task.Credential):
		return above
	case s.isCredential(f):
		return hold(task.Credential, "it may hold a key, a password or your history; "+
			"if it does not, give the file's own path in 'include'")
	case s.include.Matches(f.name, f.folder):
		return nil
	case heldAbove(task.Development):
		return above
	case !filename.Contains(f.name, s.Folder) && s.Development != nil && s.Development(path.Base(f.name)):
		return hold(task.Development, "it is for development only; if it is not, add it to 'include'")
	case s.released[f.name]:
		return nil
	case above != nil:
		return above
	case isWorking(f):
		return hold(task.Working, "it is a working file or a backup, and no published file names it")
	}
	if rule := s.ignoringRule(f); rule != "" {
		return hold(task.Ignored, rule+" ignores it, and no published file names it")
	}
	return nil
}

func (s *Selection) judgeAbove(f file) *task.Held {
	dir := path.Dir(f.name)
	if !filename.Contains(s.top(), dir) {
		return nil
	}
	held, known := s.folders[dir]
	if !known {
		held = s.judge(s.fileAt(dir))
		s.folders[dir] = held
	}
	return held
}

func (s *Selection) isCredential(f file) bool {
	is, known := s.credentials[f.name]
	if !known {
		is = f.name != s.top() && isCredential(s.task.Reader, f)
		s.credentials[f.name] = is
	}
	return is
}

// ignoringRule is the place of the line in a .gitignore that keeps a name out, or "".
func (s *Selection) ignoringRule(f file) string {
	if s.IsReleased(f.name) {
		return ""
	}
	match := s.ignores.match(f.name, f.folder)
	if !match.Ignored && f.real != f.name {
		match = s.ignores.match(f.real, f.folder)
	}
	if !match.Ignored && f.folder && f.name != s.top() {
		// A rule such as dist/* ignores the folder in all but name, unless it has exceptions to keep.
		const anyName = "/\x01"
		if all := s.ignores.match(f.name+anyName, false); all.Ignored && !s.keepsAnyIn(f.name) {
			match = all
		}
	}
	if !match.Ignored {
		return ""
	}
	return fmt.Sprintf("%s:%d", match.Source, match.Line)
}

// keepsAnyIn reports whether Git keeps something in a folder, other than a dotfile such as .gitkeep.
func (s *Selection) keepsAnyIn(folder string) bool {
	entries, _ := s.task.List(folder)
	return slices.ContainsFunc(entries, func(entry source.Entry) bool {
		ignored := s.ignores.match(path.Join(folder, entry.Name), entry.Kind == source.Folder).Ignored
		return !ignored && !strings.HasPrefix(entry.Name, ".")
	})
}
