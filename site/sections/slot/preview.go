package slot

import (
	"cmp"
	"image"
	"image/draw"

	"github.com/playsite/playsite/site/pipeline/cache"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/atlas"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/sections/slot/placeholder"
	"github.com/playsite/playsite/site/tools/imaging"
)

// The longest side of a preview. Large pictures also make up the mock-up.
const (
	smallPreview, largePreview, atlasPreview = 224, 800, 420
	previewQuality                           = 75
	lightFile                                = 16_000 // bytes; a small picture under this is its own preview
	usualFPS                                 = 24
)

// Preview is what a page shows of an asset. Its paths are from the site's root.
type Preview struct {
	Kind   media.Kind
	Image  string
	Size   image.Point // of Image
	Full   string
	Frames []atlas.Entry // of a sprite sheet
	FPS    float64
}

func previewPath(inputs any) string {
	return task.AssetPath("slots/preview.webp", cache.SumValue([]any{inputs, imaging.Backend}))
}

// shrunk divides a size by a whole number, which is what imaging.Reduce does best.
func shrunk(size image.Point, side int) image.Point {
	factor := (max(size.X, size.Y) + side - 1) / side
	return size.Add(image.Pt(factor-1, factor-1)).Div(factor)
}

// drawPreviews gives each asset the preview of what the game gets for it.
func (d *Delivery) drawPreviews() {
	all := d.withStudio()
	for _, a := range all {
		if a.same == nil || a.delivered() {
			a.Preview = d.drawPreview(a)
		}
	}
	for _, a := range all {
		if a.same != nil && !a.delivered() {
			a.Preview = a.same.Preview
		}
	}
	for i, page := range d.Atlas {
		d.Atlas[i].Preview = d.pagePreview(page)
	}
}

func (d *Delivery) drawPreview(a *Asset) Preview {
	p := Preview{Kind: a.Entry.Type}
	if a.delivered() {
		p.Full = d.Path(d.Local(a.File))
	} else if a.Entry.File != "" {
		p.Full = d.Path(a.Entry.File)
	}
	if a.picture == nil {
		return p
	}
	size, side := a.picture.size(), smallPreview
	if max(size.X, size.Y) > 512 && !a.Spec.OutsideGame && !a.Spec.Sheet {
		side = largePreview
	}
	p.Kind, p.Size = media.Image, shrunk(size, side)
	if p.Size == size && p.Full != "" && a.Found.Bytes < lightFile {
		p.Image = p.Full
	} else {
		p.Image = previewPath([]any{d.ID, a.Key, a.picture, p.Size})
		d.draw(p.Image, *a.picture, p.Size, previewQuality)
	}
	if p.Full = cmp.Or(p.Full, p.Image); a.Spec.Sheet {
		p.Kind, p.Frames, p.FPS = spriteSheet, a.Sheet.Entries, cmp.Or(a.Entry.FPS, usualFPS)
	}
	return p
}

// drawCover puts the logo on the background, for the theme's card. It gives the paths at 1x and 2x.
func (d *Delivery) drawCover() (paths [2]string) {
	size := image.Pt(760, 360)
	var layers []picture
	for _, layer := range [][2]string{{"bg.base.landscape", "crop"}, {"brand.logo", "contain"}} {
		if a := d.byKey[layer[0]]; a != nil && a.content().picture != nil {
			layers = append(layers, *a.content().picture.then(placeholder.Step{Effect: layer[1], Size: size}))
		}
	}
	paths = [2]string{previewPath([]any{d.ID, layers, 1}), previewPath([]any{d.ID, layers, 2})}
	drawLayers := func(t *task.Task, layers []picture) bool {
		cover := image.NewRGBA(image.Rectangle{Max: size})
		for i, layer := range layers {
			place := cover.Rect.Inset(i * size.Y / 6)
			img, ok := layer.pixels(t, placeholder.Within(size, place.Size()))
			if !ok {
				return false
			}
			draw.Draw(cover, img.Rect.Add(size.Sub(img.Rect.Size()).Div(2)), img, image.Point{}, draw.Over)
		}
		return d.writeWebP(t, paths[0], imaging.Scale(cover, size.X/2, size.Y/2), imaging.Quality) && d.writeWebP(t, paths[1], cover, previewQuality)
	}
	d.queue(func() { task.Defer(d.runner, "slot-cover", d.Path(), layers, paths[:], drawLayers) })
	return paths
}
