package slot

import (
	"fmt"
	"image"
	"path"
	"slices"

	"github.com/playsite/playsite/site/pipeline/cache"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/atlas"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/imaging"
)

// AtlasPage is a page of a theme's symbols. Its paths are from the theme's folder.
type AtlasPage struct {
	JSON, Image string
	Size        image.Point
	Frames      int
	Preview     Preview

	recipe pageRecipe
}

// pageRecipe is all that decides a page's pixels.
type pageRecipe struct {
	Page     atlas.Page
	Pictures []picture // of its frames
}

// pack lays out the symbols, and publishes the pages. Only a page that changes is encoded again.
func (d *Delivery) pack() {
	var sprites []atlas.Sprite
	places := map[digest.Sum]int{} // identical files share a frame
	for _, a := range d.Assets {
		p := a.picture
		if !a.Spec.Atlas || p == nil || max(p.Drawn.Dx(), p.Drawn.Dy()) > atlas.MaxSprite {
			continue
		}
		content := cache.SumValue([]any{p.Sum, p.Neutral, p.Steps})
		if _, seen := places[content]; !seen {
			places[content], sprites = len(sprites), append(sprites, atlas.Sprite{Size: p.size(), Drawn: p.Drawn})
		}
		names := &sprites[places[content]].Names
		*names = append(*names, a.Key)
	}
	layout := task.Run(d.runner, "slot-layout", d.Path(), sprites, func(_ *task.Task, sprites []atlas.Sprite) []atlas.Page { return atlas.Pack(sprites) })

	var images, descriptions []string
	for i, page := range layout {
		recipe := pageRecipe{Page: page}
		for _, frame := range page.Frames {
			recipe.Pictures = append(recipe.Pictures, *d.byKey[frame.Names[0]].picture)
		}
		images = append(images, generatedName(fmt.Sprintf("symbols-%d.webp", i), recipe))
		d.Atlas = append(d.Atlas, AtlasPage{Image: images[i], Size: page.Size, Frames: len(page.Frames), recipe: recipe})
	}
	for i, page := range layout {
		d.Atlas[i].JSON = generatedName(fmt.Sprintf("symbols-%d.json", i), images) // each names the others
		descriptions = append(descriptions, path.Base(d.Atlas[i].JSON))
		for _, frame := range page.Frames {
			for _, key := range frame.Names {
				e := &d.byKey[key].Entry
				e.Type, e.Atlas, e.Page, e.Frame, e.Width, e.Height = atlasFrame, d.Atlas[i].JSON, images[i], key, frame.Size.X, frame.Size.Y
			}
		}
	}
	task.Do(d.runner, "slot-atlas", d.Path(), images, func(t *task.Task, _ []string) {
		for i, page := range layout {
			t.Write(d.Path(d.Atlas[i].JSON), page.JSON(path.Base(images[i]), slices.Delete(slices.Clone(descriptions), i, i+1)))
		}
	})
	for _, page := range d.Atlas {
		d.queue(func() { d.drawPage(page) })
	}
}

// drawPage also makes the page's preview, while its pixels are at hand.
func (d *Delivery) drawPage(page AtlasPage) {
	full, small := d.Path(page.Image), d.pagePreview(page)
	task.Defer(d.runner, "slot-page", full, page.recipe, []string{full, small.Image}, func(t *task.Task, recipe pageRecipe) bool {
		img := image.NewNRGBA(image.Rectangle{Max: recipe.Page.Size})
		for i, frame := range recipe.Page.Frames {
			sprite, ok := recipe.Pictures[i].pixels(t, frame.Size)
			if !ok {
				return false
			}
			frame.Draw(img, sprite)
		}
		return d.writeWebP(t, full, img, gameQuality) && d.writeWebP(t, small.Image, imaging.Reduce(img, small.Size.X, small.Size.Y), previewQuality)
	})
}

func (d *Delivery) pagePreview(page AtlasPage) Preview {
	return Preview{Image: previewPath(page.Image), Size: shrunk(page.Size, atlasPreview), Full: d.Path(page.Image)}
}
