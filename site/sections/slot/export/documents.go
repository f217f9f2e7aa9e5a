package export

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot"
	"github.com/playsite/playsite/site/sections/slot/mathpack"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/words"
)

type documentParams struct {
	Delivery slot.Delivery
	Warnings []diag.Problem
}

func writeDocuments(t *task.Task, p documentParams) {
	t.Write("REVIEW-EVENTS.md", reviewEvents(p.Delivery))
	t.Write("VALIDATION.md", validation(p))
}

// document is Markdown whose arguments stay plain text.
type document struct{ bytes.Buffer }

var markup = regexp.MustCompile("[\\\\`*\\[\\]<>|&~#]|\\b_|_\\b")

func (doc *document) line(format string, args ...any) {
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			args[i] = markup.ReplaceAllString(diag.Printable(arg), `\$0`)
		case words.Phrase:
			args[i] = phrase.InEnglish(arg)
		}
	}
	fmt.Fprintf(doc, format+"\n", args...)
}

// reviewEvents lists, for each mode, a book of each class of outcome.
func reviewEvents(d slot.Delivery) []byte {
	var doc document
	doc.line("# Review events: %s\n", d.Manifest.Name)
	if len(d.Math.Modes) == 0 {
		doc.line("The theme has no math package, so there is no book to replay.")
		return doc.Bytes()
	}
	review := d.Manifest.Approval.Review
	doc.line("To replay a book, open the game with `replay=true`, the mode's name as `mode` and the book's id as `event`.")
	doc.line("A big win is at least %s the bet and more than the mode's cost.", mathpack.Bets.Of(review.BigWin))
	doc.line("A bonus is a book with one of these events: %s.", strings.Join(review.BonusEvents, ", "))
	for _, mode := range d.Math.Modes {
		doc.line("\n## %s\n\n| Outcome | Book id | Win |\n|---|---|---|", mode.Name)
		doc.example("Loss", mode.Examples.Loss)
		doc.example("Win", mode.Examples.Win)
		doc.example("Big win", mode.Examples.BigWin)
		doc.example("Win cap", mode.Examples.MaxWin)
		doc.example("Bonus", mode.Examples.Bonus)
	}
	return doc.Bytes()
}

func (doc *document) example(outcome string, book *mathpack.Example) {
	if book == nil {
		doc.line("| %s | none in this mode | |", outcome)
	} else {
		doc.line("| %s | %d | %s |", outcome, book.ID, mathpack.Bets.Of(book.Win))
	}
}

// validation is the report for people; report.json is the one for programs.
func validation(p documentParams) []byte {
	d := p.Delivery
	var doc document
	doc.line("# Validation report: %s\n", d.Manifest.Name)
	if d.Readiness.Ready() {
		doc.line("**Ready to submit**, as far as files can tell. Rules, replay and the disclaimer are the game's to show.")
	} else {
		doc.line("**Not ready to submit.**\n")
	}
	for _, obstacle := range d.Readiness.Obstacles {
		doc.line("- %s.", obstacle.Message)
	}
	for _, note := range d.Readiness.Notes {
		doc.line("\n%s.", note.Message)
	}
	for _, file := range composed(d) {
		doc.line("\n%s is composed from the theme's art, on a made-up board. It is not a capture of the game.", file)
	}

	doc.line("\n## Required files\n\n| Category | Delivered |\n|---|---|")
	for _, category := range d.Categories {
		if progress := d.Progress(category.ID); progress.Required > 0 {
			doc.line("| %s | %d of %d |", category.TitleIn(i18n.English), progress.Delivered, progress.Required)
		}
	}
	doc.math(d)
	warnings := d.Describe(words.English(), "", p.Warnings)
	if len(warnings) > 0 {
		doc.line("\n## Warnings\n")
	}
	for _, problem := range warnings {
		doc.line("- %s", problem)
	}

	doc.line("\n## Checklist\n\n| Key | Required | Status | File | Fallback |\n|---|---|---|---|---|")
	for _, a := range d.Assets {
		if a.Required || len(a.Files) > 0 {
			file := cmp.Or(d.Local(a.File), a.Name)
			doc.line("| %s | %s | %v | %s | %s |", a.Key, yesOrNo(a.Required), a.Status, file, a.Entry.Fallback)
		}
	}
	return doc.Bytes()
}

// math lists each figure beside its limits.
func (doc *document) math(d slot.Delivery) {
	if len(d.Math.Checks) == 0 {
		return
	}
	w := words.English()
	doc.line("\n## Math\n\n%s\n", slot.DescribeLimits(w, d))
	doc.line("| Mode | Figure | Value | Limits | If missed | Met |\n|---|---|---|---|---|---|")
	for _, check := range d.Math.Checks {
		view := slot.ViewCheck(w, check)
		var limits []string
		for _, limit := range view.Limits {
			limits = append(limits, strings.TrimSpace(limit.Rating+" "+limit.Text+" "+limit.Own))
		}
		effect := w.Say("slot.limits." + string(check.Effect))
		doc.line("| %s | %s | %s | %s | %s | %s |",
			check.Mode, view.Figure, view.Value, strings.Join(limits, "; "), effect, yesOrNo(check.Met()))
	}
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

// shareable leaves out the warnings that name a file which is no part of the export.
func shareable(d slot.Delivery, exported *pipeline.Result) []diag.Problem {
	own := d.Problems()
	return slices.DeleteFunc(slices.Clone(exported.Problems), func(problem diag.Problem) bool {
		_, isExported := exported.File(d.Local(problem.File))
		return problem.Code == "held-back" || !isExported && !slices.Contains(own, problem)
	})
}
