package pipeline

import (
	"bytes"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/cache"
	"github.com/playsite/playsite/site/pipeline/sitewide"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/hosts"
	"github.com/playsite/playsite/site/tools/view"
)

// Result is a whole site, as references to its files' content. It never changes.
type Result struct {
	Files    []task.File // by path
	Problems []diag.Problem
	Accepted int // warnings left out of Problems, as site.json asks
	Held     []task.Held
	Isolated []string // what needs cross-origin isolation
	Settings Settings
	Shelves  []view.Shelf // what the home page presents
	Ran      []string     // the tasks that the cache could not answer
	Tree     *source.Tree

	cache     *cache.Cache
	runner    *task.Runner
	oldSearch bool
}

// Failed reports whether the site must not be published.
func (r *Result) Failed(strict bool) bool {
	return diag.Fail(r.Problems, strict)
}

// File finds a file by its path from the site's root.
func (r *Result) File(path string) (task.File, bool) {
	i, found := r.placeOf(path)
	if !found {
		return task.File{}, false
	}
	return r.Files[i], true
}

func (r *Result) placeOf(path string) (i int, found bool) {
	byPath := func(file task.File, path string) int { return strings.Compare(file.Path, path) }
	return slices.BinarySearchFunc(r.Files, path, byPath)
}

// Open gives a file's content, making it first if it was put off. If the file is a copy of
// a source that has changed since, closing it gives source.ErrChanged.
func (r *Result) Open(file task.File) (io.ReadCloser, error) {
	if file.Source != "" {
		return r.Tree.NewReader().Open(file.Source)
	}
	data, err := r.Generated(file)
	return io.NopCloser(bytes.NewReader(data)), err
}

// Generated is the content of a file that is no copy of a source.
func (r *Result) Generated(file task.File) ([]byte, error) {
	file, err := file.Made()
	if err != nil {
		return nil, err
	}
	return r.cache.Get(file.Sum)
}

// HostFile is the text of the result's _headers or _redirects, or "".
func (r *Result) HostFile(name string) string {
	file, found := r.File(name)
	if !found {
		return ""
	}
	text, _ := r.Generated(file) // a damaged cache shows in any other file too
	return string(text)
}

// Upload is the result as a host would be given it.
func (r *Result) Upload() hosts.Upload {
	u := hosts.Upload{Files: r.Files, Isolated: r.Isolated, Headers: r.HostFile(hosts.HeadersFile)}
	u.BasePath, _ = url.PathUnescape(r.Settings.BasePath())
	// The build has reported a file that cannot be read.
	u.OwnHeaders, _ = sitewide.ReadHostFile(r.Tree.NewReader(), hosts.HeadersFile)
	u.OwnRedirects, _ = sitewide.ReadHostFile(r.Tree.NewReader(), hosts.RedirectsFile)
	return u
}

// Outdated reports whether a file may be behind the sources, because of Options.SearchFrom.
func (r *Result) Outdated(path string) bool { return r.oldSearch && sitewide.IsSearchIndex(path) }
