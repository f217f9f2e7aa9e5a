package blueprint

import (
	"slices"

	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/words"
)

// Check gives the problems of one blueprint's text.
func Check(game *rules.Game, name, text string) []diag.Problem {
	root, err := rules.Parse(name, text)
	if err != nil {
		return []diag.Problem{diag.From(name, err)}
	}
	return problemsOf(game.Check(root), words.English())
}

// EachGapOnce keeps only the first of the warnings that say the same type has no template.
func EachGapOnce(problems []diag.Problem) []diag.Problem {
	seen := map[string]bool{}
	return slices.DeleteFunc(diag.Sorted(problems), func(problem diag.Problem) bool {
		if problem.Code != rules.NoTemplate {
			return false
		}
		repeated := seen[problem.Message]
		seen[problem.Message] = true
		return repeated
	})
}

func problemsOf(findings []rules.Finding, strings words.Words) []diag.Problem {
	problems := make([]diag.Problem, len(findings))
	for i, finding := range findings {
		var args []any
		for _, arg := range finding.Args {
			args = append(args, arg)
		}
		message := say(strings, "problem."+finding.Fault, args...)
		if finding.Hint != "" {
			message = say(strings, "problem.hint", message, finding.Hint)
		}
		problems[i] = diag.Problem{Position: finding.Position, Severity: finding.Severity, Code: finding.Code(), Message: message}
	}
	return problems
}

// say gives one of the section's own strings.
func say(strings words.Words, key string, args ...any) string {
	return strings.Say("blueprint."+key, args...)
}
