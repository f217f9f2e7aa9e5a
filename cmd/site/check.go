package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/diag"
)

func checkCommand() *cobra.Command {
	var portal portalFlags
	var report reportFlags
	cmd := &cobra.Command{
		Use:   "check [DIR]",
		Short: "Run every check of a build, and publish nothing",
		Example: `  site check --strict
  site check my-portal --format json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return portal.use(args, func(p *site.Portal) error {
				result, err := buildShowingProgress(p, site.Options{}, cmd.ErrOrStderr())
				if err != nil {
					return err
				}
				return report.print(cmd, printer(cmd.ErrOrStderr(), portal.dir, result.Tree), contents(result), result.Problems)
			})
		},
	}
	portal.addCache(cmd)
	report.add(cmd)
	return cmd
}

// reportFlags says how a command that checks something gives its verdict.
type reportFlags struct {
	format string
	strict bool
}

func (f *reportFlags) add(cmd *cobra.Command) {
	formats := []string{"text", "json", "github"}
	cmd.Flags().StringVar(&f.format, "format", formats[0], "`format` of the problems: text, json, or github for annotations")
	cmd.Flags().BoolVar(&f.strict, "strict", false, "fail on warnings too")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if !slices.Contains(formats, f.format) {
			return usagef("--format must be text, json or github, not '%s'", f.format)
		}
		return nil
	}
}

func (f *reportFlags) print(cmd *cobra.Command, p diag.Printer, checked string, problems []diag.Problem) (err error) {
	switch f.format {
	case "json":
		err = p.JSON(cmd.OutOrStdout(), problems)
	case "github":
		err = p.GitHub(cmd.OutOrStdout(), problems)
	default:
		err = p.Text(cmd.ErrOrStderr(), problems)
		fmt.Fprintf(cmd.OutOrStdout(), "Checked %s: %s.\n", checked, tally(problems))
	}
	if err == nil && diag.Fail(problems, f.strict) {
		return errReported
	}
	return err
}
