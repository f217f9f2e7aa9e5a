package catalogue

import (
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/cache"
	"github.com/playsite/playsite/site/diag"
	"github.com/playsite/playsite/site/imaging"
	"github.com/playsite/playsite/site/source"
	"github.com/playsite/playsite/site/task"
)

const (
	thumbnailWidth, thumbnailHeight = 380, 180
	thumbnailBytes                  = 50_000 // four times this for the double size
	maxThumbnailSource              = 100 << 20
)

// Thumbnail is an entry's picture. Its paths are from the site's root, and empty if it has none.
type Thumbnail struct {
	Source string
	Path   string
	Path2x string // only if the source is that large
}

func thumbnailNames(place Place) []string {
	stems := []string{"thumb", place.Name + "-thumb", "index-thumb"}
	if place.oneFile() {
		stems = stems[1:2]
	}
	var names []string
	for _, stem := range stems {
		for _, ext := range []string{".png", ".jpg", ".jpeg", ".webp"} {
			names = append(names, stem+ext)
		}
	}
	return names
}

func findThumbnail(t *task.Task, place Place) string {
	return t.Find(place.Folder, thumbnailNames(place)...)
}

// thumbnailsOf lists all the files that could be the entry's thumbnail.
func thumbnailsOf(t *task.Task, place Place) (names []string) {
	for _, stem := range []string{"thumb", place.Name + "-thumb", "index-thumb"} {
		names = append(names, t.WithStem(place.Folder, stem)...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return !isThumbnail(place, name) })
}

func isThumbnail(place Place, name string) bool {
	base := strings.ToLower(path.Base(name))
	return strings.Contains(base, "thumb.") && path.Dir(name) == place.Folder && slices.Contains(thumbnailNames(place), base)
}

// planThumbnail names the files to make, after all that decides their bytes, without decoding anything.
func planThumbnail(t *task.Task, id, name string) Thumbnail {
	if name == "" {
		return Thumbnail{}
	}
	sum, size, err := t.Sum(name)
	if size > maxThumbnailSource {
		t.Report(diag.File(name).Warnf("bad-image", "This file is larger than the limit of %d MB; the emoji is shown instead", maxThumbnailSource>>20))
		return Thumbnail{}
	}
	var data []byte
	if err == nil {
		data, err = t.ReadFile(name)
	}
	if err != nil {
		t.Report(diag.From(name, err))
		return Thumbnail{}
	}
	if source.IsLFSPointer(data) {
		t.Report(source.LFSProblem(name))
		return Thumbnail{}
	}
	info, err := imaging.Inspect(data)
	if err != nil {
		t.Report(badThumbnail(name, err))
		return Thumbnail{}
	}
	inputs := cache.SumValue([]any{sum, imaging.Recipe, thumbnailWidth, thumbnailHeight, thumbnailBytes})
	thumbnail := Thumbnail{Source: name, Path: task.AssetPath("thumbs/"+id+".webp", inputs)}
	if info.Width >= 2*thumbnailWidth && info.Height >= 2*thumbnailHeight {
		thumbnail.Path2x = task.AssetPath("thumbs/"+id+"-2x.webp", inputs)
	}
	return thumbnail
}

// publish gives the thumbnail back, or none if it turns out not to decode.
func (th Thumbnail) publish(r *task.Runner) Thumbnail {
	if th.Source == "" || !task.Defer(r, "thumbnail", th.Source, th, th.paths(), encodeThumbnail) {
		return Thumbnail{}
	}
	return th
}

// paths lists the files to make, each half the size of the one before.
func (th Thumbnail) paths() []string {
	if th.Path2x == "" {
		return []string{th.Path}
	}
	return []string{th.Path2x, th.Path}
}

func encodeThumbnail(t *task.Task, th Thumbnail) bool {
	data, err := t.ReadFile(th.Source)
	if err != nil {
		t.Report(diag.From(th.Source, err))
		return false
	}
	scale := len(th.paths())
	img, err := imaging.Cover(data, scale*thumbnailWidth, scale*thumbnailHeight)
	for _, path := range th.paths() {
		if err == nil {
			data, err = imaging.EncodeWithin(scale*scale*thumbnailBytes-1, imaging.Scale(img, scale*thumbnailWidth, scale*thumbnailHeight), imaging.EncodeWebP)
		}
		if err != nil {
			t.Report(badThumbnail(th.Source, err))
			return false
		}
		t.Write(path, data)
		scale--
	}
	return true
}

func badThumbnail(name string, err error) diag.Problem {
	return diag.File(name).Warnf("bad-image", "This file %v; the emoji is shown instead", err)
}
