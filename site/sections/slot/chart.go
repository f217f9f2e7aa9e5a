package slot

import (
	"strconv"

	"github.com/playsite/playsite/site/sections/slot/mathpack"
)

// modeView is a mode of the math package, in words and bars.
type modeView struct {
	Name                                              string
	Cost, RTP, HitRate, MaxWin, MaxWinOdds, Deviation string
	Books                                             string
	Bands                                             []bandView
	Advice                                            []string
}

// bandView is a line of the payout chart. A bar's length is in per cent of the longest.
type bandView struct {
	Wins, Odds, RTP   string
	ChanceBar, RTPBar string
}

func viewMode(w wording, m mathpack.Verified, approval mathpack.Approval) modeView {
	v := modeView{Name: m.Name, Cost: w.times(m.Cost), RTP: w.percent(m.RTP, 3), HitRate: w.odds(m.HitRate), MaxWin: w.times(m.MaxWin),
		MaxWinOdds: w.odds(m.MaxWinOdds), Deviation: w.number(m.Deviation, 2), Books: w.number(float64(m.Books), 0)}
	for _, advice := range approval.Advise(m.Stats) {
		v.Advice = append(v.Advice, w.say("advice."+advice, w.number(float64(approval.AdvisedBooks), 0)))
	}
	var longest mathpack.Band
	for _, band := range m.Bands {
		longest.Chance, longest.RTP = max(longest.Chance, band.Chance), max(longest.RTP, band.RTP)
	}
	for i, band := range m.Bands {
		b := bandView{Wins: w.say("band.last", w.times(band.From)), Odds: w.odds(0), RTP: w.percent(band.RTP, 1), ChanceBar: bar(band.Chance, longest.Chance), RTPBar: bar(band.RTP, longest.RTP)}
		if band.Chance > 0 {
			b.Odds = w.odds(1 / band.Chance)
		}
		if i == 0 {
			b.Wins = w.say("band.loss")
		} else if i+1 < len(m.Bands) {
			b.Wins = w.say("band", w.number(band.From, 1), w.times(m.Bands[i+1].From))
		}
		v.Bands = append(v.Bands, b)
	}
	return v
}

// bar keeps anything above zero visible.
func bar(value, longest float64) string {
	if value == 0 {
		return "0"
	}
	return strconv.FormatFloat(max(100*value/longest, 1), 'f', 1, 64)
}
