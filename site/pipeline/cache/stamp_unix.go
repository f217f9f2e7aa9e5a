//go:build unix

package cache

import (
	"io/fs"

	"golang.org/x/sys/unix"
)

func stampOf(path string) (stamp, error) {
	var stat unix.Stat_t
	err := unix.Stat(path, &stat)
	for err == unix.EINTR {
		err = unix.Stat(path, &stat)
	}
	if err != nil {
		return stamp{}, &fs.PathError{Op: "stat", Path: path, Err: err}
	}
	return stamp{Size: stat.Size, Modified: stat.Mtim.Nano(), Changed: stat.Ctim.Nano(), Inode: stat.Ino}, nil
}
