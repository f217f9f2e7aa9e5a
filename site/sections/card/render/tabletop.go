package render

import (
	"image"
	"image/draw"
	"slices"

	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/workers"
)

// Deck is one sheet for Tabletop Simulator's custom deck, with what its import form asks for.
type Deck struct {
	Columns, Rows, Count int
	Fronts               []byte // a PNG
	Backs                []byte // a PNG, or nil if no card has a back
	UniqueBacks          bool   // Backs is a sheet like Fronts, rather than one card
}

// Tabletop puts cards on as many sheets as they need. A sheet's last cell is
// what other players see of a hidden card, so it holds a back.
func Tabletop(stacks []Stack) (decks []Deck, err error) {
	const mostColumns, mostRows, longestSide = 10, 7, 4096
	copies, err := spread(stacks)
	if err != nil {
		return nil, err
	}
	for cards := range slices.Chunk(copies, mostColumns*mostRows-1) {
		d := Deck{Count: len(cards), Columns: 2, Rows: 2}
		first := cards[0].Front
		for d.Columns*d.Rows <= d.Count {
			if d.Rows == mostRows || d.Columns < mostColumns && float64(d.Columns)*first.Width <= float64(d.Rows)*first.Height {
				d.Columns++
			} else {
				d.Rows++
			}
		}
		scale := min(1, longestSide/(float64(d.Columns)*first.Width), longestSide/(float64(d.Rows)*first.Height))
		cell := image.Pt(max(int(first.Width*scale), 1), max(int(first.Height*scale), 1))
		fronts, backs := make([]*scene.Scene, d.Columns*d.Rows), make([]*scene.Scene, d.Columns*d.Rows)
		for i, card := range cards {
			fronts[i], backs[i] = card.Front, card.Back
			d.UniqueBacks = d.UniqueBacks || card.Back != backs[0]
		}
		fronts[len(fronts)-1] = commonest(backs)
		if d.Fronts, err = tile(fronts, d.Columns, cell); err == nil && d.UniqueBacks {
			d.Backs, err = tile(backs, d.Columns, cell)
		} else if err == nil && backs[0] != nil {
			d.Backs, err = tile(backs[:1], 1, cell)
		}
		if err != nil {
			return nil, err
		}
		decks = append(decks, d)
	}
	return decks, nil
}

func commonest(backs []*scene.Scene) (most *scene.Scene) {
	counts := map[*scene.Scene]int{}
	for _, back := range backs {
		if back != nil {
			if counts[back]++; counts[back] > counts[most] {
				most = back
			}
		}
	}
	return most
}

// tile draws faces in a grid, on black since the game shows no transparency.
func tile(faces []*scene.Scene, columns int, cell image.Point) ([]byte, error) {
	sheet := image.NewRGBA(image.Rect(0, 0, columns*cell.X, len(faces)/columns*cell.Y))
	draw.Draw(sheet, sheet.Rect, image.Black, image.Point{}, draw.Src)
	err := workers.Each(len(faces), func(first int) error {
		s := faces[first]
		if s == nil || slices.Index(faces, s) < first {
			return nil
		}
		raster, err := Raster(s, max(float64(cell.X)/s.Width, float64(cell.Y)/s.Height))
		if err != nil {
			return err
		}
		var img image.Image = raster
		if raster.Rect.Size() != cell {
			img = imaging.Scale(raster, cell.X, cell.Y)
		}
		for i, face := range faces {
			if face == s {
				draw.Draw(sheet, img.Bounds().Add(image.Pt(i%columns*cell.X, i/columns*cell.Y)), img, image.Point{}, draw.Over)
			}
		}
		return nil
	})
	return encodePNG(sheet, 300), err
}
