package source

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/filename"
)

// follow resolves the link called name in dir, whose own resolved name is real.
func (t *Tree) follow(dir, real, name string) Entry {
	refuse := func(why string) Entry { return Entry{Name: name, Kind: Refused, Why: why} }
	resolved, err := filepath.EvalSymlinks(t.Path(path.Join(dir, name)))
	if err != nil {
		return refuse("is a link that leads nowhere")
	}
	target, err := filepath.Rel(t.root, resolved)
	if err != nil || !filepath.IsLocal(target) {
		return refuse("is a link that leaves the portal folder")
	}
	target = filepath.ToSlash(target)
	info, err := os.Stat(resolved)
	switch {
	case err != nil || kindOf(info.Mode()) == Refused:
		return refuse("is not a regular file")
	case filename.Contains(target, real) || t.reachedThrough(path.Dir(dir), target):
		return refuse("is a link that loops")
	case isAmongPackages(real) && isAmongPackages(target): // as pnpm lays them out
	case filename.IsPrivate(path.Dir(target)) || filename.IsPrivate(target) && path.Base(target) != name:
		return refuse("is a link to something that is never published")
	}
	return Entry{Name: name, Kind: kindOf(info.Mode()), Link: true, target: target}
}

func isAmongPackages(name string) bool {
	return slices.Contains(strings.Split(name, "/"), "node_modules")
}

// reachedThrough reports whether the way to dir already passes inside target.
func (t *Tree) reachedThrough(dir, target string) bool {
	for ; dir != "."; dir = path.Dir(dir) {
		if filename.Contains(target, t.list(dir).real) {
			return true
		}
	}
	return false
}
