package render

import (
	"slices"

	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/tools/workers"
)

// Print lays cards out at their true size, as a PDF whose pages are turned over from left to right.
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
	if o.Paper == CardPaper {
		p.addCardPages(copies)
	} else if err := p.addSheets(copies); err != nil {
		return nil, err
	}
	p.put(p.pageTree, "<</Type/Pages/Kids%v/Count %d>>", p.pages, len(p.pages))
	sides := "Simplex"
	if o.Backs && o.Paper.Width > o.Paper.Height {
		sides = "DuplexFlipShortEdge"
	} else if o.Backs {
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

type printer struct {
	pdfWriter
	PrintOptions
	faces    map[*scene.Scene]printedFace
	pageTree object
	pages    []object
}

type printedFace struct{ form, carriedEdge object }

func (p *printer) withBleed(s *scene.Scene) *scene.Scene { return s.WithBleed(pixelsIn(s, p.Bleed)) }

// printedEdge is a face's carried edge, on white. On a sheet it is coarse, which is much quicker.
func (p *printer) printedEdge(s *scene.Scene) (pdfImage, error) {
	density := 3.0 // pixels to the millimetre
	if p.Paper == CardPaper {
		density = 12
	} else if s.Outline != nil { // its edge runs across the pixels
		density = 6
	}
	edge, err := p.engine.carriedEdge(p.withBleed(s), min(density/pixelsIn(s, 1), 1))
	if err != nil {
		return pdfImage{}, err
	}
	return edge.onWhite(), nil
}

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
				images[key] = encodeLater(func() (pdfImage, error) { return p.engine.printedImage(img, p.Quality) })
			}
		}
		if p.Bleed > 0 {
			edges[s] = encodeLater(func() (pdfImage, error) { return p.printedEdge(s) })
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
		face.form = p.scene(p.Guides.Over(p.withBleed(s)))
		p.faces[s] = face
	}
	return p.err
}
