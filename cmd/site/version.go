package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/playsite/playsite/site/tools/imaging"
)

// version is set by the Makefile.
var version string

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version and the image back end",
		Args:  cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			module := ""
			if info, ok := debug.ReadBuildInfo(); ok {
				module = info.Main.Version
			}
			platform := runtime.GOOS + "/" + runtime.GOARCH
			fmt.Fprintf(cmd.OutOrStdout(), "site %s %s, images by %s\n", cmp.Or(version, module), platform, imaging.Backend())
		},
	}
}
