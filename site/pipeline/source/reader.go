package source

import (
	"cmp"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/filename"
)

// Reader reads a Tree on behalf of one task, and records every file, listing
// and failed look-up. It is safe for concurrent use.
type Reader struct {
	tree   *Tree
	mu     sync.Mutex
	reads  []Read
	seen   map[Read]bool
	spoilt error
}

// NewReader starts a record of reads.
func (t *Tree) NewReader() *Reader { return &Reader{tree: t, seen: map[Read]bool{}} }

// Reads is everything asked so far, less what follows from the rest.
func (r *Reader) Reads() []Read { return withoutImplied(r.reads) }

func (r *Reader) record(q question, name string, answer digest.Sum) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if read := (Read{Question: q, Name: name, Answer: answer}); !r.seen[read] {
		r.seen[read] = true
		r.reads = append(r.reads, read)
	}
}

func (r *Reader) ask(q question, name string) { r.record(q, name, r.tree.answer(q, name)) }

// Defined is a value given to Tree.Define.
func (r *Reader) Defined(name string) any {
	r.ask(askDefined, name)
	return r.tree.definition(name).value
}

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
	stem = filename.Fold(stem)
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
		if i := slices.IndexFunc(found, func(other string) bool { return filename.Fold(other) == filename.Fold(name) }); i >= 0 {
			return found[i]
		}
	}
	return ""
}

func firstStem(name string) string {
	stem, _, _ := strings.Cut(name, ".")
	return filename.Fold(stem)
}

// Real is a name with its links resolved.
func (r *Reader) Real(name string) string {
	r.ask(askReal, name)
	return r.tree.real(name)
}

// Actual gives the name of the file that a person means, where one of the two has its
// accents composed and the other not, as macOS stores them. Otherwise it gives the same name.
func (r *Reader) Actual(name string) string {
	hasAccents := strings.ContainsFunc(name, func(c rune) bool { return c >= utf8.RuneSelf })
	if !hasAccents || r.Kind(name) != Missing {
		return name
	}
	alike := func(a, b string) bool { return norm.NFC.String(a) == norm.NFC.String(b) }
	return cmp.Or(r.respell(name, alike), name)
}

// Spelling gives the real spelling of a file whose name, folders included, is
// this one once folded, or "".
func (r *Reader) Spelling(name string) string {
	return r.respell(name, func(a, b string) bool { return filename.Fold(a) == filename.Fold(b) })
}

func (r *Reader) respell(name string, alike func(a, b string) bool) string {
	real := "."
	for part := range strings.SplitSeq(name, "/") {
		entries, _ := r.List(real)
		i := slices.IndexFunc(entries, func(entry Entry) bool { return alike(entry.Name, part) })
		if i < 0 {
			return ""
		}
		real = path.Join(real, entries[i].Name)
	}
	return real
}
