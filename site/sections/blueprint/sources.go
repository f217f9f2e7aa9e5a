package blueprint

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/document"
	"github.com/playsite/playsite/site/tools/filename"
)

// The lists of patterns in the section's part of the settings.
const (
	itemsSetting  = "items"
	guidesSetting = "guides"
)

// sources is where the portal keeps its blueprints, or its guides.
type sources struct {
	setting, folder, extension string
	patterns                   patterns
}

func itemSources(r *source.Reader) sources {
	return sources{itemsSetting, itemsFolder, ".json", patternsOf(r, itemsSetting)}
}

func guideSources(r *source.Reader) sources {
	return sources{guidesSetting, folder, ".md", patternsOf(r, guidesSetting)}
}

// shortName is what a file is called among the others, if it is one of them.
func (s sources) shortName(file string) (short string, found bool) {
	switch {
	case filename.Ext(file) != s.extension, filename.IsPrivate(file):
		return "", false
	case filename.Contains(s.folder, file):
		return strings.TrimPrefix(file, s.folder+"/"), true
	case strings.EqualFold(file, site.SettingsFile), rules.DefinesGame(path.Base(file)):
		return "", false
	}
	short, found = s.patterns.find(file)
	if s.setting == itemsSetting {
		return strings.TrimPrefix(short, itemsSetting+"/"), found // their addresses say that already
	}
	if !found {
		short, found = s.patterns.find(originalOf(file))
	}
	return path.Join(path.Dir(short), path.Base(file)), found
}

// originalOf is the document of which a file such as forging.fr.md is a translation, or else the file itself.
func originalOf(file string) string {
	if _, lang := document.Split(file); lang != "" {
		return filename.Stem(filename.Stem(file)) + path.Ext(file)
	}
	return file
}

func isBlueprint(r *source.Reader, file string) bool {
	_, found := itemSources(r).shortName(file)
	return found
}

// find gives each file with its short name.
func (s sources) find(t *task.Task) map[string]string {
	files := t.Walk(s.folder, filename.IsPrivate)
	if s.patterns != nil {
		wanted := func(name string) bool {
			return s.patterns.leadThrough(name) || s.patterns.leadThrough(originalOf(name))
		}
		files = append(files, walkPortal(t, ".", wanted)...)
	}
	names := map[string]string{}
	for _, file := range files {
		if short, found := s.shortName(file); found {
			names[file] = short
		}
	}
	return names
}

// isBuilt recognises a folder that a build has written, and that is therefore no source.
func isBuilt(t *task.Task, dir string) bool {
	return t.IsFile(path.Join(dir, filename.OfLedger(filename.BuildLedger)))
}

// walkPortal lists the files under a folder, going only by the names that are wanted.
func walkPortal(t *task.Task, dir string, wanted func(name string) bool) (files []string) {
	if isBuilt(t, dir) {
		return nil
	}
	skip := func(entry source.Entry) bool {
		return filename.IsPrivate(entry.Name) || !wanted(path.Join(dir, entry.Name))
	}
	for _, entry := range t.Readable(dir, skip) {
		if name := path.Join(dir, entry.Name); entry.Kind == source.Folder {
			files = append(files, walkPortal(t, name, wanted)...)
		} else {
			files = append(files, name)
		}
	}
	return files
}

// published is find, with apart what a pattern matches but the portal holds back.
func (s sources) published(t *task.Task) (names, heldNames map[string]string) {
	names, heldNames = s.find(t), map[string]string{}
	files := slices.Sorted(maps.Keys(names))
	gate := gate{t, map[string]*holdback.Selection{}}
	held := map[string]*task.Held{}
	for _, file := range files {
		if !filename.Contains(s.folder, file) {
			held[file] = gate.holds(file)
		}
		if held[file] != nil {
			t.HoldBack(*held[file])
			heldNames[file] = names[file]
			delete(names, file)
		}
	}
	for _, p := range s.patterns {
		t.Report(s.checkPattern(p, files, held)...)
	}
	return names, heldNames
}

// checkPattern warns of a pattern that gives nothing to publish, unless that is because of drafts.
func (s sources) checkPattern(p pattern, files []string, held map[string]*task.Held) []diag.Problem {
	matched := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !p.matches(file) })
	isMeant := func(file string) bool { return held[file] == nil || held[file].Reason == task.Draft }
	at, text := p.written.Pos(), p.written.Text()
	switch {
	case p.negated, slices.ContainsFunc(matched, isMeant):
		return nil
	case len(matched) == 0:
		return []diag.Problem{at.Warnf("no-match", "'%s' matches no %s file in the portal folder", text, s.extension)}
	}
	first := matched[0]
	return []diag.Problem{at.Warnf("no-match", "'%s' matches only what is held back, such as '%s': %s", text, first, held[first].Why)}
}

// gate asks whether files from anywhere in the portal may be published.
type gate struct {
	task       *task.Task
	selections map[string]*holdback.Selection // by folder
}

func (g gate) holds(file string) *task.Held {
	if what := site.Sealed(g.task, file); what != "" {
		return &task.Held{Name: file, Path: file, Reason: task.Excluded, Why: "it is " + what}
	}
	scope := scopeOf(file)
	if location, _ := site.Locate(g.task, file); location.Scope.Folder != "" {
		scope = location.Scope // that of the game or tool in whose folder it lies
	}
	if g.selections[scope.Folder] == nil {
		g.selections[scope.Folder] = holdback.Select(g.task, scope)
	}
	return g.selections[scope.Folder].Holds(file)
}

// scopeOf is the portal's own folder that holds a file, as a place from which files are published.
func scopeOf(file string) holdback.Scope {
	top, _, nested := strings.Cut(file, "/")
	if !nested {
		top = ""
	}
	return holdback.Scope{Folder: top, Address: path.Join(filesPath, top), Development: filename.IsPrivate}
}
