package intake

import (
	"image"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/words"
)

// piece is what may become one asset: a file, a frame of a sheet, some frames, or a stretch of an audio sprite.
type piece struct {
	label     string   // as the artist would name it to us
	stem      string   // its own name
	folders   []string // and those around it, the nearest first
	kind      media.Kind
	size      image.Point
	originals []file // the first holds its content
	isPart    bool   // of that file, which so cannot be taken as it is
	frames    []func() (*image.NRGBA, error)
	stretch   *stretch
	passAs    string       // its name, if it is passed on as it is
	why       words.Phrase // it has no key
}

func (p piece) isAnimation() bool { return len(p.frames) > 1 }

// animation joins stills of one size, in the order of their numbers.
func animation(stills []piece) piece {
	stills = slices.SortedFunc(slices.Values(stills), func(a, b piece) int { return filename.Compare(a.stem, b.stem) })
	joined := stills[0]
	joined.label += " … " + stills[len(stills)-1].stem
	joined.isPart, joined.frames, joined.originals = true, nil, nil
	for _, still := range stills {
		joined.frames = append(joined.frames, still.frames...)
		joined.originals = append(joined.originals, still.originals...)
	}
	return joined
}

// The formats that are taken. Of two files that differ only by these, the one named first here is the better original.
var formats = []struct {
	kind  media.Kind
	names []string
}{
	{media.Image, strings.Fields("png webp jpg")},
	{media.Audio, strings.Fields("wav flac aiff aif mp3 ogg opus m4a aac ac3")},
	{media.Video, strings.Fields("mov mkv avi mp4 m4v webm")},
	{media.Font, strings.Fields("woff2 ttf")},
}

var unreadFormats = strings.Fields("gif svg avif heic tif tiff tga bmp otf woff")

func kindOf(f file) (kind media.Kind, rank int) {
	for _, family := range formats {
		if i := slices.Index(family.names, f.format()); i >= 0 {
			return family.kind, i
		}
	}
	return "", 0
}

// twinName is the same for the copies of one picture or sound in several formats.
func twinName(f file) string {
	kind, _ := kindOf(f)
	return filename.Stem(f.path) + " " + string(kind)
}

// unpacker sorts files into pieces.
type unpacker struct {
	pieces  []piece
	rest    []Outcome
	claimed map[string]bool // by twinName: the pictures and sounds that belong to a file which describes them
}

// unpack gives the pieces that some files hold, and says why other art holds none. It passes over code and notes.
func unpack(files []file) ([]piece, []Outcome) {
	u := unpacker{claimed: map[string]bool{}}
	for _, f := range withSheets(files) {
		switch f.format() {
		case "json":
			u.readJSON(f)
		case "atlas":
			u.setAside(f, "Spine", spinePage)
		case "fnt", "xml":
			u.setAside(f, "BMFont", fontPage)
		}
	}
	best := map[string]file{}
	for _, f := range files {
		kind, rank := kindOf(f)
		twin, hasTwin := best[twinName(f)]
		_, twinRank := kindOf(twin)
		switch {
		case u.claimed[twinName(f)], u.claimed[f.path]:
		case kind != "" && (!hasTwin || rank < twinRank):
			best[twinName(f)] = f
		case kind == "" && (f.isNamed || holdback.IsWorkingFile(f.name) || slices.Contains(unreadFormats, f.format())):
			u.leave(f.path, Unplaced, phrase.Of("add.format"))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(best)) {
		u.addWhole(best[name])
	}
	return u.pieces, u.rest
}

// withSheets adds the JSON beside a picture or a sound that was given alone, which may say that it holds many.
func withSheets(files []file) []file {
	all := slices.Clone(files)
	for _, f := range files {
		data := f.beside(f.stem() + ".json")
		if f.isNamed && data.exists() && !slices.ContainsFunc(all, func(other file) bool { return other.path == data.path }) {
			all = append(all, data)
		}
	}
	return all
}

func (u *unpacker) leave(label string, state State, why words.Phrase) {
	u.rest = append(u.rest, Outcome{Source: label, State: state, Notes: []words.Phrase{why}})
}

func (u *unpacker) addWhole(f file) {
	kind, _ := kindOf(f)
	p := piece{label: f.path, stem: f.stem(), folders: f.folders(), kind: kind, originals: []file{f}}
	if kind == media.Image {
		size, err := sizeOf(f)
		if err != nil {
			u.leave(f.path, Failed, explain(err))
			return
		}
		p.size = size
		p.frames = append(p.frames, func() (*image.NRGBA, error) { return decode(f) })
	}
	u.pieces = append(u.pieces, p)
}

func sizeOf(f file) (image.Point, error) {
	data, err := f.read()
	if err != nil {
		return image.Point{}, err
	}
	info, err := imaging.Inspect(data)
	return image.Pt(info.Width, info.Height), err
}

func decode(f file) (*image.NRGBA, error) {
	data, err := f.read()
	if err != nil {
		return nil, err
	}
	return media.Decode(data)
}

// How the files of Spine and of bitmap fonts name their pictures.
var (
	spinePage = regexp.MustCompile(`(?im)^(.+\.(?:png|webp|jpe?g))\s*$`)
	fontPage  = regexp.MustCompile(`page\s+id=\S+\s+file="([^"]+)"`)
)

// setAside keeps the pages of a format that we do not read from being taken for pictures.
func (u *unpacker) setAside(f file, format string, page *regexp.Regexp) {
	text, _ := f.text() // one that cannot be read names none
	pages := page.FindAllStringSubmatch(text, -1)
	for _, match := range pages {
		u.claimed[twinName(f.beside(match[1]))] = true
	}
	if len(pages) > 0 {
		u.claimed[f.path] = true
		u.leave(f.path, Unplaced, phrase.Of("add.pass-on", format))
	}
}
