package task

// Shared names a value that is set once in a build and used by many tasks, such as
// the theme. A task that gets it depends on it, as it does on a file that it reads.
type Shared[T any] string

// Set gives the value, before any task that gets it is run. It must not change afterwards.
func (name Shared[T]) Set(r *Runner, value T) { r.tree.Define(string(name), value) }

// Get gives a task the value.
func (name Shared[T]) Get(t *Task) T { return t.Defined(string(name)).(T) }
