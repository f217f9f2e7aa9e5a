// Package scaffold gives the files that start a set or a card.
package scaffold

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/starter"
)

// NewSet gives the files of a set with a first card.
func NewSet(dir, id string) (starter.Files, error) {
	folder := path.Join(model.Folder, id)
	if model.IsReserved(id) {
		return nil, fmt.Errorf("%s/ is kept for %s; choose another id", folder, id)
	}
	if _, err := os.Stat(filepath.Join(dir, folder)); err == nil {
		return nil, fmt.Errorf("%s already exists; nothing was written", filepath.Join(dir, folder))
	}
	files := starter.Files{}
	addSet(files, folder)
	addCard(files, folder, "first-card", "")
	return files, nil
}

// NewCard gives the file of a card. With no set named, it goes in the portal's only
// one, which is made if there is none.
func NewCard(dir, id, set, parent string) (starter.Files, error) {
	if id == "set" || id == "card" {
		return nil, fmt.Errorf("%s.json has a meaning of its own; choose another id", id)
	}
	if set == "" {
		var err error
		set, err = onlySet(dir)
		if err != nil {
			return nil, err
		}
	}
	if !filepath.IsLocal(set) {
		return nil, fmt.Errorf("'%s' is not a set under %s/", set, model.Folder)
	}
	files, folder := starter.Files{}, path.Join(model.Folder, filepath.ToSlash(set))
	if _, err := os.Stat(filepath.Join(dir, folder, id)); err == nil {
		return nil, fmt.Errorf("%s already exists; nothing was written", filepath.Join(dir, folder, id))
	}
	if _, err := os.Stat(filepath.Join(dir, folder)); err != nil {
		addSet(files, folder)
	}
	addCard(files, folder, id, parent)
	return files, nil
}

func onlySet(dir string) (string, error) {
	var sets []string
	entries, _ := os.ReadDir(filepath.Join(dir, model.Folder)) // there may be none yet
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() && !model.IsReserved(name) && !strings.HasPrefix(name, ".") {
			sets = append(sets, name)
		}
	}
	switch len(sets) {
	case 0:
		return "my-set", nil
	case 1:
		return sets[0], nil
	}
	return "", fmt.Errorf("the portal has several sets (%s); choose one with --set", strings.Join(sets, ", "))
}

func addSet(files starter.Files, folder string) {
	name := path.Join(folder, model.SetFile)
	files[name] = fmt.Appendf(nil, `{
  "$schema": %s,
  "title": %s,
  "back": "board/back",
  "fields": {}
}
`, jsondoc.Quote(starter.Schema(name, "card-set")), jsondoc.Quote(i18n.Title(path.Base(folder))))
}

func addCard(files starter.Files, folder, id, parent string) {
	name := path.Join(folder, id+".json")
	more := ""
	if parent == "" {
		parent = "board/card"
		more = `,
    "type": "Action",
    "cost": "2",
    "rules": "Gain 3{coin}, then **draw a card**."`
	}
	files[name] = fmt.Appendf(nil, `{
  "$schema": %s,
  "parent": %s,
  "fields": {
    "title": %s%s
  }
}
`, jsondoc.Quote(starter.Schema(name, "card")), jsondoc.Quote(parent), jsondoc.Quote(i18n.Title(id)), more)
}
