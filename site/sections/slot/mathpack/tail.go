package mathpack

import "slices"

// Tail is the risk that lies in a mode's largest wins.
type Tail struct {
	CVaR            float64 `json:"cvar"`            // the mean win of the highest 0.1% of rounds
	Chance5000      float64 `json:"chance5000"`      // of a win of that many base bets, or more
	Chance10000     float64 `json:"chance10000"`     // likewise
	ReturnOver40    float64 `json:"returnOver40"`    // the part of the RTP from wins over 40 times the cost
	ReturnOver10000 float64 `json:"returnOver10000"` // and from wins over 10,000 base bets
}

const tailShare = 0.001

// tail goes down the payouts, which are sorted. The one at the edge of the highest rounds counts for its part inside.
func (t *tally) tail(payouts []uint64) (tail Tail) {
	var weight5000, weight10000 uint64
	room := tailShare
	for _, payout := range slices.Backward(payouts) {
		win, weight := winOf(payout), t.byPayout[payout]
		inside := min(t.chance(weight), room)
		room -= inside
		tail.CVaR += inside * win / tailShare
		if win >= 5000 {
			weight5000 += weight
		}
		if win >= 10000 {
			weight10000 += weight
		}
		returned := t.chance(weight) * win / t.cost
		if win > 40*t.cost*(1+slack) {
			tail.ReturnOver40 += returned
		}
		if win > 10000 {
			tail.ReturnOver10000 += returned
		}
	}
	tail.Chance5000, tail.Chance10000 = t.chance(weight5000), t.chance(weight10000)
	return tail
}
