package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/playsite/playsite/site/pipeline"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/native"
	"github.com/playsite/playsite/site/sections/card/scaffold"
	"github.com/playsite/playsite/site/sections/card/workshop"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/output"
	"github.com/playsite/playsite/site/tools/starter"
	"github.com/playsite/playsite/site/tools/workers"
)

func cardCommand() *cobra.Command {
	return group("card", "Render, explain and export cards", cardRenderCommand(), cardResolveCommand(), cardExportCommand())
}

func newSetCommand() *cobra.Command {
	return starterCommand("set ID", "Add a set of cards, with a first card", scaffold.NewSet)
}

func newCardCommand() *cobra.Command {
	var set, parent string
	files := func(dir, id string) (starter.Files, error) { return scaffold.NewCard(dir, id, set, parent) }
	cmd := starterCommand("card ID", "Add a card to a set", files)
	cmd.Example = "  site new card ambush\n  site new card goblin --set my-set --parent mtg/creature"
	cmd.Flags().StringVar(&set, "set", "", "the `set` to add it to (default: the only one)")
	cmd.Flags().StringVar(&parent, "parent", "", "its `template` (default: board/card)")
	return cmd
}

// cardFlags is what every card command takes.
type cardFlags struct {
	portalFlags
	reporter
	out     string
	accepts func(diag.Problem) bool
}

func (f *cardFlags) add(cmd *cobra.Command) {
	f.portalFlags.add(cmd)
	cmd.Args = cobra.MinimumNArgs(1)
	f.reporter.add(cmd)
}

// run does some work on the cards and sets that paths stand for, and then prints their problems.
func (f *cardFlags) run(cmd *cobra.Command, paths []string, work func(*workshop.Workshop, []workshop.Selection) error) error {
	if f.dir == "" {
		f.dir = portalAround(paths[0], f.resolve())
	}
	return f.use(nil, func(portal *pipeline.Portal) error {
		f.accepts = portal.Settings().Accepts()
		files, places, err := reach(portal, paths)
		if err != nil {
			return usageError{err}
		}
		w := native.Engine.Workshop(files)
		var selections []workshop.Selection
		for i, path := range paths {
			selection, err := w.Select(places[i], filepath.ToSlash(path))
			if err != nil && w.Failed() { // the card may be a row of a sheet that cannot be read
				return f.report(cmd, f.findings(w))
			}
			if err != nil {
				return usageError{err}
			}
			if selection.Items == nil && !w.Failed() {
				return usagef("there is no card in %s", path)
			}
			selections = append(selections, selection)
		}
		var failure error
		workers.InTurn(func() { failure = work(w, selections) })
		verdict := f.report(cmd, f.findings(w))
		return cmp.Or(failure, verdict)
	})
}

func (f *cardFlags) findings(w *workshop.Workshop) findings {
	return findings{dir: f.dir, source: w.Library().Text}.with(w.Problems(), f.accepts)
}

// portalAround is the folder that holds the cards/ in which a path lies, or else the usual portal.
func portalAround(path, usual string) string {
	exists := func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	}
	inFolder := filepath.Dir(path) != "." && exists(filepath.Dir(path))
	if !inFolder && !exists(path) && !exists(path+".json") {
		return usual // it is a name rather than a path
	}
	usualCards, _ := filepath.Abs(filepath.Join(usual, model.Folder))
	nearest := ""
	for dir := filepath.Clean(path); ; dir = filepath.Join(dir, "..") {
		switch absolute, err := filepath.Abs(dir); {
		case absolute == usualCards:
			return usual
		case err != nil || absolute == filepath.Dir(absolute):
			return cmp.Or(nearest, usual)
		case nearest == "" && filepath.Base(absolute) == model.Folder:
			nearest = filepath.Join(dir, "..")
		}
	}
}

func cardExportCommand() *cobra.Command {
	var flags cardFlags
	cmd := &cobra.Command{
		Use:     "export PATH...",
		Short:   "Write each card as a folder that holds all it needs",
		Long:    "Write each card as a folder with its templates, plugins and assets, which renders the same anywhere.",
		Example: "  site card export cards/my-set/goblin.json --out shared",
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.run(cmd, args, func(w *workshop.Workshop, selections []workshop.Selection) error {
				return flags.export(cmd, w, selections)
			})
		},
	}
	flags.add(cmd)
	cmd.Flags().StringVarP(&flags.out, "out", "o", "export", "output `folder`")
	return cmd
}

func (f *cardFlags) export(cmd *cobra.Command, w *workshop.Workshop, selections []workshop.Selection) error {
	all, err := workshop.Join(selections)
	if err != nil {
		return usageError{err}
	}
	var summary strings.Builder
	_, err = output.Folder{Dir: f.out}.Write(func(add func(output.File) error) error {
		for _, item := range all.Items {
			folder := item.Folder + item.ID
			shown := filepath.Join(f.out, folder)
			if _, err := os.Lstat(shown); err == nil {
				return &output.Refusal{Reasons: []string{shown + " already exists"}}
			}
			files := w.Export(item.Entry)
			for name, data := range files {
				if err := add(output.Bytes(folder+"/"+name, data)); err != nil {
					return err
				}
			}
			if files != nil {
				fmt.Fprintf(&summary, "Exported %s, with %s.\n", diag.Printable(shown), count(len(files), "file"))
			}
		}
		return nil
	})
	if err == nil {
		fmt.Fprint(cmd.OutOrStdout(), summary.String())
	}
	return err
}

func cardResolveCommand() *cobra.Command {
	var flags cardFlags
	var format string
	cmd := &cobra.Command{
		Use:     "resolve PATH...",
		Short:   "Print each merged card, and where each value came from",
		Example: "  site card resolve cards/my-set/goblin.json\n  site card resolve my-set/goblin --format json",
		RunE: func(cmd *cobra.Command, args []string) error {
			if format != "text" && format != "json" {
				return usagef("--format must be text or json, not '%s'", format)
			}
			return flags.run(cmd, args, func(w *workshop.Workshop, selections []workshop.Selection) error {
				return printResolved(cmd.OutOrStdout(), format, resolveCards(w, selections))
			})
		},
	}
	flags.add(cmd)
	cmd.Flags().StringVar(&format, "format", "text", "`format` of the result: text or json")
	return cmd
}

type resolvedCard struct {
	ID     string          `json:"id"`
	Chain  []string        `json:"chain"`
	Values []model.Setting `json:"values"`
}

func resolveCards(w *workshop.Workshop, selections []workshop.Selection) []resolvedCard {
	cards := []resolvedCard{}
	for _, selection := range selections {
		for _, item := range selection.Items {
			for _, face := range w.Piece(item.Entry).Faces {
				cards = append(cards, resolvedCard{face.Card.ID, face.Card.Chain(), face.Card.Explain()})
			}
		}
	}
	return cards
}

func printResolved(out io.Writer, format string, cards []resolvedCard) error {
	if format == "json" {
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(cards)
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, c := range cards {
		c.print(table)
	}
	return table.Flush()
}

func (c resolvedCard) print(table *tabwriter.Writer) {
	const widest = 48
	fmt.Fprintf(table, "%s: %s\n", c.ID, diag.Printable(strings.Join(c.Chain, " < ")))
	for _, setting := range c.Values {
		data, _ := setting.Value.MarshalJSON()
		value := i18n.Shorten(string(data), widest)
		origin := "default"
		if setting.From != nil {
			origin = fmt.Sprintf("%s:%d", setting.From.File, setting.From.Line)
		}
		if len(setting.Fields) > 0 {
			origin += " (field " + strings.Join(setting.Fields, ", ") + ")"
		}
		fmt.Fprintf(table, "  %s\t%s\t%s\n", diag.Printable(setting.Name), diag.Printable(value), diag.Printable(origin))
	}
}
