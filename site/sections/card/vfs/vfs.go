// Package vfs is the files that the card engine reads, wherever they are kept: a portal
// on disk or in a browser, with built-in, unsaved and outside files laid over it.
package vfs

import (
	"io/fs"
	"path"

	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/filename"
)

// FS is some files, by slash-separated name. It is safe for concurrent use.
type FS interface {
	Kind(name string) Kind
	// List gives a folder's entries by name. A missing folder has none, and is no error.
	List(dir string) ([]Entry, error)
	// Find gives the real spelling of a folder's file, whatever its letter case, or "".
	// A build that asks this does not depend on the rest of the folder.
	Find(dir, base string) string
	Open(name string) (Content, error)
	// Resolve gives the name of what a person means by a clean path, and whether it is within reach.
	Resolve(written string) (name string, reachable bool)
}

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
	Why  string // for Refused: the reason, as the end of a sentence about the entry
}

// Content is one version of a file.
type Content struct {
	Sum  digest.Sum
	Size int64
	// Read gives the very bytes that have this Sum, or fails, however late it is called.
	// So what is made from them may be remembered under it.
	Read func() ([]byte, error)
}

// Bytes is the content that is already in memory.
func Bytes(data []byte) Content {
	read := func() ([]byte, error) { return data, nil }
	return Content{Sum: digest.Of(data), Size: int64(len(data)), Read: read}
}

// From adapts files that are cheap to read whole and are always named exactly, such as embedded ones.
func From(files fs.FS) FS { return standard{files} }

type standard struct{ files fs.FS }

func (s standard) Kind(name string) Kind {
	info, err := fs.Stat(s.files, name)
	if err != nil {
		return Missing
	}
	return kindOf(info.Mode())
}

func kindOf(mode fs.FileMode) Kind {
	if mode.IsDir() {
		return Folder
	}
	return File
}

func (s standard) List(dir string) ([]Entry, error) {
	if s.Kind(dir) != Folder {
		return nil, nil
	}
	found, err := fs.ReadDir(s.files, dir)
	entries := make([]Entry, len(found))
	for i, entry := range found {
		entries[i] = Entry{Name: entry.Name(), Kind: kindOf(entry.Type())}
	}
	return entries, err
}

func (s standard) Find(dir, base string) string {
	if s.Kind(path.Join(dir, base)) != File {
		return ""
	}
	return base
}

func (s standard) Open(name string) (Content, error) {
	data, err := fs.ReadFile(s.files, name)
	if err != nil {
		return Content{}, err
	}
	return Bytes(data), nil
}

func (s standard) Resolve(name string) (string, bool) { return name, IsInside(name) }

// IsAbsolute recognises the absolute paths of every system.
func IsAbsolute(name string) bool {
	hasDrive := len(name) > 2 && name[1:3] == ":/"
	return path.IsAbs(name) || hasDrive
}

// IsInside reports whether a clean path stays within the folder that it starts from.
func IsInside(name string) bool { return !IsAbsolute(name) && !filename.Contains("..", name) }
