package slot

import (
	"slices"

	"github.com/playsite/playsite/site/sections/slot/frontend"
	"github.com/playsite/playsite/site/tools/diag"
)

// Status is the verdict on a file.
type Status string

// With a Warning the file is used all the same; an Invalid one gives way to its fallback.
const (
	OK      Status = "ok"
	Warning Status = "warning"
	Invalid Status = "invalid"
	Missing Status = "missing"
)

// Usable reports whether the game gets the file.
func (s Status) Usable() bool { return s == OK || s == Warning }

// Verdict is a status with its reasons. Here an error only makes a file invalid: it stops no build.
type Verdict struct {
	Status   Status
	Problems []diag.Problem
}

func verdictOf(problems []diag.Problem) Verdict {
	switch {
	case diag.Fail(problems, false):
		return Verdict{Invalid, problems}
	case len(problems) > 0:
		return Verdict{Warning, problems}
	}
	return Verdict{Status: OK}
}

func frontEndVerdict(game frontend.Game) Verdict {
	if !game.HasPage {
		return Verdict{Missing, game.Problems}
	}
	return verdictOf(game.Problems)
}

// withWarnings is the verdict with more problems, none of which makes the file invalid.
func (v Verdict) withWarnings(problems ...diag.Problem) Verdict {
	if len(problems) > 0 && v.Status == OK {
		v.Status = Warning
	}
	v.Problems = slices.Concat(v.Problems, asWarnings(problems))
	return v
}

func asWarnings(problems []diag.Problem) (warnings []diag.Problem) {
	for _, problem := range problems {
		warnings = append(warnings, problem.AsWarning())
	}
	return warnings
}
