// Package export gathers what Stake Engine is given for a slot theme: the front
// end, the math package, the books to review and the validation report.
package export

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/playsite/playsite/site/pipeline"
	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot"
	"github.com/playsite/playsite/site/sections/slot/frontend"
	"github.com/playsite/playsite/site/sections/slot/mathpack"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
)

// Package is an export, ready to publish unless its result has failed.
type Package struct {
	*pipeline.Result
	Readiness slot.Readiness
	Composed  []string // the screenshots that were made for it
}

// UnknownTheme is the error for an id that the portal does not have.
type UnknownTheme struct {
	ID    string
	Known []string
}

func (e UnknownTheme) Error() string {
	hint := cmp.Or(diag.DidYouMean(e.ID, e.Known), "; a theme is a folder in slots/ that holds slot.json")
	return fmt.Sprintf("there is no theme '%s'%s", e.ID, hint)
}

// Make checks a theme and gathers its export. A required file that is missing or
// unusable is an error, unless placeholders are allowed.
func Make(portal *pipeline.Portal, id string, allowPlaceholders bool) (*Package, error) {
	tree := portal.Tree()
	checks := portal.Runner(tree)
	ids := task.Run(portal.Runner(tree), "list", slot.Folder, true, slot.Themes)
	if !slices.Contains(ids, id) {
		return nil, UnknownTheme{id, ids}
	}
	settings := pipeline.LoadSettings(checks, "")
	holdback.Portal.Set(checks, holdback.Policy{Patterns: settings.Patterns})
	d, ok := slot.Assess(checks, id)
	assessed := portal.Gather(tree, pipeline.Settings{}, checks.Outputs())
	if !ok || checks.Err() != nil {
		return &Package{Result: assessed}, checks.Err()
	}

	r := portal.Runner(tree)
	gameFolder := d.Path(frontend.Folder)
	game := frontEndParams{gameFolder, d.Manifest.Name, d.FrontEnd.HasPage, d.Licences}
	task.Do(r, "slot-front-end", gameFolder, game, copyFrontEnd)
	r.Report(d.FrontEnd.Problems...)
	task.WriteJSON(r, path.Join(frontend.Folder, slot.AssetsName), d.Entries(false))
	if d.Math.Status.Usable() {
		task.Do(r, "slot-export-math", d.Path(), d.Math, copyMath)
	}
	r.Add(&task.Output{Subject: d.Path(), Files: pickAssets(d, assessed)})
	r.Report(raiseToErrors(d, assessed.Problems, allowPlaceholders)...)

	p := &Package{Result: portal.Gather(tree, settings, r.Outputs()), Readiness: d.Readiness, Composed: composed(d)}
	if p.Failed(false) {
		return p, r.Err()
	}
	task.Do(r, "slot-documents", d.Path(), documentParams{d, shareable(d, p.Result)}, writeDocuments)
	if err := addZip(r, d.Path(), p.Result); err != nil {
		return nil, err
	}
	p.Result = portal.Gather(tree, settings, r.Outputs())
	return p, r.Err()
}

// raiseToErrors raises to errors what a build only warns of, but an export cannot have.
func raiseToErrors(d slot.Delivery, warnings []diag.Problem, allowPlaceholders bool) []diag.Problem {
	problems := slices.DeleteFunc(slices.Clone(warnings), func(p diag.Problem) bool {
		return slices.ContainsFunc(d.Math.Problems, func(original diag.Problem) bool { return original.AsWarning() == p })
	})
	problems = append(problems, d.Math.Problems...)
	lacking := d.Lacking(slot.Missing, slot.Invalid)
	if english := d.Locales[0]; !english.Status.Usable() {
		lacking = append(lacking, d.Local(english.File))
	}
	if len(lacking) > 0 && !allowPlaceholders {
		problems = append(problems, diag.File(d.ManifestFile).Errorf("missing-assets",
			"Required files are missing or unusable: %s; deliver them, or export with --allow-placeholders", firstFew(lacking)))
	}
	return problems
}

const marketingFolder = "marketing"

func composed(d slot.Delivery) (files []string) {
	for _, a := range d.Assets {
		if a.IsComposed() {
			files = append(files, path.Join(marketingFolder, a.Name))
		}
	}
	return files
}

func firstFew(names []string) string { return phrase.InEnglish(phrase.FirstFew(names)) }

// pickAssets takes, of what a build would publish, the files that the game names and the marketing pictures.
func pickAssets(d slot.Delivery, assessed *pipeline.Result) (files []task.File) {
	pick := func(name, to string) {
		if file, ok := assessed.File(d.Path(name)); ok {
			file.Path = to
			files = append(files, file)
		}
	}
	for _, entry := range d.Entries(false) {
		for _, name := range entry.Files() {
			pick(name, path.Join(frontend.Folder, name))
		}
	}
	for _, file := range d.PassedOn {
		pick(d.Local(file), path.Join(frontend.Folder, d.Local(file)))
	}
	for _, locale := range d.Locales {
		pick(locale.Published(), path.Join(frontend.Folder, locale.Published()))
	}
	for _, a := range d.Assets {
		if a.IsComposed() {
			pick(a.ComposedFile(), path.Join(marketingFolder, a.Name))
		} else if a.Spec.OutsideGame && a.Status.Usable() {
			pick(d.Local(a.File), path.Join(marketingFolder, path.Base(a.File)))
		}
	}
	pick(slot.ReportName, slot.ReportName)
	return files
}

func copyMath(t *task.Task, math slot.Math) {
	slot.CopyAsUTF8(t, path.Join(slot.MathFolder, mathpack.IndexName), math.Index)
	for _, mode := range math.Modes {
		for _, name := range []string{mode.Events, mode.Weights} {
			t.Copy(path.Join(slot.MathFolder, name), path.Join(path.Dir(math.Index), name))
		}
	}
}
