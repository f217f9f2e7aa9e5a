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

const root = "github.com/playsite/playsite/site"

// ends are the parts of sections that run outside a build, and may write.
var ends = []string{"sections/slot/export", "sections/slot/intake", "sections/card/editor", "sections/card/scaffold", "sections/blueprint/editor"}

// sectionOf is the section that a folder under site/ belongs to, or "".
func sectionOf(dir string) string {
	if rest, ok := strings.CutPrefix(dir, "sections/"); ok {
		return strings.Split(rest, "/")[0]
	}
	return ""
}

// The rules of docs/architecture.md, as far as imports and calls show them.
func TestPackagesKeepToTheirPlace(t *testing.T) {
	touchesMachine := regexp.MustCompile(`\b(time\.(Now|Since)|os\.(Create|WriteFile|Mkdir|Remove|Rename|Open|Read|Getenv)\w*)\(`)
	writes := regexp.MustCompile(`\bos\.(Create|WriteFile|OpenFile|OpenRoot|Mkdir|Remove|Rename)\w*\(`)
	sections := 0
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
		dir := path.Dir(name)
		section := sectionOf(dir)
		inBuild := section != "" && !slices.Contains(ends, dir)
		isRules := inBuild && dir != "sections/"+section
		if inBuild {
			sections++
		}
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			other := strings.TrimPrefix(imported, root+"/")
			switch {
			case sectionOf(other) != "" && sectionOf(other) != section:
				t.Errorf("%s imports %s, which is not of its own section", name, other)
			case inBuild && slices.Contains([]string{"pipeline", "pipeline/publish", "pipeline/serve", "tools/output", "tools/editing"}, other):
				t.Errorf("%s imports %s, but a section only returns data", name, other)
			case isRules && (imported == root || other == "tools/view" || imported == "html/template"):
				t.Errorf("%s holds rules, and must know nothing of pages", name)
			}
		}
		if call := touchesMachine.Find(text); inBuild && call != nil {
			t.Errorf("%s calls %s), but a section only returns data", name, call)
		}
		mayWrite := slices.Contains([]string{"tools/output", "pipeline/cache", "tools/sitetest"}, dir)
		if call := writes.Find(text); call != nil && !mayWrite {
			t.Errorf("%s calls %s), but there is one writer", name, call)
		}
		return nil
	})
	if err != nil || sections == 0 {
		t.Fatalf("%d files of sections were read: %v", sections, err)
	}
}
