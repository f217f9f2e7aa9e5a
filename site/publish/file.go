package publish

import (
	"cmp"
	"crypto/rand"
	"errors"
	"os"
	"path"
)

// Durability says whether a write waits for the disk, as befits a file that cannot be made again.
type Durability bool

// The two kinds of write.
const (
	Durable Durability = true
	Quick   Durability = false
)

// WriteFile makes or replaces one file under a folder, all at once or not at all. No name
// or link can lead it out of the folder.
func WriteFile(dir, name string, data []byte, durability Durability) error {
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
		if _, err = file.Write(data); err == nil && durability == Durable {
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
