package mathpack

import (
	"math"
	"slices"
	"strconv"

	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/words"
)

// Check is a figure of a mode, beside its limits.
type Check struct {
	Mode   string  `json:"mode"`
	Figure string  `json:"figure"`
	Effect Effect  `json:"effect"`
	Unit   Unit    `json:"unit"`
	Value  float64 `json:"value"`
	Limits []Limit `json:"limits"`
}

// Effect is what comes of missing a limit.
type Effect string

// The effects, the gravest first.
const (
	Blocks     Effect = "blocks"
	LowersBets Effect = "lowers-bets"
	Advice     Effect = "advice"
)

// Unit is how a figure reads.
type Unit string

// The units. Odds of one in 0 are never.
const (
	Plain   Unit = "number"
	Percent Unit = "percent"
	Bets    Unit = "bets"
	OneIn   Unit = "odds"
)

// Bound is how a figure must stand to a limit.
type Bound string

// The bounds.
const (
	AtMost  Bound = "most"
	AtLeast Bound = "least"
	Exactly Bound = "exactly"
)

// Limit is what a figure is held to.
type Limit struct {
	Setting string  `json:"setting,omitempty"` // in approval; "" if none changes it
	Value   float64 `json:"value"`
	Bound   Bound   `json:"bound"`
	Met     bool    `json:"met"`
	Own     bool    `json:"own,omitempty"` // the theme or the portal has changed it
	Stake   float64 `json:"stake"`         // what it is otherwise
}

func atMost(setting string, value float64) Limit {
	return Limit{Setting: setting, Value: value, Bound: AtMost}
}

func atLeast(setting string, value float64) Limit {
	return Limit{Setting: setting, Value: value, Bound: AtLeast}
}

func blocking(figure string, unit Unit, value float64, limits ...Limit) Check {
	return Check{Figure: figure, Effect: Blocks, Unit: unit, Value: value, Limits: limits}
}

func rated(figure string, unit Unit, value, twoStars, threeStars float64) Check {
	limits := []Limit{atMost("twoStars."+figure, twoStars), atMost("threeStars."+figure, threeStars)}
	return Check{Figure: figure, Effect: LowersBets, Unit: unit, Value: value, Limits: limits}
}

func advised(figure string, unit Unit, value float64, limit Limit) Check {
	return Check{Figure: figure, Effect: Advice, Unit: unit, Value: value, Limits: []Limit{limit}}
}

// slack keeps a figure that is exactly on a limit from missing it by rounding.
const slack = 1e-11

func (c Check) meets(limit Limit) bool {
	switch {
	case c.Unit == OneIn && c.Value == 0:
		return false
	case limit.Bound == Exactly:
		return c.Value == limit.Value
	case limit.Bound == AtLeast:
		return c.Value >= limit.Value*(1-slack)
	}
	return c.Value <= limit.Value*(1+slack)
}

// Met reports whether the figure is within all its limits.
func (c Check) Met() bool {
	return !slices.ContainsFunc(c.Limits, func(l Limit) bool { return !l.Met })
}

// Decimals is how many the figure needs: always enough not to read as a limit that it misses.
func (c Check) Decimals() int {
	const most = 12
	decimals := 3
	switch {
	case c.Unit == OneIn && c.Value >= 100:
		decimals = 0
	case c.Unit == OneIn, c.Unit == Bets:
		decimals = 2
	case c.Effect == LowersBets && c.Value > 0 && c.Value < 1:
		decimals = 2 - int(math.Floor(math.Log10(c.Value))) // three digits that count, however small a chance
	}
	looksMet := func(limit Limit) bool { return !limit.Met && c.meetsRounded(limit, decimals) }
	for decimals < most && slices.ContainsFunc(c.Limits, looksMet) {
		decimals++
	}
	return min(decimals, most)
}

func (c Check) meetsRounded(limit Limit, decimals int) bool {
	c.Value = rounded(c.Value, decimals)
	return c.meets(limit)
}

func rounded(n float64, decimals int) float64 {
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'f', decimals, 64), 64) // it was just written
	return n
}

// Measured words the figure.
func (c Check) Measured() words.Phrase { return c.Unit.Of(rounded(c.Value, c.Decimals())) }

// Of words a number in the unit.
func (u Unit) Of(n float64) words.Phrase {
	switch {
	case u == Percent:
		return words.Of("slot.percent", phrase.Number(n))
	case u == Bets:
		return phrase.Of("times", phrase.Number(n))
	case u == OneIn && n == 0:
		return words.Of("slot.never")
	case u == OneIn:
		return words.Of("slot.odds", phrase.Number(n))
	}
	return phrase.Number(n)
}

// Missed warns, at the index, of each limit that blocks a submission and is missed.
func Missed(at diag.Position, checks []Check) (problems []diag.Problem) {
	for _, c := range checks {
		if c.Effect != Blocks || c.Met() {
			continue
		}
		first, last := c.Unit.Of(c.Limits[0].Value), c.Unit.Of(c.Limits[len(c.Limits)-1].Value)
		needed := first
		if len(c.Limits) > 1 {
			needed = phrase.Of("approval.range", first, last)
		} else if c.Limits[0].Bound == AtLeast {
			needed = phrase.Of("approval.least", first)
		}
		problems = append(problems, phrase.Of("approval."+c.Figure, c.Mode, c.Measured(), needed).Warning(at, "math-approval"))
	}
	return problems
}
