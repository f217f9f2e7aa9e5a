package card

import (
	"crypto/rand"
	"errors"
	"os"
	"path"
)

// WriteFile makes or replaces a file under a folder, all at once or not at all. No name
// or link can lead it out of the folder.
func WriteFile(dir, name string, data []byte) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	mode := os.FileMode(0o644)
	if old, err := root.Stat(name); err == nil {
		mode = old.Mode().Perm()
	}
	draft := path.Join(path.Dir(name), "."+rand.Text()+"~") // a name that builds and watchers ignore
	if err = root.WriteFile(draft, data, mode); err == nil {
		err = root.Rename(draft, name)
	}
	if err != nil {
		_ = root.Remove(draft)
		return &os.PathError{Op: "cannot write", Path: path.Join(dir, name), Err: errors.Unwrap(err)}
	}
	return nil
}
