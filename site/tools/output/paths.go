package output

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
)

// Inside reports whether inner is the folder outer or lies under it. It compares
// folders as well as their names, which on some systems can be spelt in several ways.
func Inside(outer, inner string) bool {
	outer, _ = RealPath(outer) // a path that cannot be resolved cannot be written to either
	inner, _ = RealPath(inner)
	outerInfo, _ := os.Stat(outer)
	for ; ; inner = filepath.Dir(inner) {
		if info, err := os.Stat(inner); inner == outer || err == nil && os.SameFile(info, outerInfo) {
			return true
		}
		if inner == filepath.Dir(inner) {
			return false
		}
	}
}

// RealPath makes a path absolute and resolves its links, as far as it exists.
func RealPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	real, err := filepath.EvalSymlinks(path)
	if errors.Is(err, os.ErrNotExist) && path != filepath.Dir(path) {
		parent, err := RealPath(filepath.Dir(path))
		return filepath.Join(parent, filepath.Base(path)), err
	}
	return cmp.Or(real, path), err
}
