package task

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/playsite/playsite/site/pipeline/cache"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/workers"
)

// Runner runs the tasks of one build and gathers their outputs.
type Runner struct {
	// Lazy lets Defer put work off until its files are asked for.
	Lazy bool
	// HomeOnly says that only the home page is wanted. It skips the tasks that have no value.
	HomeOnly bool
	// Progress, if set, hears how many of the items given to Map are done.
	Progress func(done, total int)

	tree        *source.Tree
	cache       *cache.Cache
	program     digest.Sum
	done, total atomic.Int64
	panicked    atomic.Bool

	mu       sync.Mutex
	outputs  []*Output
	finished []*finished
	ran      []string
	err      error
}

// NewRunner starts a build. The program's hash keeps apart the results of different versions.
func NewRunner(tree *source.Tree, c *cache.Cache, program digest.Sum) *Runner {
	return &Runner{tree: tree, cache: c, program: program}
}

// Program is the hash of the program, and of the libraries that it loads.
func (r *Runner) Program() digest.Sum { return r.program }

// Map applies f to every item, on all processors, and keeps the order.
func Map[I, O any](r *Runner, items []I, f func(I) O) []O {
	results := make([]O, len(items))
	r.total.Add(int64(len(items)))
	var taken atomic.Int64
	takeNext := func() int { return int(taken.Add(1)) - 1 }
	var group sync.WaitGroup
	for range min(len(items), workers.Count()) {
		group.Go(func() {
			for i := takeNext(); i < len(items); i = takeNext() {
				r.Guard(func() { results[i] = f(items[i]) })
				r.advance()
			}
		})
	}
	group.Wait()
	return results
}

func (r *Runner) advance() {
	done := r.done.Add(1)
	if r.Progress != nil {
		r.Progress(int(done), int(r.total.Load()))
	}
}

// Each is Map with no results.
func Each[I any](r *Runner, items []I, f func(I)) {
	Map(r, items, func(item I) None {
		f(item)
		return None{}
	})
}

// Together runs some functions side by side.
func Together(r *Runner, parts ...func()) {
	Each(r, parts, func(part func()) { part() })
}

// Guard runs the code between tasks. If that panics the build fails, but the program goes on.
func (r *Runner) Guard(f func()) {
	err := workers.Guard(func() error {
		f()
		return nil
	})
	// After a task has panicked, the code that takes its empty value is not to blame.
	if err != nil && !r.panicked.Load() {
		r.Report(internalError(".", err))
	}
}

func internalError(subject string, err error) diag.Problem {
	return diag.File(subject).Errorf("internal", "Playsite failed here; this is its own fault, so please report it: %v", err)
}

// Add puts an output in the build, such as one kept from an earlier result.
func (r *Runner) Add(output *Output) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.outputs = append(r.outputs, output)
}

// Report adds problems that were found between tasks.
func (r *Runner) Report(problems ...diag.Problem) { r.Add(&Output{Problems: problems}) }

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

func (r *Runner) noteRun(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ran = append(r.ran, name)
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
