package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playsite/playsite/site/pipeline"
	"github.com/playsite/playsite/site/tools/hosts"
)

type checkFlags struct {
	portalFlags
	reporter
	host     string
	heldBack bool
}

func checkCommand() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check [DIR]",
		Short: "Run every check of a build, and publish nothing",
		Example: `  site check --strict
  site check --host cloudflare --held-back
  site check my-portal --format json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if flags.host != "" && !slices.Contains(hosts.Names(), flags.host) {
				return usagef("--host must be one of %s, not '%s'", strings.Join(hosts.Names(), ", "), flags.host)
			}
			if flags.heldBack && flags.format != "text" {
				return usagef("--held-back goes only with --format text")
			}
			return flags.use(args, func(portal *pipeline.Portal) error { return flags.check(cmd, portal) })
		},
	}
	flags.addCache(cmd)
	flags.addFormat(cmd)
	cmd.Flags().StringVar(&flags.host, "host", "", "also check the limits of a `host`: "+strings.Join(hosts.Names(), ", "))
	cmd.Flags().BoolVar(&flags.heldBack, "held-back", false, "list what is not published, with the reasons")
	_ = cmd.RegisterFlagCompletionFunc("host", cobra.FixedCompletions(hosts.Names(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (f *checkFlags) check(cmd *cobra.Command, portal *pipeline.Portal) error {
	result, err := buildShowingProgress(portal, pipeline.Options{}, cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	found := findingsOf(f.dir, result)
	if f.host != "" {
		found = found.with(hosts.Check(f.host, result.Upload()), result.Settings.Accepts())
	}
	verdict := f.report(cmd, found)
	held := heldSummary(result.Held)
	if f.heldBack {
		listHeld(cmd.OutOrStdout(), f.dir, result.Held)
		held = ""
	}
	f.say(cmd, "Checked %s: %s.%s", contents(result), found, held)
	return verdict
}
