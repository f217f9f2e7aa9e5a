package stage_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/sections/slot/stage"
)

func layOut(reels, rows int, pictures map[string]stage.Picture) []stage.Screen {
	return stage.LayOut(stage.Theme{Reels: reels, Rows: rows, Pictures: pictures, Symbols: []string{"symbol.a"}}).Screens
}

func spritesOf(s stage.Screen, prefix string) []stage.Sprite {
	return slices.DeleteFunc(slices.Clone(s.Over), func(sprite stage.Sprite) bool { return !strings.HasPrefix(sprite.Key, prefix) })
}

func TestEveryGridHasSquareCellsInsideItsFrame(t *testing.T) {
	frame := stage.Picture{Size: image.Pt(300, 300), Borders: stage.Insets{Left: 80, Top: 80, Right: 80, Bottom: 80}}
	for reels := 1; reels <= 12; reels++ {
		for rows := 1; rows <= 12; rows++ {
			for _, s := range layOut(reels, rows, map[string]stage.Picture{"frame.reels": frame}) {
				slices := spritesOf(s, "frame.reels")
				if s.Board.W*rows != s.Board.H*reels || len(slices) != 9 || slices[4].To != s.Board {
					t.Fatalf("%dx%d, %s: the board is %v, in %v", reels, rows, s.Name, s.Board, slices)
				}
				for _, corner := range []stage.Sprite{slices[0], slices[8]} {
					if corner.To.W != corner.To.H || !corner.To.Rect().In(s.Box.Rect()) {
						t.Fatalf("%dx%d, %s: a corner is at %v", reels, rows, s.Name, corner.To)
					}
				}
			}
		}
	}
}

func TestAWholeFrameIsFittedByItsOpening(t *testing.T) {
	frame := stage.Picture{Size: image.Pt(600, 400), Opening: image.Rect(50, 20, 550, 320)}
	s := layOut(5, 3, map[string]stage.Picture{"frame.reels": frame, "reels.bg": {Size: frame.Size, IsPadded: true}})[0]
	want := stage.Box{X: s.Board.X - 102, Y: s.Board.Y - 41, W: 1224, H: 816}
	if got := spritesOf(s, "frame.reels")[0].To; got != want || s.Under[0].To != want {
		t.Errorf("got %v over %v around %v, want %v", got, s.Under, s.Board, want)
	}
}

func TestPiecesStandInForAFrameAndABar(t *testing.T) {
	long, tall := stage.Picture{Size: image.Pt(600, 30)}, stage.Picture{Size: image.Pt(30, 600)}
	for _, s := range layOut(5, 3, map[string]stage.Picture{
		"frame.reels.top": long, "frame.reels.bottom": long, "frame.reels.sides": tall,
		"frame.betbar.left": long, "frame.betbar.right": long, "frame.betbar.socket": {Size: image.Pt(100, 100)},
	}) {
		frame, bar := spritesOf(s, "frame.reels"), spritesOf(s, "frame.betbar")
		hidesSymbols := func(piece stage.Sprite) bool { return piece.To.Rect().Overlaps(s.Board.Rect()) }
		if len(frame) != 4 || frame[0].Mirrored || !frame[1].Mirrored || slices.ContainsFunc(frame, hidesSymbols) {
			t.Errorf("%s: the frame is %v", s.Name, frame)
		}
		if len(bar) != 3 || bar[0].To.Rect().Max.X != bar[1].To.X || bar[1].To.Rect().Max.X != bar[2].To.X {
			t.Errorf("%s: the bar is %v", s.Name, bar)
		}
	}
}
