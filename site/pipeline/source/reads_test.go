package source_test

import (
	"errors"
	"fmt"
	"os"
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
	tree := look()
	_, _, err := tree.NewReader().Sum("a/one.txt")
	sitetest.Must(t, err)
	files.Add("-- a/one.txt --\nelse\n")

	if _, err := tree.NewReader().ReadFile("a/one.txt"); !errors.Is(err, source.ErrChanged) {
		t.Errorf("reading it whole gives %v", err)
	}
	stream, err := tree.NewReader().Open("a/one.txt")
	sitetest.Must(t, err)
	if err := stream.Close(); !errors.Is(err, source.ErrChanged) {
		t.Errorf("streaming it gives %v", err)
	}
}
