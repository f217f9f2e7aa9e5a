package card

import (
	"image"
	"image/color"
	"path"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/tools/picture"
)

// poster is some faces in a row, for the preview of a link.
type poster []faceRecipe

// buildPoster shows the first few of some faces. It gives none if the site lacks the full address that previews need.
func buildPoster(b *site.Build, address string, faces []shownFace) string {
	const most = 3
	if !b.HasBaseURL || len(faces) == 0 {
		return ""
	}
	var p poster
	for _, face := range faces[:min(len(faces), most)] {
		p = append(p, face.recipe())
	}
	version := picture.Poster("posters/"+path.Base(address), picture.LargePoster)
	plan := picture.New(b.Runner, "posters/"+address, p, version)
	plan.Publish(b.Runner)
	return plan.Paths[0]
}

func frontsOf(cards []shownCard) (fronts []shownFace) {
	for _, card := range cards {
		fronts = append(fronts, card.Faces[0])
	}
	return fronts
}

func (p poster) Draw(t *task.Task, sizes []image.Point) ([]image.Image, error) {
	const gap = 32
	whole := scene.Rect{W: float64(picture.LargePoster.X), H: float64(picture.LargePoster.Y)}
	var faces []*scene.Scene
	proportions := 0.0 // the row's width over its height, without the gaps
	for _, recipe := range p {
		face, err := recipe.scene(t)
		if err != nil {
			return nil, err
		}
		faces = append(faces, face)
		proportions += face.Width / face.Height
	}
	room, gaps := whole.Inset(gap), gap*float64(len(faces)-1)
	height := min(room.H, (room.W-gaps)/proportions)
	left, top := (whole.W-height*proportions-gaps)/2, (whole.H-height)/2

	slate := scene.Paint{Colour: color.NRGBA{72, 80, 98, 255}} // against which both white and black borders show
	items := []scene.Item{scene.Fill(whole.Path(), slate)}
	for _, face := range faces {
		scale := height / face.Height
		items = append(items, cutOut(face, scene.Matrix{scale, 0, 0, scale, left, top}).Item())
		left += face.Width*scale + gap
	}
	row := &scene.Scene{Width: whole.W, Height: whole.H, Layers: []scene.Layer{{Opacity: 1, Group: scene.Group{Items: items}}}}
	return p[0].rasters(row, sizes)
}
