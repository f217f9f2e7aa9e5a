package scene

// Length is the way along the line.
func (l Polyline) Length() (length float64) {
	for i, point := range l.Points[1:] {
		length += point.minus(l.Points[i]).length()
	}
	return length
}

// Dashed cuts the line by a pattern of lengths, which are drawn and skipped in turn. The pattern has an
// even count and a sum above zero. The line starts some way into it, which is less than that sum.
func (l Polyline) Dashed(pattern []float64, offset float64) (dashes []Polyline) {
	step := 0
	for offset > 0 && offset >= pattern[step%len(pattern)] {
		offset -= pattern[step%len(pattern)]
		step++
	}
	left := pattern[step%len(pattern)] - offset // of this step
	dash := []Point{l.Points[0]}
	for i, to := range l.Points[1:] {
		from := l.Points[i]
		length, done := to.minus(from).length(), 0.0
		for length-done > left {
			done += left
			at := from.Towards(to, done/length)
			if step%2 == 0 {
				dashes = append(dashes, Polyline{Points: append(dash, at)})
			}
			dash = []Point{at}
			step++
			left = pattern[step%len(pattern)]
		}
		left -= length - done
		dash = append(dash, to)
	}
	switch {
	case step%2 == 1:
		return dashes
	case dashes == nil:
		return []Polyline{{Points: dash, Closed: l.Closed && dash[0] == l.Points[0]}}
	case l.Closed && dashes[0].Points[0] == l.Points[0]: // the last dash runs on into the first
		dashes[0].Points = append(dash, dashes[0].Points...)
		return dashes
	}
	return append(dashes, Polyline{Points: dash})
}
