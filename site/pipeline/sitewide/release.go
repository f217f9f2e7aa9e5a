package sitewide

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/task"
)

// releaseNamed publishes what one task held back until it was named, and another's files name:
// a git-ignored lib/dist/ that a game loads, say. What that brings may name more.
func releaseNamed(r *task.Runner) {
	done := map[string]bool{}
	for {
		named := slices.DeleteFunc(namedAndHeld(r.Outputs()), func(name string) bool { return done[name] })
		if len(named) == 0 {
			return
		}
		for _, name := range named {
			done[name] = true
		}
		task.Do(r, "release", named[0], named, release)
	}
}

// namedAndHeld lists the names that are asked for, and still wait for that.
func namedAndHeld(outputs []*task.Output) (named []string) {
	waiting := slices.DeleteFunc(task.StillHeld(outputs), func(held task.Held) bool { return !held.Reason.OnlyUntilNamed() })
	if len(waiting) == 0 {
		return nil
	}
	heldAt := task.HeldAt(waiting)
	for _, output := range outputs {
		targets := slices.Clone(output.Mentioned)
		for _, set := range output.Links {
			targets = append(targets, set.Targets...)
		}
		for _, target := range targets {
			if held, found := heldAt(target); found {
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

func release(t *task.Task, names []string) {
	selections := map[string]*holdback.Selection{}
	for _, name := range names {
		location, ok := site.Locate(t, name)
		if !ok || location.Page || location.OnDemand {
			continue
		}
		folder := location.Scope.Folder
		if selections[folder] == nil {
			selections[folder] = holdback.Select(t, location.Scope)
		}
		selections[folder].Ask(name)
	}
	for _, folder := range slices.Sorted(maps.Keys(selections)) {
		selection := selections[folder]
		selection.Each(func(name string) {
			if selection.IsReleased(name) && isCopied(t, name) {
				t.Copy(selection.PathOf(name), name)
			}
		})
		selection.Close()
	}
}

// isCopied is false for a file that is compiled, or merged with ours.
func isCopied(t *task.Task, name string) bool {
	location, ok := site.Locate(t, name)
	return ok && !location.Compiled && !isHostFile(name)
}
