package site

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/cache"
	"github.com/playsite/playsite/site/diag"
	"github.com/playsite/playsite/site/links"
	"github.com/playsite/playsite/site/source"
	"github.com/playsite/playsite/site/task"
	"github.com/playsite/playsite/site/view"
)

// Result is a whole site, as references to its files' content. It never changes.
type Result struct {
	Files    []task.File // by path
	Problems []diag.Problem
	Theme    *view.Theme
	Shelves  []view.Shelf // what the home page presents
	Ran      []string     // the tasks that the cache could not answer
	Tree     *source.Tree

	cache     *cache.Cache
	oldSearch bool
}

// Gather makes a result of some tasks' outputs, for a command that publishes less than a site.
func (p *Portal) Gather(tree *source.Tree, outputs []*task.Output) *Result {
	result := &Result{Tree: tree, cache: p.Cache}
	result.gather(outputs)
	return result
}

// Failed reports whether the site must not be published.
func (r *Result) Failed(strict bool) bool {
	return diag.Fail(r.Problems, strict)
}

// File finds a file by its path from the site's root.
func (r *Result) File(path string) (task.File, bool) {
	i, found := slices.BinarySearchFunc(r.Files, path, func(file task.File, path string) int { return strings.Compare(file.Path, path) })
	if !found {
		return task.File{}, false
	}
	return r.Files[i], true
}

// Open gives a file's content, making it first if it was put off.
func (r *Result) Open(file task.File) (io.ReadSeekCloser, error) {
	file, err := file.Made()
	if err != nil {
		return nil, err
	}
	if file.Source != "" {
		return os.Open(r.Tree.Path(file.Source))
	}
	data, err := r.cache.Get(file.Sum)
	return blob{bytes.NewReader(data)}, err
}

type blob struct{ *bytes.Reader }

func (blob) Close() error { return nil }

// gather merges the tasks' outputs, and checks what only the whole site can tell.
func (r *Result) gather(outputs []*task.Output) {
	type claim struct {
		file  *task.File
		owner string
	}
	var claims []claim
	for _, output := range outputs {
		r.Problems = append(r.Problems, output.Problems...)
		for i, file := range output.Files {
			claims = append(claims, claim{&output.Files[i], cmp.Or(file.Source, output.Subject)})
		}
	}
	slices.SortFunc(claims, func(a, b claim) int {
		if order := strings.Compare(a.file.Path, b.file.Path); order != 0 {
			return order
		}
		return strings.Compare(a.owner, b.owner)
	})
	describe := func(c claim) string {
		if c.file.Source == "" {
			return "what is generated for '" + cmp.Or(c.owner, "/") + "'"
		}
		return "'" + c.owner + "'"
	}
	clash := func(a, b claim, format string) {
		if a.file.Source == "" && b.file.Source != "" {
			a, b = b, a // blame a file that the author can rename
		}
		r.Problems = append(r.Problems, diag.File(a.owner).Errorf("clash", format, describe(a), describe(b), a.file.Path))
	}

	published := make(links.Site, len(claims))
	byLowerCase := make(map[string]claim, len(claims))
	r.Files = make([]task.File, 0, len(claims))
	for _, c := range claims {
		key := strings.ToLower(c.file.Path)
		switch first, taken := byLowerCase[key]; {
		case !taken:
			byLowerCase[key] = c
			published.Add(c.file.Path)
			r.Files = append(r.Files, *c.file)
		case first.file.Path != c.file.Path:
			clash(first, c, "%s and %s differ only by letter case, which many systems cannot tell apart at /%s")
		case first.file.Sum != c.file.Sum && !source.Contains(task.AssetFolder, c.file.Path):
			clash(first, c, "%s and %s would both be published at /%s")
		}
	}
	checked, spellings := ".", make(map[string]string, len(claims))
	for _, c := range claims {
		dir := path.Dir(c.file.Path)
		for folder := dir; folder != "." && dir != checked; folder = path.Dir(folder) {
			key := strings.ToLower(folder)
			if other, seen := spellings[key]; other == folder {
				break
			} else if seen {
				r.Problems = append(r.Problems, diag.File(c.owner).Errorf("clash",
					"The folders /%s and /%s differ only by letter case, which many systems cannot tell apart", other, folder))
			}
			spellings[key] = folder
			if first, taken := byLowerCase[key]; taken {
				r.Problems = append(r.Problems, diag.File(first.owner).Errorf("clash",
					"%s would be published at /%s, where the site needs a folder", describe(first), first.file.Path))
			}
		}
		checked = dir
	}

	for _, output := range outputs {
		for _, set := range output.Links {
			r.Problems = append(r.Problems, published.Check(set)...)
		}
	}
	r.Problems = diag.Sorted(r.Problems)
}
