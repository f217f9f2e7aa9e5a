package slot

import (
	"image"
	"image/color"
	"image/draw"
	"maps"
	"math"
	"path"
	"slices"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/atlas"
	"github.com/playsite/playsite/site/sections/slot/placeholder"
	"github.com/playsite/playsite/site/sections/slot/stage"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/picture"
)

// screenshotKeys is the key that asks for a picture of each screen.
var screenshotKeys = map[string]string{"landscape": "mkt.screenshot.desktop", "portrait": "mkt.screenshot.mobile"}

// IsComposed reports whether the asset is a screenshot that an export makes, since none is delivered.
func (a Asset) IsComposed() bool {
	return !a.Status.Usable() && slices.Contains(slices.Collect(maps.Values(screenshotKeys)), a.Key)
}

// screenshot is the recipe of a screen at rest.
type screenshot struct {
	Size    image.Point
	Sprites []stage.Sprite
	Sources map[string]spriteSource // by key
}

// spriteSource is a key's picture, or the first frame of its sheet.
type spriteSource struct {
	Art   art
	Frame *atlas.Region
	Size  image.Point // at which a game draws it
}

func screenshotOf(theme assessment, screen stage.Screen, sprites []stage.Sprite) screenshot {
	s := screenshot{Size: screen.Box.Rect().Size(), Sources: map[string]spriteSource{}}
	for _, sprite := range sprites {
		holder := theme.Contents[sprite.Key].Holder
		held := theme.Contents[holder].Art
		if held == nil {
			continue // a video
		}
		source := spriteSource{Art: *held, Size: held.size()}
		if a := theme.Assets[slices.IndexFunc(theme.Assets, func(a Asset) bool { return a.Key == holder })]; a.Spec.Sheet {
			source.Frame, source.Size = &a.Sheet.Regions[0], a.Sheet.Size()
		}
		s.Sprites, s.Sources[sprite.Key] = append(s.Sprites, sprite), source
	}
	return s
}

// composeScreenshots publishes, under the names that are asked for, those that are not delivered.
func composeScreenshots(r *task.Runner, theme assessment) {
	t := stageOf(theme)
	layout := stage.LayOut(t)
	task.Each(r, layout.Screens, func(screen stage.Screen) {
		for _, a := range theme.Assets {
			if a.Key == screenshotKeys[screen.Name] && a.IsComposed() {
				file := screenshotFile{theme.Path(a.ComposedFile()), screenshotOf(theme, screen, t.AtRest(layout, screen))}
				task.Do(r, "slot-screenshot", file.Path, file, writeScreenshot)
			}
		}
	})
}

// ComposedFile is where Assess publishes the asset if it IsComposed, from the theme's folder.
func (a Asset) ComposedFile() string { return path.Join(generatedFolder, a.Key+".png") }

type screenshotFile struct {
	Path   string
	Recipe screenshot
}

func writeScreenshot(t *task.Task, file screenshotFile) {
	images, err := file.Recipe.Draw(t, []image.Point{file.Recipe.Size})
	var data []byte
	if err == nil {
		data, err = imaging.EncodePNG(images[0])
	}
	if err != nil {
		t.Report(diag.From(file.Path, err))
		return
	}
	t.Write(file.Path, data)
}

// Draw puts each sprite in its place.
func (s screenshot) Draw(t *task.Task, sizes []image.Point) ([]image.Image, error) {
	size := picture.Largest(sizes)
	zoom := float64(size.X) / float64(s.Size.X)
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(canvas, canvas.Rect, image.NewUniform(color.Black), image.Point{}, draw.Src)
	loaded := map[string]*image.NRGBA{}
	for _, sprite := range s.Sprites {
		source := s.Sources[sprite.Key]
		if loaded[sprite.Key] == nil {
			img, err := source.pixels(t, zoom*s.largestScale(sprite.Key))
			if err != nil {
				return nil, err
			}
			loaded[sprite.Key] = img
		}
		img := loaded[sprite.Key]
		from := zoomed(sprite.From, float64(img.Rect.Dx())/float64(source.Size.X)).Intersect(img.Rect)
		to := zoomed(sprite.To, zoom)
		if from.Empty() || to.Empty() {
			continue
		}
		part := imaging.Scale(img.SubImage(from), to.Dx(), to.Dy())
		if sprite.Mirrored {
			part = mirrored(part)
		}
		draw.Draw(canvas, to, part, part.Rect.Min, draw.Over)
	}
	return []image.Image{canvas}, nil
}

// largestScale is that of the sprite which needs the most of a key's pixels.
func (s screenshot) largestScale(key string) (scale float64) {
	for _, sprite := range s.Sprites {
		if sprite.Key == key {
			scale = max(scale, float64(sprite.To.W)/float64(sprite.From.W), float64(sprite.To.H)/float64(sprite.From.H))
		}
	}
	return scale
}

// pixels is the picture, reduced if it is needed only at a small scale.
func (s spriteSource) pixels(t *task.Task, scale float64) (*image.NRGBA, error) {
	if s.Frame == nil {
		wholeFactor := max(math.Floor(1/scale), 1) // which is what imaging.Reduce does best
		return s.Art.pixels(t, placeholder.Times(s.Size, 1/wholeFactor))
	}
	page, err := s.Art.pixels(t, s.Art.size())
	if err != nil {
		return nil, err
	}
	return s.Frame.Cut(page), nil
}

// zoomed rounds each edge by itself, so that boxes which touch still do.
func zoomed(box stage.Box, zoom float64) image.Rectangle {
	at := func(n int) int { return int(math.Round(float64(n) * zoom)) }
	return image.Rect(at(box.X), at(box.Y), at(box.X+box.W), at(box.Y+box.H))
}

func mirrored(img *image.NRGBA) *image.NRGBA {
	flipped := image.NewNRGBA(img.Rect)
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := range img.Rect.Dx() {
			flipped.SetNRGBA(img.Rect.Min.X+x, y, img.NRGBAAt(img.Rect.Max.X-1-x, y))
		}
	}
	return flipped
}
