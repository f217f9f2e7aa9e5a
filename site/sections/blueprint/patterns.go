package blueprint

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// pattern names files from the portal folder. One that names a folder stands for all that is under it.
type pattern struct {
	parts   []string // between its slashes
	negated bool
	written *jsondoc.Node
}

// patterns is one list of the settings. The last of them that matches a file decides.
type patterns []pattern

func patternsOf(r *source.Reader, key string) (list patterns) {
	for _, written := range site.Setting(r, folder).Get(key).Items() {
		text, negated := strings.CutPrefix(written.Text(), "!")
		if text == "" {
			continue // the settings' own check reports it
		}
		text = path.Clean(strings.ReplaceAll(text, `\`, "/"))
		list = append(list, pattern{partsOf(strings.TrimPrefix(text, "/")), negated, written})
	}
	return list
}

func partsOf(name string) []string {
	if name == "." {
		return nil
	}
	return strings.Split(norm.NFC.String(name), "/")
}

// spans reports whether some parts of a pattern match the whole of a name. Brackets may also be the name's own.
func spans(parts []string, name string) bool {
	glob, name := path.Join(parts...), norm.NFC.String(name)
	return doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(plainBrackets.Replace(glob), name)
}

var plainBrackets = strings.NewReplacer("[", `\[`, "{", `\{`)

func (p pattern) matches(name string) bool {
	return spans(slices.Concat(p.parts, []string{"**"}), name)
}

// leadsThrough reports whether a name is matched, or something under it could be.
func (p pattern) leadsThrough(name string) bool {
	for end := range len(p.parts) {
		if spans(p.parts[:end+1], name) {
			return true
		}
	}
	return p.matches(name)
}

// start is the file or folder that its first parts spell out, or "".
func (p pattern) start() string {
	end := slices.IndexFunc(p.parts, func(part string) bool { return strings.ContainsAny(part, "*?[{") })
	if end < 0 {
		end = len(p.parts)
	}
	return path.Join(p.parts[:end]...)
}

// shorten takes from a file's name the folders that the pattern spells out, which tell no two files apart.
func (p pattern) shorten(name string) string {
	spelt := p.parts
	var kept []string
	for _, part := range partsOf(path.Dir(name)) {
		if i := slices.Index(spelt, part); i >= 0 {
			spelt = spelt[i+1:]
		} else {
			kept = append(kept, part)
		}
	}
	return path.Join(path.Join(kept...), path.Base(name))
}

// find gives the name that a file goes by, if the patterns match it.
func (list patterns) find(name string) (short string, found bool) {
	for _, p := range slices.Backward(list) {
		if p.matches(name) {
			return p.shorten(name), !p.negated
		}
	}
	return "", false
}

func (list patterns) leadThrough(name string) bool {
	return slices.ContainsFunc(list, func(p pattern) bool { return !p.negated && p.leadsThrough(name) })
}

// reach lists the folders in which the settings' patterns start.
func reach(r *source.Reader) (folders []string) {
	for _, p := range slices.Concat(patternsOf(r, itemsSetting), patternsOf(r, guidesSetting)) {
		if start := p.start(); !p.negated && start != "" && !strings.HasPrefix(start, "..") {
			folders = append(folders, start)
		}
	}
	return folders
}
