package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/playsite/playsite/site/pipeline"
	"github.com/playsite/playsite/site/pipeline/publish"
	"github.com/playsite/playsite/site/sections/slot"
	"github.com/playsite/playsite/site/sections/slot/export"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/output"
	"github.com/playsite/playsite/site/tools/starter"
)

func slotCommand() *cobra.Command {
	return group("slot", "Work with slot themes", slotAddCommand(), slotExportCommand())
}

type slotExportFlags struct {
	portalFlags
	reporter
	out          string
	placeholders bool
}

func slotExportCommand() *cobra.Command {
	var flags slotExportFlags
	cmd := &cobra.Command{
		Use:   "export THEME",
		Short: "Gather a theme's front end, math and reports for Stake Engine",
		Long: `Gather a theme's front end (as a folder and as a zip), its verified math package,
REVIEW-EVENTS.md and the validation report.

A refused export changes nothing, and an export removes only files that an earlier
export of the same theme wrote.`,
		Example: `  site slot export cowboy
  site slot export cowboy --portal arcade --out handover --allow-placeholders`,
		Args: cobra.ExactArgs(1), ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			id := filepath.Base(args[0]) // the theme's folder will do
			return flags.use(nil, func(portal *pipeline.Portal) error { return flags.export(cmd, portal, id) })
		},
	}
	flags.portalFlags.add(cmd)
	flags.addAll(cmd)
	cmd.Flags().StringVarP(&flags.out, "out", "o", "", "output `folder` (default: export/THEME)")
	cmd.Flags().BoolVar(&flags.placeholders, "allow-placeholders", false, "export even while required files are missing")
	return cmd
}

func (f *slotExportFlags) export(cmd *cobra.Command, portal *pipeline.Portal, id string) error {
	stdout, stderr := cmd.OutOrStdout(), cmd.ErrOrStderr()
	dir := cmp.Or(f.out, filepath.Join("export", id))
	folder := output.Folder{Dir: dir, Ledger: "slot-" + id, Writer: "export of this theme", Annotated: true}
	out, err := publish.Open(portal, folder)
	if err != nil {
		return err
	}
	var made *export.Package
	_, _, err = out.Publish(false, func() (*pipeline.Result, error) {
		made, err = export.Make(portal, id, f.placeholders)
		if err != nil {
			return nil, err
		}
		return made.Result, nil
	})
	if _, unknown := errors.AsType[export.UnknownTheme](err); unknown {
		return usageError{err}
	}
	if err != nil {
		return err
	}
	found := findingsOf(f.dir, made.Result)
	if err := f.report(cmd, found); err != nil {
		fmt.Fprintf(stderr, "Export refused with %s; %s is unchanged.\n", found, dir)
		return err
	}
	listHeld(stdout, f.dir, made.Held)
	fmt.Fprintf(stdout, "Exported %s to %s: %s, with %s.\n", id, dir, count(len(made.Files), "file"), found)
	for _, file := range made.Composed {
		fmt.Fprintf(stdout, "Composed %s from the theme's art, since no screenshot is delivered.\n", file)
	}
	printReadiness(stdout, made.Readiness)
	return nil
}

func printReadiness(w io.Writer, verdict slot.Readiness) {
	if verdict.Ready() {
		fmt.Fprintln(w, "Ready to submit.")
	} else {
		fmt.Fprintln(w, "Not ready to submit:")
	}
	for _, obstacle := range verdict.Obstacles {
		fmt.Fprintf(w, "  %s.\n", diag.Printable(obstacle.Message))
	}
	for _, note := range verdict.Notes {
		fmt.Fprintf(w, "%s.\n", diag.Printable(note.Message))
	}
}

func newSlotCommand() *cobra.Command {
	cmd := starterCommand("slot THEME", "Add a slot theme, with its checklist", func(_, id string) (starter.Files, error) {
		return starter.Slot(id, slot.UsualSymbols.Low, slot.UsualSymbols.High), nil
	})
	cmd.Example = "  site new slot cowboy"
	return cmd
}
