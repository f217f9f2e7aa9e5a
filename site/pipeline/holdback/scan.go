package holdback

import (
	"bytes"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/links"
)

var (
	namingExtensions = strings.Fields(`.html .htm .xhtml .css .js .mjs .cjs .json .webmanifest .appcache .svg .xml
		.tmx .tsx .tmj .tsj .ldtk .atlas .fnt .gltf .obj .mtl .m3u8`)
	projectFiles = strings.Fields("package package-lock tsconfig jsconfig biome deno")
)

// IsProjectFile recognises the settings that JavaScript tooling keeps beside code.
func IsProjectFile(name string) bool {
	name = strings.ToLower(path.Base(name))
	first, rest, _ := strings.Cut(name, ".")
	if path.Ext(name) == ".json" {
		return slices.Contains(projectFiles, first)
	}
	return strings.HasPrefix(rest, "config.")
}

// NamesFiles reports whether a browser or a game may load what a file names. A README that
// speaks of secrets.json, or a tool's settings that list private/, do not publish them.
func NamesFiles(name string) bool {
	return slices.Contains(namingExtensions, filename.Ext(name)) && !IsProjectFile(name)
}

// Scan asks for all that a published file names.
func (s *Selection) Scan(from string) {
	waiting := s.holdsMoreThanTools()
	if _, size, _ := s.task.Sum(from); size > MaxScanned && !waiting {
		return
	}
	content, _ := s.task.Peek(from) // whoever publishes it reports a failure
	words := map[string]int{}
	for offset, word := range Words(content) {
		s.mentionIfOutside(from, word)
		if !waiting {
			continue
		}
		if _, seen := words[string(word)]; !seen {
			words[string(word)] = offset
		}
	}

	var refused links.Set
	folders := s.heldFoldersAmong(words)
	for _, word := range slices.Sorted(maps.Keys(words)) {
		for _, name := range s.meanings(from, word, folders) {
			if held := s.Ask(name); held != nil && (held.Reason == task.Credential || held.Reason == task.Excluded) {
				refused.Add(s.PathOf(name), diag.At(from, string(content), words[word]))
			}
		}
	}
	s.task.CheckLinks(refused)
}

func (s *Selection) holdsMoreThanTools() bool {
	for _, held := range s.held {
		if held.Reason != task.Development {
			return true
		}
	}
	return false
}

// MaxScanned is the size past which a file is taken for data, and searched only if something waits to be named.
const MaxScanned = 16 << 20

// meanings lists the held files, or folders, that a word in a file may stand for.
func (s *Selection) meanings(from, word string, namedFolders []string) (names []string) {
	written, _, local := links.Local(word)
	if !local {
		return nil
	}
	// A script's addresses start from its page, and tools such as Vite take the game's folder for the root.
	dirs := []string{path.Dir(from), s.Folder}
	// Code joins a folder's name to a file's, as Unity's page does with "Build" and "/game.loader.js".
	if path.Ext(written) != "" {
		dirs = append(dirs, namedFolders...)
	}
	for _, dir := range dirs {
		name := path.Join(dir, written)
		if !s.isHeld(name) {
			continue
		}
		kind := s.task.Kind(name)
		if kind == source.File || kind == source.Folder && strings.HasSuffix(written, "/") {
			names = append(names, name)
		}
	}
	return names
}

// heldFoldersAmong finds the folders that some words name, and in which something is held.
func (s *Selection) heldFoldersAmong(words map[string]int) (folders []string) {
	for name := range s.held {
		for _, folder := range []string{name, path.Dir(name)} {
			local := strings.TrimPrefix(folder, s.Folder+"/")
			for _, spelling := range []string{local, local + "/", "./" + local, "./" + local + "/"} {
				if _, named := words[spelling]; named {
					folders = append(folders, folder)
				}
			}
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

func (s *Selection) isHeld(name string) bool {
	for ; filename.Contains(s.Folder, name); name = path.Dir(name) {
		if s.held[name] != nil {
			return true
		}
	}
	return false
}

// mentionIfOutside leaves to the whole build a path that leads out of the scope.
func (s *Selection) mentionIfOutside(from string, word []byte) {
	mayLeave := word[0] == '/' || bytes.HasPrefix(word, []byte("../")) || s.Address == "." && bytes.ContainsRune(word, '/')
	if !mayLeave {
		return
	}
	written, _, local := links.Local(string(word))
	if !local || strings.ContainsAny(written, "();,=<>{}*|") || path.Ext(written) == "" && !strings.HasSuffix(written, "/") {
		return
	}
	for _, base := range []string{s.PathOf(from), s.Address + "/"} {
		target := links.Resolve(base, written)
		if target != "" && (s.Address == "." || !filename.Contains(s.Address, target)) {
			s.mentioned[target] = true
		}
	}
}

// Words yields the stretches of any text that could be a file's name, with their offsets:
// a whole string or line, and what follows the marks of an attribute, a url() or a template.
// It needs no parser, so it serves pages, styles, minified code and data alike.
func Words(text []byte) iter.Seq2[int, []byte] {
	const longest = 300
	return func(yield func(int, []byte) bool) {
		for i, opening := range text {
			closers := closersAfter[opening]
			if closers == nil {
				continue
			}
			start, end := i+1, i+1
			for end < len(text) && !closers[text[end]] {
				end++
			}
			if end > start && end-start <= longest && !yield(start, text[start:end]) {
				return
			}
		}
	}
}

// closersAfter gives, for each byte that can come before a name, those that can end it.
var closersAfter = func() (table [256]*[256]bool) {
	const quotes, marks = "\"'`\r\n", "(=>}"
	between := func(openers, closers string) {
		var set [256]bool
		for _, c := range []byte(closers) {
			set[c] = true
		}
		for _, c := range []byte(openers) {
			table[c] = &set
		}
	}
	between(quotes, quotes+"$<")
	between(marks, quotes+marks+"$<){;, \t")
	return table
}()
