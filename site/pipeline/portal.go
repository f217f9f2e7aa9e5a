package pipeline

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/cache"
	"github.com/playsite/playsite/site/pipeline/sitewide"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/output"
	"github.com/playsite/playsite/site/tools/view"
)

// Portal is a portal folder with its cache, ready to be built any number of times.
type Portal struct {
	Root  string // absolute, with no link in it
	Cache *cache.Cache

	sections []site.Section
	program  digest.Sum
}

// Open prepares the portal in dir. With no cacheDir it uses the user's cache folder.
func Open(dir, cacheDir string, sections []site.Section) (*Portal, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("there is no portal folder at %s", dir)
	}
	root, err := output.RealPath(dir)
	if err != nil {
		return nil, err
	}
	p := &Portal{Root: root, sections: sections}
	if cacheDir == "" {
		cacheDir = cache.DefaultDir(root)
	} else if err := p.checkApart("cache", cacheDir, p.folders()); err != nil {
		return nil, err
	}
	p.Cache, err = cache.Open(cacheDir)
	if err != nil {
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
	p.program = cache.SumValue([]any{program, imaging.Libraries()})
	return p, nil
}

// Close saves the cache.
func (p *Portal) Close() error {
	defer p.Cache.Close()
	return p.Cache.Save()
}

// Sections is the kinds of content that the portal may hold.
func (p *Portal) Sections() []site.Section { return p.sections }

// Tree is a fresh view of the portal's files.
func (p *Portal) Tree() *source.Tree { return source.NewTree(p.Root, p.Cache, p.sealed) }

func (p *Portal) sealed(name string) string {
	for _, section := range p.sections {
		if section.Sealed != nil && section.Sealed(name) != "" {
			return section.Sealed(name)
		}
	}
	return ""
}

// Runner runs cached tasks on a tree, for a command that needs less than a build.
func (p *Portal) Runner(tree *source.Tree) *task.Runner {
	return task.NewRunner(tree, p.Cache, p.program)
}

func (p *Portal) withStatic() []site.Section { return append(slices.Clip(p.sections), sitewide.Static) }

// folders is every part of the portal that a build may read.
func (p *Portal) folders() []string {
	folders := []string{view.Folder}
	for _, section := range p.withStatic() {
		folders = append(folders, section.Folders...)
	}
	return folders
}

// reachedFolders is the further parts that the settings name.
func (p *Portal) reachedFolders() (folders []string) {
	for _, section := range p.sections {
		if section.Reach != nil {
			folders = append(folders, section.Reach(p.Tree().NewReader())...)
		}
	}
	return folders
}

// miscasedFolders warns of a folder such as Games/, which would otherwise be passed over in
// silence. It is no task, which would run again whenever anything appeared beside them.
func (p *Portal) miscasedFolders(r *source.Reader) (problems []diag.Problem) {
	for _, folder := range p.folders() {
		if real := r.Spelling(folder); r.Kind(folder) == source.Missing && r.Kind(real) == source.Folder {
			problem := diag.File(real).Warnf("folder-case", "This folder is not read; to publish it, rename it to '%s'", folder)
			problems = append(problems, problem)
		}
	}
	return problems
}

// CheckApart refuses a folder to write to, if it holds the portal or lies among its sources.
func (p *Portal) CheckApart(role, dir string) error {
	return p.checkApart(role, dir, append(p.folders(), p.reachedFolders()...))
}

func (p *Portal) checkApart(role, dir string, folders []string) error {
	if output.Inside(dir, p.Root) {
		return fmt.Errorf("the %s folder %s holds the portal's sources; choose another", role, dir)
	}
	for _, folder := range folders {
		if sources := filepath.Join(p.Root, folder); output.Inside(sources, dir) || output.Inside(dir, sources) {
			return fmt.Errorf("the %s folder %s overlaps the portal's %s/ folder; choose another", role, dir, folder)
		}
	}
	return nil
}
