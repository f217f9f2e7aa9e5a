package slot

import (
	"maps"
	"slices"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/frontend"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/picture"
)

// assessment is a delivery, with what it takes to draw its pictures.
type assessment struct {
	Delivery
	Contents map[string]content // by key
	Pictures []picture.Plan     // those that a game loads
}

// Assess checks a theme, and publishes under its folder what a game loads of it, and the screenshots that it lacks.
// It gives false if the theme's manifest has errors.
func Assess(r *task.Runner, id string) (Delivery, bool) {
	theme, ok := assess(r, Place{id}, false)
	if ok {
		publishGameFiles(r, theme.Delivery)
		publishPictures(r, theme.Pictures)
		composeScreenshots(r, theme)
	}
	return theme.Delivery, ok
}

// assess takes a theme through its steps. Each makes new values from those before it, and changes none.
func assess(r *task.Runner, place Place, namesStrays bool) (assessment, bool) {
	p := task.Run(r, "slot-plan", place.Path(), place, readPlan)
	if p == nil {
		return assessment{}, false
	}
	strays := p.Strays
	if !namesStrays {
		strays = unnamed(place, strays)
	}

	inspect := func(row checklist.Row) Finding { return judgeRow(place, row, probeRow(r, row)) }
	findings := task.Map(r, p.Rows, inspect)
	findings = crossCheck(place, findings, strays, p.Licences)
	studio := inspect(p.Studio)
	studio.Name = p.StudioName

	all := append([]Finding{studio}, findings...)
	contents := chooseContents(all, p.Manifest.Name)
	pages, pagePictures := pack(r, place, all, contents)
	generated := planGenerated(r, place, all, contents)
	assets := resolve(place, all, sources{contents, pages, generated}, p.Manifest.Settings)

	gameFolder := place.Path(frontend.Folder)
	d := Delivery{
		Place:        place,
		Manifest:     p.Manifest,
		ManifestFile: p.ManifestFile,
		Categories:   p.Categories,
		Studio:       assets[0],
		Assets:       assets[1:],
		Strays:       strays,
		Licences:     licencesInUse(findings, p.Licences),
		Locales:      task.Run(r, "slot-locales", place.Path(localesFolder), p.Locales, readLocales),
		Math:         verifyMath(r, place, p.Manifest.Approval, p.StakeApproval),
		FrontEnd:     task.Run(r, "slot-game", gameFolder, gameFolder, frontend.Check),
		PassedOn:     p.PassedOn,
		Atlas:        pages,
	}
	d.Readiness = readinessOf(d)
	// The atlas goes first, so that the small pictures are drawn while its pages are.
	pictures := slices.AppendSeq(pagePictures, maps.Values(generated))
	return assessment{d, contents, pictures}, true
}

// unnamed is stray files as others may see them. They could be anything, such as a contract.
func unnamed(place Place, strays []checklist.Stray) []checklist.Stray {
	problem := phrase.Of("stray.unnamed").Warning(diag.File(place.Path()), "stray-file")
	return slices.Repeat([]checklist.Stray{{Problem: problem}}, len(strays))
}
