package importer

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/bundle"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/links"
	"github.com/playsite/playsite/site/tools/npm"
)

var (
	pictureExtensions = []string{".png", ".jpg", ".jpeg", ".webp"}
	coverExtensions   = map[imaging.Format]string{imaging.PNG: ".png", imaging.JPEG: ".jpg", imaging.WebP: ".webp"}
	// coverPatterns are what people call a cover. The js13kGames archive calls it ".c".
	coverPatterns      = strings.Fields("cover.* thumbnail.* thumb.* .c.* cover* *[-_.]cover.* capsule* banner* poster.* preview.*")
	screenshotPatterns = []string{"screenshot*", "screenshots/*"}
)

// cover is the picture that becomes an entry's thumbnail.
type cover struct {
	source string // its name among the input's files, if it is one of them
	name   string // as a thumbnail
	data   []byte
}

func isThumbnail(name string) bool {
	return strings.EqualFold(filename.Stem(name), "thumb") && slices.Contains(pictureExtensions, filename.Ext(name))
}

func (e *entry) findCover(readme readme, export export) {
	if e.Thumb != "" && !e.tryCovers(e.matching(e.Thumb)) {
		e.warnf("no-cover", "No PNG, JPEG or WebP picture matches --thumb")
	}
	e.tryCovers(slices.DeleteFunc(e.files.in("."), func(name string) bool { return !isThumbnail(name) }))
	e.tryCovers(e.matching(coverPatterns...))
	e.tryNeighbours()
	if name, _, local := links.Local(e.page.meta("og:image")); local {
		e.tryCovers([]string{path.Join(e.root, name)})
	}
	e.tryCover("", export.label)
	if e.cover.data == nil && e.tryCovers(slices.Concat(readme.pictures, e.matching(screenshotPatterns...))) {
		e.guess("cover", e.cover.source)
	}
}

// matching lists the files whose path, or else whose own name, matches a pattern. The least deep come first.
func (e *entry) matching(patterns ...string) (found []string) {
	names := slices.DeleteFunc(e.files.names(), npm.IsInstalled)
	slices.SortStableFunc(names, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	for _, name := range names {
		matches := func(pattern string) bool {
			whole, _ := path.Match(strings.ToLower(pattern), strings.ToLower(name))
			own, _ := path.Match(strings.ToLower(pattern), strings.ToLower(path.Base(name)))
			// Deeper down, a file called "banner" is more often a sprite.
			return whole || own && (pattern == e.Thumb || e.mayHoldCover(path.Dir(name)))
		}
		if slices.ContainsFunc(patterns, matches) {
			found = append(found, name)
		}
	}
	return found
}

func (e *entry) mayHoldCover(dir string) bool {
	return dir == e.root || slices.Contains([]string{"media", "press", "docs", "public", ".github"}, dir)
}

// tryNeighbours looks for a picture that has the name of a zip or a page, and lies beside it.
func (e *entry) tryNeighbours() {
	if !isZip(e.input) && !bundle.IsPage(e.input) || e.result.Engine == "Godot" { // whose picture of that name is its own logo
		return
	}
	for _, ext := range pictureExtensions {
		name := filename.Stem(filepath.Clean(e.input)) + ext
		if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
			e.tryCover("", files{name: onDisk(name)}.read(name))
		}
	}
}

// tryCovers reports whether the entry has a cover, once it has tried some files.
func (e *entry) tryCovers(names []string) bool {
	for _, name := range names {
		if e.cover.data == nil {
			e.tryCover(name, e.files.read(name))
		}
	}
	return e.cover.data != nil
}

func (e *entry) tryCover(source string, data []byte) {
	if e.cover.data != nil {
		return
	}
	if info, err := imaging.Inspect(data); err == nil {
		e.cover = cover{source, "thumb" + coverExtensions[info.Format], data}
	}
}
