package slot

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/atlas"
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/media"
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

// note adds a warning.
func (v *Verdict) note(problem diag.Problem) {
	if v.Problems = append(v.Problems, problem.AsWarning()); v.Status == OK {
		v.Status = Warning
	}
}

// Asset is a row of the checklist, with what was found for it.
type Asset struct {
	checklist.Row
	Verdict
	Name     string // that its file should have
	File     string // in the portal
	Found    media.Facts
	Sheet    atlas.Sheet
	StandIns []string // the keys that are delivered in its place
	Hint     string   // a stray file that was probably meant for it
	Entry    Entry
	Preview  Preview

	beside  []string // files that go with File
	picture *picture
	same    *Asset // the one whose content it uses
	settled bool
}

// Shown reports whether the asset has a row in the report. Those left out only repeat another's picture.
func (a *Asset) Shown() bool {
	return a.Listed || len(a.Files) > 0 || a.Entry.Fallback == derived
}

// Delivery is a theme as it stands.
type Delivery struct {
	ID           string
	Manifest     Manifest
	ManifestFile string
	Categories   []checklist.Category
	Assets       []*Asset
	Studio       *Asset
	Strays       []checklist.Stray
	Licences     []string // the files that must travel with its fonts
	Locales      []Locale // English first
	Math         Math
	Atlas        []AtlasPage

	runner *task.Runner
	byKey  map[string]*Asset
	queued []func()
}

// Assess checks a theme, and publishes what a game loads of it under its folder.
// It gives nil if the theme's manifest has errors.
func Assess(r *task.Runner, id string) *Delivery {
	d := assess(r, id, false)
	if d != nil {
		d.finish()
	}
	return d
}

// queue keeps a task for finish, so that small pictures are drawn while an atlas page is.
func (d *Delivery) queue(start func()) { d.queued = append(d.queued, start) }

func (d *Delivery) finish() { task.Each(d.runner, d.queued, func(start func()) { start() }) }

func assess(r *task.Runner, id string, preview bool) *Delivery {
	p := task.Run(r, "slot-plan", path.Join(Folder, id), id, readPlan)
	if p == nil {
		return nil
	}
	d := &Delivery{ID: id, Manifest: p.Manifest, ManifestFile: p.ManifestFile, Categories: p.Categories, Strays: p.Strays, runner: r, byKey: map[string]*Asset{}}
	for _, stray := range p.Strays {
		r.Add(&task.Output{Problems: []diag.Problem{stray.Problem.AsWarning()}})
	}
	if !preview {
		d.Strays = unnamed(d.Path(), p.Strays)
	}
	d.Assets = task.Map(r, p.Rows, d.inspect)
	d.Studio = d.inspect(studioRow(p.Studio))
	d.Studio.Name = p.StudioName
	for _, a := range d.Assets {
		d.byKey[a.Key] = a
	}
	d.crossCheck(p.Licences)
	d.Locales = task.Run(r, "slot-locales", d.Path(localesFolder), p.Locales, d.readLocales)
	d.Math = d.verifyMath()
	d.resolve()
	d.publishReports()
	return d
}

// unnamed is stray files as others may see them. They could be anything, such as a contract.
func unnamed(dir string, strays []checklist.Stray) []checklist.Stray {
	problem := diag.File(dir).Warnf("stray-file", "A file in the theme's folder is not used; 'site check' and 'site serve' name it")
	return slices.Repeat([]checklist.Stray{{Problem: problem}}, len(strays))
}

func studioRow(files []string) checklist.Row {
	return checklist.Row{Key: "brand.studio", Group: "brand.studio", Category: "branding", Listed: true, Files: files, Engine: true,
		Spec: checklist.Spec{Type: checklist.Type{Formats: []string{"png"}}, Size: []int{512, 512}, Alpha: true}}
}

func (d *Delivery) withStudio() []*Asset { return append(slices.Clip(d.Assets), d.Studio) }

// Path is the full name, in the portal and in the site, of something in the theme's folder.
func (d *Delivery) Path(name ...string) string {
	return path.Join(Folder, d.ID, path.Join(name...))
}

// Local reverses Path. A file that themes share is given a place among the assets.
func (d *Delivery) Local(name string) string {
	if rest, ok := strings.CutPrefix(name, d.Path()+"/"); ok || name == "" {
		return rest
	}
	return path.Join(assetsFolder, path.Base(name))
}

// Progress counts a theme's rows, or a category's.
type Progress struct {
	Required  int `json:"required"`
	Delivered int `json:"delivered"` // of the required ones
	Missing   int `json:"missing"`   // of the required ones
	Invalid   int `json:"invalid"`
	Warnings  int `json:"warnings"`
}

// Percent is the part of the required files that is delivered, rounded down.
func (p Progress) Percent() int {
	if p.Required == 0 {
		return 100
	}
	return 100 * p.Delivered / p.Required
}

// Progress counts the rows of a category, or all of them and the stray files for "".
func (d *Delivery) Progress(category string) (p Progress) {
	count := func(total *int, applies bool) {
		if applies {
			*total++
		}
	}
	for _, a := range d.Assets {
		if category == "" || a.Category == category {
			count(&p.Required, a.Required)
			count(&p.Delivered, a.Required && a.Status.Usable())
			count(&p.Missing, a.Required && a.Status == Missing)
			count(&p.Invalid, a.Status == Invalid)
			count(&p.Warnings, a.Status == Warning)
		}
	}
	if category == "" {
		p.Invalid += len(d.Strays)
	}
	return p
}

// Lacking names the required files that have one of some statuses.
func (d *Delivery) Lacking(statuses ...Status) (names []string) {
	for _, a := range d.Assets {
		if a.Required && slices.Contains(statuses, a.Status) {
			names = append(names, a.Name)
		}
	}
	if english := d.Locales[0]; slices.Contains(statuses, english.Status) {
		names = append(names, d.Local(english.File))
	}
	return names
}

// Problems is all that is wrong with the files that are there, bar the stray ones.
func (d *Delivery) Problems() []diag.Problem {
	problems := slices.Concat(d.Studio.Problems, d.Math.Problems)
	for _, a := range d.Assets {
		problems = append(problems, a.Problems...)
	}
	for _, locale := range d.Locales {
		problems = append(problems, locale.Problems...)
	}
	for i, problem := range problems {
		problems[i] = problem.AsWarning()
	}
	return diag.Sorted(problems)
}

// SumUp words a long list by its first few names.
func SumUp(names []string) string {
	const few = 3
	if len(names) <= few+1 {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:few], ", "), len(names)-few)
}
