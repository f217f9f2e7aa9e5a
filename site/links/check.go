package links

import (
	"strings"

	"github.com/playsite/playsite/site/diag"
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

// Site is every address at which something is published, by its lower-case form.
type Site map[string]string

// Add notes a published file, and the folder that it is the index of.
func (s Site) Add(path string) {
	s[strings.ToLower(path)] = path
	if folder, ok := strings.CutSuffix(path, "index.html"); ok && (folder == "" || strings.HasSuffix(folder, "/")) {
		s[strings.ToLower(folder)] = folder
	}
}

// Check reports the links of a set that lead nowhere.
func (s Site) Check(set Set) []diag.Problem {
	var problems []diag.Problem
	for i, target := range set.Targets {
		if s[target] == target && target != "" {
			continue
		}
		real, found := s[strings.ToLower(target)]
		if !found {
			real, found = s[strings.ToLower(target)+"/"]
		}
		at := diag.File(set.File)
		if i < len(set.Places) {
			at.Line, at.Column = set.Places[i][0], set.Places[i][1]
		}
		switch {
		case !found:
			problems = append(problems, at.Warnf("broken-link", "Link to '%s', which is not in the published site", target))
		case real != target && real != target+"/":
			problems = append(problems, WrongCase(at, target, real))
		}
	}
	return problems
}

// WrongCase is the warning for a link whose target exists in another letter case.
func WrongCase(at diag.Position, target, real string) diag.Problem {
	return at.Warnf("link-case", "Link to '%s', which is spelt '%s'; most hosts mind the letter case", target, real)
}
