// Package picture publishes the pictures that a build derives: thumbnails, cards, previews and atlases.
//
// A picture is named after all that decides its bytes: its recipe, its size and the program.
// So pages can name it before it is drawn, a preview draws it only when it is asked for, and
// browsers may keep it for good.
package picture

import (
	"encoding/json"
	"fmt"
	"image"
	"slices"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/imaging"
)

// Recipe is plain data that decides a picture's pixels. What it reads, it holds as a File.
type Recipe interface {
	// Draw gives the picture for each of some sizes, to which it is scaled if need be. Its error should be a diag.Problem.
	Draw(t *task.Task, sizes []image.Point) ([]image.Image, error)
}

// File is a file that a recipe reads. A picture is named after its content, and not after its name.
type File struct {
	Name string `json:"-" cbor:"name"`
	Sum  digest.Sum
}

// Version is one file of a picture.
type Version struct {
	Name     string // its path in the site, without a hash or an extension
	Size     image.Point
	Quality  int
	MaxBytes int  // if set, the quality is lowered to stay within it
	JPEG     bool // in place of WebP
}

// InAssets is the name of a version that goes with the site's other hashed files.
func InAssets(name string) string { return task.AssetFolder + "/" + name }

// TileSize is that of a tile's picture on an ordinary screen.
var TileSize = image.Pt(380, 180)

// TileVersions is a tile's picture for ordinary screens and for dense ones, in that order.
func TileVersions(name string) []Version {
	const maxBytes = 50_000
	return []Version{
		{Name: InAssets(name), Size: TileSize, Quality: imaging.Quality, MaxBytes: maxBytes - 1},
		{Name: InAssets(name + "-2x"), Size: TileSize.Mul(2), Quality: imaging.Quality, MaxBytes: 4*maxBytes - 1},
	}
}

var (
	// SmallPoster is the least size at which every network previews a link with a wide picture.
	SmallPoster = image.Pt(600, 315)
	// LargePoster is the size that they advise.
	LargePoster = image.Pt(1200, 630)
)

// Poster is the picture that goes with a link to a page. It is a JPEG, since some networks take no WebP.
func Poster(name string, size image.Point) Version {
	return Version{Name: InAssets(name), Size: size, Quality: imaging.Quality, JPEG: true}
}

// Plan is a picture that has its paths, and has yet to be drawn.
type Plan struct {
	Subject  string // what it is a picture of, which names its task
	Recipe   Recipe
	Versions []Version
	Paths    []string // of each version, from the site's root
}

// New names the versions of a picture. No two pictures of a build may have one subject.
func New(r *task.Runner, subject string, recipe Recipe, versions ...Version) Plan {
	inputs, err := json.Marshal([]any{r.Program(), fmt.Sprintf("%T", recipe), recipe, versions})
	if err != nil {
		panic(err) // a recipe is plain data
	}
	paths := make([]string, len(versions))
	for i, version := range versions {
		sum := digest.Of(fmt.Append(inputs, i)) // two versions may have one name
		paths[i] = task.Hashed(version.fileName(), sum)
	}
	return Plan{subject, recipe, versions, paths}
}

// Publish draws the picture or, in a preview, promises to. It reports whether that succeeded.
func (p Plan) Publish(r *task.Runner) bool {
	return task.Defer(r, "picture", p.Subject, p, p.Paths, draw)
}

func draw(t *task.Task, p Plan) bool {
	sizes := make([]image.Point, len(p.Versions))
	for i, version := range p.Versions {
		sizes[i] = version.Size
	}
	images, err := p.Recipe.Draw(t, sizes)
	if err != nil {
		t.Report(diag.From(p.Subject, err))
		return false
	}
	for i, version := range p.Versions {
		data, err := version.encode(images[i])
		if err != nil {
			t.Report(diag.File(p.Subject).Errorf("image", "The picture %s %v", p.Paths[i], err))
			return false
		}
		t.Write(p.Paths[i], data)
	}
	return true
}

func (v Version) fileName() string {
	if v.JPEG {
		return v.Name + ".jpg"
	}
	return v.Name + ".webp"
}

func (v Version) encode(img image.Image) ([]byte, error) {
	if v.JPEG {
		return imaging.EncodeJPEGAt(img, v.Size, v.Quality)
	}
	img = imaging.Scale(img, v.Size.X, v.Size.Y)
	const lowestWithAlpha, lowest = 5, 2
	data, err := imaging.EncodeWithin(v.MaxBytes, img, imaging.EncodeWebP, stepsDown(v.Quality, lowestWithAlpha))
	if err != nil || v.MaxBytes == 0 || len(data) <= v.MaxBytes {
		return data, err
	}
	// Transparency is stored exactly, and is all that is left to save.
	return imaging.EncodeWithin(v.MaxBytes, imaging.OnWhite(img), imaging.EncodeWebP, stepsDown(lowestWithAlpha-1, lowest))
}

func stepsDown(from, lowest int) (qualities []int) {
	for quality := from; quality >= lowest; quality = quality * 3 / 4 {
		qualities = append(qualities, quality)
	}
	return qualities
}

// Largest is the greatest of some sizes, at which a recipe draws before it calls Scaled.
func Largest(sizes []image.Point) image.Point {
	return slices.MaxFunc(sizes, func(a, b image.Point) int { return a.X - b.X })
}

// Scaled gives an image at each of some sizes.
func Scaled(img image.Image, sizes []image.Point) []image.Image {
	images := make([]image.Image, len(sizes))
	for i, size := range sizes {
		images[i] = imaging.Scale(img, size.X, size.Y)
	}
	return images
}
