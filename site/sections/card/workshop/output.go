package workshop

import (
	"encoding/json"
	"fmt"
	"path"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/workers"
)

// File is a finished file.
type File struct {
	Name   string
	Data   []byte
	Origin string // the card or the set that it shows
	Note   string // a word about it, if there is one
}

// Save takes a file. It may be called from several goroutines.
type Save func(File) error

// Images draws each card in each format, or else each of its components. A card with an error is left out.
func (w *Workshop) Images(items []Item, formats []render.Format, o render.Options, apart bool, save Save) error {
	return workers.Each(len(items), func(i int) error {
		piece := w.faultlessPiece(items[i].Entry)
		if piece.Faces == nil {
			return nil
		}
		pictures := piece.Pictures()
		if apart {
			faces := pictures[len(pictures)-len(piece.Faces):] // without the two side by side
			pictures = layersOf(faces)
		}
		for _, picture := range pictures {
			for _, format := range formats {
				data, err := format.Render(picture.Scene, o)
				if err != nil {
					w.Report(items[i].Faces[0].Pos().Errorf("render", "Cannot draw '%s': %v", piece.ID, err))
					return nil
				}
				name := items[i].Folder + picture.Name + format.Extension
				if err := save(File{Name: name, Data: data, Origin: items[i].Faces[0].String()}); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// faultlessPiece is Piece, but has no face if the card has an error.
func (w *Workshop) faultlessPiece(entry model.Entry) Piece {
	piece := w.Piece(entry)
	for _, face := range piece.Faces {
		if diag.Fail(face.Card.Problems, false) {
			return Piece{}
		}
	}
	return piece
}

// layersOf numbers each picture's layers from the back, in a folder of its name.
func layersOf(pictures []Picture) (layers []Picture) {
	for _, picture := range pictures {
		for i, layer := range picture.Layers {
			name := fmt.Sprintf("%s/%02d-%s", picture.Name, i+1, model.Slug(layer.Name))
			layers = append(layers, Picture{name, picture.WithLayers(layer)})
		}
	}
	return layers
}

// Print makes a selection's PDF, unless a card has an error.
func (w *Workshop) Print(s Selection, o render.PrintOptions, save Save) error {
	stacks := w.Stacks(s.Entries())
	if w.Failed() {
		return nil
	}
	o.Title = s.Title
	data, err := w.Render.Print(stacks, o)
	if err != nil {
		return fmt.Errorf("cannot print %s: %w", s.ID, err)
	}
	return save(File{Name: s.ID + ".pdf", Data: data, Origin: s.Origin})
}

// Tabletop makes a selection's sheets for Tabletop Simulator, unless a card has an error.
func (w *Workshop) Tabletop(s Selection, save Save) error {
	stacks := w.Stacks(s.Entries())
	if w.Failed() {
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

// Export gives a folder in which a card needs nothing else, or nil if the card has an error.
func (w *Workshop) Export(entry model.Entry) model.Files {
	piece := w.faultlessPiece(entry)
	if piece.Faces == nil {
		return nil
	}
	all := model.Files{}
	var ids []string
	for _, face := range piece.Faces {
		cards := []*model.Card{face.Card}
		if back := w.Back(face); back != nil {
			cards = append(cards, back.Card)
		}
		files, err := model.Export(cards...)
		if err != nil {
			w.Report(diag.From(face.Card.File, err))
			return nil
		}
		if len(piece.Faces) == 1 {
			return files
		}
		for name, data := range files {
			all[path.Join(face.Card.ID, name)] = data
		}
		ids = append(ids, face.Card.ID)
	}
	all[model.SetFile], _ = json.Marshal(map[string][]string{"faces": ids})
	return all
}
