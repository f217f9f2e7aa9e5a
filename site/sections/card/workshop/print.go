package workshop

import (
	"fmt"
	"math"
	"slices"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/workers"
)

// Print makes a selection's PDF. It fails if any card has an error, rather than print a set that is short of it.
func (w *Workshop) Print(s Selection, o render.PrintOptions, save Save) error {
	name := s.ID + ".pdf"
	stacks := w.WithBleed(o.Bleed).checkedStacks(s, func(at diag.Position, stack render.Stack) {
		if !o.Backs {
			stack.Back = nil
		}
		w.checkBack(at, stack)
		w.checkResolution(at, stack.Front, stack.FittedBack())
	})
	if w.Failed() {
		w.reportUnwritten(s, name)
		return nil
	}
	o.Title = s.Title
	data, err := w.Render.Print(stacks, o)
	if err != nil {
		return fmt.Errorf("cannot print %s: %w", s.ID, err)
	}
	return save(File{Name: name, Data: data, Origin: s.Origin})
}

// Tabletop makes a selection's sheets for Tabletop Simulator. It fails as Print does.
func (w *Workshop) Tabletop(s Selection, save Save) error {
	stacks := w.checkedStacks(s, w.checkBack)
	if w.Failed() {
		w.reportUnwritten(s, "The deck for Tabletop Simulator")
		return nil
	}
	decks, err := w.Render.Tabletop(stacks)
	if err != nil {
		return fmt.Errorf("cannot make a deck of %s: %w", s.ID, err)
	}
	for i, deck := range decks {
		name := fmt.Sprintf("%s.deck%d", s.ID, i+1)
		if err := save(File{Name: name + ".png", Data: deck.Fronts, Origin: s.Origin, Note: importSettings(deck)}); err != nil {
			return err
		}
		if deck.Backs == nil {
			continue
		}
		if err := save(File{Name: name + ".back.png", Data: deck.Backs, Origin: s.Origin}); err != nil {
			return err
		}
	}
	return nil
}

// importSettings is what to enter in Tabletop Simulator's form.
func importSettings(deck render.Deck) string {
	unique := "off"
	if deck.UniqueBacks {
		unique = "on"
	}
	return fmt.Sprintf("width %d, height %d, number %d, unique backs %s", deck.Columns, deck.Rows, deck.Count, unique)
}

func (w *Workshop) reportUnwritten(s Selection, what string) {
	at := diag.File(s.Origin)
	if len(s.Items) > 0 {
		at = diag.File(s.Items[0].Faces[0].File)
	}
	w.Report(at.Errorf("incomplete", "%s is not written, since it would lack the cards that have errors; mend those first", what))
}

// checkedStacks is Stacks, with a check of each one that has copies.
func (w *Workshop) checkedStacks(s Selection, check func(diag.Position, render.Stack)) []render.Stack {
	stacks := make([][]render.Stack, len(s.Items))
	_ = workers.Each(len(s.Items), func(i int) error {
		stacks[i] = w.Stacks([]model.Entry{s.Items[i].Entry})
		for _, stack := range stacks[i] {
			if stack.Quantity > 0 {
				check(s.Items[i].Faces[0].Pos(), stack)
			}
		}
		return nil
	})
	return slices.Concat(stacks...)
}

func (w *Workshop) checkBack(at diag.Position, stack render.Stack) {
	if stack.BackFits() {
		return
	}
	front, back := render.PrintedSize(stack.Front), render.PrintedSize(stack.Back)
	w.Report(at.Warnf("back-size", "The card '%s' is %.1f by %.1f mm, but its back is %.1f by %.1f mm, and so is scaled "+
		"and cropped to cover it; give the back the card's size", stack.Front.Title, front.X, front.Y, back.X, back.Y))
}

// checkResolution warns of the pictures on some faces that would look coarse on paper. A face may be nil.
func (w *Workshop) checkResolution(at diag.Position, faces ...*scene.Scene) {
	const leastDPI = 150
	for _, face := range faces {
		if face == nil {
			continue
		}
		for img := range face.Images() {
			width, height := img.Matrix.Sides()
			dpi := math.Round(face.DPI * min(float64(img.Crop.Dx())/width, float64(img.Crop.Dy())/height))
			if p := img.Picture; dpi < leastDPI {
				w.Report(at.Warnf("low-resolution", "The picture '%s' (%dx%d) is printed at %.0f dpi on '%s'; "+
					"it needs %d to look sharp", p.Name, p.Width, p.Height, dpi, face.Title, leastDPI))
			}
		}
	}
}
