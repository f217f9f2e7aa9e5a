//go:build !unix

package output

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/playsite/playsite/site/tools/digest"
)

// lock waits until no other command is writing to dir. A folder cannot be locked
// here, so a file named after it is.
func lock(dir string) (unlock func(), err error) {
	file := flock.New(filepath.Join(os.TempDir(), "playsite-"+digest.Of([]byte(strings.ToLower(dir))).String()+".lock"))
	return func() { _ = file.Close() }, file.Lock()
}
