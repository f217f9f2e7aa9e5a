package task

import (
	"slices"

	"github.com/playsite/playsite/site/pipeline/cache"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/tools/digest"
)

// finished is a task that a lazy runner has finished.
type finished struct {
	reads []source.Read
	// again repeats it, and reports whether its outline is the same. It is nil for costly work.
	again func(*Runner) (after finished, files []File, isAlike bool)
}

func (r *Runner) noteFinished(task finished) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.Lazy {
		r.finished = append(r.finished, &task)
	}
}

func (j job[P, T]) finishedWith(before *record[T]) finished {
	again := func(r *Runner) (finished, []File, bool) {
		same := j
		same.runner = r
		after := same.result()
		return same.finishedWith(after), after.Output.Files, after.outline() == before.outline()
	}
	return finished{before.Reads, again}
}

// outline is all of a task's result on which the rest of a build depends, bar the search index.
func (r *record[T]) outline() digest.Sum {
	output := r.Output
	output.Search = nil
	output.Files = slices.Clone(output.Files)
	for i := range output.Files {
		output.Files[i].Sum, output.Files[i].Size = digest.Sum{}, 0
	}
	output.Links = slices.Clone(output.Links)
	for i := range output.Links {
		output.Links[i].Places = nil
	}
	return cache.SumValue([]any{output, r.Value})
}

// Revise repeats those of a build's tasks that the runner's revised tree affects, and gives their files.
// It reports whether those are all that differs. If not, the build cannot be revised again.
func (r *Runner) Revise(build *Runner) (files []File, isEnough bool) {
	const most = 8 // beyond which a whole build, on every processor, is sooner done
	affected := build.affectedBy(r.tree)
	isCostly := func(task *finished) bool { return task.again == nil }
	if len(affected) > most || slices.ContainsFunc(affected, isCostly) {
		return nil, false
	}
	for _, task := range affected {
		after, own, isAlike := task.again(r)
		if !isAlike || r.Err() != nil {
			return nil, false
		}
		*task = after
		files = append(files, own...)
	}
	return files, true
}

func (r *Runner) affectedBy(revised *source.Tree) []*finished {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(r.finished), func(task *finished) bool { return !revised.Affects(task.reads) })
}
