// Package workshop is the engine as commands and pages use it: it takes whole cards and
// sets from their files to their pictures, on all processors, and gathers their problems.
package workshop

import (
	"slices"
	"strings"
	"sync"

	"github.com/playsite/playsite/site/sections/card/layout"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/workers"
)

// Workshop is safe for concurrent use.
type Workshop struct {
	// Library says where cards are read. Each card is given its own copy.
	Library model.Library

	mu       sync.Mutex
	problems []diag.Problem
	backs    sync.Map // Ref.String() → func() *Face
}

// Report adds problems.
func (w *Workshop) Report(problems ...diag.Problem) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.problems = append(w.problems, problems...)
}

// Problems is all that was found wrong so far, in order.
func (w *Workshop) Problems() []diag.Problem {
	w.mu.Lock()
	defer w.mu.Unlock()
	return diag.Sorted(w.problems)
}

// Failed reports whether any problem is an error.
func (w *Workshop) Failed() bool { return diag.Fail(w.Problems(), false) }

// Read lends a function a library, and keeps the problems that it finds.
func (w *Workshop) Read(read func(*model.Library)) {
	library := w.Library
	read(&library)
	w.Report(library.Problems...)
}

// Face is one side of a card, resolved and laid out.
type Face struct {
	layout.Face
	Card *model.Card

	back    model.Ref
	hasBack bool
}

// Face lays out one face, or gives nil if its files cannot be read.
func (w *Workshop) Face(ref model.Ref) (face *Face) {
	w.Read(func(l *model.Library) {
		if card := l.Resolve(ref); card != nil {
			face = &Face{Face: layout.Card(card), Card: card}
			face.back, face.hasBack = card.Back()
		}
	})
	return face
}

// Back is what a face names for its other side, or nil. Faces that name the same back share it.
func (w *Workshop) Back(face *Face) *Face {
	if !face.hasBack {
		return nil
	}
	back, _ := w.backs.LoadOrStore(face.back.String(), sync.OnceValue(func() *Face { return w.Face(face.back) }))
	return back.(func() *Face)()
}

// Piece is a physical card, laid out.
type Piece struct {
	ID    string
	Faces []*Face
}

// Piece lays out all the faces of a card. It has none if one cannot be read.
func (w *Workshop) Piece(entry model.Entry) Piece {
	p := Piece{ID: entry.ID}
	for _, ref := range entry.Faces {
		p.Faces = append(p.Faces, w.Face(ref))
	}
	if slices.Contains(p.Faces, nil) {
		p.Faces = nil
	}
	return p
}

// Title is the card's name, which for two faces is both of theirs.
func (p Piece) Title() string {
	var titles []string
	for _, face := range p.Faces {
		titles = append(titles, face.Title)
	}
	return strings.Join(titles, " // ")
}

// Picture is a scene under the name of its file, without an extension.
type Picture struct {
	Name string
	*scene.Scene
}

// Pictures is the card under its id. For two faces, that is both side by side, and each face follows.
func (p Piece) Pictures() []Picture {
	if len(p.Faces) == 1 {
		return []Picture{{p.ID, p.Faces[0].Scene}}
	}
	pictures := []Picture{{p.ID, scene.SideBySide(p.Title(), p.Faces[0].Scene, p.Faces[1].Scene)}}
	for _, face := range p.Faces {
		pictures = append(pictures, Picture{p.ID + "." + face.Card.ID, face.Scene})
	}
	return pictures
}

// Stacks lays cards out for a printer or a deck, with their backs and their quantities.
func (w *Workshop) Stacks(entries []model.Entry) []render.Stack {
	stacks := make([]render.Stack, len(entries))
	_ = workers.Each(len(entries), func(i int) error {
		if p := w.Piece(entries[i]); p.Faces != nil {
			stacks[i] = render.Stack{Front: p.Faces[0].Scene, Quantity: p.Faces[0].Card.Quantity}
			if len(p.Faces) > 1 {
				stacks[i].Back = p.Faces[1].Scene
			} else if back := w.Back(p.Faces[0]); back != nil {
				stacks[i].Back = back.Scene
			}
		}
		return nil
	})
	return stacks
}
