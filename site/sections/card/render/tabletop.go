package render

import (
	"image"
	"image/draw"
	"slices"

	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/tools/workers"
)

// Deck is one sheet for Tabletop Simulator's custom deck, with what its import form asks for.
type Deck struct {
	Columns, Rows, Count int
	Fronts               []byte // a PNG
	Backs                []byte // a PNG, or nil if no card has a back
	UniqueBacks          bool   // Backs is a sheet like Fronts, rather than one card
}

// The limits of Tabletop Simulator's sheets.
const mostColumns, mostRows, longestSheetSide = 10, 7, 4096

// Tabletop puts cards on as many sheets as they need, with each size apart. A sheet's last cell is
// what other players see of a hidden card, so it holds a back.
func (e *Engine) Tabletop(stacks []Stack) (decks []Deck, err error) {
	copies, err := spread(stacks)
	if err != nil {
		return nil, err
	}
	for _, alike := range bySize(copies) {
		for cards := range slices.Chunk(alike, mostColumns*mostRows-1) {
			d, err := e.deck(cards)
			if err != nil {
				return nil, err
			}
			decks = append(decks, d)
		}
	}
	return decks, nil
}

func (e *Engine) deck(cards []Stack) (d Deck, err error) {
	first := cards[0].Front
	d.Count = len(cards)
	d.Columns, d.Rows = squarestGrid(len(cards)+1, first)
	width, height := float64(d.Columns)*first.Width, float64(d.Rows)*first.Height
	scale := min(1, longestSheetSide/max(width, height))
	cell := image.Pt(max(int(first.Width*scale), 1), max(int(first.Height*scale), 1))

	fronts := make([]*scene.Scene, d.Columns*d.Rows)
	backs := make([]*scene.Scene, d.Columns*d.Rows)
	for i, card := range cards {
		fronts[i], backs[i] = card.Front, card.Back
		d.UniqueBacks = d.UniqueBacks || card.Back != backs[0]
	}
	fronts[len(fronts)-1] = commonest(backs)
	d.Fronts, err = e.sheet(fronts, d.Columns, cell)
	switch {
	case err != nil:
	case d.UniqueBacks:
		d.Backs, err = e.sheet(backs, d.Columns, cell)
	case backs[0] != nil:
		d.Backs, err = e.sheet(backs[:1], 1, cell)
	}
	return d, err
}

func squarestGrid(cells int, card *scene.Scene) (columns, rows int) {
	columns, rows = 2, 2 // the least that the game takes
	for columns*rows < cells {
		isTall := float64(columns)*card.Width <= float64(rows)*card.Height
		if rows == mostRows || columns < mostColumns && isTall {
			columns++
		} else {
			rows++
		}
	}
	return columns, rows
}

func commonest(backs []*scene.Scene) (most *scene.Scene) {
	counts := map[*scene.Scene]int{}
	for _, back := range backs {
		if back == nil {
			continue
		}
		counts[back]++
		if counts[back] > counts[most] {
			most = back
		}
	}
	return most
}

// sheet draws faces in a grid, on black since the game shows no transparency.
func (e *Engine) sheet(faces []*scene.Scene, columns int, cell image.Point) ([]byte, error) {
	const dpi = 300
	rows := len(faces) / columns
	sheet := image.NewRGBA(image.Rect(0, 0, columns*cell.X, rows*cell.Y))
	draw.Draw(sheet, sheet.Rect, image.Black, image.Point{}, draw.Src)
	err := workers.Each(len(faces), func(first int) error {
		s := faces[first]
		if s == nil || slices.Index(faces, s) < first {
			return nil // a face is drawn once, for all its cells
		}
		img, err := e.Raster(s.WithBleed(0), cell)
		if err != nil {
			return err
		}
		for i, face := range faces {
			if face == s {
				corner := image.Pt(i%columns*cell.X, i/columns*cell.Y)
				draw.Draw(sheet, img.Bounds().Add(corner), img, image.Point{}, draw.Over)
			}
		}
		return nil
	})
	return EncodePNG(sheet, dpi), err
}
