package task

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/playsite/playsite/site/cache"
	"github.com/playsite/playsite/site/diag"
	"github.com/playsite/playsite/site/source"
	"github.com/playsite/playsite/site/workers"
)

// Runner runs the tasks of one build and gathers their outputs.
type Runner struct {
	// Lazy lets Defer put work off until its files are asked for.
	Lazy bool
	// Progress, if set, hears how many of the items given to Map are done.
	Progress func(done, total int)

	tree        *source.Tree
	cache       *cache.Cache
	program     cache.Sum
	done, total atomic.Int64
	panicked    atomic.Bool

	mu      sync.Mutex
	outputs []*Output
	ran     []string
	err     error
}

// NewRunner starts a build. The program's hash keeps apart the results of different versions.
func NewRunner(tree *source.Tree, c *cache.Cache, program cache.Sum) *Runner {
	return &Runner{tree: tree, cache: c, program: program}
}

type record[T any] struct {
	_      struct{} `cbor:",toarray"`
	Inputs cache.Sum
	Reads  []source.Read
	Output Output
	Value  T
}

// Run gives the value of a task, doing the work only if no stored result holds.
//
// Kind and subject together name the task, once in a build. The work must depend
// on nothing but its parameters and what it reads through its Task, and may not
// start other tasks. Parameters and value pass through cache.Encode, so they are
// plain data; the value is shared with later builds and must not be modified.
func Run[P, T any](r *Runner, kind, subject string, params P, work func(*Task, P) T) T {
	j := newJob(r, kind, subject, params, work)
	result := j.recall()
	if result == nil {
		result = j.run()
	}
	r.Add(&result.Output)
	return result.Value
}

// Do is Run for a task that has outputs only.
func Do[P any](r *Runner, kind, subject string, params P, work func(*Task, P)) {
	Run(r, kind, subject, params, func(t *Task, params P) bool {
		work(t, params)
		return true
	})
}

// None is the parameters of a task that needs none.
type None struct{}

// Defer is Run for costly work, such as encoding images, whose files' paths are
// known beforehand. The work reports whether it succeeded.
//
// A lazy runner assumes that it will, and does it when one of the files is first
// opened. If it fails then, the next build knows.
func Defer[P any](r *Runner, kind, subject string, params P, paths []string, work func(*Task, P) bool) bool {
	j := newJob(r, kind, subject, params, work)
	if !r.Lazy || j.recall() != nil {
		return Run(r, kind, subject, params, work)
	}
	var oneAtATime sync.Mutex
	finish := func() *record[bool] {
		oneAtATime.Lock()
		defer oneAtATime.Unlock()
		if result := j.recall(); result != nil {
			return result
		}
		return j.run()
	}
	promised := &Output{Subject: subject}
	for _, path := range paths {
		promised.Files = append(promised.Files, File{Path: path, later: func() (File, error) {
			files := finish().Output.Files
			if i := slices.IndexFunc(files, func(f File) bool { return f.Path == path }); i >= 0 {
				return files[i], nil
			}
			return File{}, fmt.Errorf("%s could not be made from %s", path, subject)
		}})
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

// Map applies f to every item, on all processors, and keeps the order.
func Map[I, O any](r *Runner, items []I, f func(I) O) []O {
	results := make([]O, len(items))
	r.total.Add(int64(len(items)))
	var next atomic.Int64
	var group sync.WaitGroup
	for range min(len(items), workers.Count()) {
		group.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(items)); i = next.Add(1) - 1 {
				r.Guard(func() { results[i] = f(items[i]) })
				if done := r.done.Add(1); r.Progress != nil {
					r.Progress(int(done), int(r.total.Load()))
				}
			}
		})
	}
	group.Wait()
	return results
}

// Guard runs the code between tasks. If that panics the build fails, but the program goes on.
func (r *Runner) Guard(f func()) {
	err := workers.Guard(func() error {
		f()
		return nil
	})
	// After a task has panicked, the code that takes its empty value is not to blame.
	if err != nil && !r.panicked.Load() {
		r.Add(&Output{Problems: []diag.Problem{internalError(".", err)}})
	}
}

func internalError(subject string, err error) diag.Problem {
	return diag.File(subject).Errorf("internal", "Playsite failed here; this is its own fault, so please report it: %v", err)
}

// Each is Map with no results.
func Each[I any](r *Runner, items []I, f func(I)) {
	Map(r, items, func(item I) None {
		f(item)
		return None{}
	})
}

// Outputs is what the tasks have produced so far, in a stable order.
func (r *Runner) Outputs() []*Output {
	r.mu.Lock()
	defer r.mu.Unlock()
	slices.SortStableFunc(r.outputs, func(a, b *Output) int { return cmp.Compare(a.Subject, b.Subject) })
	return slices.Clone(r.outputs)
}

// Ran names the tasks whose work was done rather than recalled.
func (r *Runner) Ran() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Sorted(slices.Values(r.ran))
}

// Err is the first failure that is not the content's fault, such as a full disk or source.ErrChanged.
func (r *Runner) Err() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.err
}

func (r *Runner) fail(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.err = cmp.Or(r.err, err)
}

// Add puts an output in the build, such as one kept from an earlier result.
func (r *Runner) Add(output *Output) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.outputs = append(r.outputs, output)
}

// job is a task that has been asked for.
type job[P, T any] struct {
	runner        *Runner
	name, subject string
	inputs        cache.Sum
	params        P
	work          func(*Task, P) T
}

func newJob[P, T any](r *Runner, kind, subject string, params P, work func(*Task, P) T) job[P, T] {
	return job[P, T]{r, kind + " " + subject, subject, cache.SumOf(append(cache.Encode(params), r.program[:]...)), params, work}
}

func (j job[P, T]) recall() *record[T] {
	if result, ok := cache.Recall[record[T]](j.runner.cache, j.name); ok && result.Inputs == j.inputs && j.runner.tree.Unchanged(result.Reads) {
		return result
	}
	return nil
}

// run does the work. Its result is kept only if it follows from the recorded reads.
func (j job[P, T]) run() *record[T] {
	r := j.runner
	t := &Task{Reader: r.tree.NewReader(), runner: r, output: Output{Subject: j.subject}, linked: map[string]bool{}}
	var value T
	panicked := workers.Guard(func() error {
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

	var blobs []cache.Sum
	for _, file := range t.output.Files {
		if file.Source == "" {
			blobs = append(blobs, file.Sum)
		}
	}
	result, err := cache.Keep(r.cache, j.name, record[T]{Inputs: j.inputs, Reads: t.Reads(), Output: t.output, Value: value}, blobs)
	r.fail(err)
	return result
}

func (r *Runner) noteRun(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ran = append(r.ran, name)
}
