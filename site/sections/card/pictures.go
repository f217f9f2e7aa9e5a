package card

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/cache"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/imaging"
)

// The longest side of a card in a gallery and on its page, in pixels.
const thumbSide, pageSide = 630, 1260

// assetPath names a picture after all that decides it.
func assetPath(name string, inputs ...any) string {
	return task.AssetPath(name+".webp", cache.SumValue(append(inputs, imaging.Backend)))
}

// name gives the paths of the face's pictures.
func (f *shownFace) name(address string) {
	f.Thumb, f.Image = assetPath(f.Name+"-small", f.Sum, thumbSide), assetPath(f.Name, f.Sum, pageSide)
	f.Downloads = []download{{address + f.Name + ".png", "PNG"}, {address + f.Name + ".svg", "SVG"}}
}

// drawing is the files to make of one face. For each path, it has the longest side wanted, or 0 for the card's own.
type drawing struct {
	Ref   model.Ref
	Paths []string
	Sides []float64
}

// buildPictures has a task for the thumbnail alone, so that a preview's gallery waits for nothing else.
func buildPictures(b *site.Build, address string, f shownFace) {
	for kind, d := range map[string]drawing{
		"card-thumbnail": {f.Ref, []string{f.Thumb}, []float64{thumbSide}},
		"card-pictures":  {f.Ref, []string{f.Image, f.Downloads[0].Path, f.Downloads[1].Path}, []float64{pageSide, 0, 0}},
	} {
		task.Defer(b.Runner, kind, address+f.Name, d, d.Paths, draw)
	}
}

func draw(t *task.Task, d drawing) bool {
	face := workshopOf(t).Face(d.Ref) // the card's own task reports its problems
	if face == nil {
		return false
	}
	for i, name := range d.Paths {
		var o render.Options
		if d.Sides[i] > 0 {
			o = render.Options{Scale: min(d.Sides[i]/max(face.Width, face.Height), 1), Quality: imaging.Quality}
		}
		if !publish(t, name, face.Scene, o, d.Ref.File) {
			return false
		}
	}
	return true
}

// publish draws a scene in the format of its path's extension.
func publish(t *task.Task, name string, s *scene.Scene, o render.Options, blamed string) bool {
	format, _ := render.FormatOf(strings.TrimPrefix(path.Ext(name), "."))
	data, err := format.Render(s, o)
	if err != nil {
		t.Report(diag.File(blamed).Errorf("render", "Cannot draw '%s': %v", s.Title, err))
		return false
	}
	t.Write(name, data)
	return true
}

type cover struct {
	Refs  []model.Ref
	Paths [2]string
}

// buildCover draws a set's first cards as a hand, for its tile.
func buildCover(b *site.Build, address string, cards []shownCard) [2]string {
	const hand = 3
	var c cover
	var sums []digest.Sum
	for _, card := range cards[:min(len(cards), hand)] {
		c.Refs, sums = append(c.Refs, card.Faces[0].Ref), append(sums, card.Faces[0].Sum)
	}
	if sums == nil {
		return c.Paths
	}
	c.Paths = [2]string{assetPath(path.Base(address), sums, 1), assetPath(path.Base(address), sums, 2)}
	task.Defer(b.Runner, "card-cover", address, c, c.Paths[:], func(t *task.Task, c cover) bool {
		var faces []*scene.Scene
		for _, ref := range c.Refs {
			if face := workshopOf(t).Face(ref); face != nil {
				faces = append(faces, face.Scene)
			}
		}
		s := fan(faces)
		return publish(t, c.Paths[0], s, render.Options{Quality: imaging.Quality}, c.Refs[0].File) &&
			publish(t, c.Paths[1], s, render.Options{Scale: 2, Quality: imaging.Quality}, c.Refs[0].File)
	})
	return c.Paths
}

func fan(faces []*scene.Scene) *scene.Scene {
	const width, height, cardWidth, spacing, tilt = 380, 180, 138, 96, 9
	s := &scene.Scene{Width: width, Height: height, DPI: 96}
	for i, face := range faces {
		offset, scale := float64(i)-float64(len(faces)-1)/2, cardWidth/face.Width
		top := scene.Point{X: width/2 + offset*spacing, Y: 14 + 12*math.Abs(offset)}
		place := scene.Matrix{scale, 0, 0, scale, top.X - cardWidth/2, top.Y}.Then(scene.Rotate(offset*tilt, scene.Point{X: top.X, Y: height / 2}))
		radius := min(face.Width, face.Height) / 22
		for _, layer := range face.Layers {
			layer.Items = scene.Transform(scene.Clip(slices.Clone(layer.Items), face.Bounds().Rounded(radius, radius)), place)
			s.Layers = append(s.Layers, layer)
		}
	}
	return s
}
