package slot

import (
	"image"
	"slices"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/placeholder"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/imaging"
)

// gameQuality is the WebP quality of what players see.
const gameQuality = 85

// picture is a recipe for pixels: a file or a neutral drawing, and the steps that alter it.
type picture struct {
	File    string
	Sum     digest.Sum
	Neutral placeholder.Picture
	Size    image.Point // before the steps
	Steps   []placeholder.Step
	Drawn   image.Rectangle // after them; outside it all is clear
}

func neutralPicture(p placeholder.Picture) *picture {
	return &picture{Neutral: p, Size: p.Size, Drawn: p.Drawn()}
}

func (p picture) size() image.Point {
	size := p.Size
	for _, step := range p.Steps {
		size = step.SizeFrom(size)
	}
	return size
}

// then is the picture with one more step.
func (p picture) then(step placeholder.Step) *picture {
	if size := step.SizeFrom(p.Size); p.File == "" && size != p.Size {
		p.Size, p.Neutral.Size = size, size // a drawing is simply made at the new size
	} else {
		p.Steps = append(slices.Clone(p.Steps), step)
	}
	p.Drawn = image.Rectangle{Max: p.size()}
	return &p
}

// pixels follows the recipe, to a size that has the picture's own proportions.
func (p picture) pixels(t *task.Task, size image.Point) (img *image.NRGBA, ok bool) {
	start := size
	if p.size() != p.Size {
		start = p.Size
	}
	if p.File == "" {
		img = p.Neutral.Draw(start)
	} else {
		data, err := t.ReadFile(p.File)
		if err == nil {
			img, err = imaging.Decode(data)
		}
		if err != nil {
			t.Report(diag.From(p.File, err)) // it was sound when it was checked, so it has just changed
			return nil, false
		}
		img = imaging.Reduce(img, start.X, start.Y)
	}
	for _, step := range p.Steps {
		next := img.Rect.Size()
		if step.SizeFrom(image.Point{}) != (image.Point{}) {
			next = size
		}
		img = step.Apply(img, next)
	}
	return imaging.Scale(img, size.X, size.Y), true
}

// draw publishes a picture as WebP, once it is asked for.
func (d *Delivery) draw(path string, p picture, size image.Point, quality int) {
	d.queue(func() {
		task.Defer(d.runner, "slot-picture", path, []any{p, size, quality}, []string{path}, func(t *task.Task, _ []any) bool {
			img, ok := p.pixels(t, size)
			return ok && d.writeWebP(t, path, img, quality)
		})
	})
}

func (d *Delivery) writeWebP(t *task.Task, path string, img image.Image, quality int) bool {
	data, err := imaging.EncodeWebP(img, quality)
	if err != nil {
		t.Report(diag.File(d.ManifestFile).Errorf("image", "The picture for %s %v", path, err))
		return false
	}
	t.Write(path, data)
	return true
}
