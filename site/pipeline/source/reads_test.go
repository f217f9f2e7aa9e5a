package source_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/pipeline"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func open(t *testing.T) (files *sitetest.Portal, look func() *source.Tree) {
	files = sitetest.New(t, "-- a/one.txt --\nsame\n-- a/two.txt --\nsame\n")
	sitetest.Must(t, os.Symlink("a/one.txt", files.Path("link")))
	portal, err := pipeline.Open(files.Dir, files.CacheDir, nil)
	sitetest.Must(t, err)
	t.Cleanup(portal.Cache.Close)
	return files, portal.Tree
}

func TestEachQuestionNoticesItsChange(t *testing.T) {
	questions := map[string]func(*source.Reader){
		"kind":    func(r *source.Reader) { r.Kind("a/new.txt") },
		"listing": func(r *source.Reader) { _, _ = r.List("a") },
		"content": func(r *source.Reader) { _, _ = r.Text("a/one.txt") },
		"stem":    func(r *source.Reader) { r.Find("a", "NEW.TXT") },
		"link":    func(r *source.Reader) { r.Real("link") },
		"listing, kind and link": func(r *source.Reader) {
			_, _ = r.List("a")
			r.Kind("a/new.txt")
			r.Real("a/new.txt")
		},
		"kind, beside another listing": func(r *source.Reader) {
			_, _ = r.List("absent")
			r.Kind("a/new.txt")
		},
		"the last of many": func(r *source.Reader) {
			for i := range 1000 {
				r.Kind(fmt.Sprint("absent", i))
			}
			r.Kind("a/new.txt")
		},
	}
	for name, ask := range questions {
		files, look := open(t)
		reader := look().NewReader()
		ask(reader)
		if !look().Unchanged(reader.Reads()) {
			t.Errorf("%s: a change is seen where there is none", name)
		}
		files.Add("-- a/new.txt --\n-- a/one.txt --\nother\n")
		files.Remove("link")
		sitetest.Must(t, os.Symlink("a/two.txt", files.Path("link")))
		if look().Unchanged(reader.Reads()) {
			t.Errorf("%s: the change is not seen", name)
		}
	}
}

func TestAFileIsNotReadUnderItsEarlierHash(t *testing.T) {
	files, look := open(t)
	files.Add("-- large.txt --\n" + strings.Repeat("words\n", 200_000))
	tree := look()
	for _, name := range []string{"a/one.txt", "large.txt"} {
		_, _, err := tree.NewReader().Sum(name)
		sitetest.Must(t, err)
	}
	before, err := tree.NewReader().Text("a/one.txt")
	sitetest.Must(t, err)
	files.Add("-- a/one.txt --\nelse\n-- large.txt --\nelse\n")

	if after, err := tree.NewReader().Text("a/one.txt"); after != before {
		t.Errorf("a small file, which is still in memory, gives %q and %v", after, err)
	}
	if _, err := tree.NewReader().ReadFile("large.txt"); !errors.Is(err, source.ErrChanged) {
		t.Errorf("reading it whole gives %v", err)
	}
	stream, err := tree.NewReader().Open("a/one.txt")
	sitetest.Must(t, err)
	if err := stream.Close(); !errors.Is(err, source.ErrChanged) {
		t.Errorf("streaming it gives %v", err)
	}
}
