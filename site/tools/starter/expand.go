package starter

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"unicode"

	"github.com/playsite/playsite/site/tools/i18n"
)

const maxIDLength = 64

// CheckID refuses an id that would not make a good file name and address on every system.
func CheckID(id string) error {
	words := regexp.MustCompile(`[a-z0-9]+`).FindAllString(strings.ToLower(id), -1)
	switch plain := strings.Join(words, "-"); {
	case len(id) > maxIDLength:
		return fmt.Errorf("an id has at most %d characters", maxIDLength)
	case plain == "" || plain != id:
		return fmt.Errorf("'%s' cannot be an id: use lower-case letters, digits and single hyphens, as in 'my-first-1'", id)
	case regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`).MatchString(id):
		return fmt.Errorf("'%s' cannot be an id: Windows allows no file of that name", id)
	}
	return nil
}

// Title is i18n.Title for a product, each of whose words has a capital: "space-race" gives "Space Race".
func Title(id string) string {
	words := strings.FieldsFunc(id, func(c rune) bool { return !unicode.In(c, unicode.L, unicode.N, unicode.M) })
	for i, word := range words {
		words[i] = i18n.Title(word)
	}
	return strings.Join(words, " ")
}

// Expand gives the files of an embedded folder as those of the portal's folder
// to. In them, __ID__ becomes the id, __TITLE__ its Title, and __SCHEMAS__ the
// way from that file to SchemaFolder.
func Expand(fsys fs.FS, from, to, id string) Files {
	files := Files{}
	err := fs.WalkDir(fsys, from, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(fsys, name)
		name = path.Join(to, strings.TrimPrefix(name, from+"/"))
		fill := strings.NewReplacer("__ID__", id, "__TITLE__", Title(id), "__SCHEMAS__", path.Dir(Schema(name, "")))
		files[name] = []byte(fill.Replace(string(data)))
		return err
	})
	if err != nil {
		panic(err)
	}
	return files
}
