package intake

import (
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"math"

	"github.com/playsite/playsite/site/sections/slot"
	"github.com/playsite/playsite/site/sections/slot/atlas"
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/sections/slot/placeholder"
	"github.com/playsite/playsite/site/tools/imaging"
)

// An animation's limits: its frames, and the pixels in all of them, each of which may be read several times.
const maxFrames, maxPixels = 999, 1_000_000_000

func (j *job) isTooLong() bool {
	return len(j.frames) > maxFrames || len(j.frames)*j.size.X*j.size.Y > maxPixels
}

// framing says how a picture becomes an asset: it is scaled evenly to one size, and centred on a canvas of another.
type framing struct{ scaled, canvas image.Point }

// frame fits a size to what is asked. A picture that may be clear is padded, and any other is cropped.
func frame(size image.Point, spec checklist.Spec, isTight bool) framing {
	want := spec.Dimensions()
	across, down := float64(want.X)/float64(size.X), float64(want.Y)/float64(size.Y)
	whole := func(factor float64) framing {
		return framing{placeholder.Times(size, factor), placeholder.Times(size, factor)}
	}
	switch {
	case isTight && spec.Margin > 0:
		canvas := cmp.Or(want, size)
		margin := int(math.Ceil(spec.Margin / 100 * float64(min(canvas.X, canvas.Y))))
		return framing{placeholder.Within(size, canvas.Sub(image.Pt(2*margin, 2*margin))), canvas}
	case spec.Fits(size):
		return whole(1)
	case spec.Fit == "width":
		return whole(across)
	case spec.Fit == "least":
		return whole(max(across, down))
	case spec.Fit == "most", spec.Fits(placeholder.Times(size, min(across, down))):
		return whole(min(across, down))
	case spec.Alpha:
		return framing{placeholder.Times(size, min(across, down)), want}
	}
	return framing{placeholder.Times(size, max(across, down)), want}
}

func (f framing) apply(img *image.NRGBA) *image.NRGBA {
	size := f.scaled
	if within := placeholder.Within(img.Rect.Size(), size); size.X-within.X > 1 || size.Y-within.Y > 1 {
		size = within // it is a frame of another shape than the first
	}
	if img.Rect.Size() != size {
		img = imaging.Scale(img, size.X, size.Y)
	}
	canvas := image.NewNRGBA(image.Rectangle{Max: f.canvas})
	draw.Draw(canvas, img.Rect.Add(f.canvas.Sub(size).Div(2)), img, image.Point{}, draw.Src)
	return canvas
}

// warn notes what a framing costs, and refuses one that no picture could hold.
func (j *job) warn(f framing) error {
	if f.scaled.X*f.scaled.Y > imaging.MaxPixels {
		return phrase.AsError(phrase.Of("add.shape", j.size.X, j.size.Y))
	}
	if f.scaled.X > j.size.X {
		j.notes = append(j.notes, phrase.Of("add.enlarged", j.size.X, j.size.Y, f.scaled.X, f.scaled.Y))
	}
	lost := 1 - float64(f.canvas.X*f.canvas.Y)/float64(f.scaled.X*f.scaled.Y)
	if percent := math.Round(100 * lost); percent > 0 {
		j.notes = append(j.notes, phrase.Of("add.cropped", f.canvas.X, f.canvas.Y, percent))
	}
	return nil
}

// frameSpec is what is asked of each picture of the job.
func (j *job) frameSpec() checklist.Spec { return *cmp.Or(j.row.Spec.Frame, &j.row.Spec) }

// lacksMargin reports whether a job's art would come too near the edge, were it only scaled.
func lacksMargin(j *job) bool {
	spec := j.frameSpec()
	if spec.Margin == 0 || j.isTooLong() {
		return false
	}
	for _, next := range j.frames {
		img, err := next()
		if err != nil {
			return false // converting it will say why
		}
		var facts media.Facts
		media.Measure(frame(j.size, spec, false).apply(img), &facts)
		if !facts.Blank && facts.Margin < spec.LeastMargin(facts) {
			return true
		}
	}
	return false
}

func (j *job) makePicture(stem string, isTight bool) error {
	img, err := j.frames[0]()
	if err != nil {
		return err
	}
	f := frame(j.size, j.row.Spec, isTight)
	if err := j.warn(f); err != nil {
		return err
	}
	if j.row.Spec.Alpha && img.Opaque() {
		j.notes = append(j.notes, phrase.Of("image.opaque")) // padding would hide it from the checks
	}
	data, err := encode(f.apply(img), j.format())
	j.made = []made{{stem + "." + j.format(), data}}
	return err
}

func encode(img *image.NRGBA, format string) ([]byte, error) {
	switch format {
	case "png":
		return imaging.EncodePNG(img)
	case "jpg":
		return imaging.EncodeJPEG(img, slot.GameQuality)
	}
	return imaging.EncodeWebP(img, slot.GameQuality)
}

// sheetScales are tried in turn, until all the frames fit on one page. PixiJS draws them at their full size.
var sheetScales = []float64{1, 0.75, 0.5, 0.375, 0.25, 0.125}

// makeSheet packs the frames under names that no other sheet of the theme has.
func (j *job) makeSheet(stem string, isTight bool) error {
	if j.isTooLong() {
		return phrase.AsError(phrase.Of("add.too-long", len(j.frames), j.size.X, j.size.Y, maxFrames, maxPixels/1_000_000))
	}
	full := frame(j.size, j.frameSpec(), isTight)
	if err := j.warn(full); err != nil {
		return err
	}
	for _, scale := range sheetScales {
		f := framing{placeholder.Times(full.scaled, scale), placeholder.Times(full.canvas, scale)}
		layout, page, err := j.pack(f)
		if err != nil {
			return err
		}
		if page == nil {
			continue
		}
		if scale < 1 {
			j.notes = append(j.notes, phrase.Of("add.reduced", len(j.frames), f.canvas.X, f.canvas.Y))
		}
		name := stem + "." + j.format()
		data, err := encode(page, j.format())
		j.made = []made{{name, data}, {stem + ".json", layout.JSON(name, scale)}}
		return err
	}
	return phrase.AsError(phrase.Of("add.too-many", len(j.frames)))
}

// pack gives no page if the frames need more than one.
func (j *job) pack(f framing) (atlas.Page, *image.NRGBA, error) {
	var sprites []atlas.Sprite
	pixels := map[string]*image.NRGBA{}
	area := 0
	for i, next := range j.frames {
		img, err := next()
		if err != nil {
			return atlas.Page{}, nil, err
		}
		name := fmt.Sprintf("%s_%03d", j.row.Key, i+1)
		pixels[name] = f.apply(img)
		drawn := media.Measure(pixels[name], &media.Facts{})
		area += drawn.Dx() * drawn.Dy()
		if area > atlas.PageSize*atlas.PageSize || max(drawn.Dx(), drawn.Dy()) > atlas.MaxSprite {
			return atlas.Page{}, nil, nil
		}
		sprites = append(sprites, atlas.Sprite{Names: []string{name}, Size: f.canvas, Drawn: drawn})
	}
	layouts := atlas.Pack(sprites)
	if len(layouts) > 1 {
		return atlas.Page{}, nil, nil
	}
	page := image.NewNRGBA(image.Rectangle{Max: layouts[0].Size})
	for _, placed := range layouts[0].Frames {
		placed.Draw(page, pixels[placed.Names[0]])
	}
	return layouts[0], page, nil
}
