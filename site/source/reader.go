package source

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/playsite/playsite/site/cache"
)

// Reader reads a Tree on behalf of one task, and records every file, listing
// and failed look-up. It is an fs.FS, and is safe for concurrent use.
type Reader struct {
	tree  *Tree
	mu    sync.Mutex
	reads []Read
	seen  map[Read]bool
}

// NewReader starts a record of reads.
func (t *Tree) NewReader() *Reader { return &Reader{tree: t, seen: map[Read]bool{}} }

// Reads is everything asked so far.
func (r *Reader) Reads() []Read { return r.reads }

func (r *Reader) record(q question, name string, answer cache.Sum) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if read := (Read{Question: q, Name: name, Answer: answer}); !r.seen[read] {
		r.seen[read] = true
		r.reads = append(r.reads, read)
	}
}

func (r *Reader) ask(q question, name string) { r.record(q, name, r.tree.answer(q, name)) }

// DependOn records that the task uses a fact given to Tree.Define.
func (r *Reader) DependOn(fact string) { r.ask(askFact, fact) }

// Kind says what a name stands for.
func (r *Reader) Kind(name string) Kind {
	r.ask(askKind, name)
	return r.tree.entry(name).Kind
}

// IsFile reports whether name is a file.
func (r *Reader) IsFile(name string) bool { return r.Kind(name) == File }

// List gives a folder's entries by name. A missing folder has none and is no error.
func (r *Reader) List(dir string) ([]Entry, error) {
	r.ask(askListing, dir)
	l := r.tree.list(dir)
	if os.IsNotExist(l.err) {
		return nil, nil
	}
	return l.entries, l.err
}

// WithStem lists the files in dir whose name, up to its first dot and whatever its
// letter case, is stem. A task that asks this does not depend on the rest of the folder.
func (r *Reader) WithStem(dir, stem string) []string {
	stem = strings.ToLower(stem)
	r.ask(askStem, dir+"/"+stem)
	var names []string
	for _, name := range r.tree.list(dir).byStem[stem] {
		names = append(names, path.Join(dir, name))
	}
	return names
}

// Find looks in dir for the first of the names that is a file, whatever its letter
// case, and gives its full name as it is really spelt, or "".
func (r *Reader) Find(dir string, names ...string) string {
	for _, name := range names {
		name = path.Join(dir, name)
		found := r.WithStem(path.Dir(name), firstStem(path.Base(name)))
		if slices.Contains(found, name) {
			return name
		}
		if i := slices.IndexFunc(found, func(other string) bool { return strings.EqualFold(other, name) }); i >= 0 {
			return found[i]
		}
	}
	return ""
}

func firstStem(name string) string {
	stem, _, _ := strings.Cut(name, ".")
	return strings.ToLower(stem)
}

// Spelling gives the real spelling of a file whose name, folders included, is
// this one but for letter case, or "".
func (r *Reader) Spelling(name string) string {
	real := "."
	for part := range strings.SplitSeq(name, "/") {
		entries, _ := r.List(real)
		i := slices.IndexFunc(entries, func(entry Entry) bool { return strings.EqualFold(entry.Name, part) })
		if i < 0 {
			return ""
		}
		real = path.Join(real, entries[i].Name)
	}
	return real
}

// Sum gives a file's hash and size without holding it in memory.
func (r *Reader) Sum(name string) (cache.Sum, int64, error) {
	c := r.tree.content(name)
	r.record(askContent, name, c.sum)
	if c.err != nil {
		return c.sum, 0, &fs.PathError{Op: "open", Path: name, Err: cause(c.err)}
	}
	return c.sum, c.size, nil
}

// Open opens a file for streaming. The result is also an io.ReaderAt and io.Seeker.
func (r *Reader) Open(name string) (fs.File, error) {
	if r.tree.entry(name).Kind == Folder {
		r.ask(askListing, name)
	} else if _, _, err := r.Sum(name); err != nil {
		return nil, err
	}
	return os.Open(r.tree.Path(name))
}

// MaxFileSize is the most that is read into memory at once. Larger files can
// still be streamed and published.
const MaxFileSize = 256 << 20

// ReadFile reads a whole file.
func (r *Reader) ReadFile(name string) ([]byte, error) { return r.readAtMost(name, MaxFileSize) }

func (r *Reader) readAtMost(name string, limit int64) ([]byte, error) {
	_, size, err := r.Sum(name)
	if err != nil {
		return nil, err
	}
	if size > limit {
		return nil, tooLarge(name, limit)
	}
	data, err := os.ReadFile(r.tree.Path(name))
	// If the file changed since it was hashed, the two answers differ and the task's result is never reused.
	r.record(askContent, name, cache.SumOf(data))
	return data, err
}

func cause(err error) error {
	if pathErr, ok := err.(*fs.PathError); ok { //nolint:errorlint // only the outermost path is replaced
		return pathErr.Err
	}
	return err
}
