package bundle

import (
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/npm"
)

// mayUse reports whether a file that code names may go in the bundle, and if not reports why.
func (r *run) mayUse(name, from, written string) bool {
	held := r.held(name, (*holdback.Selection).Ask)
	if held != nil {
		r.report(r.document(from).find(written).Errorf("unresolved-import", "'%s' is not published: %s", name, held.Why))
	}
	return held == nil
}

// mayMatch is mayUse for a file that a pattern matches.
func (b *builder) mayMatch(name string, at diag.Position) bool {
	held := b.held(name, (*holdback.Selection).Holds)
	if held != nil && held.Reason == task.Ignored {
		b.report(at.Warnf("held-back",
			"This pattern matches '%s', which is left out: %s; to keep it, add it to 'include'", name, held.Why))
	}
	return held == nil
}

// held gives what keeps a file out of the bundle, or nil.
func (b *builder) held(name string, ask func(*holdback.Selection, string) *task.Held) *task.Held {
	if npm.IsInstalled(name) && IsScript(name) {
		return nil
	}
	b.guard.Lock()
	defer b.guard.Unlock()
	scope, found := b.scopeOf(name)
	if !found {
		return &task.Held{Reason: task.Development, Why: "it is not in the project, in another entry or in lib/"}
	}
	selection := b.selections[scope.Folder]
	if selection == nil {
		selection = holdback.Select(b.task, scope)
		b.selections[scope.Folder] = selection
	}
	held := ask(selection, name)
	if held != nil && npm.IsInstalled(name) && held.Reason != task.Credential {
		return nil
	}
	return held
}

func (b *builder) scopeOf(name string) (holdback.Scope, bool) {
	if i := strings.LastIndex(name, npm.Folder+"/"); i >= 0 && npm.IsInstalled(name) {
		return holdback.Scope{Folder: name[:i] + npm.Folder}, true
	}
	if scope, found := b.ScopeOf(name); found {
		return scope, true
	}
	i := slices.IndexFunc(b.linked, func(folder string) bool { return filename.Contains(folder, name) })
	if i < 0 {
		return holdback.Scope{}, false
	}
	return holdback.Scope{Folder: b.linked[i], Development: filename.IsPrivate}, true
}

// noteLinked lets the project use a workspace's package, wherever in the portal that is.
func (b *builder) noteLinked(folder string) {
	if folder == "" || folder == "." || npm.IsInstalled(folder) {
		return
	}
	b.guard.Lock()
	defer b.guard.Unlock()
	if !slices.Contains(b.linked, folder) {
		b.linked = append(b.linked, folder)
	}
}
