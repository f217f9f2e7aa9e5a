package intake

import (
	"cmp"
	"image"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/playsite/playsite/site/sections/slot/atlas"
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// readJSON takes the pieces of a sprite sheet or of an audio sprite. Other JSON is no concern of ours.
func (u *unpacker) readJSON(f file) {
	text, _ := f.text() // one that cannot be read describes nothing
	root, err := jsondoc.Parse(f.path, text)
	var pieces []piece
	switch {
	case err != nil && strings.Contains(text, `"frames"`):
		u.claimed[twinName(f.beside(f.stem()+".png"))] = true
	case root.Get("frames") != nil && root.Get("meta") != nil:
		pieces, err = u.readSheet(f, root)
	case root.Get("sprite") != nil && cmp.Or(root.Get("src"), root.Get("urls")) != nil:
		pieces, err = u.readAudioSprite(f, root)
	default:
		return
	}
	u.claimed[f.path] = true
	if err == nil && f.part != "" {
		pieces = slices.DeleteFunc(pieces, func(p piece) bool { return p.label != f.path+"#"+f.part })
		if len(pieces) == 0 {
			err = phrase.AsError(phrase.Of("add.no-part", f.part))
		}
	}
	if err != nil {
		u.leave(f.path, Failed, explain(err))
	}
	u.pieces = append(u.pieces, pieces...)
}

// content finds the first of some files beside a JSON file, and claims it with its copies in other formats.
func (u *unpacker) content(f file, names ...string) (file, error) {
	for _, name := range names {
		found := f.beside(name)
		if kind, _ := kindOf(found); kind != "" && found.exists() {
			u.claimed[twinName(found)] = true
			return found, nil
		}
	}
	return file{}, phrase.AsError(phrase.Of("index.no-file", names[0]))
}

func partOf(f, content file, name string, kind media.Kind) piece {
	stem := path.Base(name)
	if media.KindOf(checklist.FormatOf(name)) != "" {
		stem = filename.Stem(stem)
	}
	folders := slices.Concat(file{name: path.Clean("./" + name)}.folders(), []string{f.stem()}, f.folders())
	return piece{label: f.path + "#" + name, stem: stem, folders: folders, kind: kind, originals: []file{content, f}, isPart: true}
}

// readSheet gives each animation of a sheet, and each frame that is in none.
func (u *unpacker) readSheet(f file, root *jsondoc.Node) (pieces []piece, err error) {
	named := root.Get("meta", "image").Text()
	stem := cmp.Or(filename.Stem(named), f.stem())
	picture, err := u.content(f, cmp.Or(named, stem+".png"), stem+".png", stem+".webp")
	if err != nil {
		return nil, err
	}
	size, err := sizeOf(picture)
	if err != nil {
		return nil, err
	}
	page := sync.OnceValues(func() (*image.NRGBA, error) { return decode(picture) })

	stills := map[string]piece{}
	var names []string
	for _, node := range root.Get("frames").Items() {
		name := cmp.Or(node.Key, node.Get("filename").Text()) // the second is the form of a list
		region, fits := atlas.ReadRegion(node, size)
		if !fits {
			return nil, phrase.AsError(phrase.Of("sheet.frame", name, size.X, size.Y))
		}
		still := partOf(f, picture, name, media.Image)
		still.size = image.Pt(region.SourceSize.W, region.SourceSize.H)
		still.frames = append(still.frames, func() (*image.NRGBA, error) {
			pixels, err := page()
			if err != nil {
				return nil, err
			}
			return region.Cut(pixels), nil
		})
		stills[name], names = still, append(names, name)
	}

	played := map[string]bool{}
	for _, listed := range root.Get("animations").Items() {
		p := partOf(f, picture, listed.Key, media.Image)
		isElsewhere := func(name *jsondoc.Node) bool { return stills[name.Text()].frames == nil }
		if len(listed.Items()) == 0 || slices.ContainsFunc(listed.Items(), isElsewhere) {
			continue // its frames are on several pages, and their numbers will join them
		}
		for _, name := range listed.Items() {
			still := stills[name.Text()]
			p.size, p.frames = still.size, append(p.frames, still.frames...)
			played[name.Text()] = true
		}
		pieces = append(pieces, p)
	}
	for _, name := range names {
		if !played[name] || name == f.part {
			pieces = append(pieces, stills[name])
		}
	}
	return pieces, nil
}

// stretch is a part of a sound, in milliseconds.
type stretch struct{ start, length float64 }

// readAudioSprite reads the form that howler.js takes: each sound's start and length in one file.
func (u *unpacker) readAudioSprite(f file, root *jsondoc.Node) (pieces []piece, err error) {
	var names []string
	for _, node := range cmp.Or(root.Get("src"), root.Get("urls")).Items() {
		names = append(names, node.Text())
	}
	sound, err := u.content(f, append(names, f.stem()+".mp3")...)
	if err != nil {
		return nil, err
	}
	for _, node := range root.Get("sprite").Items() {
		var s stretch
		times := node.Items()
		if len(times) < 2 || times[0].Decode(&s.start) != nil || times[1].Decode(&s.length) != nil || s.start < 0 || s.length <= 0 {
			return nil, phrase.AsError(phrase.Of("add.stretch", node.Key))
		}
		p := partOf(f, sound, node.Key, media.Audio)
		p.stretch = &s
		pieces = append(pieces, p)
	}
	return pieces, nil
}
