package main

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playsite/playsite/site/sections/card/render"
)

// printFlags is what `card render` takes for paper, as it is typed.
type printFlags struct {
	paper, bleed, margin, gap, duplexOffset, safe string
	guides, noMarks, noBacks                      bool
}

func (p *printFlags) add(cmd *cobra.Command) {
	f := cmd.Flags()
	f.StringVar(&p.bleed, "bleed", "", "a `length` drawn beyond the cut, in mm or as 0.125in (default 3 in the PDF, else none)")
	f.BoolVar(&p.guides, "guides", false, "draw the cut line, and shade what lies outside the safe zone")
	f.StringVar(&p.safe, "safe", "", "the `length` from the cut to the safe zone, for --guides (default 3)")
	f.StringVar(&p.paper, "paper", render.UsualPrint.Paper.Name,
		"the PDF's `paper`: a name, a size such as 13x19in, or card for one card a page")
	f.StringVar(&p.margin, "margin", "", "the `length` kept clear at the paper's edge (default 5)")
	f.StringVar(&p.gap, "gap", "", "the `length` between two cards' cuts (default: twice the bleed)")
	f.StringVar(&p.duplexOffset, "duplex-offset", "", "move the PDF's backs right and down by `X,Y`, to meet their fronts")
	f.BoolVar(&p.noMarks, "no-crop-marks", false, "leave crop marks and tokens' cut lines out of the PDF")
	f.BoolVar(&p.noBacks, "no-backs", false, "leave backs out of the PDF")
	_ = cmd.RegisterFlagCompletionFunc("paper", cobra.FixedCompletions(paperNames(), cobra.ShellCompDirectiveNoFileComp))
}

func paperNames() (names []string) {
	for _, paper := range render.Papers {
		names = append(names, paper.Name)
	}
	return names
}

func (p *printFlags) options() (render.PrintOptions, error) {
	o := render.UsualPrint
	o.CropMarks, o.Backs, o.Guides.Shown = !p.noMarks, !p.noBacks, p.guides
	right, down, _ := strings.Cut(p.duplexOffset, ",")
	err := cmp.Or(
		readPaper(&o.Paper, p.paper),
		readLength(&o.Bleed, "bleed", p.bleed, 0, 20),
		readLength(&o.Guides.Safe, "safe", p.safe, 0, 50),
		readLength(&o.Margin, "margin", p.margin, 0, 100),
		readLength(&o.Gap, "gap", p.gap, 0, 100),
		readLength(&o.DuplexOffset.X, "duplex-offset", withUnitOf(right, down), -20, 20),
		readLength(&o.DuplexOffset.Y, "duplex-offset", down, -20, 20),
	)
	if p.gap == "" {
		o.Gap = 2 * o.Bleed
	}
	switch {
	case err != nil:
		return o, err
	case o.Paper == render.CardPaper && p.margin+p.gap+p.duplexOffset != "":
		return o, usagef("--margin, --gap and --duplex-offset are for sheets, and not for --paper card")
	case p.safe != "" && !p.guides:
		return o, usagef("--safe works with --guides only")
	}
	return o, nil
}

var (
	lengthWithUnit = regexp.MustCompile(`^([-+]?[0-9]*\.?[0-9]+) ?(mm|cm|in|pt|)$`)
	millimetresIn  = map[string]float64{"": 1, "mm": 1, "cm": 10, "in": 25.4, "pt": 25.4 / 72}
)

// readLength sets some millimetres, if the flag is given.
func readLength(millimetres *float64, flag, text string, low, high float64) error {
	if text == "" {
		return nil
	}
	parts := lengthWithUnit.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if parts == nil {
		return usagef("--%s must be a length such as 3, 3.5mm, 0.125in or 9pt, not '%s'", flag, text)
	}
	amount, _ := strconv.ParseFloat(parts[1], 64)
	*millimetres = amount * millimetresIn[parts[2]]
	if *millimetres < low || *millimetres > high {
		return usagef("--%s must be from %v to %v mm, not %s", flag, low, high, text)
	}
	return nil
}

// withUnitOf gives the first of a pair the second's unit, if it has none, as in 8.5x11in.
func withUnitOf(first, second string) string {
	own, other := lengthWithUnit.FindStringSubmatch(first), lengthWithUnit.FindStringSubmatch(second)
	if own == nil || other == nil || own[2] != "" {
		return first
	}
	return first + other[2]
}

func readPaper(paper *render.Paper, text string) error {
	const least, most = 20, 5000
	name := strings.ToLower(text)
	if i := slices.Index(paperNames(), name); i >= 0 {
		*paper = render.Papers[i]
		return nil
	}
	width, height, _ := strings.Cut(name, "x")
	if !lengthWithUnit.MatchString(width) || !lengthWithUnit.MatchString(height) {
		return usagef("--paper must be one of %s, or a size such as 330x480mm, not '%s'", strings.Join(paperNames(), ", "), text)
	}
	*paper = render.Paper{Name: name}
	return cmp.Or(
		readLength(&paper.Width, "paper", withUnitOf(width, height), least, most),
		readLength(&paper.Height, "paper", withUnitOf(height, width), least, most),
	)
}
