package slot

import (
	"image"
	"image/draw"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/placeholder"
	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/picture"
)

// cover is the recipe of the picture on a theme's tile: its logo on its background.
type cover struct {
	Layers []art // each lies within the one before
}

var coverLayers = []struct{ key, effect string }{{"bg.base.landscape", "crop"}, {"brand.logo", "contain"}}

// planCover has two versions, for ordinary screens and for dense ones.
func planCover(r *task.Runner, place Place, contents map[string]content) picture.Plan {
	ordinary := previewVersion(picture.TileSize)
	ordinary.Quality = imaging.Quality
	dense := previewVersion(picture.TileSize.Mul(2))

	return picture.New(r, place.Path(), coverOf(contents, dense.Size), ordinary, dense)
}

// planPoster is the same picture, for links to the theme's page.
func planPoster(r *task.Runner, place Place, contents map[string]content) picture.Plan {
	version := picture.Poster("posters/"+place.Path(), picture.LargePoster)
	return picture.New(r, place.Path("poster"), coverOf(contents, version.Size), version)
}

func coverOf(contents map[string]content, size image.Point) (recipe cover) {
	for _, layer := range coverLayers {
		c := contents[layer.key]
		if c.Art == nil && c.Holder != checklist.SheetKey(layer.key) {
			c = contents[c.Holder]
		}
		if c.Art != nil {
			recipe.Layers = append(recipe.Layers, c.Art.then(placeholder.Step{Effect: layer.effect, Size: size}))
		}
	}
	return recipe
}

// Draw centres each layer on those before.
func (c cover) Draw(t *task.Task, sizes []image.Point) ([]image.Image, error) {
	size := picture.Largest(sizes)
	margin := size.Y / 6
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	for i, layer := range c.Layers {
		room := canvas.Rect.Inset(i * margin)
		img, err := layer.pixels(t, placeholder.Within(size, room.Size()))
		if err != nil {
			return nil, err
		}
		corner := size.Sub(img.Rect.Size()).Div(2)
		draw.Draw(canvas, img.Rect.Add(corner), img, image.Point{}, draw.Over)
	}
	return picture.Scaled(canvas, sizes), nil
}
