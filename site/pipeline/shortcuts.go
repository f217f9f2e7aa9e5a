package pipeline

import (
	"slices"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
)

// Glance makes the home page of a preview and what it loads, or gives nil if it meets an error.
// It keeps its work for the build that must follow.
func (p *Portal) Glance(progress func(done, total int)) *Result {
	tree := p.Tree()
	r := p.Runner(tree)
	r.Lazy, r.Progress = true, progress
	settings := LoadSettings(r, "")
	r.Guard(func() { p.runTasks(r, settings, Options{Preview: true, SearchFrom: &Result{}, homeOnly: true}) })

	outputs := r.Outputs()
	hasFailed := func(output *task.Output) bool { return diag.Fail(output.Problems, false) }
	if r.Err() != nil || slices.ContainsFunc(outputs, hasFailed) {
		return nil
	}
	files, _ := settle(claimsOf(outputs)) // the build reports any clash
	return &Result{Files: files, Settings: settings, Tree: tree, cache: p.Cache}
}

// Revise gives a preview's result after changes in some folders, if those alter nothing but the content
// of a few tasks' files, as an edit of prose does. Otherwise it gives nil.
// It keeps the old search index. The result before must be the latest, and have no error.
func (p *Portal) Revise(before *Result, folders []string) *Result {
	tree := before.Tree.Revised(folders)
	if tree == nil || len(folders) == 0 || slices.Contains(folders, ".") {
		return nil
	}
	r := p.Runner(tree)
	files, isEnough := r.Revise(before.runner)
	if !isEnough {
		return nil
	}
	after := *before
	after.Tree, after.Ran, after.oldSearch = tree, r.Ran(), true
	after.Files = slices.Clone(before.Files)
	for _, file := range files {
		i, _ := after.placeOf(file.Path)
		after.Files[i] = file
	}
	return &after
}
