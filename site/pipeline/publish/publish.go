// Package publish brings an output folder up to date with a built site, or with an export.
package publish

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline"
	"github.com/playsite/playsite/site/pipeline/cache"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/output"
	"github.com/playsite/playsite/site/tools/workers"
)

// Folder is an output folder that is safe to write to.
type Folder struct {
	output.Folder
	real string // absolute, with no link in it
}

// Site is the output folder of a build.
func Site(dir string) output.Folder {
	return output.Folder{Dir: dir, Ledger: filename.BuildLedger, Writer: "build"}
}

// Open refuses a folder that overlaps the portal's sources, or that holds files and
// was never this writer's. It writes nothing.
func Open(portal *pipeline.Portal, out output.Folder) (*Folder, error) {
	if err := portal.CheckApart("output", out.Dir); err != nil {
		return nil, err
	}
	real, err := output.RealPath(out.Dir)
	if err != nil {
		return nil, err
	}
	out.Mirror, out.Cache = true, portal.Cache
	entries, err := os.ReadDir(real)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot use %s as the output folder: %w", out.Dir, err)
	}
	// The ledger is looked for last, since another build may be writing there.
	i := slices.IndexFunc(entries, isContent)
	if _, err := os.Lstat(filepath.Join(real, out.LedgerName())); i >= 0 && err != nil {
		return nil, fmt.Errorf("the output folder %s holds %s, which no %s wrote; empty it or choose another",
			out.Dir, entries[i].Name(), out.Writer)
	}
	return &Folder{out, real}, nil
}

// isContent is false for what deploying a folder, or looking into it, leaves there.
func isContent(entry fs.DirEntry) bool {
	name := entry.Name()
	return !output.IsReserved(name) && name != "CNAME" && name != ".DS_Store"
}

// Publish makes the folder hold the files of a result, unless that has failed. It makes
// the result again if a source changes meanwhile, or if the cache turns out to be damaged.
func (f *Folder) Publish(strict bool, build func() (*pipeline.Result, error)) (result *pipeline.Result, changes output.Changes, err error) {
	for range pipeline.Attempts {
		result, err = build()
		if err == nil && !result.Failed(strict) {
			changes, err = f.write(result)
		}
		if errors.Is(err, cache.ErrDamaged) {
			f.Cache.Reset()
		} else if !errors.Is(err, source.ErrChanged) {
			break
		}
	}
	return result, changes, err
}

func (f *Folder) write(result *pipeline.Result) (changes output.Changes, err error) {
	workers.InTurn(func() {
		changes, err = f.Write(func(add func(output.File) error) error {
			return workers.Each(len(result.Files), func(i int) error {
				file := result.Files[i]
				open := func() (io.ReadCloser, error) { return f.open(result, file) }
				return add(output.File{Name: file.Path, Sum: file.Sum, Open: open, Page: file.Page})
			})
		})
	})
	return changes, err
}

func (f *Folder) open(result *pipeline.Result, file task.File) (io.ReadCloser, error) {
	if file.Source != "" {
		real := result.Tree.Path(result.Tree.NewReader().Real(file.Source))
		if strings.HasPrefix(real, f.real+string(filepath.Separator)) {
			return nil, fmt.Errorf("%s is among the portal's sources, through a link to %s; choose another folder", f.Dir, file.Source)
		}
	}
	return result.Open(file)
}
