package words_test

import (
	"encoding/json"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/sitetest"
	"github.com/playsite/playsite/site/tools/words"
	"github.com/playsite/playsite/static"
	"github.com/playsite/playsite/templates"
)

// eachFile visits the embedded files whose names match a pattern.
func eachFile(t *testing.T, files fs.FS, pattern string, visit func(name, text string)) {
	sitetest.Must(t, fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if matches, _ := path.Match(pattern, path.Base(name)); matches {
			var data []byte
			data, err = fs.ReadFile(files, name)
			visit(name, string(data))
		}
		return err
	}))
}

func TestEveryStringIsTranslated(t *testing.T) {
	arguments := func(text string) []string {
		return slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`\{\d\}`).FindAllString(text, -1))))
	}
	inFrench, _ := words.Builtin("fr")
	english, french := words.English().Strings, inFrench.Strings
	for _, key := range slices.Sorted(maps.Keys(english)) {
		// "One" may be spelt out in either language.
		if french[key] == "" {
			t.Errorf("%s has no French", key)
		} else if !strings.HasSuffix(key, ".one") && !slices.Equal(arguments(english[key]), arguments(french[key])) {
			t.Errorf("%s takes other arguments in French: %q, %q", key, english[key], french[key])
		}
	}
	for key := range french {
		if english[key] == "" {
			t.Errorf("%s has no English", key)
		}
	}
}

func TestNoTwoSectionsShareAString(t *testing.T) {
	owners := map[string]string{}
	eachFile(t, templates.FS, "strings.en.json", func(name, text string) {
		var own map[string]string
		sitetest.Must(t, json.Unmarshal([]byte(text), &own))
		for key := range own {
			if owners[key] != "" {
				t.Errorf("%s is in %s and in %s", key, owners[key], name)
			}
			owners[key] = name
		}
	})
}

func TestEveryStringInUseExists(t *testing.T) {
	english, uses := words.English().Strings, 0
	check := func(pattern string) func(name, text string) {
		return func(name, text string) {
			for _, use := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
				if uses++; english[use[1]] == "" && english[use[1]+".other"] == "" {
					t.Errorf("%s uses %s, which is no string", name, use[1])
				}
			}
		}
	}
	eachFile(t, templates.FS, "*.html", check(`\.[TN] "([^"]+)"`))
	eachFile(t, static.FS, "*.ts", check(`\b(?:t|counted)\("([^"]+)"`))
	if uses == 0 {
		t.Error("no use was found")
	}
}
