package pipeline

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/links"
	"github.com/playsite/playsite/site/tools/workers"
)

// Gather merges tasks' outputs into a result, and checks what only the whole of them can tell.
func (p *Portal) Gather(tree *source.Tree, settings Settings, outputs []*task.Output) *Result {
	r := &Result{Tree: tree, Settings: settings, Held: task.StillHeld(outputs), cache: p.Cache}
	var problems []diag.Problem
	for _, output := range outputs {
		problems = append(problems, output.Problems...)
		r.Isolated = append(r.Isolated, output.Isolated...)
	}
	claims := claimsOf(outputs)
	var clashes []diag.Problem
	var published links.Site
	workers.Together(
		func() { r.Files, clashes = settle(claims) },
		func() { published = r.addressesOf(claims) })
	problems = append(problems, clashes...)
	problems = append(problems, checkLinks(published, outputs, diag.Fail(problems, false))...)

	problems = diag.Sorted(problems)
	r.Problems = slices.DeleteFunc(problems, settings.Accepts())
	r.Accepted = len(problems) - len(r.Problems)
	return r
}

// claim is a file that a task would publish.
type claim struct {
	*task.File
	owner string // the source to blame
}

func (c claim) String() string {
	if c.Source == "" {
		return "what is generated for '" + cmp.Or(c.owner, "/") + "'"
	}
	return "'" + c.owner + "'"
}

func (c claim) clash(format string, args ...any) diag.Problem {
	return diag.File(c.owner).Errorf("clash", format, args...)
}

func claimsOf(outputs []*task.Output) (claims []claim) {
	for _, output := range outputs {
		for i, file := range output.Files {
			claims = append(claims, claim{&output.Files[i], cmp.Or(file.Source, output.Subject)})
		}
	}
	slices.SortFunc(claims, func(a, b claim) int {
		if order := strings.Compare(a.Path, b.Path); order != 0 {
			return order
		}
		return strings.Compare(a.owner, b.owner)
	})
	return claims
}

// settle gives one file for each path, and the clashes between them.
func settle(claims []claim) (files []task.File, clashes []diag.Problem) {
	clash := func(a, b claim, format string) {
		if a.Source == "" && b.Source != "" {
			a, b = b, a // blame a file that the author can rename
		}
		clashes = append(clashes, a.clash(format, a, b, a.Path))
	}
	byFolded := make(map[string]claim, len(claims))
	files = make([]task.File, 0, len(claims))
	for _, c := range claims {
		key := filename.Fold(c.Path)
		first, taken := byFolded[key]
		switch {
		case !taken:
			byFolded[key] = c
			files = append(files, *c.File)
			if strings.HasPrefix(key, ".playsite-") {
				clashes = append(clashes, c.clash("Names that start with .playsite- are kept for the output folder's own use"))
			}
		case first.Path != c.Path && strings.EqualFold(first.Path, c.Path):
			clash(first, c, "%s and %s differ only by letter case, which many systems cannot tell apart at /%s")
		case first.Path != c.Path:
			clash(first, c, "%s and %s differ only by how their accents are encoded, which many systems cannot tell apart at /%s")
		case first.Sum != c.Sum && !filename.Contains(task.AssetFolder, c.Path):
			clash(first, c, "%s and %s would both be published at /%s")
		}
	}
	return files, append(clashes, folderClashes(claims, byFolded)...)
}

// folderClashes finds the folders that are spelt in two ways, or that a file stands in the place of.
func folderClashes(claims []claim, files map[string]claim) (clashes []diag.Problem) {
	spellings := make(map[string]string, len(claims))
	for _, c := range claims {
		for folder := path.Dir(c.Path); folder != "."; folder = path.Dir(folder) {
			key := filename.Fold(folder)
			other, seen := spellings[key]
			if other == folder {
				break
			}
			spellings[key] = folder
			if seen {
				clashes = append(clashes, c.clash(
					"The folders /%s and /%s differ only by letter case, which many systems cannot tell apart", other, folder))
			}
			if file, taken := files[key]; taken {
				clashes = append(clashes, file.clash("%s would be published at /%s, where the site needs a folder", file, file.Path))
			}
		}
	}
	return clashes
}

func (r *Result) addressesOf(claims []claim) links.Site {
	heldAt := task.HeldAt(r.Held)
	published := links.NewSite(len(claims), func(target string) string {
		held, _ := heldAt(target)
		return held.Why
	})
	for _, c := range slices.Backward(claims) { // so that of two that clash, the one that is settled on stays
		published.Add(c.Path)
	}
	return published
}

// checkLinks passes over the generated pages once something has failed, since
// their links to what it would have made are no fault of their own.
func checkLinks(published links.Site, outputs []*task.Output, failed bool) []diag.Problem {
	problems := make([][]diag.Problem, len(outputs))
	_ = workers.Each(len(outputs), func(i int) error {
		for _, set := range outputs[i].Links {
			if written := set.Places != nil; written || !failed {
				problems[i] = append(problems[i], published.Check(set)...)
			}
		}
		return nil
	})
	return slices.Concat(problems...)
}
