package slot

import (
	"cmp"
	"image"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/atlas"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/tools/picture"
)

// The longest side of a preview.
const (
	smallPreview = 224
	largePreview = 480
	atlasPreview = 420
)

const (
	previewQuality = 75
	largePicture   = 512    // pixels on a side; a picture over this has a large preview
	lightFile      = 16_000 // bytes; a small picture under this is its own preview
	usualFPS       = 24
)

// Preview is what a page shows of an asset. Its paths are from the site's root.
type Preview struct {
	Kind   media.Kind
	Image  string
	Size   image.Point // of Image
	Full   string
	Sound  string         // the track that goes with a video
	Frames []atlas.Region // of a sprite sheet
	FPS    float64
}

func previewVersion(size image.Point) picture.Version {
	return picture.Version{Name: picture.InAssets("slots/preview"), Size: size, Quality: previewQuality}
}

// shrunk divides a size by a whole number, which is what imaging.Reduce does best.
func shrunk(size image.Point, side int) image.Point {
	factor := (longestSide(size) + side - 1) / side
	return size.Add(image.Pt(factor-1, factor-1)).Div(factor)
}

// planPreviews gives, by key, the preview of what the game gets, and the pictures that those need.
func planPreviews(r *task.Runner, theme assessment) (previews map[string]Preview, plans []picture.Plan) {
	previews = map[string]Preview{}
	assets := theme.withStudio()
	for _, a := range assets {
		own := theme.Contents[a.Key].Art
		p := previewOf(theme.Place, a, own)
		if own != nil && p.Image == "" {
			plan := picture.New(r, theme.Path("previews", a.Key), *own, previewVersion(p.Size))
			plans = append(plans, plan)
			p.Image = plan.Paths[0]
			p.Full = cmp.Or(p.Full, p.Image)
		}
		previews[a.Key] = p
	}
	for _, a := range assets {
		if !a.delivered() {
			previews[a.Key] = previews[theme.Contents[a.Key].Holder]
		}
	}
	return previews, plans
}

// previewOf leaves Image empty where a smaller picture has to be drawn.
func previewOf(place Place, a Asset, own *art) Preview {
	p := Preview{Kind: a.Entry.Type}
	if a.delivered() {
		p.Full = place.Path(place.Local(a.File))
	} else if a.Entry.File != "" {
		p.Full = place.Path(a.Entry.File)
	}
	if track := a.Entry.Also["mp3"]; track != "" {
		p.Sound = place.Path(track)
	}
	if own == nil {
		return p
	}
	size, side := own.size(), smallPreview
	if longestSide(size) > largePicture && !a.Spec.OutsideGame && !a.Spec.Sheet {
		side = largePreview
	}
	p.Kind = media.Image
	p.Size = shrunk(size, side)
	if p.Size == size && a.Found.Bytes < lightFile {
		p.Image = p.Full
	}
	if a.Spec.Sheet {
		p.Kind = spriteSheet
		p.Frames = a.Sheet.Regions
		p.FPS = cmp.Or(a.Entry.FPS, usualFPS)
	}
	return p
}
