package mathpack

import (
	"errors"
	"io"
	"math/bits"
	"path"
	"slices"

	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
)

// Review says how the books that reviewers ask for are chosen.
type Review struct {
	BigWin      float64  `json:"bigWin"`      // from how many times the bet a win is big
	BonusEvents []string `json:"bonusEvents"` // the types of event that start a bonus
}

// Verify reads a mode's two files, in dir, side by side. It stops at the first
// fault, which it gives as a diag.Problem.
func Verify(files Files, dir string, mode Mode, review Review) (Stats, error) {
	weights, err := open(files, dir, mode.Weights)
	if err != nil {
		return Stats{}, err
	}
	defer weights.Close()
	events, err := open(files, dir, mode.Events)
	if err != nil {
		return Stats{}, err
	}
	defer events.Close()

	rows := newTable(path.Join(dir, mode.Weights), weights)
	sums := tally{cost: mode.Cost, bigWin: review.BigWin, byPayout: map[uint64]uint64{}}
	var ids []uint64
	for b := range readBooks(path.Join(dir, mode.Events), events, review.BonusEvents) {
		if b.err != nil {
			return Stats{}, b.err
		}
		r, err := rows.next()
		_, overflow := bits.Add64(sums.weight, r.weight, 0)
		switch {
		case errors.Is(err, io.EOF):
			rows.at.Line = max(rows.at.Line, 1)
			return Stats{}, rows.fault(phrase.Of("table.short", mode.Events, b.id))
		case err != nil:
			return Stats{}, err
		case r.id != b.id:
			return Stats{}, rows.fault(phrase.Of("table.order", r.id, b.line, mode.Events, b.id))
		case r.payout != b.payout:
			return Stats{}, rows.fault(phrase.Of("table.payout", r.id, r.payout, b.payout, mode.Events))
		case overflow != 0:
			return Stats{}, rows.fault(phrase.Of("table.overflow"))
		case len(sums.byPayout) > MaxPayouts:
			return Stats{}, phrase.Of("table.payouts", MaxPayouts).Error(rows.at, "limit")
		}
		sums.add(r, b)
		ids = append(ids, r.id)
	}
	extra, err := rows.next()
	if err == nil {
		return Stats{}, rows.fault(phrase.Of("table.long", extra.id, mode.Events))
	}
	if !errors.Is(err, io.EOF) {
		return Stats{}, err
	}
	if first, second, found := findRepeat(ids); found {
		rows.at.Line = second + 1
		return Stats{}, rows.fault(phrase.Of("table.id-twice", ids[first], first+1))
	}
	if sums.weight == 0 {
		return Stats{}, phrase.Of("table.no-weight").Error(diag.File(rows.at.File), "math-table")
	}
	return sums.stats(), nil
}

// findRepeat gives the two places of an id that is used twice.
func findRepeat(ids []uint64) (first, second int, found bool) {
	sorted := ids
	if !slices.IsSorted(ids) {
		sorted = slices.Clone(ids)
		slices.Sort(sorted)
	}
	for i := 1; i < len(sorted); i++ {
		if sorted[i] == sorted[i-1] {
			first = slices.Index(ids, sorted[i])
			after := first + 1
			return first, after + slices.Index(ids[after:], sorted[i]), true
		}
	}
	return 0, 0, false
}
