// Package sitetest builds whole portals, written as txtar archives, for tests.
package sitetest

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline"
)

// Portal is a portal in a temporary folder, with a cache that lasts between its builds.
type Portal struct {
	Dir, CacheDir string
	Options       pipeline.Options

	t        testing.TB
	sections []site.Section
}

// New writes an archive's files as a portal.
func New(t testing.TB, archive string, sections ...site.Section) *Portal {
	p := &Portal{Dir: t.TempDir(), CacheDir: t.TempDir(), t: t, sections: sections}
	p.Add(archive)
	return p
}

// Add writes an archive's files over the portal's.
func (p *Portal) Add(archive string) {
	for _, file := range txtar.Parse([]byte(archive)).Files {
		p.Write(file.Name, file.Data)
	}
}

// Path is where a name is on disk.
func (p *Portal) Path(name string) string { return filepath.Join(p.Dir, name) }

// Write makes or replaces a file.
func (p *Portal) Write(name string, data []byte) {
	p.t.Helper()
	Must(p.t, os.MkdirAll(filepath.Dir(p.Path(name)), 0o755))
	Must(p.t, os.WriteFile(p.Path(name), data, 0o644))
}

// Remove deletes a file or a folder.
func (p *Portal) Remove(name string) { Must(p.t, os.RemoveAll(p.Path(name))) }

// Build runs the pipeline as a new process would, with the cache of earlier builds.
func (p *Portal) Build() *Site { return p.build(p.CacheDir) }

func (p *Portal) build(cacheDir string) *Site {
	p.t.Helper()
	portal, err := pipeline.Open(p.Dir, cacheDir, p.sections)
	Must(p.t, err)
	result, err := portal.Build(p.Options)
	Must(p.t, err)
	built := &Site{Result: result, t: p.t, content: map[string][]byte{}}
	for _, file := range result.Files {
		if content, err := result.Open(file); err == nil {
			built.content[file.Path], err = io.ReadAll(content)
			Must(p.t, err)
			Must(p.t, content.Close())
		}
	}
	Must(p.t, portal.Close())
	return built
}

// BuildLikeCold builds with the cache, and fails unless a build with none gives the same files and problems.
func (p *Portal) BuildLikeCold() *Site {
	p.t.Helper()
	warm, cold := p.Build(), p.build(p.t.TempDir())
	if !slices.Equal(warm.Problems, cold.Problems) {
		p.t.Fatalf("problems differ:\nwith the cache: %v\nwithout: %v", warm.Problems, cold.Problems)
	}
	if !slices.Equal(warm.Paths(""), cold.Paths("")) {
		p.t.Fatalf("files differ:\nwith the cache: %v\nwithout: %v", warm.Paths(""), cold.Paths(""))
	}
	for path, content := range cold.content {
		if !slices.Equal(content, warm.content[path]) {
			p.t.Fatalf("%s differs:\nwith the cache: %.2000q\nwithout: %.2000q", path, warm.content[path], content)
		}
	}
	return warm
}

// Site is a finished build, with the content of all its files.
type Site struct {
	*pipeline.Result
	t       testing.TB
	content map[string][]byte
}

// Paths lists the published files that start with a prefix.
func (s *Site) Paths(prefix string) []string {
	var paths []string
	for _, file := range s.Files {
		if strings.HasPrefix(file.Path, prefix) {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

// Has reports whether a file is published.
func (s *Site) Has(path string) bool {
	_, ok := s.File(path)
	return ok
}

// Bytes is a published file's content.
func (s *Site) Bytes(path string) []byte {
	s.t.Helper()
	content, ok := s.content[path]
	if !ok {
		s.t.Fatalf("%s is not published\nproblems: %v\nfiles: %v", path, s.Problems, s.Paths(""))
	}
	return content
}

// Text is Bytes as a string.
func (s *Site) Text(path string) string {
	s.t.Helper()
	return string(s.Bytes(path))
}

// JSON decodes a published file.
func (s *Site) JSON(path string, into any) {
	s.t.Helper()
	Must(s.t, json.Unmarshal(s.Bytes(path), into))
}

// Page parses the page at a path such as "games/".
func (s *Site) Page(path string) *goquery.Document {
	s.t.Helper()
	if !strings.HasSuffix(path, ".html") {
		path += "index.html"
	}
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(s.Text(path)))
	Must(s.t, err)
	return doc
}

// WantText checks the text of each element that a selector finds on a page.
func (s *Site) WantText(page, selector string, want ...string) {
	s.t.Helper()
	got := s.Page(page).Find(selector).Map(func(_ int, e *goquery.Selection) string {
		return strings.Join(strings.Fields(e.Text()), " ")
	})
	if !slices.Equal(got, want) {
		s.t.Errorf("/%s: %s is %q, want %q", page, selector, got, want)
	}
}

// WantAttr checks an attribute of each element that a selector finds on a page.
func (s *Site) WantAttr(page, selector, attribute string, want ...string) {
	s.t.Helper()
	got := s.Page(page).Find(selector).Map(func(_ int, e *goquery.Selection) string { return e.AttrOr(attribute, "") })
	if !slices.Equal(got, want) {
		s.t.Errorf("/%s: %s has %s %q, want %q", page, selector, attribute, got, want)
	}
}

// WantProblems checks that there is one problem for each text, in order, and that
// its printed line holds that text. With no text, it checks that there is none.
func (s *Site) WantProblems(want ...string) *Site {
	s.t.Helper()
	var got []string
	for _, problem := range s.Problems {
		got = append(got, problem.Error())
	}
	if !slices.EqualFunc(got, want, strings.Contains) {
		s.t.Errorf("problems:\n  %s\nwant:\n  %s", strings.Join(got, "\n  "), strings.Join(want, "\n  "))
	}
	return s
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
