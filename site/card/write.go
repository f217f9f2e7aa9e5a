package card

import (
	"cmp"
	"crypto/rand"
	"errors"
	"os"
	"path"
)

// WriteFile makes or replaces a file under a folder, all at once or not at all. No name
// or link can lead it out of the folder.
func WriteFile(dir, name string, data []byte) error { return writeFile(dir, name, data, false) }

// writeFile can also wait for the disk, as befits a file that cannot be made again.
func writeFile(dir, name string, data []byte, durable bool) error {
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
	file, err := root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err == nil {
		if _, err = file.Write(data); err == nil && durable {
			err = file.Sync()
		}
		err = cmp.Or(err, file.Close())
	}
	if err == nil {
		err = root.Rename(draft, name)
	}
	if err != nil {
		_ = root.Remove(draft)
		return &os.PathError{Op: "cannot write", Path: path.Join(dir, name), Err: errors.Unwrap(err)}
	}
	return nil
}
