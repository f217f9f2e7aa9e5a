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

	"github.com/playsite/playsite/site/cache"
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
	listings sync.Map // name → func() listing
	contents sync.Map // name → content
	defined  sync.Map // name → definition
}

type listing struct {
	entries []Entry
	byStem  map[string][]string // the files' names, by firstStem
	sum     cache.Sum
	real    string // the folder's name with links resolved
	err     error
}

type content struct {
	sum  cache.Sum
	size int64
	err  error
}

// NewTree looks at the portal in root, an absolute path with no link in it.
func NewTree(root string, c *cache.Cache) *Tree { return &Tree{root: root, cache: c} }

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
	sum   cache.Sum
}

func (t *Tree) definition(name string) definition {
	stored, _ := t.defined.Load(name)
	d, _ := stored.(definition)
	return d
}

// Folders lists, as paths on disk, the folders that were looked into: those in
// which a change could alter the build.
func (t *Tree) Folders() []string {
	var folders []string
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
	i, found := slices.BinarySearchFunc(entries, path.Base(name), func(e Entry, base string) int { return strings.Compare(e.Name, base) })
	if !found {
		return Entry{}
	}
	if entries[i].Kind == File && entries[i].target != "" {
		t.list(path.Dir(entries[i].target)) // so that Folders includes it
	}
	return entries[i]
}

func (t *Tree) list(dir string) listing {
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
		return listing{err: err, sum: cache.Sum{1}}
	}
	l.entries = make([]Entry, 0, len(found))
	l.byStem = make(map[string][]string, len(found))
	var digest []byte
	for _, item := range found {
		entry := Entry{Name: item.Name(), Kind: kindOf(item.Type())}
		switch {
		case isLitter(entry.Name):
			continue
		case item.Type()&fs.ModeSymlink != 0:
			entry = t.follow(dir, l.real, entry.Name)
		case entry.Kind == Refused:
			entry.Why = "is not a regular file"
		case !fs.ValidPath(entry.Name):
			entry.Kind, entry.Why = Refused, "has a name that is not UTF-8"
		}
		if (entry.target != "" || l.real != dir) && isSlotMath(cmp.Or(entry.target, path.Join(l.real, entry.Name))) && !isSlotMath(path.Join(dir, entry.Name)) {
			entry = Entry{Name: entry.Name, Kind: Refused, Why: "is a slot theme's math, reached through a link"}
		}
		l.entries = append(l.entries, entry)
		if stem := firstStem(entry.Name); entry.Kind == File {
			l.byStem[stem] = append(l.byStem[stem], entry.Name)
		}
		digest = append(digest, entry.Name+"/"+entry.Why+"/"+entry.target...)
		digest = append(digest, 0, byte(entry.Kind))
	}
	l.sum = cache.SumOf(digest)
	return l
}

// follow resolves the link called name in dir, whose own resolved name is real.
func (t *Tree) follow(dir, real, name string) Entry {
	refuse := func(why string) Entry { return Entry{Name: name, Kind: Refused, Why: why} }
	resolved, err := filepath.EvalSymlinks(t.Path(path.Join(dir, name)))
	if err != nil {
		return refuse("is a link that leads nowhere")
	}
	target, err := filepath.Rel(t.root, resolved)
	if err != nil || !filepath.IsLocal(target) {
		return refuse("is a link that leaves the portal folder")
	}
	target = filepath.ToSlash(target)
	info, err := os.Stat(resolved)
	switch {
	case err != nil || kindOf(info.Mode()) == Refused:
		return refuse("is not a regular file")
	case Contains(target, real) || t.reachedThrough(path.Dir(dir), target):
		return refuse("is a link that loops")
	case Private(path.Dir(target)) || Private(target) && path.Base(target) != name:
		return refuse("is a link to something that is never published")
	}
	return Entry{Name: name, Kind: kindOf(info.Mode()), Link: true, target: target}
}

// reachedThrough reports whether the way to dir already passes inside target.
func (t *Tree) reachedThrough(dir, target string) bool {
	for ; dir != "."; dir = path.Dir(dir) {
		if Contains(target, t.list(dir).real) {
			return true
		}
	}
	return false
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
