package mathpack

import (
	"maps"
	"math"
	"math/big"
	"slices"
)

// MaxPayouts is the limit on different payouts in one mode.
const MaxPayouts = 2_000_000

// Stats describes a mode. Wins are in base bets, and odds read as "1 in N"; 0 is never.
type Stats struct {
	Books         int     `json:"books"`
	WinningBooks  int     `json:"winningBooks"`
	UnusedBooks   int     `json:"unusedBooks"` // of weight 0
	EventCount    int     `json:"eventCount"`
	RTP           float64 `json:"rtp"` // a fraction of the cost
	AverageWin    float64 `json:"averageWin"`
	MedianWin     float64 `json:"medianWin"`
	MinWin        float64 `json:"minWin"`
	MaxWin        float64 `json:"maxWin"`
	MaxWinOdds    float64 `json:"maxWinOdds"`
	HitRate       float64 `json:"hitRate"`   // the odds of any win
	Deviation     float64 `json:"deviation"` // standard, and not divided by the cost
	LossChance    float64 `json:"lossChance"`
	UnderCost     float64 `json:"underCostChance"`
	LikeliestBook float64 `json:"likeliestBookChance"`

	Tail     Tail     `json:"tail"`
	Bands    []Band   `json:"bands"`
	Examples Examples `json:"examples"`
}

// Band is the wins from one size up to, but without, the next. The first holds the losses.
type Band struct {
	From   float64 `json:"from"`
	Chance float64 `json:"chance"`
	RTP    float64 `json:"rtp"` // its part of the mode's
}

// Examples is the first book that can be drawn in each class of outcome; nil if there is none.
type Examples struct {
	Loss   *Example `json:"loss"`
	Win    *Example `json:"win"`
	BigWin *Example `json:"bigWin"`
	MaxWin *Example `json:"maxWin"`
	Bonus  *Example `json:"bonus"`
}

// Example is a book to replay.
type Example struct {
	ID  uint64  `json:"id"`
	Win float64 `json:"win"`
}

// tally gathers a mode's rows.
type tally struct {
	cost, bigWin float64

	counts           Stats
	weight, heaviest uint64
	byPayout         map[uint64]uint64 // total weights
	// A big win should not be the maximum too, which is known only at the end.
	biggest, otherBig *Example
}

func winOf(payout uint64) float64 { return float64(payout) / 100 }

func (t *tally) add(r row, b book) {
	t.weight += r.weight
	t.heaviest = max(t.heaviest, r.weight)
	t.byPayout[r.payout] += r.weight
	t.counts.Books++
	t.counts.EventCount += b.events
	if r.payout > 0 {
		t.counts.WinningBooks++
	}
	if r.weight == 0 {
		t.counts.UnusedBooks++
		return
	}
	win, examples := winOf(r.payout), &t.counts.Examples
	keep := func(example **Example, fits bool) {
		if fits && *example == nil {
			*example = &Example{r.id, win}
		}
	}
	big := win >= t.bigWin && win > t.cost
	keep(&examples.Loss, win == 0)
	keep(&examples.Win, win > 0 && !big)
	keep(&examples.BigWin, big)
	keep(&t.otherBig, big && win != examples.BigWin.Win)
	keep(&examples.Bonus, b.bonus)
	if t.biggest == nil || win > t.biggest.Win {
		t.biggest = &Example{r.id, win}
	}
}

func (t *tally) chance(weight uint64) float64 { return float64(weight) / float64(t.weight) }

func (t *tally) odds(weight uint64) float64 {
	if weight == 0 {
		return 0
	}
	return float64(t.weight) / float64(weight)
}

// averageWin is worked out exactly, since weights times payouts pass 64 bits in real packages.
func (t *tally) averageWin() float64 {
	var paid, term, factor big.Int
	for payout, weight := range t.byPayout {
		term.SetUint64(payout)
		factor.SetUint64(weight)
		term.Mul(&term, &factor)
		paid.Add(&paid, &term)
	}
	divisor := new(big.Int).SetUint64(t.weight)
	divisor.Mul(divisor, big.NewInt(100))
	average, _ := new(big.Rat).SetFrac(&paid, divisor).Float64()
	return average
}

func (t *tally) stats() Stats {
	payouts := slices.Sorted(maps.Keys(t.byPayout))
	top := payouts[len(payouts)-1]
	losses := t.byPayout[0]

	s := t.counts
	s.AverageWin = t.averageWin()
	s.RTP = s.AverageWin / t.cost
	s.MinWin = winOf(payouts[0])
	s.MaxWin = winOf(top)
	s.MaxWinOdds = t.odds(t.byPayout[top])
	s.HitRate = t.odds(t.weight - losses)
	s.LossChance = t.chance(losses)
	s.LikeliestBook = t.chance(t.heaviest)

	s.Bands = bandsUpTo(s.MaxWin)
	var variance float64
	var band int
	var below uint64 // the weight of the payouts so far
	for _, payout := range payouts {
		win, weight := winOf(payout), t.byPayout[payout]
		// The conversions keep a processor from fusing operations, which would change the last digit.
		variance += float64(t.chance(weight) * (win - s.AverageWin) * (win - s.AverageWin))
		if below < t.weight-below {
			s.MedianWin = win
		}
		below += weight
		if win < t.cost {
			s.UnderCost = t.chance(below)
		}
		for band+1 < len(s.Bands) && win >= s.Bands[band+1].From {
			band++
		}
		s.Bands[band].Chance += t.chance(weight)
		s.Bands[band].RTP += t.chance(weight) * win / t.cost
	}
	s.Deviation = math.Sqrt(variance)
	s.Tail = t.tail(payouts)

	if top > 0 && t.biggest.Win == s.MaxWin {
		s.Examples.MaxWin = t.biggest
	}
	if t.otherBig != nil && s.Examples.BigWin.Win == s.MaxWin {
		s.Examples.BigWin = t.otherBig
	}
	return s
}

// bandsUpTo starts bands at 0, 0.1, 1, 2, 5, 10, 20 and so on.
func bandsUpTo(maxWin float64) []Band {
	bands := []Band{{From: 0}, {From: winOf(payoutStep)}}
	for power := 1.0; ; power *= 10 {
		for _, from := range []float64{power, 2 * power, 5 * power} {
			if from > maxWin {
				return bands
			}
			bands = append(bands, Band{From: from})
		}
	}
}
