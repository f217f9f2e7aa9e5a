package slot

import (
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/slot/mathpack"
	"github.com/playsite/playsite/site/tools/words"
)

// limitTable is a mode's figures whose limits have one effect.
type limitTable struct {
	Effect mathpack.Effect
	Met    bool
	Checks []CheckView
}

// CheckView is a figure and its limits, in words.
type CheckView struct {
	Figure, Value string
	Met           bool
	Limits        []LimitView
}

// LimitView is a limit in words.
type LimitView struct {
	Rating string // if it holds only for games of so many stars
	Text   string
	Own    string // if it is not Stake's, what that is
	Met    bool
}

func limitTables(w words.Words, mode string, checks []mathpack.Check) (tables []limitTable) {
	for _, effect := range []mathpack.Effect{mathpack.Blocks, mathpack.LowersBets, mathpack.Advice} {
		table := limitTable{Effect: effect, Met: true}
		for _, check := range checks {
			if check.Mode == mode && check.Effect == effect {
				table.Checks = append(table.Checks, ViewCheck(w, check))
				table.Met = table.Met && check.Met()
			}
		}
		tables = append(tables, table)
	}
	return tables
}

var boundSigns = map[mathpack.Bound]string{mathpack.AtMost: "≤", mathpack.AtLeast: "≥", mathpack.Exactly: "="}

// ViewCheck words a check.
func ViewCheck(w words.Words, check mathpack.Check) CheckView {
	const limitDecimals = 12
	v := CheckView{Figure: w.Say("slot.figure." + check.Figure), Value: measured(w, check), Met: check.Met()}
	for _, limit := range check.Limits {
		view := LimitView{Text: quantity(w, check.Unit, limit.Value, limitDecimals), Met: limit.Met}
		if check.Unit == mathpack.OneIn {
			view.Text = w.Say("slot.limit.odds", view.Text)
		} else {
			view.Text = boundSigns[limit.Bound] + "\u00a0" + view.Text
		}
		if rating, _, isRated := strings.Cut(limit.Setting, "."); isRated {
			view.Rating = w.Say("slot.limit." + rating)
		}
		if limit.Own && limit.Stake == 0 {
			view.Own = w.Say("slot.limit.added")
		} else if limit.Own {
			view.Own = w.Say("slot.limit.own", quantity(w, check.Unit, limit.Stake, limitDecimals))
		}
		v.Limits = append(v.Limits, view)
	}
	return v
}

func measured(w words.Words, check mathpack.Check) string {
	return quantity(w, check.Unit, check.Value, check.Decimals())
}

func quantity(w words.Words, unit mathpack.Unit, n float64, decimals int) string {
	number := w.Number(n, decimals)
	switch {
	case unit == mathpack.Percent:
		return w.Say("slot.percent", number)
	case unit == mathpack.Bets:
		return number + "×"
	case unit == mathpack.OneIn && n == 0:
		return w.Say("slot.never")
	case unit == mathpack.OneIn:
		return w.Say("slot.odds", number)
	}
	return number
}

// headline is the three figures by which games are compared.
func headline(w words.Words, mode string, checks []mathpack.Check) (rtp, hitRate, maxWin string) {
	figure := func(name string) string {
		i := slices.IndexFunc(checks, func(check mathpack.Check) bool { return check.Mode == mode && check.Figure == name })
		return measured(w, checks[i])
	}
	return figure("rtp"), figure("hitRate"), figure("maxWin")
}

// DescribeLimits says whose limits a theme's math was judged by.
func DescribeLimits(w words.Words, d Delivery) string {
	if own := d.Math.OwnLimits(); len(own) > 0 {
		return w.Say("slot.math.dated.own", d.Manifest.Approval.AsOf, strings.Join(own, ", "))
	}
	return w.Say("slot.math.dated", d.Manifest.Approval.AsOf)
}
