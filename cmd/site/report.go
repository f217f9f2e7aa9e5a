package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playsite/playsite/site/pipeline"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
)

// reporter is how every command prints problems and gives its verdict.
type reporter struct {
	format      string
	strict, all bool
}

var problemFormats = []string{"text", "json", "github"}

func (r *reporter) add(cmd *cobra.Command) {
	r.addAll(cmd)
	cmd.Flags().BoolVar(&r.strict, "strict", false, "fail on warnings too")
}

func (r *reporter) addAll(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&r.all, "all-warnings", false, "print every warning, even those that repeat")
}

// addFormat is for commands whose problems are their whole result.
func (r *reporter) addFormat(cmd *cobra.Command) {
	r.add(cmd)
	cmd.Flags().StringVar(&r.format, "format", problemFormats[0], "`format` of the problems: text, json, or github for annotations")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(problemFormats, cobra.ShellCompDirectiveNoFileComp))
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if !slices.Contains(problemFormats, r.format) {
			return usagef("--format must be text, json or github, not '%s'", r.format)
		}
		return nil
	}
}

// findings is what a command found wrong.
type findings struct {
	dir      string                            // the portal, as the user named it
	source   func(name string) (string, error) // a file's text, for quoting a line
	problems []diag.Problem
	accepted int
}

func findingsOf(dir string, result *pipeline.Result) findings {
	return findings{dir, result.Tree.NewReader().Text, result.Problems, result.Accepted}
}

// with adds problems, less the warnings that are accepted.
func (f findings) with(problems []diag.Problem, accepts func(diag.Problem) bool) findings {
	problems = diag.Sorted(problems)
	kept := slices.DeleteFunc(slices.Clone(problems), accepts)
	f.accepted += len(problems) - len(kept)
	f.problems = diag.Sorted(slices.Concat(f.problems, kept))
	return f
}

// String sums the problems up, as in "1 error, 2 warnings".
func (f findings) String() string {
	var parts []string
	for _, severity := range []diag.Severity{diag.Error, diag.Warning} {
		if n := diag.Count(f.problems, severity); n > 0 {
			parts = append(parts, count(n, string(severity)))
		}
	}
	if parts == nil {
		parts = []string{"no problems"}
	}
	if f.accepted > 0 {
		return fmt.Sprintf("%s (%s accepted)", strings.Join(parts, ", "), count(f.accepted, "warning"))
	}
	return strings.Join(parts, ", ")
}

// report prints the problems. It gives errReported if they fail the command.
func (r *reporter) report(cmd *cobra.Command, f findings) (err error) {
	colour := isTerminal(cmd.ErrOrStderr()) && os.Getenv("NO_COLOR") == ""
	printer := diag.Printer{Dir: f.dir, Source: f.source, Colour: colour, All: r.all}
	switch r.format {
	case "json":
		err = printer.JSON(cmd.OutOrStdout(), f.problems)
	case "github":
		err = printer.GitHub(cmd.OutOrStdout(), f.problems)
	default:
		err = printer.Text(cmd.ErrOrStderr(), f.problems)
	}
	if err == nil && diag.Fail(f.problems, r.strict) {
		return errReported
	}
	return err
}

// say prints a line for people, unless the output is for a program.
func (r *reporter) say(cmd *cobra.Command, format string, args ...any) {
	if r.format == "" || r.format == "text" {
		fmt.Fprintf(cmd.OutOrStdout(), format+"\n", args...)
	}
}

// heldSummary is a line to follow a build's own, or "" if nothing is held back.
func heldSummary(held []task.Held) string {
	switch len(held) {
	case 0:
		return ""
	case 1:
		return "\n1 file or folder is held back; 'site check --held-back' says why."
	}
	return fmt.Sprintf("\n%d files and folders are held back; 'site check --held-back' says why.", len(held))
}

func listHeld(w io.Writer, dir string, held []task.Held) {
	for _, h := range held {
		fmt.Fprintf(w, "%s is held back: %s.\n", diag.Printable(filepath.Join(dir, h.Name)), diag.Printable(h.Why))
	}
}
