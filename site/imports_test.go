package site_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var sections = []string{"catalogue", "pages", "blueprint", "slot", "card"}

// The rules of docs/architecture.md, as far as imports and calls show them.
func TestPackagesKeepToTheirPlace(t *testing.T) {
	const root = "github.com/playsite/playsite/site"
	touchesMachine := regexp.MustCompile(`\b(time\.(Now|Since)|os\.(Create|WriteFile|Mkdir|Remove|Rename|Open|Read|Getenv)\w*)\(`)
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
		if err != nil || file.Name.Name == "main" {
			return err
		}
		top, _, _ := strings.Cut(name, "/")
		inSection := slices.Contains(sections, top)
		inBuild := inSection && !slices.Contains(ends, path.Dir(name))
		isRules := inBuild && path.Dir(name) != top
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			other, _, _ := strings.Cut(strings.TrimPrefix(imported, root+"/"), "/")
			switch {
			case slices.Contains(sections, other) && other != top:
				t.Errorf("%s imports the section %s", name, other)
			case inBuild && (other == "publish" || other == "serve"):
				t.Errorf("%s imports an end of the pipeline", name)
			case isRules && (imported == root || other == "view" || imported == "html/template"):
				t.Errorf("%s holds rules, and must know nothing of pages", name)
			}
		}
		if call := touchesMachine.Find(text); inBuild && call != nil {
			t.Errorf("%s calls %s), but a section only returns data", name, call)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// ends are the parts of sections that run outside a build, and may write.
var ends = []string{"slot/export", "card/editor", "card/scaffold"}
