package slot

import (
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/frontend"
	"github.com/playsite/playsite/site/sections/slot/mathpack"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/words"
)

// Report is report.json. Its paths are from the theme's folder.
type Report struct {
	Theme    string         `json:"theme"`
	Name     string         `json:"name"`
	Features []string       `json:"features"`
	Verdict  ReportVerdict  `json:"verdict"`
	Summary  Progress       `json:"summary"`
	Assets   []ReportAsset  `json:"assets"`
	Studio   ReportAsset    `json:"studio"`
	Locales  []ReportLocale `json:"locales"`
	Math     ReportMath     `json:"math"`
	FrontEnd ReportFile     `json:"frontend"`
	PassedOn []string       `json:"passedOn"`
}

// ReportVerdict is whether the theme can be submitted.
type ReportVerdict struct {
	Ready     bool           `json:"ready"`
	Obstacles []ReportRemark `json:"obstacles"`
	Notes     []ReportRemark `json:"notes"`
}

// ReportRemark is an obstacle or a note.
type ReportRemark struct {
	Area    string `json:"area"`
	Message string `json:"message"`
}

// ReportFile is the verdict on one file.
type ReportFile struct {
	Status   Status   `json:"status"`
	File     *string  `json:"file"`
	Problems []string `json:"problems"`
}

// ReportAsset is a row of the checklist, or a stray file, which has no key.
type ReportAsset struct {
	Key      string `json:"key"`
	Required bool   `json:"required"`
	ReportFile
	Category string      `json:"category,omitempty"`
	Expected string      `json:"expected,omitempty"`
	Fallback string      `json:"fallback,omitempty"`
	Found    media.Facts `json:"found,omitzero"`
}

// ReportLocale is a language.
type ReportLocale struct {
	Language string `json:"language"`
	ReportFile
	MissingKeys []string `json:"missingKeys"`
}

// ReportMath is the math package.
type ReportMath struct {
	ReportFile
	Modes    []mathpack.Verified `json:"modes"`
	Checks   []mathpack.Check    `json:"checks"`
	Approval mathpack.Approval   `json:"approval"`
}

// reportOf gives empty lists, and never null, so that programs can loop over them.
func reportOf(d Delivery) Report {
	r := Report{
		Theme:    d.ID,
		Name:     d.Manifest.Name,
		Features: orEmpty(d.Manifest.Features),
		Verdict:  ReportVerdict{d.Readiness.Ready(), reportRemarks(d.Readiness.Obstacles), reportRemarks(d.Readiness.Notes)},
		Summary:  d.Progress(""),
		Studio:   reportAsset(d.Place, d.Studio),
		Math: ReportMath{
			ReportFile: reportFile(d.Place, d.Math.Index, d.Math.Verdict),
			Modes:      orEmpty(d.Math.Modes),
			Checks:     orEmpty(d.Math.Checks),
			Approval:   d.Manifest.Approval,
		},
		FrontEnd: reportFile(d.Place, d.Path(frontend.Folder, frontend.Page), frontEndVerdict(d.FrontEnd)),
		PassedOn: orEmpty(d.localAll(d.PassedOn)),
	}
	for _, a := range d.Assets {
		if a.Shown() && !a.Open {
			r.Assets = append(r.Assets, reportAsset(d.Place, a))
		}
	}
	for _, stray := range d.Strays {
		r.Assets = append(r.Assets, reportStray(d.Place, stray))
	}
	for _, l := range d.Locales {
		r.Locales = append(r.Locales, ReportLocale{l.Lang, reportFile(d.Place, l.File, l.Verdict), orEmpty(l.Lacks)})
	}
	return r
}

func orEmpty[T any](list []T) []T { return append([]T{}, list...) }

func reportRemarks(remarks []diag.Problem) []ReportRemark {
	reported := []ReportRemark{}
	for _, remark := range remarks {
		reported = append(reported, ReportRemark{remark.Code, remark.Message})
	}
	return reported
}

func reportAsset(place Place, a Asset) ReportAsset {
	return ReportAsset{
		Key:        a.Key,
		Required:   a.Required,
		ReportFile: reportFile(place, a.File, a.Verdict),
		Category:   a.Category,
		Expected:   a.Name,
		Fallback:   a.Entry.Fallback,
		Found:      a.Found,
	}
}

func reportStray(place Place, stray checklist.Stray) ReportAsset {
	r := ReportFile{Status: Invalid, Problems: []string{stray.Problem.Message}}
	if stray.File != "" {
		r.File = new(place.Local(stray.File))
	}
	return ReportAsset{ReportFile: r}
}

func reportFile(place Place, file string, v Verdict) ReportFile {
	problems := place.Describe(words.English(), file, v.Problems)
	r := ReportFile{Status: v.Status, Problems: orEmpty(problems)}
	if v.Status != Missing {
		r.File = new(place.Local(file))
	}
	return r
}
