package atlas

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"path"
	"slices"
	"strconv"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Sheet is an animation that an artist packed, in the order of play.
type Sheet struct {
	Names   []string
	Regions []Region
	Scale   float64 // how many of its pixels make one of the game's
}

// Size is that at which PixiJS draws the first frame.
func (s Sheet) Size() image.Point {
	stored := s.Regions[0].SourceSize
	drawn := func(length int) int { return max(int(math.Round(float64(length)/s.Scale)), 1) }
	return image.Pt(drawn(stored.W), drawn(stored.H))
}

// ScaleOf reads a sheet's meta.scale, which may be a number or its text. It gives 0 for a value that is no scale.
func ScaleOf(root *jsondoc.Node) float64 {
	const smallest, largest = 0.01, 100
	node := root.Get("meta", "scale")
	if node == nil {
		return 1
	}
	scale, _ := strconv.ParseFloat(fmt.Sprint(node.Value()), 64)
	if scale >= smallest && scale <= largest {
		return scale
	}
	return 0
}

// ReadSheet checks a sprite sheet's JSON against its image. With an error, PixiJS could not play it.
func ReadSheet(root *jsondoc.Node, imageName string, size image.Point) (Sheet, []diag.Problem) {
	frames := root.Get("frames")
	if frames == nil || frames.Kind != jsondoc.Object || len(frames.Children) == 0 {
		return Sheet{}, []diag.Problem{phrase.Of("sheet.frames").Error(cmp.Or(frames, root).Pos(), "sheet")}
	}
	problems := checkMeta(root, imageName, size)

	regions := map[string]Region{}
	var written []string
	for _, node := range frames.Children {
		region, ok := ReadRegion(node, size)
		if !ok {
			return Sheet{}, append(problems, phrase.Of("sheet.frame", node.Key, size.X, size.Y).Error(node.KeyPos(), "sheet"))
		}
		regions[node.Key] = region
		written = append(written, node.Key)
	}

	sheet := Sheet{Names: slices.Clone(written), Scale: cmp.Or(ScaleOf(root), 1)}
	collate.New(language.Und, collate.Numeric).SortStrings(sheet.Names)
	if !slices.Equal(sheet.Names, written) && root.Get("animations") == nil {
		problems = append(problems, phrase.Of("sheet.order").Warning(frames.KeyPos(), "sheet"))
	}
	for i, animation := range root.Get("animations").Items() {
		var names []string
		for _, name := range animation.Items() {
			if _, ok := regions[name.Text()]; !ok {
				absent := phrase.WithHint(phrase.Of("sheet.no-frame", phrase.Value(name)), name.Text(), written)
				return Sheet{}, append(problems, absent.Error(name.Pos(), "sheet"))
			}
			names = append(names, name.Text())
		}
		if i == 0 && len(names) > 0 { // only the first is played
			sheet.Names = names
		}
	}
	for _, name := range sheet.Names {
		sheet.Regions = append(sheet.Regions, regions[name])
	}
	if i := slices.IndexFunc(written, isNumber); i >= 0 {
		problems = append(problems, phrase.Of("sheet.number", written[i]).Warning(frames.Children[i].KeyPos(), "sheet"))
	}
	return sheet, problems
}

// checkMeta compares what a sheet says of its image with the image.
func checkMeta(root *jsondoc.Node, imageName string, size image.Point) (problems []diag.Problem) {
	meta := root.Get("meta")
	if named := meta.Get("image"); path.Clean(named.Text()) != imageName {
		problems = append(problems, phrase.Of("sheet.image", imageName).Error(cmp.Or(named, meta, root).Pos(), "sheet"))
	}
	if linked := meta.Get("related_multi_packs").Items(); len(linked) > 0 {
		problems = append(problems, phrase.Of("sheet.linked", phrase.Value(linked[0])).Error(linked[0].Pos(), "sheet"))
	}
	if ScaleOf(root) == 0 {
		problems = append(problems, phrase.Of("sheet.scale").Error(meta.Get("scale").Pos(), "sheet"))
	}
	if node := meta.Get("size"); node != nil {
		var stated Size
		err := node.Decode(&stated)
		if err != nil || image.Pt(stated.W, stated.H) != size {
			differs := phrase.Of("sheet.size", stated.W, stated.H, size.X, size.Y)
			problems = append(problems, differs.Warning(node.Pos(), "sheet"))
		}
	}
	return problems
}

// isNumber reports whether a name is a whole number in its plainest spelling: 7, but not 07.
func isNumber(name string) bool {
	n, err := strconv.Atoi(name)
	return err == nil && strconv.Itoa(n) == name
}

// maxSource is the most that a frame may measure on a side, with the clear space that was trimmed from it.
const maxSource = 8000

// ReadRegion fills in what PixiJS assumes of a frame that is not trimmed, and reports
// whether the frame lies inside the image.
func ReadRegion(node *jsondoc.Node, size image.Point) (Region, bool) {
	region := Region{Trimmed: true}
	if node.Decode(&region) != nil {
		return region, false
	}
	box := region.Frame
	if !region.Trimmed || region.SourceSize.W < 1 || region.SourceSize.H < 1 {
		region.SourceSize = box.Size
		region.SpriteSourceSize = Box{Size: box.Size}
	}
	if region.Rotated {
		box.W, box.H = box.H, box.W
	}
	fitsAcross := box.X >= 0 && box.W > 0 && box.W <= size.X-box.X
	fitsDown := box.Y >= 0 && box.H > 0 && box.H <= size.Y-box.Y
	return region, fitsAcross && fitsDown && max(region.SourceSize.W, region.SourceSize.H) <= maxSource
}

// Cut takes a frame out of its page: upright, and with the clear space that was trimmed from it.
func (r Region) Cut(page *image.NRGBA) *image.NRGBA {
	sprite := image.NewNRGBA(image.Rect(0, 0, r.SourceSize.W, r.SourceSize.H))
	for y := range r.Frame.H {
		for x := range r.Frame.W {
			from := image.Pt(x, y)
			if r.Rotated {
				from = image.Pt(r.Frame.H-1-y, x) // it is stored turned clockwise
			}
			sprite.SetNRGBA(r.SpriteSourceSize.X+x, r.SpriteSourceSize.Y+y, page.NRGBAAt(r.Frame.X+from.X, r.Frame.Y+from.Y))
		}
	}
	return sprite
}
