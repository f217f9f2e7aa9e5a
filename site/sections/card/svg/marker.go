package svg

import (
	"math"
	"strings"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// markers draws the arrowheads and the like at a path's corners.
func (n *node) markers(path scene.Path) (items []scene.Item) {
	if n.name == "rect" || n.name == "circle" || n.name == "ellipse" {
		return nil
	}
	ranges := []struct {
		name     string
		from, to int
	}{{"marker-start", 0, 1}, {"marker-mid", 1, len(path) - 1}, {"marker-end", len(path) - 1, len(path)}}
	for _, r := range ranges {
		e := n.link(n.inherited(r.name), "marker")
		for i := r.from; e != nil && i < r.to && n.err == nil; i++ {
			marker := n.definition(e)
			marker.marked = n
			items = append(items, marker.markerAt(path, i)...)
		}
	}
	return items
}

// markerAt draws the node, which is a <marker>, at the end of one of a path's steps.
func (n *node) markerAt(path scene.Path, step int) []scene.Item {
	if !n.enter() {
		return nil
	}
	defer n.leave()
	box := scene.Rect{W: n.length("markerWidth", across, "3"), H: n.length("markerHeight", down, "3")}
	anchor := n.point("refX", "refY")
	if view, ok := n.viewBox(); ok {
		anchor = n.fit(view, box).Apply(anchor)
	}
	scale := 1.0
	if n.own("markerUnits") != userUnits {
		scale = n.marked.strokeWidth()
	}
	degrees, _, _ := cutNumber(n.own("orient"))
	if strings.HasPrefix(n.own("orient"), "auto") {
		degrees = headingAt(path, step)
	}
	if n.own("orient") == "auto-start-reverse" && step == 0 {
		degrees += 180
	}
	at := path[step].To
	m := scene.Translate(-anchor.X, -anchor.Y).Then(scene.Matrix{scale, 0, 0, scale, at.X, at.Y})
	m = m.Then(scene.Rotate(degrees, at))
	n.toRoot = m.Then(n.toRoot)
	return n.nested(box).transformed(m).items
}

// headingAt is the angle half way between those at which a path comes to the end of a step, and leaves it.
func headingAt(path scene.Path, step int) float64 {
	at := path[step].To
	var sum scene.Point
	add := func(sign float64, others ...scene.Point) {
		for _, other := range others {
			if length := math.Hypot(other.X-at.X, other.Y-at.Y); length > 0 {
				sum.X += sign * (other.X - at.X) / length
				sum.Y += sign * (other.Y - at.Y) / length
				return
			}
		}
	}
	switch s := path[step]; s.Op {
	case scene.Curve:
		add(-1, s.C2, s.C1, path[step-1].To)
	case scene.Line, scene.Close:
		add(-1, path[step-1].To)
	}
	if step+1 < len(path) && path[step+1].Op != scene.Move {
		add(1, append(path[step+1].Points(), path[step+1].To)...)
	}
	return math.Atan2(sum.Y, sum.X) * 180 / math.Pi
}
