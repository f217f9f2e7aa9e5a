package rules

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/i18n"
)

// Folder holds a portal's blueprints, and EngineFolder is where an engine's own repository keeps its vocabulary.
const (
	Folder       = "blueprints"
	EngineFolder = "src/public-assets"
)

const (
	slotsFile   = "equipment-slots.json"
	overlayFile = "overlay.json"
)

// File is the text of one of the files that define a game.
type File struct{ Name, Lang, Text string }

// Sources is all that a Game is made from.
type Sources struct {
	Assets  []File // English first, since the first decides where they differ
	Slots   File   // the portal's own table, if it has one
	Overlay File   // its corrections to Assets, if it has any
}

var assetsName = regexp.MustCompile(`(?i)^public-assets(?:\.([a-z]{2,3}(?:[-_][a-z0-9]{2,8})*))?\.json$`)

// DefinesGame recognises, by its base name, a file that is not a blueprint but one of the Sources.
func DefinesGame(name string) bool {
	return assetsName.MatchString(name) || strings.EqualFold(name, slotsFile) || strings.EqualFold(name, overlayFile)
}

// FindAssets lists a portal's public-assets files, without their text.
func FindAssets(r *source.Reader) []File {
	for _, dir := range []string{Folder, EngineFolder} {
		entries, _ := r.List(dir) // a folder that cannot be listed is reported with its guides
		var files []File
		for _, entry := range entries {
			parts := assetsName.FindStringSubmatch(entry.Name)
			if parts == nil || entry.Kind != source.File {
				continue
			}
			lang := strings.ReplaceAll(strings.ToLower(parts[1]), "_", "-")
			file := File{Name: path.Join(dir, entry.Name), Lang: lang}
			if lang == i18n.English {
				files = slices.Insert(files, 0, file)
			} else {
				files = append(files, file)
			}
		}
		if files != nil {
			return files
		}
	}
	return nil
}

// Read gathers a portal's sources. Those that cannot be read are left out.
func Read(r *source.Reader) (sources Sources, problems []diag.Problem) {
	read := func(file File) (File, bool) {
		text, err := r.Text(file.Name)
		if err != nil {
			problems = append(problems, diag.From(file.Name, err))
			return File{}, false
		}
		file.Text = text
		return file, true
	}
	for _, file := range FindAssets(r) {
		if file, ok := read(file); ok {
			sources.Assets = append(sources.Assets, file)
		}
	}
	if name := r.Find(Folder, slotsFile); name != "" {
		sources.Slots, _ = read(File{Name: name})
	}
	if name := r.Find(Folder, overlayFile); name != "" {
		sources.Overlay, _ = read(File{Name: name})
	}
	return sources, problems
}
