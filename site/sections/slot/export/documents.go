package export

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/slot"
	"github.com/playsite/playsite/site/sections/slot/mathpack"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/i18n"
)

// document is Markdown whose arguments stay plain text.
type document struct{ bytes.Buffer }

var markup = regexp.MustCompile("[\\\\`*\\[\\]<>|&~#]|\\b_|_\\b")

func (doc *document) line(format string, args ...any) {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = markup.ReplaceAllString(diag.Printable(text), `\$0`)
		}
	}
	fmt.Fprintf(doc, format+"\n", args...)
}

// reviewEvents lists, for each mode, a book of each class of outcome.
func reviewEvents(d *slot.Delivery) []byte {
	var doc document
	doc.line("# Review events: %s\n", d.Manifest.Name)
	if len(d.Math.Modes) == 0 {
		doc.line("The theme has no math package, so there is no book to replay.")
		return doc.Bytes()
	}
	review := d.Manifest.Approval.Review
	doc.line("To replay a book, open the game with `replay=true`, the mode's name as `mode` and the book's id as `event`.")
	doc.line("A big win is at least %s the bet and more than the mode's cost.", mathpack.Times(review.BigWin))
	doc.line("A bonus is a book with one of these events: %s.", strings.Join(review.BonusEvents, ", "))
	for _, mode := range d.Math.Modes {
		doc.line("\n## %s\n\n| Outcome | Book id | Win |\n|---|---|---|", mode.Name)
		e := mode.Examples
		for i, example := range []*mathpack.Example{e.Loss, e.Win, e.BigWin, e.MaxWin, e.Bonus} {
			outcome := []string{"Loss", "Win", "Big win", "Win cap", "Bonus"}[i]
			if example == nil {
				doc.line("| %s | none in this mode | |", outcome)
			} else {
				doc.line("| %s | %d | %s |", outcome, example.ID, mathpack.Times(example.Win))
			}
		}
	}
	return doc.Bytes()
}

// validation is the report for people; report.json is the one for programs.
func validation(d *slot.Delivery, p *Package) []byte {
	var doc document
	doc.line("# Validation report: %s\n", d.Manifest.Name)
	if len(p.NotReady) == 0 {
		doc.line("**Ready for submission**, as far as files can tell. Rules, replay and the disclaimer are the game's to show.")
	} else {
		doc.line("**Not ready for submission.**\n")
	}
	for _, reason := range p.NotReady {
		doc.line("- %s.", reason)
	}

	doc.line("\n## Required files\n\n| Category | Delivered |\n|---|---|")
	for _, category := range d.Categories {
		if progress := d.Progress(category.ID); progress.Required > 0 {
			doc.line("| %s | %d of %d |", i18n.Text(category.Title).In("en"), progress.Delivered, progress.Required)
		}
	}
	if len(d.Math.Modes) > 0 {
		doc.line("\n## Math\n\nJudged by the approval thresholds of %s.\n", d.Manifest.Approval.AsOf)
		doc.line("| Mode | Cost | Books | RTP | Hit rate | Maximum win |\n|---|---|---|---|---|---|")
	}
	for _, m := range d.Math.Modes {
		doc.line("| %s | %s | %d | %.3f%% | %s | %s, %s |", m.Name, mathpack.Times(m.Cost), m.Books, 100*m.RTP, mathpack.Odds(m.HitRate), mathpack.Times(m.MaxWin), mathpack.Odds(m.MaxWinOdds))
	}
	warnings := d.Describe("", shareable(d, p))
	if len(warnings) > 0 {
		doc.line("\n## Warnings\n")
	}
	for _, problem := range warnings {
		doc.line("- %s", problem)
	}

	doc.line("\n## Checklist\n\n| Key | Required | Status | File | Fallback |\n|---|---|---|---|---|")
	for _, a := range d.Assets {
		if a.Required || len(a.Files) > 0 {
			doc.line("| %s | %s | %v | %s | %s |", a.Key, map[bool]string{true: "yes", false: "no"}[a.Required], a.Status, cmp.Or(d.Local(a.File), a.Name), a.Entry.Fallback)
		}
	}
	return doc.Bytes()
}

// shareable leaves out the warnings that name a file which is no part of the export.
func shareable(d *slot.Delivery, p *Package) []diag.Problem {
	own := d.Problems()
	return slices.DeleteFunc(slices.Clone(p.Problems), func(problem diag.Problem) bool {
		_, exported := p.File(d.Local(problem.File))
		return problem.Code == "held-back" || !exported && !slices.Contains(own, problem)
	})
}
