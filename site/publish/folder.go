package publish

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/cache"
)

const stageName = ".playsite-stage"

// Folder is an output folder that is safe to write to.
type Folder struct {
	dir   string
	shown string // as the user named it
	// ledger lists what has been written. It lives in the output folder so that it outlasts the cache.
	ledger string
	writer string // what writes here, for messages
	cache  *cache.Cache
}

// Open refuses a folder that overlaps the portal's sources, or that holds files and
// was never ours. It writes nothing.
func Open(portal *site.Portal, dir string) (*Folder, error) {
	return OpenFor(portal, dir, "files", "build")
}

// OpenFor is Open for a writer other than a build, such as an export. Each owner
// has its own ledger, so none removes another's files.
func OpenFor(portal *site.Portal, dir, owner, writer string) (*Folder, error) {
	if err := portal.CheckApart("output", dir); err != nil {
		return nil, err
	}
	real, err := site.RealPath(dir)
	if err != nil {
		return nil, err
	}
	f := &Folder{dir: real, shown: dir, ledger: ".playsite-" + owner + ".json", writer: writer, cache: portal.Cache}
	if f.exists(f.ledger) {
		return f, nil
	}
	entries, err := os.ReadDir(real)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot use %s as the output folder: %w", dir, err)
	}
	for _, entry := range entries {
		if name := entry.Name(); !isReserved(name) && name != "CNAME" && name != ".DS_Store" && !f.exists(f.ledger) {
			return nil, fmt.Errorf("the output folder %s holds %s, which no %s wrote; empty it or choose another", dir, name, writer)
		}
	}
	return f, nil
}

func isReserved(name string) bool {
	first, _, _ := strings.Cut(name, "/")
	return strings.EqualFold(first, ".git") || strings.HasPrefix(first, ".playsite-")
}

func (f *Folder) path(name string) string {
	return f.dir + string(filepath.Separator) + filepath.FromSlash(name)
}

func (f *Folder) exists(name string) bool {
	_, err := os.Lstat(f.path(name))
	return err == nil
}

// behindLink reports whether one of the folders above a name is a link.
func (f *Folder) behindLink(name string) bool {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := os.Lstat(f.path(dir)); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return true
		}
	}
	return false
}

// checkFree refuses a path if something that no build wrote stands in its way.
func (f *Folder) checkFree(name string, owned []string) error {
	for i := range len(name) + 1 {
		if i < len(name) && name[i] != '/' {
			continue
		}
		info, err := os.Lstat(f.path(name[:i]))
		switch {
		case err != nil, !info.IsDir() && (holds(owned, name[:i]) || f.ownedInOtherCase(name[:i], info, owned)):
			return nil
		case !info.IsDir():
			return f.inTheWay(name[:i])
		}
	}
	// A folder is there, and will be gone only if all that it holds is ours.
	return fs.WalkDir(os.DirFS(f.dir), name, func(inner string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !holds(owned, inner) {
			return f.inTheWay(inner)
		}
		return err
	})
}

// ownedInOtherCase recognises our own file after a rename, where letter case makes no difference.
func (f *Folder) ownedInOtherCase(name string, info fs.FileInfo, owned []string) bool {
	return slices.ContainsFunc(owned, func(other string) bool {
		if !strings.EqualFold(other, name) {
			return false
		}
		otherInfo, err := os.Lstat(f.path(other))
		return err == nil && os.SameFile(info, otherInfo)
	})
}

func (f *Folder) inTheWay(name string) error {
	return fmt.Errorf("%s is in the way, and no %s wrote it; move it or delete it", filepath.Join(f.shown, name), f.writer)
}

func holds(sorted []string, name string) bool {
	_, found := slices.BinarySearch(sorted, name)
	return found
}

func (f *Folder) readLedger() ([]string, error) {
	data, err := os.ReadFile(f.path(f.ledger))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var owned []string
	if json.Unmarshal(data, &owned) != nil || slices.ContainsFunc(owned, func(name string) bool { return !filepath.IsLocal(name) || !fs.ValidPath(name) || isReserved(name) }) {
		return nil, fmt.Errorf("%s is damaged, so the files of earlier builds are not known; empty the output folder", filepath.Join(f.shown, f.ledger))
	}
	slices.Sort(owned)
	return owned, nil
}

func (f *Folder) updateLedger(before, after []string) error {
	if slices.Equal(before, after) {
		return nil
	}
	data, err := json.MarshalIndent(after, "", "")
	if err != nil {
		return err
	}
	draft := f.path(stageName + "/" + f.ledger)
	if err := os.MkdirAll(filepath.Dir(draft), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(draft, data, 0o644); err != nil {
		return err
	}
	return os.Rename(draft, f.path(f.ledger))
}
