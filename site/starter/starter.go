// Package starter writes the first files of a portal, or of something in one.
// It never replaces a file.
package starter

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playsite/playsite/schemas"
)

// SchemaFolder is where a portal keeps copies of our schemas, so that editors
// complete its JSON files without a network.
const SchemaFolder = ".playsite/schemas"

// Files is the content of new files, by slash-separated name in the portal.
type Files map[string][]byte

// Names lists the files in order.
func (files Files) Names() []string { return slices.Sorted(maps.Keys(files)) }

// Write adds the files to the portal in dir, with the schemas that it lacks. If
// one of them exists or cannot be written, it leaves none.
func (files Files) Write(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, name := range files.Names() {
		if _, err := root.Lstat(name); err == nil {
			return fmt.Errorf("%s already exists; nothing was written", filepath.Join(dir, name))
		}
	}
	all := missingSchemas(root)
	maps.Copy(all, files)
	w := writer{root: root}
	for _, name := range all.Names() {
		if err := w.create(name, all[name]); err != nil {
			w.undo()
			return fmt.Errorf("cannot write %s: %w", filepath.Join(dir, name), err)
		}
	}
	return nil
}

func missingSchemas(root *os.Root) Files {
	missing := Files{}
	names, _ := fs.Glob(schemas.FS, "*.json")
	for _, name := range names {
		if _, err := root.Lstat(path.Join(SchemaFolder, name)); err != nil {
			missing[path.Join(SchemaFolder, name)], _ = schemas.FS.ReadFile(name)
		}
	}
	return missing
}

// Schema is the "$schema" of a portal's file, for a schema such as "game".
func Schema(file, schema string) string {
	return strings.Repeat("../", strings.Count(file, "/")) + SchemaFolder + "/" + schema + ".schema.json"
}

// writer remembers what it makes, in order to take it back.
type writer struct {
	root *os.Root
	made []string
}

func (w *writer) create(name string, data []byte) error {
	for i, c := range name {
		if c == '/' && w.root.Mkdir(name[:i], 0o755) == nil {
			w.made = append(w.made, name[:i])
		}
	}
	file, err := w.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return errors.Unwrap(err)
	}
	w.made = append(w.made, name)
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

func (w *writer) undo() {
	for _, name := range slices.Backward(w.made) {
		_ = w.root.Remove(name)
	}
}
