// Package workshop is the engine as commands and pages use it: it takes whole cards and
// sets from their files to their pictures, on all processors, and gathers their problems.
package workshop

import (
	"slices"
	"strings"
	"sync"

	"github.com/playsite/playsite/site/sections/card/codec"
	"github.com/playsite/playsite/site/sections/card/layout"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/workers"
)

// Engine is what workshops share: the codecs, and all that is remembered from one card to the next.
// That is known by its content, so it holds for any files, however they change.
type Engine struct {
	Render *render.Engine

	memory *model.Memory
	layout *layout.Engine
}

// NewEngine starts with nothing remembered.
func NewEngine(codecs codec.Set) Engine {
	renderer := render.NewEngine(codecs)
	return Engine{Render: renderer, memory: model.NewMemory(codecs.ReadWorkbook), layout: layout.NewEngine(codecs, renderer.Raster)}
}

// Workshop is one piece of work on some files. It is safe for concurrent use.
type Workshop struct {
	Engine

	files vfs.FS
	bleed float64 // in millimetres
	found *findings
	backs sync.Map // Ref.String() → func() *Face
}

type findings struct {
	sync.Mutex
	problems []diag.Problem
}

// Workshop starts some work on a portal's files.
func (e Engine) Workshop(files vfs.FS) *Workshop {
	return &Workshop{Engine: e, files: files, found: &findings{}}
}

// WithBleed is the same work, with the same problems, on cards that are drawn some way beyond the cut.
func (w *Workshop) WithBleed(millimetres float64) *Workshop {
	return &Workshop{Engine: w.Engine, files: w.files, bleed: millimetres, found: w.found}
}

// Library reads the workshop's files. Its problems are its own.
func (w *Workshop) Library() *model.Library { return model.NewLibrary(w.files, w.memory) }

// Report adds problems.
func (w *Workshop) Report(problems ...diag.Problem) {
	w.found.Lock()
	defer w.found.Unlock()
	w.found.problems = append(w.found.problems, problems...)
}

// Problems is all that was found wrong so far, in order.
func (w *Workshop) Problems() []diag.Problem {
	w.found.Lock()
	defer w.found.Unlock()
	return diag.Sorted(w.found.problems)
}

// Failed reports whether any problem is an error.
func (w *Workshop) Failed() bool { return diag.Fail(w.Problems(), false) }

// Face is one side of a card, resolved and laid out.
type Face struct {
	layout.Face
	Card *model.Card

	back    model.Ref
	hasBack bool
}

// Face lays out one face, or gives nil if its files cannot be read.
func (w *Workshop) Face(ref model.Ref) *Face { return w.layOut(ref, nil) }

func (w *Workshop) layOut(ref model.Ref, front *model.Card) (face *Face) {
	library := w.Library()
	if card := library.ResolveBack(ref, front); card != nil {
		face = &Face{Face: w.layout.Card(card, w.bleed), Card: card}
		face.back, face.hasBack = card.Back()
	}
	w.Report(library.Problems...)
	return face
}

// Back is what a face names for its other side, or nil. Faces that name the same back
// share it, unless it uses their fields.
func (w *Workshop) Back(face *Face) *Face {
	if !face.hasBack {
		return nil
	}
	layOut := sync.OnceValue(func() *Face { return w.layOut(face.back, face.Card) })
	first, _ := w.backs.LoadOrStore(face.back.String(), layOut)
	if shared := first.(func() *Face)(); shared == nil || !shared.Card.UsesFront() {
		return shared
	}
	return layOut()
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

// Title is the card's name, which for several faces is all of theirs.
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

// Pictures is the card under its id. For several faces, that is all side by side, and each face follows.
func (p Piece) Pictures() []Picture {
	if len(p.Faces) == 1 {
		return []Picture{{p.ID, p.Faces[0].Scene}}
	}
	var scenes []*scene.Scene
	var apart []Picture
	for _, face := range p.Faces {
		scenes = append(scenes, face.Scene)
		apart = append(apart, Picture{p.ID + "." + face.Card.ID, face.Scene})
	}
	return append([]Picture{{p.ID, scene.SideBySide(p.Title(), scenes...)}}, apart...)
}

// Stacks lays cards out for a printer or a deck, with their backs and their quantities.
func (w *Workshop) Stacks(entries []model.Entry) []render.Stack {
	stacks := make([][]render.Stack, len(entries))
	_ = workers.Each(len(entries), func(i int) error {
		stacks[i] = w.stacksOf(w.Piece(entries[i]))
		return nil
	})
	return slices.Concat(stacks...)
}

// stacksOf puts a card's faces back to back, two by two. One that is left over has the back that it names.
func (w *Workshop) stacksOf(p Piece) (stacks []render.Stack) {
	for pair := range slices.Chunk(p.Faces, 2) {
		stack := render.Stack{Front: pair[0].Scene, Quantity: p.Faces[0].Card.Quantity}
		if len(pair) == 2 {
			stack.Back = pair[1].Scene
		} else if back := w.Back(pair[0]); back != nil {
			stack.Back = back.Scene
		}
		stacks = append(stacks, stack)
	}
	return stacks
}
