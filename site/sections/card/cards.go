package card

import (
	"cmp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/typeset"
	"github.com/playsite/playsite/site/sections/card/workshop"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/search"
)

// shownCard is a card as its pages need it. It has no face if it has an error.
type shownCard struct {
	ID, Path, Title string
	Faces           []shownFace
	Quantity        int
	Printable       bool
	Summary, Words  string
}

type shownFace struct {
	Ref           model.Ref
	Name          string // of its files
	Title, Lang   string
	Width, Height int
	Sum           digest.Sum
	Passages      []passage
	Thumb, Image  string
	Downloads     []download
}

// passage is some of a card's text, under the name of its field.
type passage struct {
	Label      i18n.Text
	Paragraphs [][]span
}

type span struct {
	Text                 string
	Bold, Italic, Symbol bool
}

// File is where the face can be edited, or "" for a row of a sheet.
func (f shownFace) File() string {
	if f.Ref.Row != nil {
		return ""
	}
	return f.Ref.File
}

// buildCard checks a card, which is quick, and puts off drawing it.
func buildCard(b *site.Build, entry model.Entry, setPath string) shownCard {
	address := setPath + entry.ID + "/"
	card := task.Run(b.Runner, "card", address, entry, func(t *task.Task, entry model.Entry) shownCard {
		w := workshopOf(t)
		card := describe(w, w.Piece(entry), address)
		if t.Report(w.Problems()...); w.Failed() {
			return shownCard{}
		}
		return card
	})
	for _, face := range card.Faces {
		buildPictures(b, address, face)
	}
	return card
}

func describe(w *workshop.Workshop, piece workshop.Piece, address string) shownCard {
	card := shownCard{ID: piece.ID, Path: address, Title: piece.Title()}
	var texts []string
	for _, face := range piece.Faces {
		f := shownFace{Ref: face.Card.Unplaced(), Name: piece.ID, Title: face.Title, Lang: face.Card.Lang, Width: int(face.Width), Height: int(face.Height), Sum: face.Sum()}
		if len(piece.Faces) > 1 {
			f.Name += "." + face.Card.ID
		}
		for _, p := range face.Passages {
			if text := p.Plain(); text != face.Title && text != "" {
				f.Passages, texts = append(f.Passages, passage{labelOf(face.Card, p.Component, p.Fields), paragraphsOf(p.Spans)}), append(texts, text)
			}
		}
		f.name(address)
		card.Faces = append(card.Faces, f)
	}
	if piece.Faces == nil {
		return card
	}
	front := piece.Faces[0]
	w.Back(front) // for its problems
	card.Quantity, card.Words = front.Card.Quantity, search.Words(append(texts, card.Title)...)
	card.Printable = !slices.ContainsFunc(render.Papers, func(paper render.Paper) bool { return !printOptions(paper, "").Fits(front.Scene) })
	if !card.Printable && card.Quantity > 0 {
		w.Report(front.Card.Pos().Warnf("unprintable", "The card '%s' is too large for a page at %v dpi, so it is left out of the PDF; raise its 'dpi', or set its 'quantity' to 0", piece.ID, front.DPI))
	}
	if texts != nil {
		const longest = 160
		card.Summary = i18n.Shorten(slices.MaxFunc(texts, func(a, b string) int { return len(a) - len(b) }), longest)
	}
	return card
}

// labelOf names a passage after its fields, or else its component.
func labelOf(card *model.Card, component string, fields []string) i18n.Text {
	var labels []i18n.Text
	label := i18n.Text{"": ""}
	for _, name := range fields {
		own := i18n.Text{"": i18n.Title(name)}
		if i := slices.IndexFunc(card.Fields, func(f model.Field) bool { return f.Name == name }); i >= 0 && len(card.Fields[i].Label) > 0 {
			own = card.Fields[i].Label
		}
		for lang := range own {
			label[lang] = ""
		}
		labels = append(labels, own)
	}
	for lang := range label {
		var names []string
		for _, own := range labels {
			names = append(names, own.In(lang))
		}
		label[lang] = cmp.Or(strings.Join(names, " / "), i18n.Title(component[strings.LastIndexByte(component, '.')+1:]))
	}
	return label
}

func paragraphsOf(spans []typeset.Span) [][]span {
	paragraphs := make([][]span, 1)
	for _, s := range spans {
		for i, line := range strings.Split(s.Text, "\n") {
			if i > 0 {
				paragraphs = append(paragraphs, nil)
			}
			if last := &paragraphs[len(paragraphs)-1]; line != "" {
				*last = append(*last, span{line, s.Style&typeset.Bold != 0, s.Style&typeset.Italic != 0, s.Braced})
			}
		}
	}
	return slices.DeleteFunc(paragraphs, func(paragraph []span) bool { return paragraph == nil })
}
