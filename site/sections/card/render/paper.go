package render

import "github.com/playsite/playsite/site/sections/card/scene"

// Paper is a size of page, in millimetres.
type Paper struct {
	Name          string
	Width, Height float64
}

// The papers that most printers hold, and a page for each card, of its own size.
var (
	A4        = Paper{"a4", 210, 297}
	Letter    = Paper{"letter", 215.9, 279.4}
	CardPaper = Paper{Name: "card"}
)

// Papers lists those that have a name.
var Papers = []Paper{
	A4, Letter, {"a3", 297, 420}, {"a5", 148, 210}, {"a6", 105, 148}, {"sra3", 320, 450},
	{"legal", 215.9, 355.6}, {"tabloid", 279.4, 431.8}, CardPaper,
}

// PrintOptions is how cards are put on paper. Its lengths are in millimetres.
type PrintOptions struct {
	Title        string
	Paper        Paper
	Bleed        float64
	Margin       float64     // at the page's edge, which printers cannot reach
	Gap          float64     // between two cards' cuts; each has as much of its bleed as half of this allows
	DuplexOffset scene.Point // by which the backs are moved, to the right and down
	CropMarks    bool
	Backs        bool // each page of fronts is followed by their backs, if any card has one
	Guides       Guides
	Quality      int // as in Options
}

// UsualPrint is the options that suit a printer at home.
var UsualPrint = PrintOptions{Paper: A4, Bleed: 3, Margin: 5, Gap: 6, CropMarks: true, Backs: true, Guides: Guides{Safe: 3}}

// Fits reports whether a card can be printed on the paper at its true size.
func (o PrintOptions) Fits(s *scene.Scene) bool { return newGrid(PrintedSize(s), o).cells() > 0 }
