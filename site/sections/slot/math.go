package slot

import (
	"slices"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/mathpack"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Math is the verdict on math/: Invalid for a fault of format, and Warning for a missed threshold.
type Math struct {
	Verdict
	Index string
	Modes []mathpack.Verified // those that are well formed
}

type mathIndex struct {
	File     string
	Modes    []mathpack.Mode
	Problems []diag.Problem
}

// verifyMath reads each mode in a task of its own, which no change of threshold repeats.
func (d *Delivery) verifyMath() Math {
	dir, approval := d.Path(MathFolder), d.Manifest.Approval
	index := task.Run(d.runner, "slot-math", dir, dir, readMathIndex)
	if index.File == "" {
		return Math{Verdict: Verdict{Status: Missing}}
	}
	type result struct {
		Mode     mathpack.Verified
		Problems []diag.Problem
	}
	m, problems := Math{Index: index.File}, slices.Clone(index.Problems)
	for _, mode := range index.Modes { // each uses every processor, and one at a time bounds the memory
		r := task.Run(d.runner, "slot-mode", dir+"/"+mode.Name, []any{mode, approval.Review}, func(t *task.Task, _ []any) result {
			stats, err := mathpack.Verify(t.Reader, dir, mode, approval.Review)
			if err != nil {
				return result{Problems: []diag.Problem{diag.From(index.File, err)}}
			}
			_, size, _ := t.Sum(d.Path(MathFolder, mode.Events)) // it was just read
			return result{Mode: mathpack.Verified{Mode: mode, Stats: stats, Bytes: size}}
		})
		if problems = append(problems, r.Problems...); len(r.Problems) == 0 {
			m.Modes = append(m.Modes, r.Mode)
		}
	}
	m.Verdict = verdictOf(append(problems, approval.Judge(diag.File(index.File), m.Modes, len(m.Modes) == len(index.Modes))...))
	return m
}

func readMathIndex(t *task.Task, dir string) mathIndex {
	var files []string
	entries := t.Entries(dir)
	for _, entry := range entries {
		if entry.Kind == source.File {
			files = append(files, entry.Name)
		}
	}
	if len(entries) == 0 {
		return mathIndex{}
	}
	index := mathIndex{File: t.Find(dir, mathpack.IndexName)}
	if index.File == "" {
		return mathIndex{File: dir, Problems: []diag.Problem{diag.File(dir).Errorf("math-index", "There is no %s here; copy in the content of the math SDK's publish_files folder", mathpack.IndexName)}}
	}
	if root, err := jsondoc.Read(t.Reader, index.File); err != nil {
		index.Problems = []diag.Problem{diag.From(index.File, err)}
	} else {
		index.Modes, index.Problems = mathpack.ReadIndex(root, files)
	}
	return index
}
