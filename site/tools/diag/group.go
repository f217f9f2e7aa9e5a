package diag

// How many warnings are shown before the rest are only counted.
const (
	mostCopies  = 3  // of one message
	mostKindred = 10 // different messages under one code
)

// Group is a problem to show, and how many more it stands for.
type Group struct {
	Problem
	Copies  int // further problems with the same message
	Kindred int // further problems with the same code
}

// Grouped folds warnings that repeat into the first of them, so that they do not bury the rest.
// Every error is kept.
func Grouped(problems []Problem) []Group {
	type wording struct{ code, message string }
	total := map[wording]int{}
	for _, problem := range problems {
		total[wording{problem.Code, problem.Message}]++
	}

	var groups []Group
	first := map[wording]int{}   // the group that stands for a message's copies
	byCode := map[string][]int{} // the groups shown under a code
	for _, problem := range problems {
		key, shown := wording{problem.Code, problem.Message}, byCode[problem.Code]
		i, seen := first[key]
		switch {
		case problem.Severity == Error:
			groups = append(groups, Group{Problem: problem})
		case seen && total[key] > mostCopies:
			groups[i].Copies++
		case len(shown) == mostKindred:
			groups[shown[mostKindred-1]].Kindred++
		default:
			first[key] = len(groups)
			byCode[problem.Code] = append(shown, len(groups))
			groups = append(groups, Group{Problem: problem})
		}
	}
	return groups
}
