package render

import "github.com/playsite/playsite/site/sections/card/scene"

// grid is how cards of one size share a page, in millimetres. It is centred, so that backs meet their fronts.
type grid struct {
	PrintOptions
	card          scene.Point // as it lies on the page
	columns, rows int
}

// newGrid turns the cards on their side if more of them then fit.
func newGrid(card scene.Point, o PrintOptions) grid {
	const rounding = 1e-6
	fitting := func(page, card float64) int {
		room := page - 2*o.Margin - 2*o.Bleed
		return max(int((room+o.Gap)/(card+o.Gap)+rounding), 0)
	}
	upright := grid{o, card, fitting(o.Paper.Width, card.X), fitting(o.Paper.Height, card.Y)}
	turned := grid{o, scene.Point{X: card.Y, Y: card.X}, fitting(o.Paper.Width, card.Y), fitting(o.Paper.Height, card.X)}
	if turned.cells() > upright.cells() {
		return turned
	}
	return upright
}

func (g grid) cells() int { return g.columns * g.rows }

// cell is where a card is cut.
func (g grid) cell(column, row int) scene.Rect {
	start := func(page, card float64, i, count int) float64 {
		fromMiddle := float64(i) - float64(count)/2
		return page/2 + fromMiddle*(card+g.Gap) + g.Gap/2
	}
	left := start(g.Paper.Width, g.card.X, column, g.columns)
	top := start(g.Paper.Height, g.card.Y, row, g.rows)
	return scene.Rect{X: left, Y: top, W: g.card.X, H: g.card.Y}
}

// room is a cell with as much of its bleed as keeps clear of its neighbours.
func (g grid) room(column, row int) scene.Rect {
	bleed := func(isOutermost bool) float64 {
		if isOutermost {
			return g.Bleed
		}
		return min(g.Bleed, g.Gap/2)
	}
	left, right := bleed(column == 0), bleed(column == g.columns-1)
	top, bottom := bleed(row == 0), bleed(row == g.rows-1)
	cell := g.cell(column, row)
	return scene.Rect{X: cell.X - left, Y: cell.Y - top, W: left + cell.W + right, H: top + cell.H + bottom}
}

// cropMarks carries each line of cutting on into the page's margins.
func (g grid) cropMarks() (marks scene.Path) {
	const gap, length = 0.5, 6
	mark := func(from, to scene.Point) {
		marks.MoveTo(from)
		marks.LineTo(to)
	}
	first := g.cell(0, 0)
	left, top := first.X-g.Bleed-gap, first.Y-g.Bleed-gap
	for column := range g.columns {
		for _, x := range []float64{g.cell(column, 0).X, g.cell(column, 0).X + g.card.X} {
			mark(scene.Point{X: x, Y: top}, scene.Point{X: x, Y: top - length})
			mark(scene.Point{X: x, Y: g.Paper.Height - top}, scene.Point{X: x, Y: g.Paper.Height - top + length})
		}
	}
	for row := range g.rows {
		for _, y := range []float64{g.cell(0, row).Y, g.cell(0, row).Y + g.card.Y} {
			mark(scene.Point{X: left, Y: y}, scene.Point{X: left - length, Y: y})
			mark(scene.Point{X: g.Paper.Width - left, Y: y}, scene.Point{X: g.Paper.Width - left + length, Y: y})
		}
	}
	return marks
}
