package main

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/playsite/playsite/site/pipeline"
	"github.com/playsite/playsite/site/pipeline/publish"
	"github.com/playsite/playsite/site/tools/output"
)

type buildFlags struct {
	portalFlags
	reporter
	out, baseURL string
}

func buildCommand() *cobra.Command {
	var flags buildFlags
	cmd := &cobra.Command{
		Use:   "build [DIR]",
		Short: "Build the portal into a folder, ready for static hosting",
		Long: `Build the portal in DIR (default: content if there is one, else .) into a folder.

Only what changed is made again. A build with errors changes nothing, and a build
replaces or removes only files that an earlier build wrote, and nobody has edited.`,
		Example: `  site build
  site build my-portal --out dist --base-url https://example.org/arcade/`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkBaseURL(flags.baseURL); err != nil {
				return err
			}
			if flags.cache != "" && output.Inside(flags.out, flags.cache) {
				return usagef("the cache folder %s is inside the output folder, and would be published; choose another", flags.cache)
			}
			return flags.use(args, func(portal *pipeline.Portal) error { return flags.build(cmd, portal) })
		},
	}
	flags.addCache(cmd)
	cmd.Flags().StringVarP(&flags.out, "out", "o", "public", "output `folder`")
	cmd.Flags().StringVar(&flags.baseURL, "base-url", "", "the `address` of the published site, in place of the one in site.json")
	flags.reporter.add(cmd)
	return cmd
}

func (f *buildFlags) build(cmd *cobra.Command, portal *pipeline.Portal) error {
	start := time.Now()
	out, err := publish.Open(portal, publish.Site(f.out))
	if err != nil {
		return err
	}
	result, changes, err := out.Publish(f.strict, func() (*pipeline.Result, error) {
		return buildShowingProgress(portal, pipeline.Options{BaseURL: f.baseURL}, cmd.ErrOrStderr())
	})
	if err != nil {
		return err
	}
	found := findingsOf(f.dir, result)
	if err := f.report(cmd, found); err != nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "Build failed with %s; %s is unchanged.\n", found, f.out)
		return err
	}
	f.say(cmd, "Built %s in %v, with %s.", contents(result), since(start), found)
	files := count(len(result.Files), "file")
	f.say(cmd, "%s: %s, %d written, %d removed.%s", f.out, files, changes.Written, changes.Removed, heldSummary(result.Held))
	return nil
}

func buildShowingProgress(portal *pipeline.Portal, options pipeline.Options, stderr io.Writer) (*pipeline.Result, error) {
	update, erase := progressBar(stderr)
	defer erase()
	options.Progress = update
	return portal.Build(options)
}

// contents says what a portal holds, as in "6 games, 4 tools".
func contents(result *pipeline.Result) string {
	var parts []string
	for _, shelf := range result.Shelves {
		parts = append(parts, count(shelf.Total, shelf.Unit))
	}
	if parts == nil {
		return "the portal"
	}
	return strings.Join(parts, ", ")
}
