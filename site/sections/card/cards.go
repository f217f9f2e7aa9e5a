package card

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/card/layout"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/native"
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
	Ref                  model.Ref
	Name                 string // of its files
	Title, Lang          string
	Width, Height        int
	Shaped               bool // it is not cut as a rectangle
	Sum                  digest.Sum
	Passages             []passage
	Thumb, Image         string
	ThumbSize, ImageSize image.Point
	Downloads            []download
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
	card := task.Run(b.Runner, "card", address, entry, checkCard)
	card.Path = address
	card.Faces = slices.Clone(card.Faces) // the task's own must not change
	for i := range card.Faces {
		buildPictures(b, address, &card.Faces[i])
	}
	return card
}

func checkCard(t *task.Task, entry model.Entry) shownCard {
	w := native.Workshop(t.Reader)
	card := describeCard(w, entry)
	t.Report(w.Problems()...)
	if w.Failed() {
		return shownCard{}
	}
	return card
}

func describeCard(w *workshop.Workshop, entry model.Entry) shownCard {
	piece := w.Piece(entry)
	if piece.Faces == nil {
		return shownCard{}
	}
	front := piece.Faces[0]
	w.Back(piece.Faces[len(piece.Faces)-1]) // for its problems
	card := shownCard{ID: piece.ID, Title: piece.Title(), Quantity: front.Card.Quantity, Printable: fitsEveryPaper(front.Scene)}
	if !card.Printable && card.Quantity > 0 {
		w.Report(front.Card.Pos().Warnf("unprintable", "The card '%s' is too large for a page at %v dpi, so it is left out of "+
			"the PDF; raise its 'dpi', or set its 'quantity' to 0", piece.ID, front.DPI))
	}

	var texts, choices []string
	for _, face := range piece.Faces {
		choices = append(choices, face.Card.Choices()...)
		shown, own := describeFace(face)
		shown.Name = entry.NameOf(face.Card.Ref)
		card.Faces = append(card.Faces, shown)
		texts = append(texts, own...)
	}
	card.Summary = summaryOf(texts)
	card.Words = wordsOf(slices.Concat(texts, choices, []string{card.Title}))
	return card
}

var withoutApostrophes = strings.NewReplacer("'", "", "’", "")

// wordsOf lets Pilot’s be found as pilot and as pilots.
func wordsOf(texts []string) string {
	all := strings.Join(texts, " ")
	return search.Words(all, withoutApostrophes.Replace(all))
}

// describeFace also gives the plain text of each passage.
func describeFace(face *workshop.Face) (shown shownFace, texts []string) {
	shown = shownFace{
		Ref:       face.Card.Unplaced(),
		Title:     face.Title,
		Lang:      face.Card.Lang,
		Width:     int(math.Round(face.Width)),
		Height:    int(math.Round(face.Height)),
		Shaped:    face.Outline != nil,
		Sum:       face.Sum(),
		ThumbSize: sizeWithin(face.Scene, thumbSide),
		ImageSize: sizeWithin(face.Scene, pageSide),
	}
	for _, p := range face.Passages {
		text := p.Plain()
		if text == "" || text == face.Title {
			continue
		}
		shown.Passages = append(shown.Passages, passage{labelOf(face.Card, p), paragraphsOf(p.Spans)})
		texts = append(texts, text)
	}
	return shown, texts
}

// summaryOf shortens the longest of a card's texts.
func summaryOf(texts []string) string {
	const length = 160
	longest := ""
	for _, text := range texts {
		if len(text) > len(longest) {
			longest = text
		}
	}
	return i18n.Shorten(longest, length)
}

// labelOf names a passage after its fields, in every language that one of them has, or else after its component.
// A part of a component has no label, since its id may be a plugin's, in a language that the visitor does not read.
func labelOf(card *model.Card, p layout.Passage) i18n.Text {
	var labels []i18n.Text
	languages := []string{""}
	for _, name := range p.Fields {
		own := fieldLabel(card, name)
		if !slices.ContainsFunc(labels, func(other i18n.Text) bool { return maps.Equal(own, other) }) {
			labels = append(labels, own)
		}
		languages = slices.AppendSeq(languages, maps.Keys(own))
	}
	if labels == nil && strings.Contains(p.Component, ".") {
		return nil
	}
	joined := i18n.Text{}
	for _, lang := range languages {
		var names []string
		for _, own := range labels {
			names = append(names, own.In(lang))
		}
		joined[lang] = cmp.Or(strings.Join(names, " / "), i18n.Title(p.Component))
	}
	return joined
}

func fieldLabel(card *model.Card, name string) i18n.Text {
	for _, field := range card.Fields {
		if field.Name == name && len(field.Label) > 0 {
			return field.Label
		}
	}
	if name == "index" || name == "count" {
		return i18n.Text{"": "#"}
	}
	return i18n.Text{"": i18n.Title(name)}
}

func paragraphsOf(spans []typeset.Span) (paragraphs [][]span) {
	var current []span
	endParagraph := func() {
		if current != nil {
			paragraphs = append(paragraphs, current)
		}
		current = nil
	}
	for _, s := range spans {
		bold, italic := s.Style&typeset.Bold != 0, s.Style&typeset.Italic != 0
		for i, line := range strings.Split(s.Text, "\n") {
			if i > 0 {
				endParagraph()
			}
			if line != "" {
				current = append(current, span{Text: line, Bold: bold, Italic: italic, Symbol: s.Braced})
			}
		}
	}
	endParagraph()
	return paragraphs
}
