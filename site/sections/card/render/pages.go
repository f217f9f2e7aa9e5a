package render

import (
	"fmt"
	"slices"

	"github.com/playsite/playsite/site/sections/card/scene"
)

const pointsPerMillimetre = 72 / millimetresPerInch

func inPoints(r scene.Rect) string {
	const k = pointsPerMillimetre
	return corners(scene.Rect{X: r.X * k, Y: r.Y * k, W: r.W * k, H: r.H * k})
}

// addPage has a page drawn in millimetres, from its top left corner. Boxes is any that it has besides its size.
func (p *printer) addPage(page scene.Rect, boxes string, draw func(c *content)) {
	const k = pointsPerMillimetre
	var c content
	c.printf("%s cm", matrix(scene.Matrix{k, 0, 0, -k, 0, page.H * k}))
	draw(&c)
	own := p.reserve()
	contents := p.stream("", c.Bytes())
	boxes = fmt.Sprintf("/MediaBox[%s]%s", inPoints(page), boxes)
	p.put(own, "<</Type/Page/Parent %v%s/Resources%s/Contents %v>>", p.pageTree, boxes, c.resources(), contents)
	p.pages = append(p.pages, own)
}

// addCardPages gives each side of each card a page of its own size, which says where it is cut.
func (p *printer) addCardPages(cards []Stack) {
	for _, card := range cards {
		size := PrintedSize(card.Front)
		cut := scene.Rect{X: p.Bleed, Y: p.Bleed, W: size.X, H: size.Y}
		page := cut.Inset(-p.Bleed)
		boxes := fmt.Sprintf("/BleedBox[%s]/TrimBox[%s]", inPoints(page), inPoints(cut))
		sides := []*scene.Scene{card.Front}
		if p.Backs {
			sides = append(sides, card.Back)
		}
		for _, face := range sides {
			p.addPage(page, boxes, func(c *content) { p.placeFace(c, face, cut, page, 0) })
		}
	}
}

// addSheets puts as many cards of one size on a page as fit.
func (p *printer) addSheets(cards []Stack) error {
	page := scene.Rect{W: p.Paper.Width, H: p.Paper.Height}
	for _, alike := range bySize(cards) {
		size := PrintedSize(alike[0].Front)
		g := newGrid(size, p.PrintOptions)
		if g.cells() == 0 {
			return fmt.Errorf("'%s' is %.0f by %.0f mm, too large for paper of %.0f by %.0f mm with its bleed and margin; "+
				"choose a larger paper, or raise its dpi", alike[0].Front.Title, size.X, size.Y, page.W, page.H)
		}
		for sheet := range slices.Chunk(alike, g.cells()) {
			p.addPage(page, "", func(c *content) { p.drawFronts(c, g, sheet) })
			if p.Backs {
				p.addPage(page, "", func(c *content) { p.drawBacks(c, g, sheet) })
			}
		}
	}
	return nil
}

func (p *printer) drawFronts(c *content, g grid, cards []Stack) {
	var cutLines scene.Path
	for i, card := range cards {
		column, row := i%g.columns, i/g.columns
		cell := g.cell(column, row)
		p.placeFace(c, card.Front, cell, g.room(column, row), 90)
		if card.Front.Outline != nil {
			cutLines = append(cutLines, card.Front.Cut().Transform(placeIn(cell, card.Front, 90))...)
		}
	}
	if !p.CropMarks {
		return
	}
	if slices.ContainsFunc(cards, func(card Stack) bool { return card.Front.Outline == nil }) {
		c.printf("0.1 w 0 G") // a thin black pen
		c.path(g.cropMarks(), "S")
	}
	if cutLines != nil { // black dashes on a white line show on any colour
		c.printf("0.15 w 1 G")
		c.path(cutLines, "S")
		c.printf("0 G [2 1] 0 d")
		c.path(cutLines, "S")
	}
}

// drawBacks draws on the sheet once it has been turned over from left to right.
func (p *printer) drawBacks(c *content, g grid, cards []Stack) {
	c.printf("%s cm", matrix(scene.Translate(p.DuplexOffset.X, p.DuplexOffset.Y)))
	for i, card := range cards {
		column, row := g.columns-1-i%g.columns, i/g.columns
		p.placeFace(c, card.Back, g.cell(column, row), g.room(column, row), -90)
	}
}

// placeIn maps a face onto a cell. It turns it by some degrees if the two are not the same way up.
func placeIn(cell scene.Rect, s *scene.Scene, degrees float64) scene.Matrix {
	toUnitSquare := scene.Scale(1/s.Width, 1/s.Height)
	if (s.Width-s.Height)*(cell.W-cell.H) >= 0 {
		return toUnitSquare.Then(cell.Matrix())
	}
	centre := cell.Centre()
	upright := scene.Rect{X: centre.X - cell.H/2, Y: centre.Y - cell.W/2, W: cell.H, H: cell.W}
	return toUnitSquare.Then(upright.Matrix()).Then(scene.Rotate(degrees, centre))
}

// placeFace draws a face, if there is one, in a cell, with as much of its bleed as it has room for.
func (p *printer) placeFace(c *content, s *scene.Scene, cell, room scene.Rect, degrees float64) {
	if s == nil {
		return
	}
	face, bled, m := p.faces[s], p.withBleed(s), placeIn(cell, s, degrees)
	c.printf("q")
	c.path(room.Path(), "W n")
	if p.Bleed > 0 {
		c.printf("q")
		c.path(bled.Edge().Transform(m), "W n")
		c.place(face.carriedEdge, imageSpace.Then(bled.BleedBox().Matrix()).Then(m))
		c.printf("Q")
	}
	c.place(face.form, m)
	c.printf("Q")
}
