package scene

import "slices"

// Ellipse is the outline of the ellipse that fills the box.
func (r Rect) Ellipse() Path { return r.Rounded(r.W/2, r.H/2) }

// Hexagon is the outline of the hexagon that fills the box. It points along the box's longer side, or else across.
func (r Rect) Hexagon() (p Path) {
	for _, corner := range []Point{{0, 0.5}, {0.25, 0}, {0.75, 0}, {1, 0.5}, {0.75, 1}, {0.25, 1}} {
		if r.H > r.W {
			corner = Point{1 - corner.Y, corner.X}
		}
		p.LineTo(r.Matrix().Apply(corner))
	}
	p[0].Op = Move
	p.Close()
	return p
}

// Cut is the line along which the card is cut. Its contours are closed, and the outer ones run clockwise.
func (s *Scene) Cut() (cut Path) {
	if s.Outline == nil {
		return s.Bounds().Path()
	}
	const tolerance = 0.02
	lines := s.Outline.Flatten(Scale(1, 1), tolerance)
	area := 0.0
	for _, line := range lines {
		for i, point := range line.Points {
			area += point.cross(line.Points[(i+1)%len(line.Points)])
		}
	}
	for _, line := range lines {
		if area < 0 {
			slices.Reverse(line.Points)
		}
		cut.MoveTo(line.Points[0])
		for _, point := range line.Points[1:] {
			cut.LineTo(point)
		}
		cut.Close()
	}
	return cut
}

// Edge is the outline of all that is drawn: the cut, moved outwards by the bleed.
func (s *Scene) Edge() Path {
	switch {
	case s.Outline == nil:
		return s.BleedBox().Path()
	case s.Bleed == 0:
		return s.Outline
	}
	cut := s.Cut() // a stroke runs clockwise too, so the two add up
	return append(cut, cut.Stroke(2*s.Bleed)...)
}

// Reach takes each side of a box that touches the card's edge out to the bleed's.
func (s *Scene) Reach(box Rect) Rect {
	const near = 0.5
	stretch := func(start, length, whole float64) (float64, float64) {
		end := start + length
		if start < near {
			start = min(start, -s.Bleed)
		}
		if end > whole-near {
			end = max(end, whole+s.Bleed)
		}
		return start, end - start
	}
	box.X, box.W = stretch(box.X, box.W, s.Width)
	box.Y, box.H = stretch(box.Y, box.H, s.Height)
	return box
}
