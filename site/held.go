package site

import (
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/bundle"
	"github.com/playsite/playsite/site/holdback"
	"github.com/playsite/playsite/site/task"
)

// draftPages is the paths of the pages that a preview would add, from the root of each language.
const draftPages task.Shared[[]string] = "draft pages"

// holdBackDrafts keeps the drafts out of all that follows.
func holdBackDrafts(r *task.Runner, patterns holdback.Patterns, drafts []Draft) {
	policy := holdback.Policy{Patterns: patterns}
	var pages []string
	var held []task.Held
	for _, draft := range drafts {
		policy.Drafts = append(policy.Drafts, draft.Sources...)
		pages = append(pages, draft.Pages...)
		held = append(held, task.Held{Name: draft.Sources[0], Path: draft.Sources[0], Reason: task.Draft, Why: "it is a draft"})
	}
	holdback.Portal.Set(r, policy)
	draftPages.Set(r, pages)
	r.Add(&task.Output{Held: held})
}

// releaseNamed publishes what one task held back until it was named, and another's files name:
// a git-ignored lib/dist/ that a game loads, say. What that brings may name more.
func (b *Build) releaseNamed() {
	done := map[string]bool{}
	for {
		named := slices.DeleteFunc(namedAndHeld(b.Outputs()), func(name string) bool { return done[name] })
		if len(named) == 0 {
			return
		}
		for _, name := range named {
			done[name] = true
		}
		task.Do(b.Runner, "release", named[0], named, b.release)
	}
}

// namedAndHeld lists the names that are asked for, and still wait for that.
func namedAndHeld(outputs []*task.Output) (named []string) {
	waiting := map[string]task.Held{}
	for _, held := range stillHeld(outputs) {
		if held.Reason.OnlyUntilNamed() {
			waiting[held.Path] = held
		}
	}
	if len(waiting) == 0 {
		return nil
	}
	for _, output := range outputs {
		targets := slices.Clone(output.Mentioned)
		for _, set := range output.Links {
			targets = append(targets, set.Targets...)
		}
		for _, target := range targets {
			if held, found := heldAt(waiting, target); found {
				named = append(named, nameAt(held, target))
			}
		}
	}
	slices.Sort(named)
	return slices.Compact(named)
}

// nameAt is the portal's name for a path in what is held. A folder's path stands for its page.
func nameAt(held task.Held, target string) string {
	if strings.HasSuffix(target, "/") {
		target += "index.html"
	}
	if target == held.Path {
		return held.Name
	}
	return path.Join(held.Name, strings.TrimPrefix(target, held.Path+"/"))
}

// heldAt finds what is held at a path, or at a folder above it.
func heldAt(byPath map[string]task.Held, target string) (task.Held, bool) {
	for dir := path.Clean(target); ; dir = path.Dir(dir) {
		if held, found := byPath[dir]; found || dir == path.Dir(dir) {
			return held, found
		}
	}
}

func (b *Build) release(t *task.Task, names []string) {
	var selections []*holdback.Selection
	for _, name := range names {
		location, ok := locate(t, b.sections, name)
		if !ok || location.Page || location.OnDemand {
			continue
		}
		i := slices.IndexFunc(selections, func(s *holdback.Selection) bool { return s.Folder == location.Scope.Folder })
		if i < 0 {
			i = len(selections)
			selections = append(selections, holdback.Select(t, location.Scope))
		}
		selections[i].Ask(name)
	}
	for _, selection := range selections {
		selection.Each(func(file string) {
			compiled := bundle.IsSource(t.Reader, file) || bundle.SourceOf(t.Reader, file) != ""
			if selection.IsReleased(file) && !compiled && !isHostFile(file) {
				t.Copy(selection.PathOf(file), file)
			}
		})
		selection.Close()
	}
}

// stillHeld lists what the outputs hold back, less what another has published.
func stillHeld(outputs []*task.Output) (held []task.Held) {
	released := map[string]bool{}
	for _, output := range outputs {
		for _, name := range output.Released {
			released[name] = true
		}
		held = append(held, output.Held...)
	}
	held = slices.DeleteFunc(held, func(h task.Held) bool { return released[h.Name] })
	slices.SortFunc(held, func(a, b task.Held) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(held, func(a, b task.Held) bool { return a.Name == b.Name })
}
