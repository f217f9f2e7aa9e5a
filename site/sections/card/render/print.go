package render

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/tools/workers"
)

// Stack is some copies of one card. Back may be nil.
type Stack struct {
	Front, Back *scene.Scene
	Quantity    int
}

// Paper is a size of page, upright, in millimetres.
type Paper struct {
	Name          string
	Width, Height float64
}

// Papers lists the sizes. The first is the default.
var Papers = []Paper{{"a4", 210, 297}, {"letter", 215.9, 279.4}}

// PrintOptions is how cards are put on paper.
type PrintOptions struct {
	Title     string
	Paper     Paper
	Bleed     float64 // millimetres by which each card's edge is carried on outwards
	CropMarks bool
	Backs     bool // each page of fronts is followed by their backs, if any card has one
}

// UsualPrint is the options that suit a printer at home.
var UsualPrint = PrintOptions{Paper: Papers[0], Bleed: 3, CropMarks: true, Backs: true}

// MaxCopies is the limit on the cards in one print or deck.
const MaxCopies = 100_000

const margin = 5.0 // millimetres at a page's edge that printers cannot reach

// spread gives one Stack for each copy.
func spread(stacks []Stack) (copies []Stack, err error) {
	for _, stack := range stacks {
		if copies = append(copies, slices.Repeat([]Stack{stack}, stack.Quantity)...); len(copies) > MaxCopies {
			return nil, fmt.Errorf("there are more copies than the limit of %d", MaxCopies)
		}
	}
	if copies == nil {
		return nil, errors.New("there is no card with a quantity above 0")
	}
	return copies, nil
}

// printedSize is a card's size in millimetres.
func printedSize(s *scene.Scene) scene.Point {
	return scene.Point{X: s.Width / s.DPI * 25.4, Y: s.Height / s.DPI * 25.4}
}

// grid is how cards of one size share a page. It is centred, so that backs meet their fronts.
type grid struct {
	PrintOptions
	card          scene.Point // as it lies on the page
	columns, rows int
}

func newGrid(card scene.Point, o PrintOptions) grid {
	fit := func(card scene.Point) grid {
		return grid{o, card, int((o.Paper.Width - 2*margin) / (card.X + 2*o.Bleed)), int((o.Paper.Height - 2*margin) / (card.Y + 2*o.Bleed))}
	}
	return slices.MaxFunc([]grid{fit(card), fit(scene.Point{X: card.Y, Y: card.X})}, func(a, b grid) int { return a.cells() - b.cells() })
}

func (g grid) cells() int { return g.columns * g.rows }

// cell is where a card is cut.
func (g grid) cell(column, row int) scene.Rect {
	start := func(page, card float64, i, count int) float64 {
		return page/2 + (float64(i)-float64(count)/2)*(card+2*g.Bleed) + g.Bleed
	}
	return scene.Rect{X: start(g.Paper.Width, g.card.X, column, g.columns), Y: start(g.Paper.Height, g.card.Y, row, g.rows), W: g.card.X, H: g.card.Y}
}

// Fits reports whether a card can be printed on the paper at its true size.
func (o PrintOptions) Fits(s *scene.Scene) bool { return newGrid(printedSize(s), o).cells() > 0 }

// Print lays cards out at their true size, as a PDF to print on both sides along its long edge.
func Print(stacks []Stack, o PrintOptions) ([]byte, error) {
	copies, err := spread(stacks)
	if err != nil {
		return nil, err
	}
	p := printer{pdfWriter: pdfWriter{newPDFFile(), map[scene.Cutting]object{}, map[*scene.Path]object{}}, PrintOptions: o}
	p.Backs = o.Backs && slices.ContainsFunc(copies, func(c Stack) bool { return c.Back != nil })
	if err := p.prepare(copies); err != nil {
		return nil, err
	}
	p.tree = p.reserve()
	for len(copies) > 0 {
		first := copies[0].Front
		size := printedSize(first)
		g := newGrid(size, o)
		if g.cells() == 0 {
			return nil, fmt.Errorf("'%s' is %.0f by %.0f mm, too large for %s paper; raise its dpi", first.Title, size.X, size.Y, strings.ToUpper(o.Paper.Name))
		}
		var alike, others []Stack
		for _, c := range copies {
			if printedSize(c.Front) == size {
				alike = append(alike, c)
			} else {
				others = append(others, c)
			}
		}
		for sheet := range slices.Chunk(alike, g.cells()) {
			if p.page(g, sheet, false); p.Backs {
				p.page(g, sheet, true)
			}
		}
		copies = others
	}
	p.put(p.tree, "<</Type/Pages/Kids%v/Count %d>>", p.pages, len(p.pages))
	sides := "Simplex"
	if p.Backs {
		sides = "DuplexFlipLongEdge"
	}
	return p.finish(p.add("/Type/Catalog/Pages %v/ViewerPreferences<</PrintScaling/None/Duplex/%s>>", p.tree, sides), o.Title), nil
}

type printer struct {
	pdfWriter
	PrintOptions
	faces map[*scene.Scene]printedFace
	tree  object
	pages []object
}

type printedFace struct{ form, bleed object }

// prepare stores each face once, encoding their pictures on all processors.
func (p *printer) prepare(copies []Stack) error {
	var encodings []func() error
	var stores []func()
	encode := func(draw func() (pdfImage, error), store func(object)) {
		var encoded pdfImage
		stores = append(stores, func() { store(p.image(encoded)) })
		encodings = append(encodings, func() (err error) {
			encoded, err = draw()
			return err
		})
	}
	p.faces = map[*scene.Scene]printedFace{}
	for _, c := range copies {
		for _, s := range []*scene.Scene{c.Front, c.Back} {
			if _, seen := p.faces[s]; seen || s == nil || s != c.Front && !p.Backs {
				continue
			}
			p.faces[s] = printedFace{}
			for img := range s.Images() {
				cutting := img.At(embeddedSize(img))
				if _, seen := p.images[cutting]; !seen {
					p.images[cutting] = 0
					encode(func() (pdfImage, error) { return printedImage(img) }, func(o object) { p.images[cutting] = o })
				}
			}
			if p.Bleed > 0 {
				encode(func() (pdfImage, error) { return bleed(s, p.Bleed) }, func(o object) { p.faces[s] = printedFace{bleed: o} })
			}
			stores = append(stores, func() { p.faces[s] = printedFace{p.scene(s), p.faces[s].bleed} })
		}
	}
	if err := workers.Each(len(encodings), func(i int) error { return encodings[i]() }); err != nil {
		return err
	}
	for _, store := range stores {
		store()
	}
	return nil
}

func (p *printer) page(g grid, cards []Stack, back bool) {
	const points = 72 / 25.4
	var c content
	c.printf("%s cm", matrix(scene.Matrix{points, 0, 0, -points, 0, p.Paper.Height * points}))
	for i, card := range cards {
		s, column, turn := card.Front, i%g.columns, 90.0
		if back {
			s, column, turn = card.Back, g.columns-1-column, -90
		}
		if s == nil {
			continue
		}
		box, view := g.cell(column, i/g.columns), scene.Scale(1, 1)
		if lying := s.Width > s.Height; lying != (box.W > box.H) && box.W != box.H {
			centre := box.Centre()
			box, view = scene.Rect{X: centre.X - box.H/2, Y: centre.Y - box.W/2, W: box.H, H: box.W}, scene.Rotate(turn, centre)
		}
		if p.Bleed > 0 {
			c.place(p.faces[s].bleed, imageSpace.Then(box.Inset(-p.Bleed).Matrix()).Then(view))
		}
		c.place(p.faces[s].form, scene.Scale(1/s.Width, 1/s.Height).Then(box.Matrix()).Then(view))
	}
	if p.CropMarks && !back {
		c.printf("0.1 w 0 G")
		c.path(g.cropMarks(), "S")
	}
	page := scene.Rect{W: p.Paper.Width * points, H: p.Paper.Height * points}
	p.pages = append(p.pages, p.put(p.reserve(), "<</Type/Page/Parent %v/MediaBox[%s]/Resources%s/Contents %v>>", p.tree, corners(page), c.resources(), p.stream("", c.Bytes())))
}

// cropMarks carries each line of cutting on into the page's margins.
func (g grid) cropMarks() (marks scene.Path) {
	const gap, length = 0.5, 6
	mark := func(from, to scene.Point) {
		marks.MoveTo(from)
		marks.LineTo(to)
	}
	first := g.cell(0, 0)
	left, top := first.X-g.Bleed-gap, first.Y-g.Bleed-gap
	for column := range g.columns {
		for _, x := range []float64{g.cell(column, 0).X, g.cell(column, 0).X + g.card.X} {
			mark(scene.Point{X: x, Y: top}, scene.Point{X: x, Y: top - length})
			mark(scene.Point{X: x, Y: g.Paper.Height - top}, scene.Point{X: x, Y: g.Paper.Height - top + length})
		}
	}
	for row := range g.rows {
		for _, y := range []float64{g.cell(0, row).Y, g.cell(0, row).Y + g.card.Y} {
			mark(scene.Point{X: left, Y: y}, scene.Point{X: left - length, Y: y})
			mark(scene.Point{X: g.Paper.Width - left, Y: y}, scene.Point{X: g.Paper.Width - left + length, Y: y})
		}
	}
	return marks
}
