package task

// Held is a file or a folder that is kept out of the site.
type Held struct {
	_      struct{} `cbor:",toarray"`
	Name   string   // in the portal
	Path   string   // at which it would be published
	Reason Reason
	Why    string // the reason, as a clause for its author
}

// Reason is a class of files that are held back.
type Reason uint8

// The reasons for holding back.
const (
	Draft Reason = iota
	Excluded
	Credential
	Development
	Working
	Ignored
)

// OnlyUntilNamed reports whether such a file is published once a published file names it.
func (r Reason) OnlyUntilNamed() bool { return r == Working || r == Ignored }

// HoldBack notes what the task has left unpublished.
func (t *Task) HoldBack(held Held) { t.output.Held = append(t.output.Held, held) }

// Mention notes a path that one of the task's files names, and that another task may have held back.
func (t *Task) Mention(path string) { t.output.Mentioned = append(t.output.Mentioned, path) }

// Release notes that the task publishes a file or a folder that would otherwise be held back.
func (t *Task) Release(name string) { t.output.Released = append(t.output.Released, name) }
