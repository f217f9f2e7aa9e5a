package slot

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/sections/slot/placeholder"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/picture"
)

// Entry is what assets.json says of a key. Its paths are from the theme's folder.
type Entry struct {
	Type   media.Kind        `json:"type,omitempty"`
	File   string            `json:"file,omitempty"`
	Also   map[string]string `json:"also,omitempty"` // further files, by format
	Atlas  string            `json:"atlas,omitempty"`
	Page   string            `json:"page,omitempty"`
	Frame  string            `json:"frame,omitempty"`
	Frames []string          `json:"frames,omitempty"`
	Width  int               `json:"width,omitempty"`
	Height int               `json:"height,omitempty"`

	Variants  []string          `json:"variants,omitempty"`  // the keys of its numbered variants
	Languages map[string]string `json:"languages,omitempty"` // the keys of its translations

	Fallback string   `json:"fallback,omitempty"`
	From     string   `json:"from,omitempty"`
	Effect   string   `json:"effect,omitempty"`
	Pieces   []string `json:"pieces,omitempty"`
	Settings
}

// The types of entry, beside the kinds of media.
const (
	atlasFrame  media.Kind = "frame"
	spriteSheet media.Kind = "sheet"
)

// Files lists the files that an entry needs.
func (e Entry) Files() []string {
	files := slices.AppendSeq([]string{e.File, e.Atlas, e.Page}, maps.Values(e.Also))
	return slices.DeleteFunc(files, func(file string) bool { return file == "" })
}

// GameQuality is the WebP quality of what players see.
const GameQuality = 85

// planGenerated names, by key, the derived and neutral pictures that are on no atlas page.
func planGenerated(r *task.Runner, place Place, findings []Finding, contents map[string]content) map[string]picture.Plan {
	plans := map[string]picture.Plan{}
	for _, f := range findings {
		made := contents[f.Key].Art
		if made == nil || f.delivered() || goesInAtlas(f, made) {
			continue
		}
		version := picture.Version{Name: place.Path(generatedFolder, f.Key), Size: made.size(), Quality: GameQuality}
		plans[f.Key] = picture.New(r, version.Name, *made, version)
	}
	return plans
}

// sources is where the keys' files come from, beside those that are delivered.
type sources struct {
	Contents  map[string]content
	Atlas     []AtlasPage
	Generated map[string]picture.Plan
}

// resolve gives every finding its entry.
func resolve(place Place, findings []Finding, from sources, settings map[string]Settings) []Asset {
	frames := frameEntries(from.Atlas)
	files := map[string]Entry{}
	for _, f := range findings {
		files[f.Key] = fileEntry(place, f, frames[f.Key], from)
	}

	assets := make([]Asset, len(findings))
	for i, f := range findings {
		c := from.Contents[f.Key]
		e := files[c.Holder]
		e.Fallback, e.From = c.Fallback, c.From
		switch c.Fallback {
		case derived:
			e.Effect = f.Effect
		case pieces:
			e.Pieces = f.StandIns
		}
		e.Variants, e.Languages = variantsOf(f.Key, findings)
		e.Settings = settings[c.Holder]
		if own, isSet := settings[f.Key]; isSet {
			e.Settings = own
		}
		assets[i] = Asset{f, e}
	}
	return assets
}

func variantsOf(key string, findings []Finding) (numbered []string, languages map[string]string) {
	languages = map[string]string{}
	for i := range findings {
		f := &findings[i]
		switch {
		case f.Varies != key || !f.delivered():
		case f.Variant == checklist.Numbered:
			numbered = append(numbered, f.Key)
		case f.Variant == checklist.Translated:
			languages[strings.TrimPrefix(f.Key, key+".")] = f.Key
		}
	}
	return numbered, languages
}

// fileEntry names a key's own files, if it has any. Its frame is empty unless it is in the atlas.
func fileEntry(place Place, f Finding, frame Entry, from sources) Entry {
	plan, isGenerated := from.Generated[f.Key]
	switch {
	case f.delivered() && f.Spec.Sheet:
		return sheetEntry(place, f)
	case frame.Type == atlasFrame:
		frame.Also = besideByFormat(place, f)
		return frame
	case f.delivered():
		return Entry{
			Type: media.KindOf(f.Found.Format), File: place.Local(f.File), Also: besideByFormat(place, f),
			Width: f.Found.Width, Height: f.Found.Height,
		}
	case isGenerated:
		size := plan.Versions[0].Size
		return Entry{Type: media.Image, File: place.Local(plan.Paths[0]), Width: size.X, Height: size.Y}
	case from.Contents[f.Key].Fallback == neutral:
		sum := digest.Of(placeholder.Sound(f.Placeholder))
		return Entry{Type: media.Audio, File: task.Hashed(path.Join(generatedFolder, f.Key+".mp3"), sum)}
	}
	return Entry{}
}

func sheetEntry(place Place, f Finding) Entry {
	size := f.Sheet.Size()
	return Entry{
		Type: spriteSheet, Atlas: place.Local(f.SheetFile), Page: place.Local(f.File),
		Frame: f.Sheet.Names[0], Frames: f.Sheet.Names, Width: size.X, Height: size.Y,
	}
}

func besideByFormat(place Place, f Finding) map[string]string {
	files := map[string]string{}
	for _, file := range f.Beside {
		files[checklist.FormatOf(file)] = place.Local(file)
	}
	return files
}
