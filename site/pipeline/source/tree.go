// Package source is the portal folder as tasks see it: the same on every
// system, closed to the outside, and recording what each task reads.
//
// Names are slash-separated and relative to the portal folder. They match by
// exact letter case everywhere, and a symbolic link is followed only while it
// stays inside the portal.
package source

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/playsite/playsite/site/pipeline/cache"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/filename"
)

// Kind is what a name stands for.
type Kind uint8

// Refused is a link that is not followed, or something like a socket.
const (
	Missing Kind = iota
	File
	Folder
	Refused
)

// Entry is a name in a folder.
type Entry struct {
	Name string
	Kind Kind
	Link bool
	Why  string // for Refused: the reason, as the end of a sentence about the entry

	target string // where a link leads, as a name in the portal
}

// Tree is one build's view of the portal folder: each folder is listed, and each
// file hashed, at most once.
type Tree struct {
	root     string
	cache    *cache.Cache
	sealed   func(name string) string
	listings sync.Map // name → func() listing
	contents sync.Map // name → content
	defined  sync.Map // name → definition
	metLink  atomic.Bool

	earlier *Tree // which this one revises
	touched []string
}

type listing struct {
	entries []Entry
	byStem  map[string][]string // the files' names, by firstStem
	sum     digest.Sum
	real    string // the folder's name with links resolved
	err     error
}

type content struct {
	sum  digest.Sum
	size int64
	err  error
}

// NewTree looks at the portal in root, an absolute path with no link in it.
// Sealed says what a name is if no link may lead to it, and otherwise gives "".
func NewTree(root string, c *cache.Cache, sealed func(name string) string) *Tree {
	return &Tree{root: root, cache: c, sealed: sealed}
}

// Path is where a name is on disk.
func (t *Tree) Path(name string) string {
	return t.root + string(filepath.Separator) + filepath.FromSlash(name)
}

// real is a name with its links resolved.
func (t *Tree) real(name string) string {
	return cmp.Or(t.entry(name).target, path.Join(t.list(path.Dir(name)).real, path.Base(name)))
}

// Define names something other than a file on which tasks may depend.
func (t *Tree) Define(name string, value any) {
	t.defined.Store(name, definition{value, cache.SumValue(value)})
}

type definition struct {
	value any
	sum   digest.Sum
}

func (t *Tree) definition(name string) definition {
	if t.earlier != nil {
		return t.earlier.definition(name)
	}
	stored, _ := t.defined.Load(name)
	d, _ := stored.(definition)
	return d
}

// Folders lists, as paths on disk, the folders that were looked into: those in
// which a change could alter the build.
func (t *Tree) Folders() []string {
	var folders []string
	if t.earlier != nil {
		folders = t.earlier.Folders()
	}
	for _, list := range t.listings.Range {
		if l := list.(func() listing)(); l.err == nil {
			folders = append(folders, filepath.Clean(t.Path(l.real)))
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

func (t *Tree) entry(name string) Entry {
	if name == "." {
		return Entry{Name: name, Kind: Folder, target: name}
	}
	if !fs.ValidPath(name) {
		return Entry{}
	}
	entries := t.list(path.Dir(name)).entries
	byName := func(e Entry, base string) int { return strings.Compare(e.Name, base) }
	i, found := slices.BinarySearchFunc(entries, path.Base(name), byName)
	if !found {
		return Entry{}
	}
	if entries[i].Kind == File && entries[i].target != "" {
		t.list(path.Dir(entries[i].target)) // so that Folders includes it
	}
	return entries[i]
}

func (t *Tree) list(dir string) listing {
	if t.asEarlier(dir) {
		return t.earlier.list(dir)
	}
	list, ok := t.listings.Load(dir)
	if !ok {
		list, _ = t.listings.LoadOrStore(dir, sync.OnceValue(func() listing { return t.readFolder(dir) }))
	}
	return list.(func() listing)()
}

func (t *Tree) readFolder(dir string) listing {
	self := t.entry(dir)
	if self.Kind != Folder {
		return listing{err: fs.ErrNotExist}
	}
	l := listing{real: self.target}
	if l.real == "" {
		l.real = path.Join(t.list(path.Dir(dir)).real, self.Name)
	}
	found, err := os.ReadDir(t.Path(dir))
	if err != nil {
		return listing{err: err, sum: digest.Sum{1}}
	}
	l.entries = make([]Entry, 0, len(found))
	l.byStem = make(map[string][]string, len(found))
	var described []byte
	for _, item := range found {
		if filename.IsLitter(item.Name()) { // no task ever sees it
			continue
		}
		entry := t.entryFor(item, dir, l.real)
		l.entries = append(l.entries, entry)
		if entry.Kind == File {
			stem := firstStem(entry.Name)
			l.byStem[stem] = append(l.byStem[stem], entry.Name)
		}
		described = append(described, entry.Name+"/"+entry.Why+"/"+entry.target...)
		described = append(described, 0, byte(entry.Kind))
	}
	l.sum = digest.Of(described)
	return l
}

// entryFor describes an item of the folder dir, whose resolved name is real.
func (t *Tree) entryFor(item fs.DirEntry, dir, real string) Entry {
	entry := Entry{Name: item.Name(), Kind: kindOf(item.Type())}
	switch {
	case item.Type()&fs.ModeSymlink != 0:
		t.metLink.Store(true)
		entry = t.follow(dir, real, entry.Name)
	case entry.Kind == Refused:
		entry.Why = "is not a regular file"
	case !fs.ValidPath(entry.Name):
		entry.Kind, entry.Why = Refused, "has a name that is not UTF-8"
	}
	if !entry.Link && dir == real {
		return entry
	}
	target := cmp.Or(entry.target, path.Join(real, entry.Name))
	if what := t.sealed(target); what != "" && t.sealed(path.Join(dir, entry.Name)) == "" {
		return Entry{Name: entry.Name, Kind: Refused, Why: "is " + what + ", reached through a link"}
	}
	return entry
}

func kindOf(mode fs.FileMode) Kind {
	switch {
	case mode.IsDir():
		return Folder
	case mode.IsRegular():
		return File
	}
	return Refused
}

func (t *Tree) content(name string) content {
	if t.asEarlier(name) {
		return t.earlier.content(name)
	}
	if known, ok := t.contents.Load(name); ok {
		return known.(content)
	}
	c := content{err: fs.ErrNotExist}
	if t.entry(name).Kind == File {
		c.sum, c.size, c.err = t.cache.SumFile(t.Path(name))
	}
	known, _ := t.contents.LoadOrStore(name, c)
	return known.(content)
}
