package links

import (
	"golang.org/x/text/unicode/norm"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
)

// Set is the links of one file, as paths from the site's root.
type Set struct {
	_       struct{} `cbor:",toarray"`
	File    string
	Targets []string
	Places  [][2]int // each target's line and column; none for a generated page
}

// Add notes a link that an author wrote.
func (s *Set) Add(target string, at diag.Position) {
	s.File = at.File
	s.Targets = append(s.Targets, target)
	s.Places = append(s.Places, [2]int{at.Line, at.Column})
}

// Site is every address at which something is published.
type Site struct {
	addresses map[string]string // by their folded form
	whyHeld   func(target string) string
}

// NewSite has room for some number of files. The function says why a path is held back, or gives "".
func NewSite(files int, whyHeld func(target string) string) Site {
	return Site{make(map[string]string, files), whyHeld}
}

// Add notes a published file, and the folder that it is the index of.
func (s Site) Add(path string) {
	s.addresses[filename.Fold(path)] = path
	if folder, ok := FolderOf(path); ok {
		s.addresses[filename.Fold(folder)] = folder
	}
}

// Check reports the links of a set that lead nowhere.
func (s Site) Check(set Set) []diag.Problem {
	var problems []diag.Problem
	for i, target := range set.Targets {
		if s.addresses[target] == target && target != "" {
			continue
		}
		real, found := s.addresses[filename.Fold(target)]
		if !found {
			real, found = s.addresses[filename.Fold(target)+"/"]
		}
		at := diag.File(set.File)
		if i < len(set.Places) {
			at.Line, at.Column = set.Places[i][0], set.Places[i][1]
		}
		switch {
		case !found && s.whyHeld(target) != "":
			problems = append(problems, HeldBack(at, target, s.whyHeld(target)))
		case !found:
			problems = append(problems, at.Warnf("broken-link", "Link to '%s', which is not in the published site", target))
		case real != target && real != target+"/":
			problems = append(problems, Misspelt(at, target, real))
		}
	}
	return problems
}

// HeldBack is the warning for a link to a file that is kept out of the site.
func HeldBack(at diag.Position, target, why string) diag.Problem {
	return at.Warnf("held-back", "Link to '%s', which is held back: %s", target, why)
}

// Misspelt is the warning for a link whose target exists under a name that only some systems take for the same.
func Misspelt(at diag.Position, target, real string) diag.Problem {
	if norm.NFC.String(target) == norm.NFC.String(real) {
		return at.Warnf("link-case", "Link to '%s', whose accents are encoded in another way than in the file's name; "+
			"most hosts mind that, so rename it without them", target)
	}
	return at.Warnf("link-case", "Link to '%s', which is spelt '%s'; most hosts mind the letter case", target, real)
}
