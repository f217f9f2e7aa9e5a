package mathpack

import (
	"cmp"
	"math"
	"slices"

	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/words"
)

// Approval is the thresholds that Stake's reviewers apply. They change often, so
// they are settings, and missing one is never a fault of format.
type Approval struct {
	AsOf         string  `json:"asOf"`
	MinRTP       float64 `json:"minRTP"` // these three are in per cent
	MaxRTP       float64 `json:"maxRTP"`
	MaxRTPSpread float64 `json:"maxRTPSpread"`
	HitRate      float64 `json:"hitRate"`
	MaxWinOdds   float64 `json:"maxWinOdds"`
	MaxWin       float64 `json:"maxWin"`
	MaxCost      float64 `json:"maxCost"`
	MinDeviation float64 `json:"minDeviation"` // of the cheapest mode
	MaxDeviation float64 `json:"maxDeviation"`
	MaxModes     int     `json:"maxModes"`
	MaxBooks     int     `json:"maxBooks"`
	MaxBytes     int64   `json:"maxBytes"` // of a books file
	AdvisedBooks int     `json:"advisedBooks"`
	Review
}

// Verified is a mode whose files are well formed.
type Verified struct {
	Mode
	Stats
	Bytes int64 `json:"bytes"` // of its books file
}

// slack keeps a figure that is exactly on a threshold from missing it by rounding.
const slack = 1e-9

// Judge warns, at the index, of each threshold that the modes miss. Those that
// compare modes apply only if these are all of them.
func (a Approval) Judge(at diag.Position, modes []Verified, all bool) (problems []diag.Problem) {
	var missed []words.Phrase
	for _, mode := range modes {
		missed = append(missed, a.missedBy(mode)...)
	}
	if all && len(modes) > 0 {
		missed = append(missed, a.missedTogether(modes)...)
	}
	for _, threshold := range missed {
		problems = append(problems, threshold.Warning(at, "math-approval"))
	}
	return problems
}

func (a Approval) missedBy(m Verified) (missed []words.Phrase) {
	if rtp := 100 * m.RTP; rtp <= a.MinRTP-slack || rtp >= a.MaxRTP+slack {
		lowest, highest := phrase.Number(a.MinRTP), phrase.Number(a.MaxRTP)
		missed = append(missed, phrase.Of("approval.rtp", m.Name, measured(rtp), lowest, highest))
	}
	if m.HitRate == 0 || m.HitRate >= a.HitRate+slack {
		missed = append(missed, phrase.Of("approval.hit-rate", m.Name, Odds(m.HitRate), Odds(a.HitRate)))
	}
	if m.MaxWinOdds == 0 || m.MaxWinOdds >= a.MaxWinOdds*(1+slack) {
		missed = append(missed, phrase.Of("approval.max-win-odds", m.Name, Odds(m.MaxWinOdds), Odds(a.MaxWinOdds)))
	}
	if m.MaxWin > a.MaxWin {
		missed = append(missed, phrase.Of("approval.max-win", m.Name, Times(m.MaxWin), Times(a.MaxWin)))
	}
	if m.Cost > a.MaxCost {
		missed = append(missed, phrase.Of("approval.cost", m.Name, Times(m.Cost), Times(a.MaxCost)))
	}
	if m.Books > a.MaxBooks {
		missed = append(missed, phrase.Of("approval.books", m.Name, m.Books, a.MaxBooks))
	}
	if m.Bytes > a.MaxBytes {
		missed = append(missed, phrase.Of("approval.bytes", m.Name, m.Bytes, a.MaxBytes))
	}
	return missed
}

func (a Approval) missedTogether(modes []Verified) (missed []words.Phrase) {
	byRTP := func(a, b Verified) int { return cmp.Compare(a.RTP, b.RTP) }
	low, high := slices.MinFunc(modes, byRTP), slices.MaxFunc(modes, byRTP)
	if spread := 100 * (high.RTP - low.RTP); spread >= a.MaxRTPSpread+slack {
		widest := phrase.Number(a.MaxRTPSpread)
		missed = append(missed, phrase.Of("approval.spread", low.Name, high.Name, measured(spread), widest))
	}
	base := slices.MinFunc(modes, func(a, b Verified) int { return cmp.Compare(a.Cost, b.Cost) })
	if base.Cost != 1 {
		missed = append(missed, phrase.Of("approval.base-cost", base.Name, Times(base.Cost)))
	}
	if base.Deviation < a.MinDeviation || base.Deviation > a.MaxDeviation {
		lowest, highest := phrase.Number(a.MinDeviation), phrase.Number(a.MaxDeviation)
		missed = append(missed, phrase.Of("approval.deviation", base.Name, measured(base.Deviation), lowest, highest))
	}
	if len(modes) > a.MaxModes {
		missed = append(missed, phrase.Of("approval.modes", len(modes), a.MaxModes))
	}
	return missed
}

func measured(n float64) words.Phrase { return phrase.Fixed(n, 3) }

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

// Odds is a chance of one in n, or never for 0.
func Odds(n float64) words.Phrase {
	if n == 0 {
		return words.Of("slot.never")
	}
	return words.Of("slot.odds", phrase.Number(math.Round(n*100)/100))
}

// Times is a multiple of the bet.
func Times(n float64) words.Phrase { return phrase.Of("times", phrase.Number(n)) }
