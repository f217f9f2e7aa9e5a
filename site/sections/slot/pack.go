package slot

import (
	"fmt"
	"image"
	"path"

	"github.com/playsite/playsite/site/pipeline/cache"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/atlas"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/picture"
)

// AtlasPage is a page of a theme's symbols. Its paths are from the theme's folder.
type AtlasPage struct {
	JSON, Image string
	Size        image.Point
	Frames      int
	Layout      atlas.Page
	Preview     Preview
}

func goesInAtlas(f Finding, a *art) bool {
	return f.Spec.Atlas && a != nil && longestSide(a.Drawn.Size()) <= atlas.MaxSprite
}

// pack lays out the symbols. Each page is a picture of its own, so only one that changes is encoded again.
func pack(r *task.Runner, place Place, findings []Finding, contents map[string]content) ([]AtlasPage, []picture.Plan) {
	layouts := task.Run(r, "slot-layout", place.Path(), spritesOf(findings, contents), layOut)
	var pages []AtlasPage
	var plans []picture.Plan
	for i, layout := range layouts {
		recipe := pageRecipe{Layout: layout}
		for _, frame := range layout.Frames {
			recipe.Frames = append(recipe.Frames, *contents[frame.Names[0]].Art)
		}
		// The preview is made while the page's pixels are at hand.
		full := picture.Version{Name: place.Path(atlasName(i)), Size: layout.Size, Quality: GameQuality}
		small := previewVersion(shrunk(layout.Size, atlasPreview))
		plan := picture.New(r, full.Name, recipe, full, small)
		plans = append(plans, plan)
		pages = append(pages, AtlasPage{
			JSON:    task.Hashed(atlasName(i)+".json", cache.SumValue(plan.Paths[0])),
			Image:   place.Local(plan.Paths[0]),
			Size:    layout.Size,
			Frames:  len(layout.Frames),
			Layout:  layout,
			Preview: Preview{Image: plan.Paths[1], Size: small.Size, Full: plan.Paths[0]},
		})
	}
	return pages, plans
}

func atlasName(page int) string { return path.Join(generatedFolder, fmt.Sprint("symbols-", page)) }

// spritesOf lists what goes in the atlas. Identical pictures share a sprite.
func spritesOf(findings []Finding, contents map[string]content) (sprites []atlas.Sprite) {
	indexes := map[digest.Sum]int{}
	for _, f := range findings {
		a := contents[f.Key].Art
		if !goesInAtlas(f, a) {
			continue
		}
		i, isKnown := indexes[a.identity()]
		if !isKnown {
			i = len(sprites)
			indexes[a.identity()] = i
			sprites = append(sprites, atlas.Sprite{Size: a.size(), Drawn: a.Drawn})
		}
		sprites[i].Names = append(sprites[i].Names, f.Key)
	}
	return sprites
}

func layOut(_ *task.Task, sprites []atlas.Sprite) []atlas.Page { return atlas.Pack(sprites) }

// frameEntries gives the entry of each key that is in the atlas.
func frameEntries(pages []AtlasPage) map[string]Entry {
	entries := map[string]Entry{}
	for _, page := range pages {
		for _, frame := range page.Layout.Frames {
			for _, key := range frame.Names {
				entries[key] = Entry{
					Type: atlasFrame, Atlas: page.JSON, Page: page.Image,
					Frame: key, Width: frame.Size.X, Height: frame.Size.Y,
				}
			}
		}
	}
	return entries
}

// pageRecipe is all that decides an atlas page's pixels.
type pageRecipe struct {
	Layout atlas.Page
	Frames []art
}

// Draw puts each frame in its place.
func (p pageRecipe) Draw(t *task.Task, sizes []image.Point) (images []image.Image, err error) {
	page := image.NewNRGBA(image.Rectangle{Max: p.Layout.Size})
	for i, frame := range p.Layout.Frames {
		sprite, err := p.Frames[i].pixels(t, frame.Size)
		if err != nil {
			return nil, err
		}
		frame.Draw(page, sprite)
	}
	for _, size := range sizes {
		images = append(images, imaging.Reduce(page, size.X, size.Y))
	}
	return images, nil
}
