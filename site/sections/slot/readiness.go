package slot

import (
	"slices"

	"github.com/playsite/playsite/site/sections/slot/frontend"
	"github.com/playsite/playsite/site/sections/slot/mathpack"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/words"
)

// Readiness is the one verdict on a theme, which its page, the comparison, report.json and the export repeat.
// Each remark's code is its area.
type Readiness struct {
	Obstacles []diag.Problem
	Notes     []diag.Problem // what to know before submitting, though it is not in the way
}

// Ready reports whether nothing is in the way of a submission.
func (r Readiness) Ready() bool { return len(r.Obstacles) == 0 }

// The areas of a verdict.
const (
	filesArea     = "files"
	languagesArea = "languages"
	mathArea      = "math"
	frontEndArea  = "frontend"
)

var areas = []string{filesArea, languagesArea, mathArea, frontEndArea}

// In lists the obstacles of one area.
func (r Readiness) In(area string) []diag.Problem {
	return slices.DeleteFunc(slices.Clone(r.Obstacles), func(obstacle diag.Problem) bool { return obstacle.Code != area })
}

func readinessOf(d Delivery) Readiness {
	return Readiness{
		Obstacles: slices.Concat(
			remarks(filesArea, fileObstacles(d)),
			remarks(languagesArea, languageObstacles(d)),
			mathObstacles(d.Math),
			remarks(frontEndArea, frontEndObstacles(d.Place, d.FrontEnd)),
		),
		Notes: slices.Concat(
			remarks(filesArea, fileNotes(d)),
			remarks(mathArea, mathNotes(d.Math)),
			remarks(frontEndArea, naming("hosts", d.FrontEnd.Hosts)),
		),
	}
}

func remarks(area string, phrases []words.Phrase) (all []diag.Problem) {
	for _, p := range phrases {
		all = append(all, p.Warning(diag.Position{}, area))
	}
	return all
}

// naming is a remark about some things, or none if there are none.
func naming(key string, names []string) []words.Phrase {
	if len(names) == 0 {
		return nil
	}
	return []words.Phrase{phrase.Of("verdict."+key, phrase.FirstFew(names), len(names))}
}

func hasCode(problems []diag.Problem, code string) bool {
	return slices.ContainsFunc(problems, func(p diag.Problem) bool { return p.Code == code })
}

func fileObstacles(d Delivery) []words.Phrase {
	var blank, unlicensed []string
	for _, a := range d.Assets {
		if a.Required && a.delivered() && a.Found.Blank {
			blank = append(blank, d.Local(a.File))
		}
		if hasCode(a.Problems, "font-licence") {
			unlicensed = append(unlicensed, d.Local(a.File))
		}
	}
	return slices.Concat(
		naming("missing", d.Lacking(Missing)),
		naming("unusable", d.Lacking(Invalid)),
		naming("blank", blank),
		naming("unlicensed", unlicensed),
	)
}

func fileNotes(d Delivery) []words.Phrase {
	if count := d.Progress("").ToMend(); count > 0 {
		return []words.Phrase{phrase.Of("verdict.to-mend", count)}
	}
	return nil
}

func languageObstacles(d Delivery) []words.Phrase {
	var missing, broken, restricted []string
	for _, l := range d.Locales {
		switch name := d.Local(l.File); {
		case l.Status == Missing, l.Lang == english && l.Status.Usable() && l.Texts == 0:
			missing = append(missing, name)
		case l.Status == Invalid, hasCode(l.Problems, repeatedLocale):
			broken = append(broken, name)
		case hasCode(l.Problems, "social-word"):
			restricted = append(restricted, name)
		}
	}
	return slices.Concat(naming("no-english", missing), naming("broken-locale", broken), naming("restricted", restricted))
}

// mathObstacles gives each missed limit in its own words, and the faults of format as one.
func mathObstacles(math Math) (obstacles []diag.Problem) {
	switch math.Status {
	case Missing:
		obstacles = remarks(mathArea, []words.Phrase{phrase.Of("verdict.no-math")})
	case Invalid:
		obstacles = remarks(mathArea, []words.Phrase{phrase.Of("verdict.broken-math")})
	}
	for _, missed := range mathpack.Missed(diag.Position{}, math.Checks) {
		missed.Code = mathArea
		obstacles = append(obstacles, missed)
	}
	return obstacles
}

func mathNotes(math Math) []words.Phrase {
	var lowered []string
	for _, check := range math.Checks {
		if check.Effect == mathpack.LowersBets && !check.Met() {
			lowered = append(lowered, check.Mode)
		}
	}
	return slices.Concat(naming("own-limits", math.OwnLimits()), naming("lower-bets", slices.Compact(lowered)))
}

func frontEndObstacles(place Place, game frontend.Game) (obstacles []words.Phrase) {
	if !game.HasPage {
		obstacles = append(obstacles, phrase.Of("verdict.no-game"))
	}
	var files []string
	for _, problem := range game.Problems {
		files = append(files, place.Local(problem.File))
	}
	return append(obstacles, naming("addresses", slices.Compact(files))...)
}
