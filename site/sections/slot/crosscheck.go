package slot

import (
	"cmp"
	"image"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
)

// crossCheck gives the findings after the rules that concern several files.
func crossCheck(place Place, findings []Finding, strays []checklist.Stray, licences []string) []Finding {
	delivered := deliveredOnly(findings)
	checked := make([]Finding, len(findings))
	for i, f := range findings {
		checked[i] = withStandIns(f, delivered)
	}
	warnings := slices.Concat(
		partialSets(place, checked, delivered),
		loneStates(place, checked),
		repeatedFrames(checked),
		resizedSheets(checked),
		unlicensedFonts(findings, licences),
	)
	byFile := map[string][]diag.Problem{}
	for _, warning := range warnings {
		byFile[warning.File] = append(byFile[warning.File], warning)
	}
	for i, f := range checked {
		if f.delivered() {
			checked[i].Verdict = f.withWarnings(byFile[f.File]...)
		} else if f.Status == Missing {
			checked[i].Hint = place.Local(strayMeantFor(f.Key, strays))
		}
	}
	return checked
}

func deliveredOnly(findings []Finding) []Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool { return !f.delivered() })
}

func byKey(findings []Finding) map[string]Finding {
	keyed := make(map[string]Finding, len(findings))
	for _, f := range findings {
		keyed[f.Key] = f
	}
	return keyed
}

func strayMeantFor(key string, strays []checklist.Stray) (file string) {
	for _, stray := range strays {
		if stray.Meant == key {
			return stray.File
		}
	}
	return ""
}

// matchSet sorts a set's keys, which may have wildcards, into those that are delivered and those that are not.
func matchSet(set []string, delivered []Finding) (found []Finding, absent []string) {
	for _, family := range set {
		i := slices.IndexFunc(delivered, func(f Finding) bool { return checklist.Matches(family, f.Key) })
		if i < 0 {
			absent = append(absent, family)
		} else {
			found = append(found, delivered[i])
		}
	}
	return found, absent
}

// withStandIns looks for a complete set of the keys that may replace a row's file.
func withStandIns(f Finding, delivered []Finding) Finding {
	for _, set := range f.Or {
		found, absent := matchSet(set, delivered)
		// Only an animation is better than the row's own file.
		if len(absent) > 0 || f.delivered() && !found[0].Spec.Sheet {
			continue
		}
		for _, standIn := range found {
			f.StandIns = append(f.StandIns, standIn.Key)
		}
		if f.Status == Missing {
			f.Status, f.File = OK, found[0].File
		}
		break
	}
	return f
}

// partialSets warns of the pieces that would stand in for a row, if the rest of their set were there.
func partialSets(place Place, findings, delivered []Finding) (warnings []diag.Problem) {
	for _, f := range findings {
		if f.delivered() || len(f.StandIns) > 0 {
			continue
		}
		pieces, absent := fullestSet(f.Or, delivered)
		if len(pieces) == 0 {
			continue
		}
		var names []string
		for _, key := range absent {
			names = append(names, f.Spec.FileName(place.ID, key))
		}
		warning := phrase.Of("partial-set", phrase.All(names)).Warning(diag.File(pieces[0].File), "partial-set")
		if !slices.Contains(warnings, warning) {
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

func fullestSet(sets [][]string, delivered []Finding) (found []Finding, absent []string) {
	for _, set := range sets {
		if pieces, lacking := matchSet(set, delivered); len(pieces) > len(found) {
			found, absent = pieces, lacking
		}
	}
	return found, absent
}

// loneStates warns of a state, such as a button's hover, whose first state the game will not have.
func loneStates(place Place, findings []Finding) (warnings []diag.Problem) {
	keyed := byKey(findings)
	for _, f := range findings {
		if f.Base == "" || !f.delivered() {
			continue
		}
		base, isRow := keyed[f.Base]
		if !isRow || base.Status == Missing && !base.Required {
			lone := phrase.Of("lone-state", f.Spec.FileName(place.ID, f.Base))
			warnings = append(warnings, lone.Warning(diag.File(f.File), "lone-state"))
		}
	}
	return warnings
}

// repeatedFrames warns of a sheet that names a frame as another sheet does, or as a key.
func repeatedFrames(findings []Finding) (warnings []diag.Problem) {
	taken := map[string]bool{}
	for _, f := range findings {
		taken[f.Key] = true
	}
	for _, f := range deliveredOnly(findings) {
		names := f.Sheet.Names
		if i := slices.IndexFunc(names, func(name string) bool { return taken[name] }); i >= 0 {
			warnings = append(warnings, phrase.Of("sheet.name-twice", names[i]).Warning(diag.File(f.File), "sheet"))
		}
		for _, name := range names {
			taken[name] = true
		}
	}
	return warnings
}

// resizedSheets warns of a sheet that PixiJS draws at another size than the still that it follows.
func resizedSheets(findings []Finding) (warnings []diag.Problem) {
	const tolerance = 0.1
	keyed := byKey(findings)
	for _, f := range deliveredOnly(findings) {
		still := keyed[cmp.Or(f.Base, f.Varies)]
		if !f.Spec.Sheet || !still.delivered() {
			continue
		}
		got, want := f.Sheet.Size(), image.Pt(still.Found.Width, still.Found.Height)
		if off := float64(longestSide(got))/float64(longestSide(want)) - 1; math.Abs(off) > tolerance {
			resized := phrase.Of("sheet.resized", got.X, got.Y, path.Base(still.File), want.X, want.Y)
			warnings = append(warnings, resized.Warning(diag.File(f.File), "sheet"))
		}
	}
	return warnings
}

func (f Finding) isFont() bool { return f.delivered() && media.KindOf(f.Found.Format) == media.Font }

func unlicensedFonts(findings []Finding, licences []string) (warnings []diag.Problem) {
	for _, f := range findings {
		if f.isFont() && len(licencesOf(f, findings, licences)) == 0 {
			warnings = append(warnings, phrase.Of("font-licence").Warning(diag.File(f.File), "font-licence"))
		}
	}
	return warnings
}

// licencesInUse is the licences of the fonts that are delivered.
func licencesInUse(findings []Finding, licences []string) (used []string) {
	for _, f := range findings {
		if f.isFont() {
			used = append(used, licencesOf(f, findings, licences)...)
		}
	}
	slices.Sort(used)
	return slices.Compact(used)
}

// licencesOf takes any licence but one whose name says that it is for another font.
func licencesOf(font Finding, findings []Finding, licences []string) (own []string) {
	for _, licence := range licences {
		name := strings.ToLower(path.Base(licence))
		isNamed := func(f Finding) bool { return strings.Contains(name, strings.ReplaceAll(f.Key, ".", "_")) }
		if isNamed(font) || !slices.ContainsFunc(findings, isNamed) {
			own = append(own, licence)
		}
	}
	return own
}
