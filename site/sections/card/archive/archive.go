// Package archive packs cards into a zip, and reads them back. The zip is a small
// portal: its files keep their names, so every path that they give still holds.
package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/filename"
)

// The limits on a zip, once it is unpacked.
const (
	MaxFiles = 10_000
	MaxBytes = 500 << 20
	maxName  = 1024
)

// earliestDay is the first that a zip can hold. Some programs refuse a file with none.
var earliestDay = time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)

// Pack gives the same bytes for the same files.
func Pack(names []string, read func(name string) ([]byte, error)) ([]byte, error) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		data, err := read(name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: earliestDay}
		file, err := w.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		_, _ = file.Write(data) // a buffer takes everything
	}
	err := w.Close()
	return out.Bytes(), err
}

// Unpack gives a zip's files by their names in a portal. A zip with no cards/ folder is taken for
// one set, which is named after it. An error is the end of a sentence about the zip.
func Unpack(zipName string, data []byte) (model.Files, error) {
	r, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errDamaged
	}
	entries, err := filesIn(r)
	if err != nil {
		return nil, err
	}
	files := model.Files{}
	for name, entry := range entries {
		files[name], err = contentOf(entry)
		if err != nil {
			return nil, errDamaged
		}
	}
	return inPortal(files, model.Slug(filename.Stem(path.Base(zipName)))), nil
}

var errDamaged = errors.New("is not a zip, or is damaged")

// filesIn judges a zip by its index alone, before anything is unpacked.
func filesIn(r *zip.Reader) (map[string]*zip.File, error) {
	room := uint64(MaxBytes)
	entries := map[string]*zip.File{}
	for _, entry := range r.File {
		name := strings.ReplaceAll(entry.Name, `\`, "/")
		switch {
		case !entry.Mode().IsRegular(), strings.HasSuffix(name, "/"):
		case len(name) > maxName:
			return nil, fmt.Errorf("has a path of more than %d bytes", maxName)
		case name == ".", !fs.ValidPath(name), vfs.IsAbsolute(name):
			return nil, fmt.Errorf("holds '%s', which leads out of it", name)
		case filename.IsPrivate(name), strings.HasPrefix(name, "__MACOSX/"):
		case entries[name] != nil:
			return nil, errTwice(name)
		case entry.UncompressedSize64 > room, len(entries) == MaxFiles:
			return nil, fmt.Errorf("is over the limit of %d files or %d MB", MaxFiles, MaxBytes>>20)
		default:
			room -= entry.UncompressedSize64 // the reader refuses more than was declared
			entries[name] = entry
		}
	}
	return entries, checkFolders(entries)
}

// checkFolders refuses a name that is both a file's and a folder's.
func checkFolders(entries map[string]*zip.File) error {
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if entries[dir] != nil {
				return errTwice(dir)
			}
		}
	}
	return nil
}

func errTwice(name string) error { return fmt.Errorf("holds two things called '%s'", name) }

func contentOf(entry *zip.File) ([]byte, error) {
	file, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

// inPortal looks for cards/ at the top, or in the folder that holds everything, as when people zip a folder.
func inPortal(files model.Files, set string) model.Files {
	names := slices.Sorted(maps.Keys(files))
	isPortal := func(top string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, top+model.Folder+"/") })
	}
	if len(names) == 0 || isPortal("") {
		return files
	}
	top, _, _ := strings.Cut(names[0], "/")
	top += "/"
	if strings.HasPrefix(names[0], top) && strings.HasPrefix(names[len(names)-1], top) {
		set = model.Slug(top)
	} else {
		top = ""
	}
	if model.IsReserved(set) {
		set += "-set"
	}
	home := path.Join(model.Folder, set)
	if isPortal(top) {
		home = ""
	}
	moved := model.Files{}
	for name, data := range files {
		moved[path.Join(home, strings.TrimPrefix(name, top))] = data
	}
	return moved
}

// FS is some files as the engine reads them.
func FS(files model.Files) vfs.FS {
	contents := map[string]vfs.Content{}
	for name, data := range files {
		contents[name] = vfs.Bytes(data)
	}
	return vfs.InMemory(contents)
}

// Mount lets the engine read a zip as a folder. It gives the place of its set or, if it has several, of them all.
func Mount(under vfs.FS, name string) (files vfs.FS, place string, err error) {
	content, err := under.Open(name)
	if err != nil {
		return nil, "", errors.New("cannot be read")
	}
	data, err := content.Read()
	if err != nil {
		return nil, "", errors.New("cannot be read")
	}
	unpacked, err := Unpack(name, data)
	if err != nil {
		return nil, "", err
	}
	inside := FS(unpacked)
	entries, _ := inside.List(model.Folder) // it is in memory
	entries = slices.DeleteFunc(entries, func(e vfs.Entry) bool { return e.Kind != vfs.Folder || model.IsReserved(e.Name) })
	place = path.Join(name, model.Folder)
	if len(entries) == 1 {
		place = path.Join(place, entries[0].Name)
	}
	return vfs.Mount(under, name+"/", inside), place, nil
}
