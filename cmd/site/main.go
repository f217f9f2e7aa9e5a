// Command site turns a folder of games, tools, blueprints, slot themes and card
// sets into a static portal.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/sections/blueprint"
	"github.com/playsite/playsite/site/sections/card"
	"github.com/playsite/playsite/site/sections/catalogue"
	"github.com/playsite/playsite/site/sections/pages"
	"github.com/playsite/playsite/site/sections/posts"
	"github.com/playsite/playsite/site/sections/slot"
	"github.com/playsite/playsite/site/sections/slot/intake"
	"github.com/playsite/playsite/site/tools/diag"
)

// sections is every kind of content, in the order of the menu and the home page.
var sections = []site.Section{
	catalogue.Section,
	posts.Section,
	blueprint.Section,
	intake.WithUploads(slot.Section),
	card.Section,
	pages.Section,
}

const (
	exitFailure = 1
	exitUsage   = 2
)

// errReported ends a command whose problems are already printed.
var errReported = errors.New("the content has problems")

// usageError is a command line that cannot be followed, found once the command has started.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func main() {
	paceCollector(struct{}{})
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

func run(args []string, stdout, stderr io.Writer) int {
	root := group("site", "Build a portal of games, tools, blueprints, slot themes and cards",
		buildCommand(),
		checkCommand(),
		serveCommand(),
		newCommand(),
		importCommand(),
		blueprintCommand(),
		slotCommand(),
		cardCommand(),
		versionCommand(),
	)
	started := false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)

	command, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(stderr, "site: error:", diag.Printable(err.Error()))
	}
	if _, wrong := errors.AsType[usageError](err); wrong || !started {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", command.CommandPath())
		return exitUsage
	}
	return exitFailure
}

// group is a command that only holds others.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	var names []string
	for _, command := range commands {
		names = append(names, command.Name())
	}
	parent := &cobra.Command{Use: name, Short: short, Args: cobra.ArbitraryArgs, RunE: func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return cmd.Help()
		}
		return usagef("unknown command '%s'%s", args[0], diag.DidYouMean(args[0], names))
	}}
	parent.AddCommand(commands...)
	return parent
}
