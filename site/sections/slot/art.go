package slot

import (
	"image"
	"slices"

	"github.com/playsite/playsite/site/pipeline/cache"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/sections/slot/placeholder"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/picture"
)

// art is the recipe of an asset's picture: a file or a neutral drawing, and the steps that alter it.
type art struct {
	File    picture.File
	Neutral placeholder.Picture
	Size    image.Point // before the steps
	Steps   []placeholder.Step
	Drawn   image.Rectangle // after them; outside it all is clear
	Opening image.Rectangle // the window of a frame
}

// deliveredArt is nil unless the row has a usable image of its own.
func deliveredArt(f Finding) *art {
	if !f.delivered() || media.KindOf(f.Found.Format) != media.Image {
		return nil
	}
	file := picture.File{Name: f.File, Sum: f.Sum}
	return &art{File: file, Size: image.Pt(f.Found.Width, f.Found.Height), Drawn: f.Drawn, Opening: f.Found.Opening}
}

func neutralArt(f Finding, title string) *art {
	drawing := placeholder.For(f.Key, f.Placeholder, title, f.Spec.UsualSize())
	return &art{Neutral: drawing, Size: drawing.Size, Drawn: drawing.Drawn(), Opening: drawing.Opening()}
}

func (a art) isNeutral() bool { return a.File.Name == "" }

// identity is the same for two pictures that have the same pixels, whatever their files are called.
func (a art) identity() digest.Sum { return cache.SumValue([]any{a.File.Sum, a.Neutral, a.Steps}) }

// size is the picture's, after its steps.
func (a art) size() image.Point {
	size := a.Size
	for _, step := range a.Steps {
		size = step.SizeFrom(size)
	}
	return size
}

// then is the picture with one more step.
func (a art) then(step placeholder.Step) art {
	size := step.SizeFrom(a.Size)
	if a.isNeutral() && size != a.Size {
		a.Size, a.Neutral.Size = size, size // a drawing is simply made at the new size
	} else {
		a.Steps = append(slices.Clip(a.Steps), step)
	}
	a.Drawn = image.Rectangle{Max: a.size()}
	return a
}

// Draw follows the recipe.
func (a art) Draw(t *task.Task, sizes []image.Point) ([]image.Image, error) {
	img, err := a.pixels(t, picture.Largest(sizes))
	if err != nil {
		return nil, err
	}
	return picture.Scaled(img, sizes), nil
}

// pixels follows the recipe, to a size that has the picture's own proportions.
func (a art) pixels(t *task.Task, size image.Point) (*image.NRGBA, error) {
	// A small version starts small, unless a step reframes the picture.
	start := size
	if a.size() != a.Size {
		start = a.Size
	}
	img, err := a.unaltered(t, start)
	if err != nil {
		return nil, diag.From(a.File.Name, err)
	}
	for _, step := range a.Steps {
		next := img.Rect.Size()
		if reframes(step) {
			next = size
		}
		img = step.Apply(img, next)
	}
	return imaging.Scale(img, size.X, size.Y), nil
}

// reframes reports whether a step gives a size of its own, whatever its source's.
func reframes(step placeholder.Step) bool { return step.SizeFrom(image.Point{}) != image.Point{} }

func (a art) unaltered(t *task.Task, size image.Point) (*image.NRGBA, error) {
	if a.isNeutral() {
		return a.Neutral.Draw(size), nil
	}
	data, err := t.ReadFile(a.File.Name)
	if err != nil {
		return nil, err
	}
	img, err := imaging.Decode(data)
	if err != nil {
		return nil, err
	}
	return imaging.Reduce(img, size.X, size.Y), nil
}
