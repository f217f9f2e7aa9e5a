package card

import (
	"errors"
	"image"
	"math"
	"path"
	"slices"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/card/memo"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/native"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/picture"
	"github.com/playsite/playsite/site/tools/workers"
)

// The longest side of a card in a gallery and on its page, in pixels.
const thumbSide, pageSide = 630, 1260

func sizeWithin(s *scene.Scene, longest float64) image.Point {
	return render.SizeAt(s, render.ScaleWithin(s, longest))
}

// buildPictures gives a face its files. Each picture is apart, so that a preview's page waits for no other.
func buildPictures(b *site.Build, address string, f *shownFace) {
	publish := func(name string, size image.Point) string {
		version := picture.Version{Name: picture.InAssets(name), Size: size, Quality: imaging.Quality}
		recipe := f.recipe()
		if f.Shaped { // its edge would weigh more if it were scaled
			recipe.Size = size
		}
		plan := picture.New(b.Runner, address+name, recipe, version)
		plan.Publish(b.Runner) // a failure is an error, which fails the build
		return plan.Paths[0]
	}
	f.Thumb = publish(f.Name+"-small", f.ThumbSize)
	f.Image = publish(f.Name, f.ImageSize)

	stem := address + f.Name
	f.Downloads = []download{{stem + ".png", "PNG"}, {stem + ".svg", "SVG"}}
	files := faceFiles{f.recipe(), f.Downloads[0].Path, f.Downloads[1].Path}
	task.Defer(b.Runner, "card-downloads", stem, files, []string{files.PNG, files.SVG}, writeFaceFiles)
}

// faceRecipe is a face to draw. Its pictures are named after its scene, wherever the card is written.
type faceRecipe struct {
	Ref  model.Ref `json:"-" cbor:"ref"`
	Sum  digest.Sum
	Size image.Point // at which it is drawn: that on its page, from which a gallery's is scaled
}

func (f *shownFace) recipe() faceRecipe { return faceRecipe{f.Ref, f.Sum, f.ImageSize} }

// scene leaves it to the card's own task to report its problems.
func (r faceRecipe) scene(t *task.Task) (*scene.Scene, error) {
	face := native.Workshop(t.Reader).Face(r.Ref)
	if face == nil {
		return nil, r.failure(r.Ref.ID, errors.New("it can no longer be read"))
	}
	return face.Scene, nil
}

func (r faceRecipe) failure(title string, err error) diag.Problem {
	return diag.File(r.Ref.File).Errorf("render", "Cannot draw '%s': %v", title, err)
}

func (r faceRecipe) Draw(t *task.Task, sizes []image.Point) ([]image.Image, error) {
	img, err := r.raster(r.Size, func() (*scene.Scene, error) { return r.scene(t) })
	return slices.Repeat([]image.Image{img}, len(sizes)), err
}

type rasterKey struct {
	face digest.Sum
	size image.Point
}

// lastRasters has a face drawn once for its gallery, its page and its PNG, which is usually of the same size.
var lastRasters = memo.Table[rasterKey, *image.RGBA]{Budget: workers.Count() * (8 << 20)}

// raster is the face's pixels, which must not be changed.
func (r faceRecipe) raster(size image.Point, layOut func() (*scene.Scene, error)) (*image.RGBA, error) {
	return lastRasters.Get(rasterKey{r.Sum, size}, 4*size.X*size.Y, func() (*image.RGBA, error) {
		s, err := layOut()
		if err != nil {
			return nil, err
		}
		return r.rasterAfresh(s, size)
	})
}

// rasters draws, at each size, a scene of which the face is only a part.
func (r faceRecipe) rasters(s *scene.Scene, sizes []image.Point) (images []image.Image, err error) {
	for _, size := range sizes {
		img, err := r.rasterAfresh(s, size)
		if err != nil {
			return nil, err
		}
		images = append(images, img)
	}
	return images, nil
}

func (r faceRecipe) rasterAfresh(s *scene.Scene, size image.Point) (*image.RGBA, error) {
	img, err := native.Engine.Render.Raster(s, size)
	if err != nil {
		return nil, r.failure(s.Title, err)
	}
	return img, nil
}

// faceFiles is the paths of a face at its own size.
type faceFiles struct {
	Face     faceRecipe
	PNG, SVG string
}

func writeFaceFiles(t *task.Task, files faceFiles) bool {
	err := files.write(t)
	if err != nil {
		t.Report(diag.From(files.Face.Ref.File, err))
	}
	return err == nil
}

func (files faceFiles) write(t *task.Task) error {
	s, err := files.Face.scene(t)
	if err != nil {
		return err
	}
	img, err := files.Face.raster(render.SizeAt(s, 1), func() (*scene.Scene, error) { return s, nil })
	if err != nil {
		return err
	}
	t.Write(files.PNG, render.EncodePNG(img, s.DPI))
	format, _ := native.Engine.Render.FormatOf("svg")
	svg, err := format.Render(s, render.Options{Quality: render.EmbeddedQuality})
	if err != nil {
		return files.Face.failure(s.Title, err)
	}
	t.Write(files.SVG, svg)
	return nil
}

// hand is a set's first cards, fanned out on its tile.
type hand []faceRecipe

// buildCover gives no picture for a set with no card.
func buildCover(b *site.Build, address string, cards []shownCard) (cover, cover2x string) {
	const handSize = 3
	var h hand
	for _, card := range cards[:min(len(cards), handSize)] {
		h = append(h, card.Faces[0].recipe())
	}
	if h == nil {
		return "", ""
	}
	plan := picture.New(b.Runner, address, h, picture.TileVersions(path.Base(address))...)
	plan.Publish(b.Runner)
	return plan.Paths[0], plan.Paths[1]
}

func (h hand) Draw(t *task.Task, sizes []image.Point) ([]image.Image, error) {
	tile := &scene.Scene{Width: float64(picture.TileSize.X), Height: float64(picture.TileSize.Y)}
	middle := float64(len(h)-1) / 2
	for i, recipe := range h {
		face, err := recipe.scene(t)
		if err != nil {
			return nil, err
		}
		tile.Layers = append(tile.Layers, fanned(face, tile.Bounds().Centre(), float64(i)-middle))
	}
	return h[0].rasters(tile, sizes)
}

// fanned is a card that lies some places to the right of the middle of a hand.
func fanned(face *scene.Scene, centre scene.Point, places float64) scene.Layer {
	const width, top = 138, 14
	const spacing, drop, tilt = 96, 12, 9 // for each place
	x, y := centre.X+places*spacing, top+drop*math.Abs(places)
	scale := width / face.Width
	upright := scene.Matrix{scale, 0, 0, scale, x - width/2, y}
	turn := scene.Rotate(places*tilt, scene.Point{X: x, Y: centre.Y})
	return cutOut(face, upright.Then(turn))
}

// cutOut is a card in some place, as it is once cut: along its outline, or with rounded corners.
func cutOut(face *scene.Scene, place scene.Matrix) scene.Layer {
	outline := face.Outline
	if outline == nil {
		radius := min(face.Width, face.Height) / 22
		outline = face.Bounds().Rounded(radius, radius)
	}
	placed := scene.Scene{Layers: face.Placed(outline, place)}
	return scene.Layer{Opacity: 1, Group: placed.Group()}
}
