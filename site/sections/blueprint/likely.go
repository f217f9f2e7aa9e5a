package blueprint

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// maxSearched bounds the names that are looked at in the search for likely blueprints.
const maxSearched = 20_000

// suggestSources is the task that tells a portal with a vocabulary and no blueprints where it seems to keep them.
func suggestSources(t *task.Task, assetsFile string) {
	if site.Setting(t.Reader, folder).Get(itemsSetting) != nil {
		return
	}
	search := searcher{task: t, game: gameOf(t).Game, budget: maxSearched}
	places, _ := search.folder(".")
	if search.found == 0 {
		return
	}
	setting := `"items": ` + jsonList(places)
	if search.guides != nil {
		setting += `, "guides": ` + jsonList(search.guides)
	}
	t.Report(diag.File(assetsFile).Warnf("no-items",
		`There is nothing in %s/, but likely blueprints lie elsewhere (%d); to publish them, add to %s: "%s": {%s}`,
		itemsFolder, search.found, site.SettingsFile, folder, setting))
}

type searcher struct {
	task   *task.Task
	game   *rules.Game
	budget int
	found  int
	guides []string
}

// folder gives the fewest places that hold a folder's likely blueprints and no other JSON, and whether it has no other.
func (s *searcher) folder(dir string) (places []string, pure bool) {
	if isBuilt(s.task, dir) {
		return nil, false
	}
	entries, _ := s.task.List(dir) // what cannot be read is no suggestion
	pure = true
	for _, entry := range entries {
		s.budget--
		if s.budget < 0 {
			return places, false
		}
		inner, innerPure := s.entry(path.Join(dir, entry.Name), entry.Kind)
		places = append(places, inner...)
		pure = pure && innerPure
	}
	if pure && places != nil && dir != "." {
		return []string{dir}, true
	}
	return places, pure
}

func (s *searcher) entry(name string, kind source.Kind) (places []string, pure bool) {
	switch {
	case filename.IsPrivate(name), site.Sealed(s.task, name) != "":
	case kind == source.Folder:
		return s.folder(name)
	case filename.Ext(name) == ".json":
		root, err := rules.Parse(name, s.text(name))
		if err != nil || !s.game.Recognises(root) {
			return nil, err != nil && s.hasMarker(name) // a broken blueprint belongs with the others
		}
		s.found++
		return []string{name}, true
	case filename.Ext(name) == ".md" && !filename.Contains(folder, name) && s.hasMarker(name):
		if strings.Contains(s.text(name), "public-assets") {
			s.guides = append(s.guides, name)
		}
	}
	return nil, true
}

// text is "" for a file that is unreadable or too large.
func (s *searcher) text(name string) string {
	if _, size, _ := s.task.Sum(name); size > rules.MaxSize {
		return ""
	}
	text, _ := s.task.Text(name)
	return text
}

func (s *searcher) hasMarker(name string) bool {
	return strings.Contains(s.text(name), fmt.Sprintf("%q", s.game.Marker()))
}

func jsonList(texts []string) string {
	quoted := slices.Clone(texts)
	for i, text := range texts {
		quoted[i] = string(jsondoc.Quote(text))
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
