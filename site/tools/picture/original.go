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

// Draw crops the original about its centre, and decodes it once for all the sizes.
func (o Original) Draw(t *task.Task, sizes []image.Point) ([]image.Image, error) {
	data, err := t.Peek(o.Name)
	if err != nil {
		return nil, err
	}
	images, err := imaging.Covering(data, sizes)
	if err != nil {
		return nil, o.Unusable(err)
	}
	return images, nil
}

func (o Original) covers(size image.Point) bool { return o.Size.X >= size.X && o.Size.Y >= size.Y }

// Tile is a tile's picture. Its paths are from the site's root, and empty if it has none.
type Tile struct {
	Path   string
	Path2x string // only if the original is that large
	Poster string // only if it was asked for
}

// PublishTile gives no picture if there is no original, or it turns out not to decode.
func (o Original) PublishTile(r *task.Runner, name string) Tile { return o.publishTile(r, name, false) }

// PublishTileAndPoster decodes the original once for both.
func (o Original) PublishTileAndPoster(r *task.Runner, name string) Tile {
	return o.publishTile(r, name, true)
}

// densePoster is as wide as a tile's picture for dense screens, and so needs no scaling of its own.
var densePoster = image.Pt(760, 399)

func (o Original) publishTile(r *task.Runner, name string, withPoster bool) (tile Tile) {
	if o.Name == "" {
		return Tile{}
	}
	tiles := TileVersions(name)
	versions, paths := []Version{tiles[0]}, []*string{&tile.Path}
	if o.covers(tiles[1].Size) {
		versions, paths = append(versions, tiles[1]), append(paths, &tile.Path2x)
	}
	if withPoster {
		versions, paths = append(versions, Poster(name, o.posterSize(densePoster))), append(paths, &tile.Poster)
	}
	plan := New(r, name, o, versions...)
	if !plan.Publish(r) {
		return Tile{}
	}
	for i, path := range plan.Paths {
		*paths[i] = path
	}
	return tile
}

// posterSize enlarges an original no more than it must.
func (o Original) posterSize(best image.Point) image.Point {
	if o.covers(best) {
		return best
	}
	return SmallPoster
}

// PublishPoster is PublishTile for the picture that goes with a link.
func (o Original) PublishPoster(r *task.Runner, name string) string {
	if o.Name == "" {
		return ""
	}
	plan := New(r, name, o, Poster(name, o.posterSize(LargePoster)))
	if !plan.Publish(r) {
		return ""
	}
	return plan.Paths[0]
}
