package site

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/playsite/playsite/site/cache"
	"github.com/playsite/playsite/site/diag"
	"github.com/playsite/playsite/site/imaging"
	"github.com/playsite/playsite/site/source"
	"github.com/playsite/playsite/site/task"
	"github.com/playsite/playsite/site/view"
)

// Portal is a portal folder with its cache, ready to be built any number of times.
type Portal struct {
	Root  string // absolute, with no link in it
	Cache *cache.Cache

	sections []Section
	program  cache.Sum
}

// Open prepares the portal in dir. With no cacheDir it uses the user's cache folder.
func Open(dir, cacheDir string, sections []Section) (*Portal, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("there is no portal folder at %s", dir)
	}
	root, err := RealPath(dir)
	if err != nil {
		return nil, err
	}
	p := &Portal{Root: root, sections: sections}
	if cacheDir == "" {
		cacheDir = cache.DefaultDir(root)
	} else if err := p.CheckApart("cache", cacheDir); err != nil {
		return nil, err
	}
	if p.Cache, err = cache.Open(cacheDir); err != nil {
		return nil, err
	}
	executable, err := os.Executable()
	if err != nil {
		return nil, err
	}
	program, _, err := p.Cache.SumFile(executable)
	if err != nil {
		return nil, err
	}
	p.program = cache.SumValue([]any{program, imaging.Backend})
	return p, nil
}

// Close saves the cache.
func (p *Portal) Close() error {
	defer p.Cache.Close()
	return p.Cache.Save()
}

// Sections is the kinds of content that the portal may hold.
func (p *Portal) Sections() []Section { return p.sections }

// Tree is a fresh view of the portal's files.
func (p *Portal) Tree() *source.Tree { return source.NewTree(p.Root, p.Cache) }

// Runner runs cached tasks on a tree, for a command that needs less than a build.
func (p *Portal) Runner(tree *source.Tree) *task.Runner {
	return task.NewRunner(tree, p.Cache, p.program)
}

// folders is every part of the portal that a build may read.
func (p *Portal) folders() []string {
	folders := []string{view.Folder, staticFolder}
	for _, section := range p.sections {
		folders = append(folders, section.Folders...)
	}
	return folders
}

// miscasedFolders warns of a folder such as Games/, which would otherwise be passed over in
// silence. It is no task, which would run again whenever anything appeared beside them.
func (p *Portal) miscasedFolders(r *source.Reader) (problems []diag.Problem) {
	for _, folder := range p.folders() {
		if real := r.Spelling(folder); r.Kind(folder) == source.Missing && r.Kind(real) == source.Folder {
			problems = append(problems, diag.File(real).Warnf("folder-case", "This folder is not read; to publish it, rename it to '%s'", folder))
		}
	}
	return problems
}

// CheckApart refuses a folder to write to, if it holds the portal or lies among its sources.
func (p *Portal) CheckApart(role, dir string) error {
	if Inside(dir, p.Root) {
		return fmt.Errorf("the %s folder %s holds the portal's sources; choose another", role, dir)
	}
	for _, folder := range p.folders() {
		if sources := filepath.Join(p.Root, folder); Inside(sources, dir) || Inside(dir, sources) {
			return fmt.Errorf("the %s folder %s overlaps the portal's %s/ folder; choose another", role, dir, folder)
		}
	}
	return nil
}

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
