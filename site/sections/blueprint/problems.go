package blueprint

import (
	"slices"

	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/words"
)

// Check gives the problems of one blueprint's text.
func Check(game *rules.Game, library rules.Library, name, text string) []diag.Problem {
	root, err := rules.Parse(name, text)
	if err != nil {
		return []diag.Problem{diag.From(name, err)}
	}
	return problemsOf(game.Check(root, library))
}

// IsUnchecked reports whether a problem says that a blueprint could not be fully checked.
func IsUnchecked(problem diag.Problem) bool { return rules.IsUnchecked(problem.Code) }

func problemsOf(findings []rules.Finding) []diag.Problem {
	problems := make([]diag.Problem, len(findings))
	for i, finding := range findings {
		problems[i] = phraseOf(finding).Error(finding.Position, finding.Code())
		problems[i].Severity = finding.Severity
	}
	return problems
}

func phraseOf(finding rules.Finding) words.Phrase {
	phrase := words.Of("blueprint.problem." + finding.Fault)
	for _, arg := range finding.Args {
		phrase.Args = append(phrase.Args, arg)
	}
	if finding.Hint == "" {
		return phrase
	}
	return words.Of("blueprint.problem.hint", phrase, finding.Hint)
}

// translated is some problems as a page lists them.
func translated(problems []diag.Problem, w words.Words) []diag.Problem {
	problems = slices.Clone(problems)
	for i, problem := range problems {
		problems[i].Message = w.Message(problem)
	}
	return diag.Sorted(problems)
}
