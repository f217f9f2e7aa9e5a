package slot

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/mathpack"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/tools/diag"
)

// The two files that programs read, in a theme's folder.
const (
	AssetsName = "assets.json"
	ReportName = "report.json"
)

// Report is report.json. Its paths are from the theme's folder.
type Report struct {
	Theme    string         `json:"theme"`
	Name     string         `json:"name"`
	Features []string       `json:"features"`
	Summary  Progress       `json:"summary"`
	Assets   []ReportAsset  `json:"assets"`
	Studio   ReportAsset    `json:"studio"`
	Locales  []ReportLocale `json:"locales"`
	Math     ReportMath     `json:"math"`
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
	Approval mathpack.Approval   `json:"approval"`
}

// Report gives the delivery as report.json has it.
func (d *Delivery) Report() Report {
	r := Report{Theme: d.ID, Name: d.Manifest.Name, Features: append([]string{}, d.Manifest.Features...), Summary: d.Progress(""), Studio: d.reportAsset(d.Studio),
		Math: ReportMath{d.reportFile(d.Math.Index, d.Math.Verdict), append([]mathpack.Verified{}, d.Math.Modes...), d.Manifest.Approval}}
	for _, a := range d.Assets {
		if a.Shown() && !a.Open {
			r.Assets = append(r.Assets, d.reportAsset(a))
		}
	}
	for _, stray := range d.Strays {
		r.Assets = append(r.Assets, ReportAsset{ReportFile: d.reportStray(stray)})
	}
	for _, l := range d.Locales {
		r.Locales = append(r.Locales, ReportLocale{l.Lang, d.reportFile(l.File, l.Verdict), append([]string{}, l.Lacks...)})
	}
	return r
}

func (d *Delivery) reportAsset(a *Asset) ReportAsset {
	return ReportAsset{a.Key, a.Required, d.reportFile(a.File, a.Verdict), a.Category, a.Name, a.Entry.Fallback, a.Found}
}

func (d *Delivery) reportStray(stray checklist.Stray) ReportFile {
	r := ReportFile{Status: Invalid, Problems: []string{stray.Problem.Message}}
	if stray.File != "" {
		r.File = new(d.Local(stray.File))
	}
	return r
}

func (d *Delivery) reportFile(file string, v Verdict) ReportFile {
	r := ReportFile{Status: v.Status, Problems: append([]string{}, d.Describe(file, v.Problems)...)}
	if v.Status != Missing {
		r.File = new(d.Local(file))
	}
	return r
}

// Describe words the problems of a file, each with its place if that is not just the file.
func (d *Delivery) Describe(file string, problems []diag.Problem) (lines []string) {
	for _, p := range problems {
		switch name := strings.TrimPrefix(p.File, d.Path()+"/"); {
		case p.Line > 1:
			lines = append(lines, fmt.Sprintf("%s:%d: %s", name, p.Line, p.Message))
		case p.File != file:
			lines = append(lines, name+": "+p.Message)
		default:
			lines = append(lines, p.Message)
		}
	}
	return lines
}

// Entries is assets.json. A game leaves out the pictures that are for marketing.
func (d *Delivery) Entries(withMarketing bool) map[string]Entry {
	entries := map[string]Entry{d.Studio.Key: d.Studio.Entry}
	for _, a := range d.Assets {
		if (a.Mapped || len(a.Files) > 0) && (withMarketing || !a.Spec.OutsideGame) {
			entries[a.Key] = a.Entry
		}
	}
	return entries
}

func (d *Delivery) publishReports() {
	task.Do(d.runner, "slot-report", d.Path(), d, func(t *task.Task, d *Delivery) {
		for name, value := range map[string]any{AssetsName: d.Entries(true), ReportName: d.Report()} {
			data, err := json.Marshal(value)
			if err != nil {
				panic(err) // plain data
			}
			t.Write(d.Path(name), data)
		}
		t.Report(d.Problems()...)
	})
}

// missingProblem sums up the missing files in one warning.
func (d *Delivery) missingProblem() []diag.Problem {
	names := d.Lacking(Missing)
	if len(names) == 0 || d.Manifest.InProgress {
		return nil
	}
	subject := fmt.Sprintf("%d required files are", len(names))
	if len(names) == 1 {
		subject = "1 required file is"
	}
	return []diag.Problem{diag.File(d.ManifestFile).Warnf("missing-assets",
		`%s missing: %s; see the page /%s/, or set "inProgress": true to be told there only`, subject, SumUp(names), d.Path())}
}
