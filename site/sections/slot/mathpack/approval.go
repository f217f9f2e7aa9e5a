package mathpack

import (
	"cmp"
	"math"
	"slices"
)

// Approval is the thresholds that Stake's reviewers apply. They change often, so
// they are settings, and missing one is never a fault of format.
type Approval struct {
	AsOf string `json:"asOf"`

	// These block a submission.
	MinRTP       float64 `json:"minRTP"` // these three are in per cent
	MaxRTP       float64 `json:"maxRTP"`
	MaxRTPSpread float64 `json:"maxRTPSpread"`
	HitRate      float64 `json:"hitRate"`
	MaxWin       float64 `json:"maxWin"`
	MaxCost      float64 `json:"maxCost"`
	MinDeviation float64 `json:"minDeviation"`           // of the base mode
	MaxDeviation float64 `json:"maxDeviation,omitempty"` // Stake sets none
	MaxBooks     int     `json:"maxBooks"`
	MaxBytes     int64   `json:"maxBytes"` // of a books file

	// These only lower the bets allowed, by the game's rating.
	TwoStars   BetLimits `json:"twoStars"`
	ThreeStars BetLimits `json:"threeStars"`

	// These are advice.
	MaxWinOdds   float64 `json:"maxWinOdds"`
	MaxModes     int     `json:"maxModes"`
	AdvisedBooks int     `json:"advisedBooks"`
	Review
}

// BetLimits is the most that each figure may be before Stake lowers the bets.
type BetLimits struct {
	MaxWin      float64 `json:"maxWin"`
	MaxCost     float64 `json:"maxCost"`
	Deviation   float64 `json:"deviation"` // of the base mode
	CVaRPerCost float64 `json:"cvarPerCost"`
	Tail
	TailReturn float64 `json:"tailReturn"` // the sum of the tail's two returns
}

// Verified is a mode whose files are well formed.
type Verified struct {
	Mode
	Stats
	Bytes int64 `json:"bytes"` // of its books file
}

// Base is the cheapest of some modes.
func Base(modes []Verified) Verified {
	return slices.MinFunc(modes, func(a, b Verified) int { return cmp.Compare(a.Cost, b.Cost) })
}

// Checks sets each mode's figures beside their limits, and marks the limits that are not Stake's.
// Those that compare modes apply only if these are all of them.
func (a Approval) Checks(stake Approval, modes []Verified, all bool) []Check {
	checks, usual := a.checks(modes, all), stake.checks(modes, all)
	for i := range checks {
		for j := range checks[i].Limits {
			limit := &checks[i].Limits[j]
			limit.Met = checks[i].meets(*limit)
			limit.Stake = usual[i].Limits[j].Value
			limit.Own = limit.Value != limit.Stake
		}
		checks[i].Limits = slices.DeleteFunc(checks[i].Limits, isUnset)
	}
	return checks
}

func isUnset(limit Limit) bool { return limit.Setting == "maxDeviation" && limit.Value == 0 }

func (a Approval) checks(modes []Verified, all bool) (checks []Check) {
	if len(modes) == 0 {
		return nil
	}
	base := Base(modes)
	for _, m := range modes {
		own := a.checksOf(m)
		switch {
		case all && m.Name == base.Name:
			own = append(own, a.checksOfBase(m, len(modes))...)
		case all:
			spread := 100 * math.Abs(m.RTP-base.RTP)
			own = append(own, blocking("spread", Plain, spread, atMost("maxRTPSpread", a.MaxRTPSpread)))
		}
		for _, check := range own {
			check.Mode = m.Name
			checks = append(checks, check)
		}
	}
	return checks
}

func (a Approval) checksOf(m Verified) []Check {
	two, three, tail := a.TwoStars, a.ThreeStars, m.Tail
	return []Check{
		blocking("rtp", Percent, 100*m.RTP, atLeast("minRTP", a.MinRTP), atMost("maxRTP", a.MaxRTP)),
		blocking("hitRate", OneIn, m.HitRate, atMost("hitRate", a.HitRate)),
		blocking("maxWin", Bets, m.MaxWin, atMost("maxWin", a.MaxWin)),
		blocking("maxCost", Bets, m.Cost, atMost("maxCost", a.MaxCost)),
		blocking("books", Plain, float64(m.Books), atMost("maxBooks", float64(a.MaxBooks))),
		blocking("bytes", Plain, float64(m.Bytes), atMost("maxBytes", float64(a.MaxBytes))),
		rated("maxWin", Bets, m.MaxWin, two.MaxWin, three.MaxWin),
		rated("maxCost", Bets, m.Cost, two.MaxCost, three.MaxCost),
		rated("cvar", Bets, tail.CVaR, two.CVaR, three.CVaR),
		rated("cvarPerCost", Plain, tail.CVaR/m.Cost, two.CVaRPerCost, three.CVaRPerCost),
		rated("chance5000", Plain, tail.Chance5000, two.Chance5000, three.Chance5000),
		rated("chance10000", Plain, tail.Chance10000, two.Chance10000, three.Chance10000),
		rated("returnOver40", Plain, tail.ReturnOver40, two.ReturnOver40, three.ReturnOver40),
		rated("returnOver10000", Plain, tail.ReturnOver10000, two.ReturnOver10000, three.ReturnOver10000),
		rated("tailReturn", Plain, tail.ReturnOver40+tail.ReturnOver10000, two.TailReturn, three.TailReturn),
		advised("maxWinOdds", OneIn, m.MaxWinOdds, atMost("maxWinOdds", a.MaxWinOdds)),
	}
}

// checksOfBase is what is asked only of the cheapest mode.
func (a Approval) checksOfBase(m Verified, modes int) []Check {
	return []Check{
		blocking("baseCost", Bets, m.Cost, Limit{Value: 1, Bound: Exactly}),
		blocking("deviation", Plain, m.Deviation, atLeast("minDeviation", a.MinDeviation), atMost("maxDeviation", a.MaxDeviation)),
		rated("deviation", Plain, m.Deviation, a.TwoStars.Deviation, a.ThreeStars.Deviation),
		advised("modes", Plain, float64(modes), atMost("maxModes", float64(a.MaxModes))),
	}
}

// Advise names what reviewers dislike in a mode, though no threshold forbids it.
func (a Approval) Advise(s Stats) (advice []string) {
	if s.LikeliestBook > 0.5 {
		advice = append(advice, "dominant-book")
	}
	if s.Books < a.AdvisedBooks {
		advice = append(advice, "few-books")
	}
	if hasGaps(s.Bands[1:]) {
		advice = append(advice, "gaps")
	}
	if s.WinningBooks*10 <= s.Books {
		advice = append(advice, "losing-books")
	}
	if s.UnusedBooks*2 > s.Books {
		advice = append(advice, "unused-books")
	}
	return advice
}

// hasGaps reports whether some size of win, above the smallest that happens, never does.
func hasGaps(wins []Band) bool {
	first := slices.IndexFunc(wins, func(band Band) bool { return band.Chance > 0 })
	return first >= 0 && slices.ContainsFunc(wins[first:], func(band Band) bool { return band.Chance == 0 })
}
