package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playsite/playsite/site/pipeline"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot"
	"github.com/playsite/playsite/site/sections/slot/intake"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/words"
)

type slotAddFlags struct {
	portalFlags
	reporter
	request intake.Request
}

func slotAddCommand() *cobra.Command {
	var flags slotAddFlags
	cmd := &cobra.Command{
		Use:   "add THEME PATH...",
		Short: "Take an artist's files into a theme, named, scaled and converted",
		Long: `Take pictures, sprite sheets, sounds, videos and fonts into a theme, and start it if it is new.

Without --as, only the files whose key is sure are taken, and the others are listed with their
likely keys. Originals are kept in art-src/. Sounds and videos may need ffmpeg.`,
		Example: `  site slot add cowboy ~/delivery --dry-run
  site slot add cowboy sheriff.png --as symbol.high.01.idle
  site slot add cowboy sheriff-win/ --as symbol.high.01.win
  site slot add cowboy 'sounds.json#gunshot' --as audio.wild --replace`,
		Args: cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			flags.request.Paths = args[1:]
			id := filepath.Base(args[0]) // the theme's folder will do
			return flags.use(nil, func(portal *pipeline.Portal) error { return flags.take(cmd, portal, id) })
		},
	}
	flags.portalFlags.add(cmd)
	cmd.Flags().StringVar(&flags.request.Key, "as", "", "the `key` that the files are for; several pictures are its frames")
	cmd.Flags().BoolVar(&flags.request.Replace, "replace", false, "replace the theme's files, which go to art-src/replaced/")
	cmd.Flags().BoolVar(&flags.request.DryRun, "dry-run", false, "say what would be done, and write nothing")
	return cmd
}

func (f *slotAddFlags) take(cmd *cobra.Command, portal *pipeline.Portal, id string) error {
	tree := portal.Tree()
	brief, problems := slot.ReadBrief(tree.NewReader(), slot.Place{ID: id})
	if diag.Fail(problems, false) {
		return f.report(cmd, findings{dir: f.dir, source: tree.NewReader().Text, problems: problems})
	}
	themes := task.Run(portal.Runner(tree), "list", slot.Folder, true, slot.Themes)
	if near, isSlip := diag.Nearest(id, themes); brief.File == "" && isSlip {
		return usagef("there is no theme '%s'; did you mean '%s'? If not, start it with 'site new slot %[1]s'", id, near)
	}
	result, err := intake.Add(tree, brief, f.request)
	if _, isBad := errors.AsType[intake.BadRequest](err); isBad {
		return usageError{err}
	}
	if err != nil {
		return err
	}
	printOutcomes(cmd.OutOrStdout(), result)
	f.sumUp(cmd.OutOrStdout(), result, filepath.Join(f.dir, brief.Path()))
	if result.Count(intake.Failed, intake.Exists) > 0 || result.Count(intake.Added, intake.Unchanged) == 0 {
		return errReported
	}
	return nil
}

var outcomeHeadings = []struct {
	state   intake.State
	heading string
}{
	{intake.Added, "Matched:"},
	{intake.Unplaced, "Not matched; give a key with --as:"},
	{intake.Exists, "Already in the theme; use --replace:"},
	{intake.Failed, "Could not be used:"},
}

func printOutcomes(w io.Writer, result intake.Result) {
	for _, group := range outcomeHeadings {
		if result.Count(group.state) > 0 {
			fmt.Fprintln(w, group.heading)
		}
		for _, outcome := range result.Outcomes {
			if outcome.State == group.state {
				printOutcome(w, outcome)
			}
		}
	}
}

func printOutcome(w io.Writer, outcome intake.Outcome) {
	source, messages := diag.Printable(outcome.Source), outcome.Messages(words.English())
	if outcome.State != intake.Added {
		fmt.Fprintf(w, "  %s: %s\n", source, diag.Printable(strings.Join(messages, ". ")))
		return
	}
	fmt.Fprintf(w, "  %s → %s\n", source, diag.Printable(outcome.File))
	for _, message := range messages {
		fmt.Fprintf(w, "    warning: %s\n", message)
	}
}

func (f *slotAddFlags) sumUp(w io.Writer, result intake.Result, dir string) {
	started, added := "Started", "Added"
	if f.request.DryRun {
		started, added = "Would start", "Would add"
	}
	if symbols := result.Started; symbols != nil {
		fmt.Fprintf(w, "%s the theme, with %d low and %d high symbols; its slot.json lists its features.\n",
			started, symbols.Low, symbols.High)
	}
	fmt.Fprintf(w, "%s %s to %s; %d unchanged, %d left out.\n", added, count(result.Count(intake.Added), "asset"), dir,
		result.Count(intake.Unchanged), result.Count(intake.Unplaced, intake.Exists, intake.Failed))
}
