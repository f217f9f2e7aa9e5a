package slot

import (
	"strconv"

	"github.com/playsite/playsite/site/sections/slot/mathpack"
	"github.com/playsite/playsite/site/tools/words"
)

// modeView is a mode of the math package, in words and bars.
type modeView struct {
	Name                               string
	RTP, HitRate, MaxWin               string
	Cost, MaxWinOdds, Deviation, Books string
	Tables                             []limitTable
	Bands                              []bandView
	Advice                             []string
}

// bandView is a line of the payout chart. A bar's length is in per cent of the longest.
type bandView struct {
	Wins, Odds, RTP   string
	ChanceBar, RTPBar string
}

func viewMode(w words.Words, m mathpack.Verified, checks []mathpack.Check, approval mathpack.Approval) modeView {
	v := modeView{
		Name:       m.Name,
		Cost:       times(w, m.Cost),
		MaxWinOdds: odds(w, m.MaxWinOdds),
		Deviation:  w.Number(m.Deviation, 2),
		Books:      w.Number(float64(m.Books), 0),
		Tables:     limitTables(w, m.Name, checks),
		Bands:      viewBands(w, m.Bands),
	}
	v.RTP, v.HitRate, v.MaxWin = headline(w, m.Name, checks)
	advisedBooks := w.Number(float64(approval.AdvisedBooks), 0)
	for _, advice := range approval.Advise(m.Stats) {
		v.Advice = append(v.Advice, w.Say("slot.advice."+advice, advisedBooks))
	}
	return v
}

func viewBands(w words.Words, bands []mathpack.Band) (views []bandView) {
	var topChance, topRTP float64
	for _, band := range bands {
		topChance = max(topChance, band.Chance)
		topRTP = max(topRTP, band.RTP)
	}
	for i, band := range bands {
		oneIn := 0.0
		if band.Chance > 0 {
			oneIn = 1 / band.Chance
		}
		views = append(views, bandView{
			Wins:      bandLabel(w, bands, i),
			Odds:      odds(w, oneIn),
			RTP:       percent(w, band.RTP, 1),
			ChanceBar: bar(band.Chance, topChance),
			RTPBar:    bar(band.RTP, topRTP),
		})
	}
	return views
}

func bandLabel(w words.Words, bands []mathpack.Band, i int) string {
	switch i {
	case 0:
		return w.Say("slot.band.loss")
	case len(bands) - 1:
		return w.Say("slot.band.last", times(w, bands[i].From))
	}
	return w.Say("slot.band", w.Number(bands[i].From, 1), times(w, bands[i+1].From))
}

// bar keeps anything above zero visible.
func bar(value, longest float64) string {
	if value == 0 {
		return "0"
	}
	return strconv.FormatFloat(max(100*value/longest, 1), 'f', 1, 64)
}

func percent(w words.Words, fraction float64, decimals int) string {
	return w.Say("slot.percent", w.Number(100*fraction, decimals))
}

func times(w words.Words, n float64) string { return w.Number(n, 2) + "×" }

func odds(w words.Words, oneIn float64) string {
	switch {
	case oneIn == 0:
		return w.Say("slot.never")
	case oneIn < 100:
		return w.Say("slot.odds", w.Number(oneIn, 2))
	}
	return w.Say("slot.odds", w.Number(oneIn, 0))
}
