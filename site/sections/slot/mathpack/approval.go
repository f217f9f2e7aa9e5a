package mathpack

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/playsite/playsite/site/tools/diag"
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
	unless := func(met bool, format string, args ...any) {
		if !met {
			problems = append(problems, at.Warnf("math-approval", format, args...))
		}
	}
	for _, m := range modes {
		rtp := 100 * m.RTP
		unless(rtp > a.MinRTP-slack && rtp < a.MaxRTP+slack, "Mode '%s' has an RTP of %.3f%%; approval needs %v%% to %v%%", m.Name, rtp, a.MinRTP, a.MaxRTP)
		unless(m.HitRate > 0 && m.HitRate < a.HitRate+slack, "Mode '%s' wins %s; approval needs %s or better", m.Name, Odds(m.HitRate), Odds(a.HitRate))
		unless(m.MaxWinOdds > 0 && m.MaxWinOdds < a.MaxWinOdds*(1+slack), "Mode '%s' reaches its maximum win %s; approval needs %s or better", m.Name, Odds(m.MaxWinOdds), Odds(a.MaxWinOdds))
		unless(m.MaxWin <= a.MaxWin, "Mode '%s' pays up to %s; approval allows %s", m.Name, Times(m.MaxWin), Times(a.MaxWin))
		unless(m.Cost <= a.MaxCost, "Mode '%s' costs %s; approval allows %s", m.Name, Times(m.Cost), Times(a.MaxCost))
		unless(m.Books <= a.MaxBooks, "Mode '%s' has %d books; approval allows %d", m.Name, m.Books, a.MaxBooks)
		unless(m.Bytes <= a.MaxBytes, "Mode '%s' has a books file of %d bytes; approval allows %d", m.Name, m.Bytes, a.MaxBytes)
	}
	if !all || len(modes) == 0 {
		return problems
	}
	byRTP := func(a, b Verified) int { return cmp.Compare(a.RTP, b.RTP) }
	low, high := slices.MinFunc(modes, byRTP), slices.MaxFunc(modes, byRTP)
	spread := 100 * (high.RTP - low.RTP)
	unless(spread < a.MaxRTPSpread+slack, "The RTP of modes '%s' and '%s' differs by %.3f points; approval allows %v", low.Name, high.Name, spread, a.MaxRTPSpread)
	base := slices.MinFunc(modes, func(a, b Verified) int { return cmp.Compare(a.Cost, b.Cost) })
	unless(base.Cost == 1, "The cheapest mode, '%s', costs %s; approval needs 1x", base.Name, Times(base.Cost))
	unless(base.Deviation >= a.MinDeviation && base.Deviation <= a.MaxDeviation,
		"Mode '%s' has a standard deviation of %.3f; approval needs %v to %v", base.Name, base.Deviation, a.MinDeviation, a.MaxDeviation)
	unless(len(modes) <= a.MaxModes, "There are %d modes; approval allows %d", len(modes), a.MaxModes)
	return problems
}

// Advise names what reviewers dislike in a mode, though no threshold forbids it.
func (a Approval) Advise(s Stats) (advice []string) {
	first := slices.IndexFunc(s.Bands[1:], func(band Band) bool { return band.Chance > 0 })
	for name, applies := range map[string]bool{
		"few-books":     s.Books < a.AdvisedBooks,
		"losing-books":  s.WinningBooks*10 <= s.Books,
		"unused-books":  s.UnusedBooks*2 > s.Books,
		"dominant-book": s.LikeliestBook > 0.5,
		"gaps":          first >= 0 && slices.ContainsFunc(s.Bands[1+first:], func(band Band) bool { return band.Chance == 0 }),
	} {
		if applies {
			advice = append(advice, name)
		}
	}
	slices.Sort(advice)
	return advice
}

// Odds words odds in English.
func Odds(n float64) string {
	if n == 0 {
		return "never"
	}
	return "1 in " + strconv.FormatFloat(math.Round(n*100)/100, 'f', -1, 64)
}

// Times words a multiple of the bet.
func Times(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) + "x" }
