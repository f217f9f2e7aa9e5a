package native

import (
	"path"
	"path/filepath"
	"sync"

	"github.com/playsite/playsite/site/pipeline/cache"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/filename"
)

// Files is a folder as a reader sees it. The reader records all that the engine asks.
func Files(r *source.Reader) vfs.FS { return folder{r} }

type folder struct{ reader *source.Reader }

var kinds = map[source.Kind]vfs.Kind{
	source.Missing: vfs.Missing,
	source.File:    vfs.File,
	source.Folder:  vfs.Folder,
	source.Refused: vfs.Refused,
}

func (f folder) Kind(name string) vfs.Kind { return kinds[f.reader.Kind(name)] }

func (f folder) List(dir string) ([]vfs.Entry, error) {
	found, err := f.reader.List(dir)
	entries := make([]vfs.Entry, len(found))
	for i, entry := range found {
		entries[i] = vfs.Entry{Name: entry.Name, Kind: kinds[entry.Kind], Why: entry.Why}
	}
	return entries, err
}

func (f folder) Find(dir, base string) string {
	_, found := path.Split(f.reader.Find(dir, base))
	return found
}

func (f folder) Open(name string) (vfs.Content, error) {
	sum, size, err := f.reader.Sum(name)
	// The reader checks the bytes against the hash that it first gave.
	read := func() ([]byte, error) { return f.reader.ReadFile(name) }
	return vfs.Content{Sum: sum, Size: size, Read: read}, err
}

func (f folder) Resolve(written string) (string, bool) {
	return f.reader.Actual(written), vfs.IsInside(written)
}

// Anywhere is the files of commands: the portal in root, and all that lies outside it, by absolute name.
func Anywhere(root string, c *cache.Cache) vfs.FS {
	var folders sync.Map // path on disk → vfs.FS
	folderAt := func(dir string) vfs.FS {
		nothingSealed := func(string) string { return "" }
		tree := source.NewTree(dir, c, nothingSealed)
		files, _ := folders.LoadOrStore(dir, Files(tree.NewReader()))
		return files.(vfs.FS)
	}
	portal := folderAt(root)
	all := vfs.Overlay(portal, func(name string) (vfs.FS, string) {
		if !vfs.IsAbsolute(name) {
			return portal, name
		}
		if real, err := filepath.EvalSymlinks(name); err == nil {
			name = real
		}
		return folderAt(filepath.Dir(name)), filepath.Base(name)
	})
	return anywhere{all, filepath.ToSlash(root)}
}

type anywhere struct {
	vfs.FS
	root string
}

func (a anywhere) Resolve(written string) (string, bool) {
	if filename.Contains("..", written) {
		return path.Join(a.root, written), true
	}
	name, _ := a.FS.Resolve(written)
	return name, true
}

// NameOf is the name that Anywhere has for an absolute path.
func NameOf(root, absolute string) string {
	if inner, err := filepath.Rel(root, absolute); err == nil && filepath.IsLocal(inner) {
		return filepath.ToSlash(inner)
	}
	return filepath.ToSlash(absolute)
}
