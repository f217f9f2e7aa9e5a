package phrase_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/sitetest"
	"github.com/playsite/playsite/site/tools/words"
)

// A phrase without its string would fail only on the rare file that has its problem.
func TestPhrasesAndStringsMatch(t *testing.T) {
	const prefix = "slot.problem."
	// A key that is followed by + is the start of several.
	use := regexp.MustCompile(`(?:phrase\.|[^.\w])Of\("([^"]+)"(\+?)`)
	unused := words.English().Under(prefix)
	section := os.DirFS("..")
	sitetest.Must(t, fs.WalkDir(section, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(section, name)
		for _, match := range use.FindAllStringSubmatch(string(text), -1) {
			key, isFamily := prefix+match[1], match[2] != ""
			if isFamily {
				for member := range words.English().Under(key) {
					delete(unused, member)
				}
			} else if !words.English().Has(key) {
				t.Errorf("%s uses %s, which is no string", name, key)
			}
			delete(unused, key)
		}
		return err
	}))
	for key := range unused {
		t.Errorf("nothing uses %s", key)
	}
}
