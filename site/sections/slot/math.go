package slot

import (
	"path"
	"slices"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/mathpack"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Math is the verdict on math/: Invalid for a fault of format, and Warning for a missed limit that blocks.
type Math struct {
	Verdict
	Index  string
	Modes  []mathpack.Verified // those that are well formed
	Checks []mathpack.Check
}

// verifyMath reads each mode in a task of its own, which no change of threshold repeats.
func verifyMath(r *task.Runner, place Place, approval, stake mathpack.Approval) Math {
	dir := place.Path(MathFolder)
	index := task.Run(r, "slot-math", dir, dir, readMathIndex)
	if index.File == "" {
		return Math{Verdict: Verdict{Status: Missing}}
	}
	var modes []mathpack.Verified
	problems := slices.Clone(index.Problems)
	for _, mode := range index.Modes { // each uses every processor, and one at a time bounds the memory
		result := task.Run(r, "slot-mode", dir+"/"+mode.Name, modeParams{index.File, mode, approval.Review}, verifyMode)
		problems = append(problems, result.Problems...)
		if len(result.Problems) == 0 {
			modes = append(modes, result.Mode)
		}
	}
	isComplete := len(modes) == len(index.Modes)
	checks := approval.Checks(stake, modes, isComplete)
	problems = append(problems, mathpack.Missed(diag.File(index.File), checks)...)
	return Math{verdictOf(problems), index.File, modes, checks}
}

// OwnLimits names the settings by which the math was judged that are not Stake's.
func (m Math) OwnLimits() (settings []string) {
	for _, check := range m.Checks {
		for _, limit := range check.Limits {
			if limit.Own && !slices.Contains(settings, limit.Setting) {
				settings = append(settings, limit.Setting)
			}
		}
	}
	return settings
}

type mathIndex struct {
	File     string // "" if the theme has no math
	Modes    []mathpack.Mode
	Problems []diag.Problem
}

func readMathIndex(t *task.Task, dir string) mathIndex {
	entries := t.Entries(dir)
	if len(entries) == 0 {
		return mathIndex{}
	}
	file := t.Find(dir, mathpack.IndexName)
	if file == "" {
		problem := phrase.Of("index.missing", mathpack.IndexName).Error(diag.File(dir), "math-index")
		return mathIndex{File: dir, Problems: []diag.Problem{problem}}
	}
	root, err := jsondoc.Read(t, file)
	if err != nil {
		return mathIndex{File: file, Problems: []diag.Problem{diag.From(file, err)}}
	}
	var beside []string
	for _, entry := range entries {
		if entry.Kind == source.File {
			beside = append(beside, entry.Name)
		}
	}
	modes, problems := mathpack.ReadIndex(root, beside)
	return mathIndex{file, modes, problems}
}

type modeParams struct {
	Index  string
	Mode   mathpack.Mode
	Review mathpack.Review
}

type modeResult struct {
	Mode     mathpack.Verified
	Problems []diag.Problem
}

func verifyMode(t *task.Task, p modeParams) modeResult {
	dir := path.Dir(p.Index)
	stats, err := mathpack.Verify(t, dir, p.Mode, p.Review)
	if err != nil {
		return modeResult{Problems: []diag.Problem{diag.From(p.Index, err)}}
	}
	_, size, _ := t.Sum(path.Join(dir, p.Mode.Events)) // it was just read
	return modeResult{Mode: mathpack.Verified{Mode: p.Mode, Stats: stats, Bytes: size}}
}
