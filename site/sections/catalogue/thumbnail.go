package catalogue

import (
	"fmt"
	"image"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/picture"
)

const maxOriginalSize = 100 << 20

var thumbnailExtensions = []string{".png", ".jpg", ".jpeg", ".webp"}

// Thumbnail is an entry's picture. Its paths are from the site's root, and empty if it has none.
type Thumbnail struct {
	Original original
	Path     string
	Path2x   string // only if the original is that large
}

// original is the file that a thumbnail is cut from.
type original struct {
	picture.File
	Size image.Point
}

func (p Place) thumbnailStems() []string {
	if p.oneFile() {
		return []string{p.Name + "-thumb"}
	}
	return []string{"thumb", p.Name + "-thumb", "index-thumb"}
}

// thumbnailNames lists what a thumbnail may be called, the most preferred first.
func (p Place) thumbnailNames() (names []string) {
	for _, stem := range p.thumbnailStems() {
		for _, ext := range thumbnailExtensions {
			names = append(names, stem+ext)
		}
	}
	return names
}

func (p Place) isThumbnail(name string) bool {
	return path.Dir(name) == p.Folder && slices.Contains(p.thumbnailNames(), strings.ToLower(path.Base(name)))
}

// thumbnails lists all the files that could be the entry's thumbnail.
func (p Place) thumbnails(t *task.Task) (names []string) {
	for _, stem := range p.thumbnailStems() {
		names = append(names, t.WithStem(p.Folder, stem)...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return !p.isThumbnail(name) })
}

// findOriginal checks the entry's picture without decoding it. It gives the zero original if there is none to use.
func findOriginal(t *task.Task, place Place) original {
	name := t.Find(place.Folder, place.thumbnailNames()...)
	if name == "" {
		return original{}
	}
	sum, size, _ := t.Sum(name) // reading it fails in the same way
	if size > maxOriginalSize {
		t.Report(badThumbnail(name, fmt.Errorf("is larger than the limit of %d MB", maxOriginalSize>>20)))
		return original{}
	}
	data, err := t.Media(name)
	if err != nil {
		t.Report(diag.From(name, err))
		return original{}
	}
	info, err := imaging.Inspect(data)
	if err != nil {
		t.Report(badThumbnail(name, err))
		return original{}
	}
	return original{picture.File{Name: name, Sum: sum}, image.Pt(info.Width, info.Height)}
}

// publishThumbnail gives no thumbnail if the original turns out not to decode.
func publishThumbnail(r *task.Runner, id string, o original) Thumbnail {
	if o.Name == "" {
		return Thumbnail{}
	}
	versions := picture.TileVersions("thumbs/" + id)
	if dense := versions[1].Size; o.Size.X < dense.X || o.Size.Y < dense.Y {
		versions = versions[:1]
	}
	plan := picture.New(r, o.Name, o, versions...)
	if !plan.Publish(r) {
		return Thumbnail{}
	}
	thumbnail := Thumbnail{Original: o, Path: plan.Paths[0]}
	if len(plan.Paths) > 1 {
		thumbnail.Path2x = plan.Paths[1]
	}
	return thumbnail
}

// Draw crops the original about its centre.
func (o original) Draw(t *task.Task, sizes []image.Point) ([]image.Image, error) {
	data, err := t.ReadFile(o.Name)
	if err != nil {
		return nil, err
	}
	largest := picture.Largest(sizes)
	img, err := imaging.Cover(data, largest.X, largest.Y)
	if err != nil {
		return nil, badThumbnail(o.Name, err)
	}
	return picture.Scaled(img, sizes), nil
}

func badThumbnail(name string, err error) diag.Problem {
	return diag.File(name).Warnf("bad-image", "This file %v; the emoji is shown instead", err)
}
