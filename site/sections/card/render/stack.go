package render

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/tools/digest"
)

// Stack is some copies of one card. Back may be nil.
type Stack struct {
	Front, Back *scene.Scene
	Quantity    int
}

// MaxCopies is the limit on the cards in one print or deck.
const MaxCopies = 100_000

const millimetresPerInch = 25.4

// PrintedSize is a card's size in millimetres.
func PrintedSize(s *scene.Scene) scene.Point {
	return scene.Point{X: s.Width / s.DPI * millimetresPerInch, Y: s.Height / s.DPI * millimetresPerInch}
}

// isBackTurned reports whether one side of a rectangular card is wide and the other tall.
func (s Stack) isBackTurned() bool {
	return s.Front.Outline == nil && (s.Front.Width-s.Front.Height)*(s.Back.Width-s.Back.Height) < 0
}

// BackFits reports whether the back is as good as the front's size, if need be on its side.
func (s Stack) BackFits() bool {
	const unseen = 0.02
	if s.Back == nil {
		return true
	}
	front, back := PrintedSize(s.Front), PrintedSize(s.Back)
	if s.isBackTurned() {
		back.X, back.Y = back.Y, back.X
	}
	return math.Abs(back.X/front.X-1) < unseen && math.Abs(back.Y/front.Y-1) < unseen
}

// FittedBack is the back with its front's size and cut. It is turned and scaled to cover that, and never stretched.
func (s Stack) FittedBack() *scene.Scene {
	front, back := s.Front, s.Back
	if back == nil || front.Outline == nil && back.Bounds() == front.Bounds() && back.DPI == front.DPI {
		return back
	}
	m := scene.Translate(-back.Width/2, -back.Height/2)
	width, height := back.Width, back.Height
	if s.isBackTurned() {
		m = m.Then(scene.Matrix{0, -1, 1, 0, 0, 0})
		width, height = height, width
	}
	scale := max(front.Width/width, front.Height/height)
	m = m.Then(scene.Matrix{scale, 0, 0, scale, front.Width / 2, front.Height / 2})

	fitted := front.WithLayers(back.Moved(m)...)
	fitted.Title, fitted.Outline = back.Title, back.Outline.Transform(m)
	if front.Outline != nil {
		fitted.Outline = front.Outline.Transform(scene.Matrix{-1, 0, 0, 1, front.Width, 0})
	}
	return fitted
}

// spread gives one Stack for each copy, with its back fitted. Backs that look the same are one.
func spread(stacks []Stack) (copies []Stack, err error) {
	fittedBacks := map[digest.Sum]*scene.Scene{}
	for _, stack := range stacks {
		if stack.Quantity == 0 {
			continue
		}
		if fitted := stack.FittedBack(); fitted != stack.Back {
			sum := fitted.Sum()
			fittedBacks[sum] = cmp.Or(fittedBacks[sum], fitted)
			stack.Back = fittedBacks[sum]
		}
		copies = append(copies, slices.Repeat([]Stack{stack}, stack.Quantity)...)
		if len(copies) > MaxCopies {
			return nil, fmt.Errorf("there are more copies than the limit of %d", MaxCopies)
		}
	}
	if copies == nil {
		return nil, errors.New("there is no card with a quantity above 0")
	}
	return copies, nil
}

// bySize gathers the cards that can share a page or a deck.
func bySize(copies []Stack) (groups [][]Stack) {
	const parts = 10 // of a millimetre, within which two sizes are one
	places := map[scene.Point]int{}
	for _, c := range copies {
		size := PrintedSize(c.Front)
		size = scene.Point{X: math.Round(size.X * parts), Y: math.Round(size.Y * parts)}
		if _, known := places[size]; !known {
			places[size] = len(groups)
			groups = append(groups, nil)
		}
		groups[places[size]] = append(groups[places[size]], c)
	}
	return groups
}
