package slot

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/words"
)

// The folders of a theme.
const (
	AssetsFolder    = "assets"
	generatedFolder = AssetsFolder + "/generated" // what is made for it, under names that change with their content
	SourcesFolder   = "art-src"
	localesFolder   = "locales"
	MathFolder      = "math"
)

// Place is a theme's folder, which is the same in the portal and in the site.
type Place struct {
	ID string
}

// Path is the full name of something in the theme's folder.
func (p Place) Path(name ...string) string {
	return path.Join(Folder, p.ID, path.Join(name...))
}

// Local reverses Path. A file that themes share is given a place among the assets.
func (p Place) Local(name string) string {
	rest, isInside := strings.CutPrefix(name, p.Path()+"/")
	if isInside || name == "" {
		return rest
	}
	return path.Join(AssetsFolder, path.Base(name))
}

func (p Place) localAll(names []string) (local []string) {
	for _, name := range names {
		local = append(local, p.Local(name))
	}
	return local
}

// Describe words the problems of a file, each with its position if that is not just the file.
func (p Place) Describe(w words.Words, file string, problems []diag.Problem) (lines []string) {
	for _, problem := range problems {
		name := strings.TrimPrefix(problem.File, p.Path()+"/")
		message := w.Message(problem)
		switch {
		case problem.Line > 1:
			lines = append(lines, fmt.Sprintf("%s:%d: %s", name, problem.Line, message))
		case problem.File != file:
			lines = append(lines, name+": "+message)
		default:
			lines = append(lines, message)
		}
	}
	return slices.Compact(lines) // one summary may stand for several
}
