package slot

import (
	"image"
	"path"
	"slices"

	"github.com/playsite/playsite/site/sections/slot/atlas"
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
)

// maxSide is the most that WebP can hold, and about the most that a graphics card can.
const maxSide = 16383

// Finding is a row of the checklist, with the verdict on its files.
type Finding struct {
	checklist.Row
	Verdict
	Name      string // that its file should have
	File      string // in the portal
	Sum       digest.Sum
	Found     media.Facts
	Drawn     image.Rectangle // outside it, an image is clear
	Beside    []string        // files of other formats that go with File
	Sheet     atlas.Sheet
	SheetFile string
	StandIns  []string // the keys that are delivered in its place
	Hint      string   // a stray file that was probably meant for it
}

// delivered reports whether the row has a usable file of its own.
func (f Finding) delivered() bool { return f.Status.Usable() && slices.Contains(f.Files, f.File) }

// judgeRow judges a row's files. The first that can be used is the asset, and the others go with it or are too many.
func judgeRow(place Place, row checklist.Row, files []probed) Finding {
	missing := Finding{Row: row, Name: row.FileName(place.ID), Verdict: Verdict{Status: Missing}}
	if len(files) == 0 {
		return missing
	}
	for i, file := range files {
		if f := withFile(missing, file); f.Status.Usable() {
			return withOthers(place, f, slices.Concat(files[:i], files[i+1:]))
		}
	}
	return withFile(missing, files[0])
}

// withFile gives the finding as it would be with one file.
func withFile(f Finding, file probed) Finding {
	f.File, f.Sum, f.Found, f.Drawn = file.File, file.Sum, file.Facts, file.Drawn
	problems := judgeFile(f.Spec, f.Name, file)
	if f.Spec.Sheet && !diag.Fail(problems, false) {
		f.Sheet, f.SheetFile = file.Sheet.Sheet, file.Sheet.File
		problems = slices.Concat(problems, file.Sheet.Problems)
	}
	f.Verdict = verdictOf(problems)
	return f
}

func judgeFile(spec checklist.Spec, expectedName string, file probed) []diag.Problem {
	at := diag.File(file.File)
	if isJSON(file.File) {
		return []diag.Problem{phrase.Of("lone-json", expectedName).Error(at, "asset-format")}
	}
	if len(file.Problems) > 0 {
		return file.Problems
	}
	problems := spec.Judge(file.File, file.Facts)
	if drawn := file.Drawn.Size(); spec.Atlas && longestSide(drawn) > atlas.MaxSprite {
		problems = append(problems, phrase.Of("over-atlas", drawn.X, drawn.Y, atlas.MaxSprite).Error(at, "asset-size"))
	}
	if size := file.size(); longestSide(size) > maxSide {
		problems = append(problems, phrase.Of("over-side", size.X, size.Y, maxSide).Error(at, "limit"))
	}
	return problems
}

func longestSide(size image.Point) int { return max(size.X, size.Y) }

// withOthers adds the row's other files: one of each format that may go with the asset's own.
func withOthers(place Place, f Finding, others []probed) Finding {
	formats := []string{checklist.FormatOf(f.File)}
	for _, other := range others {
		format := checklist.FormatOf(other.File)
		if slices.Contains(formats, format) || !slices.Contains(f.Spec.Beside, format) {
			duplicate := phrase.Of("duplicate", place.Local(other.File), place.Local(f.File))
			f.Verdict = f.withWarnings(duplicate.Warning(diag.File(other.File), "duplicate-asset"))
			continue
		}
		formats = append(formats, format)
		if problems := judgeBeside(other); len(problems) > 0 {
			f.Verdict = f.withWarnings(problems...)
		} else {
			f.Beside = append(f.Beside, other.File)
		}
	}
	return f
}

func judgeBeside(file probed) []diag.Problem {
	isAsNamed := isJSON(file.File) || file.Facts.Format == checklist.FormatOf(file.File)
	if isAsNamed || len(file.Problems) > 0 {
		return file.Problems
	}
	misnamed := phrase.Of("format.beside", path.Base(file.File), checklist.FormatName(file.Facts.Format))
	return []diag.Problem{misnamed.Warning(diag.File(file.File), "asset-format")}
}
