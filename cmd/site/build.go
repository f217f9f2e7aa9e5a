package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/cache"
	"github.com/playsite/playsite/site/publish"
)

type buildFlags struct {
	portalFlags
	out, baseURL string
	strict       bool
}

func buildCommand() *cobra.Command {
	var flags buildFlags
	cmd := &cobra.Command{
		Use:   "build [DIR]",
		Short: "Build the portal into a folder, ready for static hosting",
		Long: `Build the portal in DIR (default: content if there is one, else .) into a folder.

Only what changed is made again. A build with errors changes nothing, and a build
removes only files that an earlier build wrote.`,
		Example: `  site build
  site build my-portal --out dist --base-url https://example.org/arcade/`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkBaseURL(flags.baseURL); err != nil {
				return err
			}
			if flags.cache != "" && site.Inside(flags.out, flags.cache) {
				return usagef("the cache folder %s is inside the output folder, and would be published; choose another", flags.cache)
			}
			return flags.use(args, func(portal *site.Portal) error { return flags.build(portal, cmd.OutOrStdout(), cmd.ErrOrStderr()) })
		},
	}
	flags.addCache(cmd)
	cmd.Flags().StringVarP(&flags.out, "out", "o", "public", "output `folder`")
	cmd.Flags().StringVar(&flags.baseURL, "base-url", "", "the `address` of the published site, in place of the one in site.json")
	cmd.Flags().BoolVar(&flags.strict, "strict", false, "fail on warnings too")
	return cmd
}

func (f *buildFlags) build(portal *site.Portal, stdout, stderr io.Writer) error {
	const attempts = 3
	start := time.Now()
	out, err := publish.Open(portal, f.out)
	if err != nil {
		return err
	}
	for attempt := 1; ; attempt++ {
		result, err := buildShowingProgress(portal, site.Options{BaseURL: f.baseURL}, stderr)
		if err != nil {
			return err
		}
		var changes publish.Changes
		if !result.Failed(f.strict) {
			changes, err = out.Publish(result)
		}
		if errors.Is(err, cache.ErrDamaged) {
			portal.Cache.Reset()
		}
		if attempt < attempts && (errors.Is(err, cache.ErrDamaged) || errors.Is(err, publish.ErrChanged)) {
			continue
		}
		if err := errors.Join(err, printer(stderr, f.dir, result.Tree).Text(stderr, result.Problems)); err != nil {
			return err
		}
		if result.Failed(f.strict) {
			fmt.Fprintf(stderr, "Build failed with %s; %s is unchanged.\n", tally(result.Problems), f.out)
			return errReported
		}
		fmt.Fprintf(stdout, "Built %s in %v, with %s.\n%s: %s, %d written, %d removed.\n",
			contents(result), time.Since(start).Round(time.Millisecond), tally(result.Problems),
			f.out, count(len(result.Files), "file"), changes.Written, changes.Removed)
		return nil
	}
}

func buildShowingProgress(portal *site.Portal, options site.Options, stderr io.Writer) (*site.Result, error) {
	update, erase := progressBar(stderr)
	defer erase()
	options.Progress = update
	return portal.Build(options)
}

// contents says what a portal holds, as in "6 games, 4 tools".
func contents(result *site.Result) string {
	var parts []string
	for _, shelf := range result.Shelves {
		parts = append(parts, count(shelf.Total, shelf.Unit))
	}
	if parts == nil {
		return "the portal"
	}
	return strings.Join(parts, ", ")
}
