package pipeline

import (
	"cmp"

	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/tools/diag"
)

// Acceptance is a kind of warning that the author knows of, and need not hear again.
type Acceptance struct {
	Code string `json:"code"`
	Path string `json:"path"` // a pattern as in .gitignore; "" for anywhere
}

// Accepts gives a test for the warnings that site.json accepts. No error can be.
func (s Settings) Accepts() func(diag.Problem) bool {
	paths := map[string]*holdback.List{}
	for _, accepted := range s.Accept {
		if paths[accepted.Code] == nil {
			paths[accepted.Code] = &holdback.List{}
		}
		paths[accepted.Code].Add(".", cmp.Or(accepted.Path, "*"))
	}
	return func(problem diag.Problem) bool {
		list := paths[problem.Code]
		// A problem may be a folder's own, so it is matched as one.
		return list != nil && problem.Severity == diag.Warning && list.Matches(problem.File, true)
	}
}
