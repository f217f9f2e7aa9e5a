package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/playsite/playsite/site/tools/starter"
)

func newCommand() *cobra.Command {
	return group("new", "Start a portal, or add something to one",
		newPortalCommand(),
		newEntryCommand("game", "Add a small playable game, to make your own", starter.Game),
		newEntryCommand("tool", "Add a small working tool, to make your own", starter.Tool),
		newDocumentCommand("post", "Add a post, dated today", starter.Post),
		newDocumentCommand("collection", "Add a collection, such as a jam or a series", starter.Collection),
		newSlotCommand(),
		newSetCommand(),
		newCardCommand(),
	)
}

func newPortalCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "portal DIR",
		Short: "Start a portal, with a first game and its deployment files",
		Example: `  site new portal arcade
  site serve arcade --open`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir, err := filepath.Abs(args[0])
			if err != nil {
				return err
			}
			return create(cmd, args[0], starter.Portal(filepath.Base(dir)))
		},
	}
}

func newEntryCommand(kind, short string, files func(id string, typescript bool) starter.Files) *cobra.Command {
	var typescript bool
	cmd := starterCommand(kind+" ID", short, func(dir, id string) (starter.Files, error) {
		return files(id, typescript), starter.CheckEntryID(dir, id)
	})
	cmd.Example = fmt.Sprintf("  site new %[1]s my-%[1]s\n  site new %[1]s my-%[1]s --typescript --portal arcade", kind)
	cmd.Flags().BoolVar(&typescript, "typescript", false, "write it in TypeScript")
	return cmd
}

func newDocumentCommand(kind, short string, files func(id string, today time.Time) starter.Files) *cobra.Command {
	cmd := starterCommand(kind+" ID", short, func(_, id string) (starter.Files, error) { return files(id, time.Now()), nil })
	cmd.Example = fmt.Sprintf("  site new %s summer-jam", kind)
	return cmd
}

// starterCommand is a command that adds, to the portal in dir, the files of something with an id.
func starterCommand(use, short string, start func(dir, id string) (starter.Files, error)) *cobra.Command {
	var portal portalFlags
	cmd := &cobra.Command{
		Use: use, Short: short, Args: cobra.ExactArgs(1), ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := portal.resolve()
			if info, err := os.Stat(dir); err != nil || !info.IsDir() {
				return usagef("there is no portal folder at %s; start one with 'site new portal'", dir)
			}
			if err := starter.CheckID(args[0]); err != nil {
				return usageError{err}
			}
			files, err := start(dir, args[0])
			if err != nil {
				return err
			}
			return create(cmd, dir, files)
		},
	}
	portal.addPortal(cmd)
	return cmd
}

// create writes new files in the portal in dir, and lists them.
func create(cmd *cobra.Command, dir string, files starter.Files) error {
	if err := files.Write(dir); err != nil {
		return err
	}
	for _, name := range files.Names() {
		fmt.Fprintln(cmd.OutOrStdout(), "Created", filepath.Join(dir, name))
	}
	if strings.ContainsAny(dir, " '&()") {
		dir = `"` + dir + `"`
	}
	fmt.Fprintf(cmd.OutOrStdout(), "See it with: site serve %s --open\n", dir)
	return nil
}
