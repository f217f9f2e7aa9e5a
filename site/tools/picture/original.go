package picture

import (
	"fmt"
	"image"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/imaging"
)

const maxOriginalSize = 100 << 20

// Original is an author's picture, from which others are cut. The zero Original is none.
type Original struct {
	File
	Size     image.Point
	Fallback string // what happens if it cannot be used, as a clause for its author
}

// Inspect checks a picture without decoding it. It warns of one that cannot be used, and gives none.
func Inspect(t *task.Task, name, fallback string) Original {
	sum, size, _ := t.Sum(name) // reading it fails in the same way
	o := Original{File: File{name, sum}, Fallback: fallback}
	if size > maxOriginalSize {
		t.Report(o.Unusable(fmt.Errorf("is larger than the limit of %d MB", maxOriginalSize>>20)))
		return Original{}
	}
	data, err := t.Media(name)
	if err != nil {
		t.Report(diag.From(name, err))
		return Original{}
	}
	info, err := imaging.Inspect(data)
	if err != nil {
		t.Report(o.Unusable(err))
		return Original{}
	}
	o.Size = image.Pt(info.Width, info.Height)
	return o
}

// Unusable is the warning for an error of package imaging.
func (o Original) Unusable(err error) diag.Problem {
	return diag.File(o.Name).Warnf("bad-image", "This file %v; %s", err, o.Fallback)
}

// Draw crops the original about its centre.
func (o Original) Draw(t *task.Task, sizes []image.Point) ([]image.Image, error) {
	data, err := t.ReadFile(o.Name)
	if err != nil {
		return nil, err
	}
	largest := Largest(sizes)
	img, err := imaging.Cover(data, largest.X, largest.Y)
	if err != nil {
		return nil, o.Unusable(err)
	}
	return Scaled(img, sizes), nil
}

func (o Original) covers(size image.Point) bool { return o.Size.X >= size.X && o.Size.Y >= size.Y }

// Tile is a tile's picture. Its paths are from the site's root, and empty if it has none.
type Tile struct {
	Path   string
	Path2x string // only if the original is that large
}

// PublishTile gives no picture if there is no original, or it turns out not to decode.
func (o Original) PublishTile(r *task.Runner, name string) Tile {
	if o.Name == "" {
		return Tile{}
	}
	versions := TileVersions(name)
	if !o.covers(versions[1].Size) {
		versions = versions[:1]
	}
	plan := New(r, name, o, versions...)
	if !plan.Publish(r) {
		return Tile{}
	}
	tile := Tile{Path: plan.Paths[0]}
	if len(plan.Paths) > 1 {
		tile.Path2x = plan.Paths[1]
	}
	return tile
}

// PublishPoster is PublishTile for the picture that goes with a link.
func (o Original) PublishPoster(r *task.Runner, name string) string {
	if o.Name == "" {
		return ""
	}
	size := SmallPoster
	if o.covers(LargePoster) {
		size = LargePoster
	}
	plan := New(r, name, o, Poster(name, size))
	if !plan.Publish(r) {
		return ""
	}
	return plan.Paths[0]
}
