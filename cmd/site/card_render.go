package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/playsite/playsite/site/sections/card/native"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/scenejson"
	"github.com/playsite/playsite/site/sections/card/workshop"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/output"
)

type renderFlags struct {
	cardFlags
	timeout time.Duration
	paper   printFlags
	formats []string
	maxSize string

	images workshop.ImageOptions
	print  render.PrintOptions
}

func cardRenderCommand() *cobra.Command {
	var flags renderFlags
	cmd := &cobra.Command{
		Use:   "render PATH...",
		Short: "Draw cards or whole sets as images, print sheets or Tabletop Simulator decks",
		Long: `Draw each card as <id>.png, at its own size.

A PATH is a card's file or folder, a set's folder, or a name under cards/ such as my-set/goblin.`,
		Example: `  site card render cards/my-set --out images
  site card render my-set/goblin --format webp --max-size 150KB
  site card render my-set --format pdf --paper letter
  site card render my-set --bleed 0.125in --backs`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := flags.check(cmd); err != nil {
				return err
			}
			return flags.run(cmd, args, func(w *workshop.Workshop, selections []workshop.Selection) error {
				return flags.render(cmd, w, selections)
			})
		},
	}
	flags.add(cmd)
	f := cmd.Flags()
	f.StringVarP(&flags.out, "out", "o", "renders", "output `folder`")
	f.StringSliceVarP(&flags.formats, "format", "f", []string{"png"}, "one or more `formats`: "+strings.Join(renderFormats(), ", "))
	f.Float64Var(&flags.images.Scale, "scale", 0, "a `multiple` of the card's own size")
	f.Float64Var(&flags.images.DPI, "dpi", 0, "`pixels` to the inch, in place of the card's own")
	f.IntVar(&flags.images.Quality, "quality", 0,
		"of WebP and JPEG, from 1 to 100 (default 90); makes JPEGs of an SVG's or a PDF's art")
	f.StringVar(&flags.maxSize, "max-size", "", "keep each PNG, WebP or JPEG within a `size` such as 150KB")
	f.BoolVar(&flags.images.Layers, "layers", false, "write one file for each component, in a folder for each card")
	f.BoolVar(&flags.images.Backs, "backs", false, "also write each card's back, as <id>.back.png")
	f.DurationVar(&flags.timeout, "timeout", time.Minute, "how long a renderer plugin may take over one card")
	flags.paper.add(cmd)
	cmd.MarkFlagsMutuallyExclusive("scale", "dpi")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(renderFormats(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func renderFormats() (names []string) {
	for _, format := range native.Engine.Render.Formats() {
		names = append(names, format.Name)
	}
	return append(names, "pdf", "tts", scenejson.Format.Name)
}

func (f *renderFlags) check(cmd *cobra.Command) error {
	for i, name := range f.formats {
		f.formats[i] = strings.ToLower(name)
		if format, ok := native.Engine.Render.FormatOf(f.formats[i]); ok {
			f.images.Formats = append(f.images.Formats, format)
		} else if f.formats[i] != "pdf" && f.formats[i] != "tts" {
			format, err := f.outsideFormat(f.formats[i], cmd.Flags().Arg(0))
			if err != nil {
				return err
			}
			f.images.Formats = append(f.images.Formats, format)
		}
	}
	return cmp.Or(
		checkRange(cmd, "scale", f.images.Scale, 0.01, 100),
		checkRange(cmd, "dpi", f.images.DPI, 10, 4800),
		checkRange(cmd, "quality", float64(f.images.Quality), 1, 100),
		f.readMaxSize(),
		f.readPrintOptions(),
	)
}

func checkRange(cmd *cobra.Command, flag string, value, low, high float64) error {
	if !cmd.Flags().Changed(flag) || value >= low && value <= high {
		return nil
	}
	return usagef("--%s must be from %v to %v, not %v", flag, low, high, value)
}

var (
	sizeWithUnit = regexp.MustCompile(`^([0-9]{1,9}(?:\.[0-9]+)?) ?([km]?)b?$`)
	bytesIn      = map[string]float64{"": 1, "k": 1e3, "m": 1e6}
)

func (f *renderFlags) readMaxSize() error {
	if f.maxSize == "" {
		return nil
	}
	if parts := sizeWithUnit.FindStringSubmatch(strings.ToLower(f.maxSize)); parts != nil {
		amount, _ := strconv.ParseFloat(parts[1], 64)
		f.images.MaxBytes = int(amount * bytesIn[parts[2]])
	}
	if f.images.MaxBytes < 1 {
		return usagef("--max-size must be a size such as 150KB, not '%s'", f.maxSize)
	}
	uncapped := func(format render.Format) bool { return !format.Capped() }
	if len(f.images.Formats) < len(f.formats) || slices.ContainsFunc(f.images.Formats, uncapped) {
		return usagef("--max-size works with png, webp and jpeg only")
	}
	return nil
}

// readPrintOptions gives pictures a bleed only if one is asked for.
func (f *renderFlags) readPrintOptions() (err error) {
	f.print, err = f.paper.options()
	f.print.Quality = f.images.Quality
	f.images.Guides = f.print.Guides
	if f.paper.bleed != "" {
		f.images.Bleed, f.images.Printed = f.print.Bleed, true
	}
	return err
}

func (f *renderFlags) render(cmd *cobra.Command, w *workshop.Workshop, selections []workshop.Selection) error {
	start := time.Now()
	all, err := workshop.Join(selections)
	if err != nil {
		return usageError{err}
	}
	update, erase := progressBar(cmd.ErrOrStderr())
	var mu sync.Mutex
	var written, notes []string
	folder := output.Folder{Dir: f.out, Ledger: "cards", Writer: "render"}
	_, err = folder.Write(func(add func(output.File) error) error {
		return f.draw(w, all, func(drawn workshop.File) error {
			file := output.Bytes(drawn.Name, drawn.Data)
			file.Origin = drawn.Origin
			err := add(file)

			mu.Lock()
			defer mu.Unlock()
			shown := diag.Printable(filepath.Join(f.out, drawn.Name))
			written = append(written, shown)
			if drawn.Note != "" {
				notes = append(notes, fmt.Sprintf("%s: %s.\n", shown, drawn.Note))
			}
			if update != nil {
				update(len(written), len(all.Items)*max(len(f.images.Formats), 1))
			}
			return err
		})
	})
	erase()
	if err != nil {
		return err
	}
	what := count(len(written), "file") + " in " + diag.Printable(f.out)
	if len(written) == 1 {
		what = written[0]
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%sWrote %s in %v, with %s.\n", strings.Join(notes, ""), what, since(start), f.findings(w))
	return nil
}

func (f *renderFlags) draw(w *workshop.Workshop, all workshop.Selection, save workshop.Save) (err error) {
	if f.images.Formats != nil {
		err = w.Images(all.Items, f.images, save)
	}
	if err == nil && slices.Contains(f.formats, "pdf") {
		err = w.Print(all, f.print, save)
	}
	if err == nil && slices.Contains(f.formats, "tts") {
		err = w.Tabletop(all, save)
	}
	return err
}
