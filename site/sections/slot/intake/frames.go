package intake

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var frameNumber = regexp.MustCompile(`^(|.*?[^vV\d])[ _.-]*(\d+)$`)

// joinFrames makes one animation of stills that are numbered on end, unless the numbers are those of keys.
func (m *matcher) joinFrames(pieces []piece) (joined []piece) {
	const fewest = 3
	runs := map[string][]piece{}
	var order []string
	for _, p := range pieces {
		parts := frameNumber.FindStringSubmatch(p.stem)
		if parts == nil || len(p.frames) != 1 {
			joined = append(joined, p)
			continue
		}
		id := fmt.Sprint(filepath.Dir(p.label), " ", parts[1], p.size)
		if runs[id] == nil {
			order = append(order, id)
		}
		runs[id] = append(runs[id], p)
	}
	hasOwnKey := func(p piece) bool {
		row, isSure := m.match(p)
		return isSure && row.Variant == ""
	}
	for _, id := range order {
		run := runs[id]
		if len(run) < fewest || !isUnbroken(run) || slices.ContainsFunc(run, hasOwnKey) {
			joined = append(joined, run...)
			continue
		}
		p := animation(run)
		p.stem = strings.TrimRight(frameNumber.FindStringSubmatch(p.stem)[1], " _.-")
		joined = append(joined, p)
	}
	return joined
}

func isUnbroken(run []piece) bool {
	var numbers []int
	for _, p := range run {
		number, _ := strconv.Atoi(frameNumber.FindStringSubmatch(p.stem)[2]) // one too long breaks the run
		numbers = append(numbers, number)
	}
	slices.Sort(numbers)
	return len(slices.Compact(slices.Clone(numbers))) == len(run) && numbers[len(run)-1]-numbers[0] == len(run)-1
}
