package workshop

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"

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

// ImageOptions is which pictures are made of each card.
type ImageOptions struct {
	render.Options
	Formats []render.Format
	Layers  bool    // each component is apart
	Backs   bool    // the back is drawn too
	Bleed   float64 // in millimetres
	Guides  render.Guides
	Printed bool // they are meant for paper, so a coarse picture earns a warning
}

// Images draws each card in each format. A card with an error is left out.
func (w *Workshop) Images(items []Item, o ImageOptions, save Save) error {
	w = w.WithBleed(o.Bleed)
	return workers.Each(len(items), func(i int) error {
		ref := items[i].Faces[0]
		fail := func(err error) error {
			w.Report(ref.Pos().Errorf("render", "Cannot draw '%s': %v", items[i].ID, err))
			return nil
		}
		pictures, err := w.pictures(items[i].Entry, o)
		if err != nil {
			return fail(err)
		}
		for _, picture := range pictures {
			for _, format := range o.Formats {
				data, err := format.Render(picture.Scene, o.Options)
				if err != nil {
					return fail(err)
				}
				name := items[i].Folder + picture.Name + format.Extension
				if err := save(File{Name: name, Data: data, Origin: ref.String()}); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func (w *Workshop) pictures(entry model.Entry, o ImageOptions) ([]Picture, error) {
	piece := w.faultlessPiece(entry)
	if piece.Faces == nil {
		return nil, nil
	}
	all := piece.Pictures()
	first := len(all) - len(piece.Faces)
	overview, faces := all[:first], all[first:] // the faces side by side are never printed
	if o.Backs {
		faces = append(faces, w.backOf(piece, faces)...)
	}
	for i, face := range faces {
		if o.Printed {
			w.checkResolution(entry.Faces[0].Pos(), face.Scene)
		}
		bled, err := w.Render.Bled(face.Scene, o.Bleed)
		if err != nil {
			return nil, err
		}
		faces[i].Scene = o.Guides.Over(bled)
	}
	if o.Layers {
		return layersOf(faces), nil
	}
	return slices.Concat(overview, faces), nil
}

// backOf is what is printed on a card's other side, unless that has an error or its name is a face's.
func (w *Workshop) backOf(piece Piece, faces []Picture) []Picture {
	name, front := piece.ID+".back", piece.Faces[0]
	back := w.Back(front)
	if len(piece.Faces) == 2 {
		back = piece.Faces[1]
	}
	isTaken := slices.ContainsFunc(faces, func(face Picture) bool { return face.Name == name })
	if back == nil || isTaken || len(piece.Faces) > 2 || diag.Fail(back.Card.Problems, false) {
		return nil
	}
	stack := render.Stack{Front: front.Scene, Back: back.Scene}
	w.checkBack(front.Card.Pos(), stack)
	return []Picture{{name, stack.FittedBack()}}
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
