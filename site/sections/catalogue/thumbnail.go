package catalogue

import (
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/picture"
)

var thumbnailExtensions = []string{".png", ".jpg", ".jpeg", ".webp"}

// Thumbnail is an entry's picture.
type Thumbnail struct {
	Original picture.Original
	picture.Tile
}

func (p Place) thumbnailStems() []string {
	if p.oneFile() {
		return []string{p.Name + "-thumb"}
	}
	return []string{"thumb", p.Name + "-thumb", "index-thumb"}
}

// thumbnailNames lists what a thumbnail may be called, the most preferred first.
func (p Place) thumbnailNames() (names []string) {
	for _, stem := range p.thumbnailStems() {
		for _, ext := range thumbnailExtensions {
			names = append(names, stem+ext)
		}
	}
	return names
}

func (p Place) isThumbnail(name string) bool {
	return path.Dir(name) == p.Folder && slices.Contains(p.thumbnailNames(), strings.ToLower(path.Base(name)))
}

// thumbnails lists all the files that could be the entry's thumbnail.
func (p Place) thumbnails(t *task.Task) (names []string) {
	for _, stem := range p.thumbnailStems() {
		names = append(names, t.WithStem(p.Folder, stem)...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return !p.isThumbnail(name) })
}

func findOriginal(t *task.Task, place Place) picture.Original {
	name := t.Find(place.Folder, place.thumbnailNames()...)
	if name == "" {
		return picture.Original{}
	}
	return picture.Inspect(t, name, "the emoji is shown instead")
}

func publishThumbnail(b *site.Build, id string, original picture.Original) Thumbnail {
	return Thumbnail{original, b.Tile(original, id)}
}
