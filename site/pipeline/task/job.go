package task

import (
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/playsite/playsite/site/pipeline/cache"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/workers"
)

// Run gives the value of a task, doing the work only if no stored result holds.
//
// Kind and subject together name the task, once in a build. The work is a top-level function,
// so it has nothing but its parameters and what it reads through its Task, and it cannot
// start other tasks. Parameters and value are plain data, with no field that the cache
// would drop. The value is shared with later builds, and must not be modified.
func Run[P, T any](r *Runner, kind, subject string, params P, work func(*Task, P) T) T {
	return newJob(r, kind, subject, params, work, work).finish()
}

// Do is Run for a task that has outputs only.
func Do[P any](r *Runner, kind, subject string, params P, work func(*Task, P)) {
	if r.HomeOnly {
		return
	}
	withValue := func(t *Task, params P) None {
		work(t, params)
		return None{}
	}
	newJob(r, kind, subject, params, withValue, work).finish()
}

// None is the parameters of a task that needs none.
type None struct{}

// Defer is Run for costly work, such as encoding images, whose files' paths are
// known beforehand. The work reports whether it succeeded.
//
// A lazy runner assumes that it will, and does it when one of the files is first
// opened. If it fails then, the next build knows.
func Defer[P any](r *Runner, kind, subject string, params P, paths []string, work func(*Task, P) bool) bool {
	j := newJob(r, kind, subject, params, work, work)
	if !r.Lazy || j.recall() != nil {
		result := j.costlyResult()
		r.Add(&result.Output)
		return result.Value
	}
	var oneAtATime sync.Mutex
	promised := &Output{Subject: subject}
	for _, path := range paths {
		later := func() (File, error) {
			oneAtATime.Lock()
			defer oneAtATime.Unlock()
			return j.file(path)
		}
		promised.Files = append(promised.Files, File{Path: path, later: later})
	}
	r.Add(promised)
	return true
}

// Deferred reports whether the file has yet to be made, and so has no hash or size.
func (f File) Deferred() bool { return f.later != nil }

// Made is the file with its hash and size, after any work that Defer put off.
func (f File) Made() (File, error) {
	if f.later == nil {
		return f, nil
	}
	return f.later()
}

// job is a task that has been asked for.
type job[P, T any] struct {
	runner        *Runner
	name, subject string
	inputs        digest.Sum
	params        P
	work          func(*Task, P) T
	given         any // the work as the caller gave it
}

// record is a task's result, with all that it depends on.
type record[T any] struct {
	_      struct{} `cbor:",toarray"`
	Inputs digest.Sum
	Reads  []source.Read
	Output Output
	Value  T
}

func newJob[P, T any](r *Runner, kind, subject string, params P, work func(*Task, P) T, given any) job[P, T] {
	inputs := cache.SumValue([2]any{r.program, params})
	return job[P, T]{r, kind + " " + subject, subject, inputs, params, work, given}
}

func (j job[P, T]) finish() T {
	result := j.result()
	j.runner.Add(&result.Output)
	j.runner.noteFinished(j.finishedWith(result))
	return result.Value
}

func (j job[P, T]) costlyResult() *record[T] {
	result := j.result()
	j.runner.noteFinished(finished{reads: result.Reads})
	return result
}

func (j job[P, T]) file(path string) (File, error) {
	files := j.costlyResult().Output.Files
	if i := slices.IndexFunc(files, func(f File) bool { return f.Path == path }); i >= 0 {
		return files[i], nil
	}
	return File{}, fmt.Errorf("%s could not be made from %s", path, j.subject)
}

func (j job[P, T]) result() *record[T] {
	if stored := j.recall(); stored != nil {
		return stored
	}
	return j.run()
}

func (j job[P, T]) recall() *record[T] {
	stored, ok := cache.Recall[record[T]](j.runner.cache, j.name)
	if !ok || stored.Inputs != j.inputs || !j.runner.tree.Unchanged(stored.Reads) {
		return nil
	}
	return stored
}

// run does the work. Its result is kept only if it follows from the recorded reads.
func (j job[P, T]) run() *record[T] {
	r := j.runner
	t := &Task{Reader: r.tree.NewReader(), runner: r, output: Output{Subject: j.subject}, linked: map[string]bool{}}
	var value T
	panicked := workers.Guard(func() error {
		checkContract(j.given, j.params, reflect.TypeFor[T]())
		workers.InTurn(func() { value = j.work(t, j.params) })
		return nil
	})
	r.noteRun(j.name)
	if err := t.Spoilt(); err != nil {
		r.fail(err)
		return &record[T]{Value: value}
	}
	if panicked != nil {
		r.panicked.Store(true)
		return &record[T]{Output: Output{Problems: []diag.Problem{internalError(j.subject, panicked)}}}
	}

	made := record[T]{Inputs: j.inputs, Reads: t.Reads(), Output: t.output, Value: value}
	kept, err := cache.Keep(r.cache, j.name, made, t.output.blobs())
	r.fail(err)
	return kept
}

func (o *Output) blobs() (sums []digest.Sum) {
	for _, file := range o.Files {
		if file.Source == "" {
			sums = append(sums, file.Sum)
		}
	}
	return sums
}
