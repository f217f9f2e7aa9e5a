package output

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/playsite/playsite/site/tools/digest"
)

const stageName = ".playsite-stage"

// Files arrive in rounds, so that wherever a run is cut short, what was there still finds all that it names.
const (
	newFiles     = "1"
	newPages     = "2"
	replacements = "3"
)

// batch is one run's files, checked and staged but not yet in place.
type batch struct {
	Folder
	root   string // absolute
	before ledger

	mu       sync.Mutex
	after    ledger
	staged   []File
	blocking []string // our own old files, which must go before a new one can come
	refusals []string
}

func newBatch(f Folder) (*batch, error) {
	root, err := filepath.Abs(f.Dir)
	if err != nil {
		return nil, err
	}
	b := &batch{Folder: f, root: root}
	b.before, err = b.readLedger()
	if err != nil {
		return nil, err
	}
	b.after = make(ledger, 0, len(b.before))
	return b, os.RemoveAll(b.path(stageName))
}

func (b *batch) path(name string) string {
	return b.root + string(filepath.Separator) + filepath.FromSlash(name)
}

func (b *batch) sumOnDisk(name string) (sum digest.Sum, found bool) {
	read := digest.OfFile
	if b.Cache != nil {
		read = b.Cache.SumFile
	}
	sum, _, err := read(b.path(name))
	return sum, err == nil
}

func (b *batch) add(file File) error {
	if !isInside(file.Name) {
		return fmt.Errorf("%s cannot be written: the folder keeps that name for itself", b.shown(file.Name))
	}
	current, exists := b.sumOnDisk(file.Name)
	same := exists && current == file.Sum
	if same && b.before.has(file.Name) {
		b.note(file, false, nil)
		return nil
	}

	blocking, refusal := b.wayTo(file, current)
	if refusal != "" {
		// Someone else's file that has the right content is no obstacle, and stays theirs.
		if !same || b.Ledger == "" {
			b.refuse(refusal)
		}
		return nil
	}
	round := newFiles
	if exists {
		round = replacements
	} else if file.Page {
		round = newPages
	}
	if err := b.stage(file, round); err != nil {
		return fmt.Errorf("cannot write to %s, which is unchanged: %w", b.Dir, err)
	}
	b.note(file, true, blocking)
	return nil
}

func (b *batch) note(file File, staged bool, blocking []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.after = append(b.after, version{file.Name, file.Sum.String(), file.Origin})
	b.blocking = append(b.blocking, blocking...)
	if staged {
		b.staged = append(b.staged, File{Name: file.Name, Sum: file.Sum})
	}
}

func (b *batch) refuse(reason string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.refusals = append(b.refusals, reason)
}

// wayTo looks at all that stands where a file is to go. It gives those of our old
// files that must make room, or else the reason why it cannot be written.
func (b *batch) wayTo(file File, current digest.Sum) (blocking []string, refusal string) {
	for end := range len(file.Name) + 1 {
		if end < len(file.Name) && file.Name[end] != '/' {
			continue
		}
		name := file.Name[:end]
		info, err := os.Lstat(b.path(name))
		if err != nil {
			return nil, ""
		}
		if info.IsDir() {
			continue
		}
		ours := b.ownName(name, info)
		switch {
		case ours != "" && ours != file.Name && b.Mirror:
			return []string{ours}, ""
		case name != file.Name:
			return nil, b.inTheWay(name)
		case current == file.Replaces && info.Mode().IsRegular():
			return nil, ""
		}
		return nil, b.whyKeep(name, current, file.Origin)
	}

	// A folder is there, and will be gone only if all that it holds is ours to remove.
	err := fs.WalkDir(os.DirFS(b.root), file.Name, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		blocking = append(blocking, name)
		if !b.Mirror || !b.before.has(name) {
			return errors.New(b.inTheWay(name))
		}
		return nil
	})
	if err != nil {
		return nil, err.Error()
	}
	return blocking, ""
}

// ownName is the name under which we wrote a file, or "". Where letter case makes no
// difference, that may not be the name by which it was found.
func (b *batch) ownName(name string, info fs.FileInfo) string {
	if b.before.has(name) {
		return name
	}
	for _, v := range b.before {
		if !strings.EqualFold(v.name(), name) {
			continue
		}
		if other, err := os.Lstat(b.path(v.name())); err == nil && os.SameFile(info, other) {
			return v.name()
		}
	}
	return ""
}

// whyKeep is the reason not to replace or remove a file that is there, or "".
func (b *batch) whyKeep(name string, current digest.Sum, origin string) string {
	versions := b.before.versions(name)
	if len(versions) == 0 {
		return b.inTheWay(name)
	}
	i := slices.IndexFunc(versions, func(v version) bool { return v.sum() == current.String() })
	switch {
	case i >= 0 && versions[i].origin() == origin:
		return ""
	case i >= 0:
		return fmt.Sprintf("%s was made from %s, not from %s", b.shown(name), versions[i].origin(), origin)
	case versions[0].sum() != unknownSum:
		return fmt.Sprintf("%s has been edited since the last %s", b.shown(name), b.Writer)
	case b.Annotated:
		return fmt.Sprintf("%s may have been edited since the last %s", b.shown(name), b.Writer)
	}
	return ""
}

func (b *batch) inTheWay(name string) string {
	if b.Ledger == "" {
		return b.shown(name) + " already exists"
	}
	return fmt.Sprintf("%s is in the way, and no %s wrote it", b.shown(name), b.Writer)
}

func (b *batch) stage(file File, round string) error {
	staged := b.path(stageName + "/" + round + "/" + file.Name)
	out, err := os.Create(staged)
	if errors.Is(err, fs.ErrNotExist) {
		if err := os.MkdirAll(filepath.Dir(staged), 0o755); err != nil {
			return err
		}
		out, err = os.Create(staged)
	}
	if err != nil {
		return err
	}
	err = copyContent(out, file)
	if err == nil && round == replacements {
		b.keepMode(out, file.Name)
	}
	if err == nil && b.Durable {
		err = out.Sync()
	}
	return cmp.Or(err, out.Close())
}

func copyContent(to io.Writer, file File) error {
	content, err := file.Open()
	if err != nil {
		return err
	}
	_, err = digest.Copy(to, content)
	return cmp.Or(err, content.Close())
}

func (b *batch) keepMode(staged *os.File, name string) {
	if old, err := os.Stat(b.path(name)); err == nil {
		_ = staged.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
}
