package vfs

import (
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/playsite/playsite/site/tools/filename"
)

// InMemory holds some files, by their clean names. Their folders are implied.
func InMemory(files map[string]Content) FS {
	m := memory{files, map[string]map[string]Kind{".": {}}}
	for name := range files {
		kind := File
		for ; name != "."; name = path.Dir(name) {
			dir := path.Dir(name)
			if m.folders[dir] == nil {
				m.folders[dir] = map[string]Kind{}
			}
			m.folders[dir][path.Base(name)] = kind
			kind = Folder
		}
	}
	return m
}

type memory struct {
	files   map[string]Content
	folders map[string]map[string]Kind
}

func (m memory) Kind(name string) Kind {
	if m.folders[name] != nil {
		return Folder
	}
	return m.folders[path.Dir(name)][path.Base(name)]
}

func (m memory) List(dir string) (entries []Entry, _ error) {
	for _, name := range slices.Sorted(maps.Keys(m.folders[dir])) {
		entries = append(entries, Entry{Name: name, Kind: m.folders[dir][name]})
	}
	return entries, nil
}

func (m memory) Find(dir, base string) string {
	if found := Spelling(m, path.Join(dir, base)); m.folders[dir][found] == File {
		return found
	}
	return ""
}

func (m memory) Open(name string) (Content, error) {
	content, found := m.files[name]
	if !found {
		return Content{}, fs.ErrNotExist
	}
	return content, nil
}

func (m memory) Resolve(written string) (string, bool) { return written, IsInside(written) }

// Spelling gives the last part of a name as its folder has it, whatever its letter case, or "".
func Spelling(files FS, name string) string {
	entries, _ := files.List(path.Dir(name)) // what cannot be listed holds nothing
	wanted := filename.Fold(path.Base(name))
	for _, entry := range entries {
		if filename.Fold(entry.Name) == wanted {
			return entry.Name
		}
	}
	return ""
}

// Walk lists the files under a folder, but for private ones.
func Walk(files FS, dir string) (names []string) {
	entries, _ := files.List(dir) // what cannot be listed holds nothing
	for _, entry := range entries {
		switch name := path.Join(dir, entry.Name); {
		case filename.IsPrivate(entry.Name):
		case entry.Kind == Folder:
			names = append(names, Walk(files, name)...)
		case entry.Kind == File:
			names = append(names, name)
		}
	}
	return names
}
