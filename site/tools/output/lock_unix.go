//go:build unix

package output

import (
	"os"

	"golang.org/x/sys/unix"
)

// lock waits until no other command is writing to dir. Locking the folder itself
// leaves no file behind, even if the process is killed.
func lock(dir string) (unlock func(), err error) {
	folder, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	// Any other error means a file system with no locks, which must still be usable.
	for err = unix.EINTR; err == unix.EINTR; { //nolint:errorlint // a bare errno
		err = unix.Flock(int(folder.Fd()), unix.LOCK_EX)
	}
	return func() { _ = folder.Close() }, nil
}
