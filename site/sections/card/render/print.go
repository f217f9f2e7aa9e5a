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

const millimetresPerInch = 25.4

// spread gives one Stack for each copy.
func spread(stacks []Stack) (copies []Stack, err error) {
	for _, stack := range stacks {
		for range stack.Quantity {
			copies = append(copies, stack)
		}
		if len(copies) > MaxCopies {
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
	return scene.Point{X: s.Width / s.DPI * millimetresPerInch, Y: s.Height / s.DPI * millimetresPerInch}
}

// Fits reports whether a card can be printed on the paper at its true size.
func (o PrintOptions) Fits(s *scene.Scene) bool { return newGrid(printedSize(s), o).cells() > 0 }

// Print lays cards out at their true size, as a PDF to print on both sides along its long edge.
func (e *Engine) Print(stacks []Stack, o PrintOptions) ([]byte, error) {
	copies, err := spread(stacks)
	if err != nil {
		return nil, err
	}
	o.Backs = o.Backs && slices.ContainsFunc(copies, func(c Stack) bool { return c.Back != nil })
	p := printer{PrintOptions: o, faces: map[*scene.Scene]printedFace{}}
	p.pdfWriter = pdfWriter{pdfFile: newPDFFile(), engine: e, images: map[imageKey]object{}, outlines: map[*scene.Path]object{}}
	if err := p.storeFaces(facesOf(copies, o.Backs)); err != nil {
		return nil, err
	}
	p.pageTree = p.reserve()
	for _, alike := range bySize(copies) {
		if err := p.addPages(alike); err != nil {
			return nil, err
		}
	}
	p.put(p.pageTree, "<</Type/Pages/Kids%v/Count %d>>", p.pages, len(p.pages))
	sides := "Simplex"
	if o.Backs {
		sides = "DuplexFlipLongEdge"
	}
	catalogue := p.add("/Type/Catalog/Pages %v/ViewerPreferences<</PrintScaling/None/Duplex/%s>>", p.pageTree, sides)
	return p.finish(catalogue, o.Title), nil
}

// facesOf lists each face that is printed, once.
func facesOf(copies []Stack, backs bool) (faces []*scene.Scene) {
	seen := map[*scene.Scene]bool{}
	add := func(face *scene.Scene) {
		if face != nil && !seen[face] {
			seen[face] = true
			faces = append(faces, face)
		}
	}
	for _, c := range copies {
		add(c.Front)
		if backs {
			add(c.Back)
		}
	}
	return faces
}

// bySize gathers the cards that can share a page.
func bySize(copies []Stack) (groups [][]Stack) {
	places := map[scene.Point]int{}
	for _, c := range copies {
		size := printedSize(c.Front)
		if _, known := places[size]; !known {
			places[size] = len(groups)
			groups = append(groups, nil)
		}
		groups[places[size]] = append(groups[places[size]], c)
	}
	return groups
}

type printer struct {
	pdfWriter
	PrintOptions
	faces    map[*scene.Scene]printedFace
	pageTree object
	pages    []object
}

type printedFace struct{ form, carriedEdge object }

// storeFaces encodes their pictures on all processors, and then stores them in order.
func (p *printer) storeFaces(faces []*scene.Scene) error {
	var encodings []func() error
	encodeLater := func(encode func() (pdfImage, error)) *pdfImage {
		var encoded pdfImage
		encodings = append(encodings, func() (err error) {
			encoded, err = encode()
			return err
		})
		return &encoded
	}
	images := map[imageKey]*pdfImage{}
	edges := map[*scene.Scene]*pdfImage{}
	for _, s := range faces {
		for img := range s.Images() {
			if key := embeddedKey(img); images[key] == nil {
				images[key] = encodeLater(func() (pdfImage, error) { return p.engine.printedImage(img) })
			}
		}
		if p.Bleed > 0 {
			edges[s] = encodeLater(func() (pdfImage, error) { return p.engine.carriedEdge(s, p.Bleed) })
		}
	}
	if err := workers.Each(len(encodings), func(i int) error { return encodings[i]() }); err != nil {
		return err
	}

	for _, s := range faces {
		for img := range s.Images() {
			if key := embeddedKey(img); p.images[key] == 0 {
				p.images[key] = p.image(*images[key])
			}
		}
		var face printedFace
		if p.Bleed > 0 {
			face.carriedEdge = p.image(*edges[s])
		}
		room := p.Bleed / millimetresPerInch * s.DPI // any more of its own bleed would lie on its neighbours
		face.form = p.scene(s.WithBleed(min(s.Bleed, room)))
		p.faces[s] = face
	}
	return p.err
}

// addPages takes cards of one size.
func (p *printer) addPages(cards []Stack) error {
	first := cards[0].Front
	size := printedSize(first)
	g := newGrid(size, p.PrintOptions)
	if g.cells() == 0 {
		paper := strings.ToUpper(p.Paper.Name)
		return fmt.Errorf("'%s' is %.0f by %.0f mm, too large for %s paper; raise its dpi", first.Title, size.X, size.Y, paper)
	}
	for sheet := range slices.Chunk(cards, g.cells()) {
		p.addPage(g, sheet, false)
		if p.Backs {
			p.addPage(g, sheet, true)
		}
	}
	return nil
}

func (p *printer) addPage(g grid, cards []Stack, back bool) {
	const points = 72 / millimetresPerInch
	page := scene.Rect{W: p.Paper.Width * points, H: p.Paper.Height * points}
	var c content
	c.printf("%s cm", matrix(scene.Matrix{points, 0, 0, -points, 0, page.H})) // millimetres, from the top
	for i, card := range cards {
		column, row := i%g.columns, i/g.columns
		if !back {
			p.placeFace(&c, card.Front, g.cell(column, row), 90)
		} else if card.Back != nil { // the sheet has been turned over
			p.placeFace(&c, card.Back, g.cell(g.columns-1-column, row), -90)
		}
	}
	if p.CropMarks && !back {
		c.printf("0.1 w 0 G") // a thin black pen
		c.path(g.cropMarks(), "S")
	}
	own := p.reserve()
	contents := p.stream("", c.Bytes())
	p.put(own, "<</Type/Page/Parent %v/MediaBox[%s]/Resources%s/Contents %v>>", p.pageTree, corners(page), c.resources(), contents)
	p.pages = append(p.pages, own)
}

// placeFace turns a face by some degrees if it is not the way up that its cell is.
func (p *printer) placeFace(c *content, s *scene.Scene, cell scene.Rect, degrees float64) {
	box, turn := cell, scene.Scale(1, 1)
	isWide, cellIsWide := s.Width > s.Height, cell.W > cell.H
	if isWide != cellIsWide && cell.W != cell.H {
		centre := cell.Centre()
		box = scene.Rect{X: centre.X - cell.H/2, Y: centre.Y - cell.W/2, W: cell.H, H: cell.W}
		turn = scene.Rotate(degrees, centre)
	}
	face := p.faces[s]
	if p.Bleed > 0 {
		withBleed := box.Inset(-p.Bleed)
		c.place(face.carriedEdge, imageSpace.Then(withBleed.Matrix()).Then(turn))
	}
	toUnitSquare := scene.Scale(1/s.Width, 1/s.Height)
	c.place(face.form, toUnitSquare.Then(box.Matrix()).Then(turn))
}
