package slot

import (
	"slices"

	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/frontend"
	"github.com/playsite/playsite/site/tools/diag"
)

// Delivery is a theme as it stands. The pages, the reports and the export are all made from it, and none changes it.
type Delivery struct {
	Place
	Manifest     Manifest
	ManifestFile string
	Categories   []checklist.Category
	Assets       []Asset
	Studio       Asset
	Strays       []checklist.Stray
	Licences     []string // the files that must travel with its fonts
	Locales      []Locale // English first
	Math         Math
	FrontEnd     frontend.Game
	Atlas        []AtlasPage
	PassedOn     []string // the other files that the checklist declares
	Readiness    Readiness
}

// Asset is a row of the checklist, with what was found for it and what a game gets.
type Asset struct {
	Finding
	Entry Entry
}

// Shown reports whether the asset has a row in the report. Those left out only repeat another's picture.
func (a Asset) Shown() bool {
	return a.Listed || len(a.Files) > 0 || a.Entry.Fallback == derived
}

func (d Delivery) withStudio() []Asset { return append(slices.Clip(d.Assets), d.Studio) }

// Entries is assets.json. A game leaves out the pictures that are for marketing.
func (d Delivery) Entries(withMarketing bool) map[string]Entry {
	entries := map[string]Entry{d.Studio.Key: d.Studio.Entry}
	for _, a := range d.Assets {
		hasEntry := a.Mapped || len(a.Files) > 0
		if hasEntry && (withMarketing || !a.Spec.OutsideGame) {
			entries[a.Key] = a.Entry
		}
	}
	return entries
}

// Lacking names the required files that have one of some statuses.
func (d Delivery) Lacking(statuses ...Status) (names []string) {
	for _, a := range d.Assets {
		if a.Required && slices.Contains(statuses, a.Status) {
			names = append(names, a.Name)
		}
	}
	return names
}

// Problems is all that is wrong with the files that are there, bar the stray ones.
func (d Delivery) Problems() []diag.Problem {
	problems := slices.Clone(d.Math.Problems)
	for _, a := range d.withStudio() {
		problems = append(problems, a.Problems...)
	}
	for _, locale := range d.Locales {
		problems = append(problems, locale.Problems...)
	}
	return diag.Sorted(asWarnings(problems))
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

// ToMend is how many files are there, but not as asked.
func (p Progress) ToMend() int { return p.Invalid + p.Warnings }

// Progress counts the rows of a category. For "" it counts all, with the languages and the stray files among those to mend.
func (d Delivery) Progress(category string) (p Progress) {
	count := func(total *int, applies bool) {
		if applies {
			*total++
		}
	}
	for _, a := range d.withStudio() {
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
		for _, locale := range d.Locales {
			count(&p.Invalid, locale.Status == Invalid)
			count(&p.Warnings, locale.Status == Warning)
		}
	}
	return p
}
