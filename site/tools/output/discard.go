package output

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/playsite/playsite/site/tools/digest"
)

// Discard removes files that the user has asked to replace, and of which a copy is kept.
// Each must still be the version given.
func (f Folder) Discard(versions map[string]digest.Sum) error {
	for name, version := range versions {
		file := filepath.Join(f.Dir, name)
		current, _, err := digest.OfFile(file)
		if err != nil || current != version || !isInside(name) {
			return fmt.Errorf("%s has just changed, and so was not removed", f.shown(name))
		}
		if err := os.Remove(file); err != nil {
			return err
		}
	}
	return nil
}
