package main

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/importer"
)

type importFlags struct {
	importer.Options
	portal  portalFlags
	players string
}

func importCommand() *cobra.Command {
	var flags importFlags
	var problems reporter
	cmd := &cobra.Command{
		Use:   "import PATH...",
		Short: "Add games or tools from folders, zips and HTML files, as they are",
		Example: `  site import ~/Downloads/moth.zip
  site import submissions --portal jam --tag jam-2026 --thumb 'cover.*'`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := flags.settle(); err != nil {
				return err
			}
			update, erase := progressBar(cmd.ErrOrStderr())
			results := importer.Run(paths, flags.Options, update)
			erase()
			return reportImport(cmd, &problems, flags.Options, results)
		},
	}
	flags.portal.addPortal(cmd)
	cmd.Flags().StringVar(&flags.Kind, "kind", "game", "the `kind` of entry: game or tool")
	cmd.Flags().StringSliceVar(&flags.Tags, "tag", nil, "a `tag` for every entry; may be repeated")
	cmd.Flags().StringVar(&flags.Thumb, "thumb", "", "a `pattern` for the cover's file in each entry, such as 'art/title.*'")
	cmd.Flags().StringVar(&flags.players, "players", "", "how many can play, as `N` or N-M (default: a guess)")
	cmd.Flags().StringVar(&flags.Type, "type", "", "the `type` of game: real-time or turn-based (default: a guess)")
	cmd.Flags().BoolVar(&flags.DryRun, "dry-run", false, "say what would be done, and write nothing")
	problems.addAll(cmd)
	return cmd
}

// settle checks the flags, and completes the options from them.
func (f *importFlags) settle() error {
	f.Portal = f.portal.resolve()
	_, badPattern := path.Match(f.Thumb, "")
	switch {
	case f.Kind != "game" && f.Kind != "tool":
		return usagef("--kind must be game or tool, not '%s'", f.Kind)
	case f.Kind == "tool" && (f.players != "" || f.Type != ""):
		return usagef("--players and --type are for games, not tools")
	case !slices.Contains([]string{"", "real-time", "turn-based"}, f.Type):
		return usagef("--type must be real-time or turn-based, not '%s'", f.Type)
	case badPattern != nil:
		return usagef("--thumb must be a pattern such as 'cover.*', not '%s'", f.Thumb)
	}
	var tags []string
	for _, tag := range f.Tags {
		if !importer.IsID(tag) {
			return usagef("--tag must use only lower-case letters, digits and hyphens, not '%s'", tag)
		}
		if !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	f.Tags = tags
	if f.players == "" {
		return nil
	}
	first, last, isRange := strings.Cut(f.players, "-")
	if !isRange {
		last = first
	}
	fewest, _ := strconv.Atoi(first)
	most, _ := strconv.Atoi(last)
	if fewest < 1 || most < fewest {
		return usagef("--players must be a number or a range, such as 1 or 2-4, not '%s'", f.players)
	}
	f.Players = &importer.Players{Min: fewest, Max: most}
	return nil
}

func reportImport(cmd *cobra.Command, problems *reporter, options importer.Options, results []importer.Result) error {
	out := cmd.OutOrStdout()
	verb := "Imported"
	if options.DryRun {
		verb = "Would import"
	}
	found := findings{source: func(string) (string, error) { return "", fs.ErrNotExist }}
	outcomes, guessed := map[importer.Outcome]int{}, map[string]int{}
	coverless := 0
	for _, result := range results {
		outcomes[result.Outcome]++
		found.problems = append(found.problems, result.Problems...)
		if result.Outcome != importer.Imported {
			continue
		}
		fmt.Fprintln(out, verb, diag.Printable(describeImport(options.Portal, result)))
		for _, guess := range result.Guesses {
			guessed[guess.Field]++
		}
		if !result.HasCover {
			coverless++
		}
	}
	err := problems.report(cmd, found)

	summary := []string{verb + " " + count(outcomes[importer.Imported], options.Kind)}
	note := func(n int, what string) {
		if n > 0 {
			summary = append(summary, fmt.Sprint(n, " ", what))
		}
	}
	note(coverless, "with no cover")
	note(outcomes[importer.Present], "already there")
	note(outcomes[importer.Skipped], "skipped")
	note(outcomes[importer.Failed], "failed")
	fmt.Fprintln(out, strings.Join(summary, ", ")+".")
	sumUpGuesses(out, options.Kind, guessed)
	if len(results) > 0 && outcomes[importer.Skipped] == len(results) {
		return errReported
	}
	return err
}

func describeImport(portal string, result importer.Result) string {
	line := filepath.Join(portal, result.Folder) + ": " + result.Name
	if result.Engine != "" {
		line += " (" + result.Engine + ")"
	}
	var guesses []string
	for _, guess := range result.Guesses {
		guesses = append(guesses, guess.Field+": "+guess.Value)
	}
	if guesses != nil {
		line += "; guessed " + strings.Join(guesses, ", ")
	}
	return line
}

func sumUpGuesses(out io.Writer, kind string, guessed map[string]int) {
	commonestFirst := func(a, b string) int { return cmp.Or(guessed[b]-guessed[a], strings.Compare(a, b)) }
	var counts []string
	for _, field := range slices.SortedFunc(maps.Keys(guessed), commonestFirst) {
		counts = append(counts, fmt.Sprintf("%s (%d)", field, guessed[field]))
	}
	if counts != nil {
		fmt.Fprintf(out, "Guessed: %s. Correct them in each %s.json.\n", strings.Join(counts, ", "), kind)
	}
}
