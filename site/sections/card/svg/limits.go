package svg

import (
	"fmt"
	"math"
	"slices"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// The limits on a file. All but the first count what a <use>, a pattern or a marker repeats.
const (
	maxBytes    = 16_000_000
	maxDepth    = 100
	maxElements = 50_000
	maxSteps    = 1_000_000 // of the pen
	maxEffects  = 5000      // masks and blurs, each of which is drawn apart
	maxRead     = 4 * maxBytes
)

var errTooDeep = fmt.Errorf("has elements within each other past the limit of %d deep", maxDepth)

func overLimit(limit int, what string) error {
	return fmt.Errorf("has more %s than the limit of %d for an SVG", what, limit)
}

// tally is how much there is to draw so far.
type tally struct{ elements, steps, effects int }

// spend adds to a running total, and reports whether all are still within their limits.
func (b *builder) spend(total *int, amount, limit int, what string) bool {
	*total += amount
	if *total > limit && b.err == nil {
		b.err = overLimit(limit, what)
	}
	return b.err == nil
}

func (b *builder) spendSteps(steps int) bool {
	return b.spend(&b.steps, steps, maxSteps, "steps in its paths")
}

// spendCopy counts one more copy of some items.
func (b *builder) spendCopy(items []scene.Item) bool {
	for _, item := range items {
		steps := len(item.Path)
		for _, clip := range item.Clips {
			steps += len(clip)
		}
		if !b.spendSteps(steps) || !b.spend(&b.elements, 1, maxElements, "elements") {
			return false
		}
		if item.Group != nil && !b.spendGroup(item.Group) {
			return false
		}
	}
	return true
}

func (b *builder) spendGroup(g *scene.Group) bool {
	if g.Mask != nil || g.IsBlurred() {
		b.spendEffect()
	}
	return b.spendCopy(g.Items) && (g.Mask == nil || b.spendCopy(g.Mask.Items))
}

// couldCopy is spendCopy for items that are only a stage in making others.
func (b *builder) couldCopy(items []scene.Item) bool {
	before := b.tally
	b.spendCopy(items)
	work := b.steps - before.steps + b.elements - before.elements
	b.tally = before
	return b.spendReading(work)
}

func (b *builder) spendEffect() bool { return b.spend(&b.effects, 1, maxEffects, "masks and blurs") }

func (b *builder) spendReading(bytes int) bool {
	return b.spend(&b.read, bytes, maxRead, "bytes of attributes")
}

// isWithinReach is false if transforms have taken any number so far that arithmetic on it would fail.
func isWithinReach(items []scene.Item) bool {
	const farthest = 1e30
	within := func(numbers ...float64) bool {
		return !slices.ContainsFunc(numbers, func(number float64) bool { return math.IsNaN(number) || math.Abs(number) > farthest })
	}
	for _, item := range items {
		ok := within(item.Paint.Matrix[:]...)
		for _, path := range append(slices.Clip(item.Clips), item.Path) {
			for _, s := range path {
				ok = ok && within(s.C1.X, s.C1.Y, s.C2.X, s.C2.Y, s.To.X, s.To.Y)
			}
		}
		if item.Image != nil {
			ok = ok && within(item.Image.Matrix[:]...)
		}
		if g := item.Group; g != nil {
			ok = ok && within(g.Blur.X, g.Blur.Y) && isWithinReach(g.Items) && (g.Mask == nil || isWithinReach(g.Mask.Items))
		}
		if !ok {
			return false
		}
	}
	return true
}
