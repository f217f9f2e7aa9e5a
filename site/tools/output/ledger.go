package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/playsite/playsite/site/tools/filename"
)

// ledger lists what a command has written, by name. It lives in the folder that it
// describes, so that it outlasts the cache. A name has several versions while it is being replaced.
type ledger []version

// version is a file's name, its hash and its origin.
type version [3]string

func (v version) name() string   { return v[0] }
func (v version) sum() string    { return v[1] }
func (v version) origin() string { return v[2] }

// unknownSum is that of a file in a ledger of format 1, which was a list of names.
const unknownSum = ""

// LedgerName is the file that holds a folder's ledger.
func (f Folder) LedgerName() string { return filename.OfLedger(f.Ledger) }

func (b *batch) readLedger() (ledger, error) {
	data, err := os.ReadFile(b.path(b.LedgerName()))
	if b.Ledger == "" || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	l, err := parseLedger(data)
	if err != nil || slices.ContainsFunc(l, func(v version) bool { return !isInside(v.name()) }) {
		return nil, fmt.Errorf("%s is damaged, so the files of earlier runs are not known; empty the folder", b.shown(b.LedgerName()))
	}
	return l.sorted(), nil
}

func parseLedger(data []byte) (l ledger, err error) {
	var names []string
	if json.Unmarshal(data, &names) != nil {
		err = json.Unmarshal(data, &l)
		return l, err
	}
	for _, name := range names {
		l = append(l, version{name, unknownSum})
	}
	return l, nil
}

func isInside(name string) bool {
	return fs.ValidPath(name) && filepath.IsLocal(name) && !IsReserved(name)
}

func (b *batch) updateLedger(before, after ledger) error {
	if b.Ledger == "" || slices.Equal(before, after) {
		return nil
	}
	data, err := json.Marshal(after)
	if err != nil {
		return err
	}
	staged := b.path(stageName + "/" + b.LedgerName())
	if err := os.MkdirAll(filepath.Dir(staged), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(staged, data, 0o644); err != nil {
		return err
	}
	return os.Rename(staged, b.path(b.LedgerName()))
}

func (v version) compare(other version) int {
	return slices.CompareFunc(v[:], other[:], strings.Compare)
}

func (l ledger) sorted() ledger {
	slices.SortFunc(l, version.compare)
	return slices.Compact(l)
}

// without is the versions that another ledger lacks. Both are sorted.
func (l ledger) without(other ledger) (rest ledger) {
	for _, v := range l {
		for len(other) > 0 && other[0].compare(v) < 0 {
			other = other[1:]
		}
		if len(other) == 0 || other[0] != v {
			rest = append(rest, v)
		}
	}
	return rest
}

// with merges two sorted ledgers.
func (l ledger) with(other ledger) ledger {
	merged := make(ledger, 0, len(l))
	for _, v := range other.without(l) {
		at, _ := slices.BinarySearchFunc(l, v, version.compare)
		merged = append(append(merged, l[:at]...), v)
		l = l[at:]
	}
	return append(merged, l...)
}

// versions finds a name in a sorted ledger.
func (l ledger) versions(name string) ledger {
	start, _ := slices.BinarySearchFunc(l, name, func(v version, name string) int { return strings.Compare(v.name(), name) })
	end := start
	for end < len(l) && l[end].name() == name {
		end++
	}
	return l[start:end]
}

func (l ledger) has(name string) bool { return len(l.versions(name)) > 0 }
