package slot

import (
	"image"
	"maps"
	"path"
	"slices"

	"github.com/playsite/playsite/site/pipeline/cache"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/sections/slot/placeholder"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/imaging"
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

	Fallback string   `json:"fallback,omitempty"`
	From     string   `json:"from,omitempty"`
	Effect   string   `json:"effect,omitempty"`
	Pieces   []string `json:"pieces,omitempty"`
	Settings
}

// The ways in which a key does without a file of its own.
const (
	standIn = "stand-in"
	pieces  = "pieces"
	derived = "derived"
	reused  = "reused"
	neutral = "placeholder"
	engine  = "engine"
	nothing = "none"
)

// The types of entry, beside the kinds of media.
const (
	atlasFrame  media.Kind = "frame"
	spriteSheet media.Kind = "sheet"
)

// generatedFolder holds what is made for a theme, under names that change with their content.
const generatedFolder = assetsFolder + "/generated"

// Files lists the files that an entry needs.
func (e Entry) Files() []string {
	files := slices.AppendSeq([]string{e.File, e.Atlas, e.Page}, maps.Values(e.Also))
	return slices.DeleteFunc(files, func(file string) bool { return file == "" })
}

// resolve gives every key its entry, and publishes the files that those name.
func (d *Delivery) resolve() {
	all := d.withStudio()
	for _, a := range all {
		d.settle(a)
	}
	d.pack()
	for _, a := range all {
		d.publish(a)
	}
	for _, a := range all {
		if a.same != nil {
			own := a.Entry
			a.Entry = a.same.Entry
			a.Entry.Fallback, a.Entry.From, a.Entry.Effect = own.Fallback, own.From, ""
		}
		if settings, ok := d.Manifest.Settings[a.Key]; ok {
			a.Entry.Settings = settings
		}
	}
}

// settle chooses an asset's content: its own file, then its row's fallback, then the neutral theme's.
func (d *Delivery) settle(a *Asset) {
	if a.settled {
		return
	}
	a.settled = true
	a.Entry.Settings = d.Manifest.Settings[a.Key]
	fallBack := func(how string, other *Asset) {
		a.Entry.Fallback, a.Entry.From = how, other.Key
		if how != derived {
			a.same = other.content()
		}
	}
	from := d.byKey[a.From]
	if from != nil && !a.delivered() {
		d.settle(from)
	}
	switch {
	case len(a.StandIns) == 1:
		fallBack(standIn, d.byKey[a.StandIns[0]])
	case len(a.StandIns) > 1:
		a.Entry.Fallback, a.Entry.Pieces = pieces, a.StandIns
	case a.delivered():
	case from != nil && a.Effect != "" && from.content().picture != nil:
		fallBack(derived, from)
		a.Entry.Effect = a.Effect
		a.picture = from.content().picture.then(placeholder.Step{Effect: a.Effect, Size: a.size()})
	case from != nil && from.content().hasContent():
		fallBack(reused, from)
	case a.Engine && !a.Required:
		a.Entry.Fallback = engine
	case !a.Required && (a.Placeholder == "" || len(a.Unneeded) > 0), a.kind() == media.Font:
		a.Entry.Fallback = nothing
	default:
		if a.Entry.Fallback = neutral; a.kind() != media.Audio {
			a.picture = neutralPicture(placeholder.For(a.Key, a.Placeholder, a.size()))
		}
	}
}

// content is the asset that holds this one's picture or sound.
func (a *Asset) content() *Asset {
	if a.same != nil {
		return a.same
	}
	return a
}

func (a *Asset) hasContent() bool {
	return a.delivered() || a.picture != nil || a.Entry.Fallback == neutral
}

func (a *Asset) kind() media.Kind { return media.KindOf(a.Spec.Formats[0]) }

func (a *Asset) size() image.Point {
	if len(a.Spec.Size) != 2 {
		return image.Point{}
	}
	return image.Pt(a.Spec.Size[0], a.Spec.Size[1])
}

// publish puts an asset's files in the site, and names them in its entry.
func (d *Delivery) publish(a *Asset) {
	e := &a.Entry
	packed := e.Type == atlasFrame
	switch {
	case a.delivered():
		d.copyFiles(a)
		if !packed {
			e.Type, e.File, e.Width, e.Height = media.KindOf(a.Found.Format), d.Local(a.File), a.Found.Width, a.Found.Height
		}
		if a.Spec.Sheet {
			first := a.Sheet.Entries[0].SourceSize
			*e = Entry{Type: spriteSheet, Atlas: e.Also["json"], Page: e.File, Frame: a.Sheet.Names[0], Frames: a.Sheet.Names, Width: first.W, Height: first.H, Settings: e.Settings}
		}
	case packed:
	case a.picture != nil:
		size := a.picture.size()
		e.Type, e.File, e.Width, e.Height = media.Image, generatedName(a.Key+".webp", a.picture), size.X, size.Y
		d.draw(d.Path(e.File), *a.picture, size, gameQuality)
	case e.Fallback == neutral:
		sound := placeholder.Sound(a.Placeholder)
		e.Type, e.File = media.Audio, generatedName(a.Key+".mp3", sound)
		task.Do(d.runner, "slot-sound", d.Path(e.File), a.Placeholder, func(t *task.Task, _ string) { t.Write(d.Path(e.File), sound) })
	}
}

func (d *Delivery) copyFiles(a *Asset) {
	files := []string{a.File}
	for _, file := range a.beside {
		format := checklist.FormatOf(file)
		if a.Entry.Also == nil {
			a.Entry.Also = map[string]string{}
		}
		if a.Entry.Also[format] = d.Local(file); format != "json" {
			files = append(files, file)
		}
	}
	task.Do(d.runner, "slot-copy", d.Path(a.Key), files, func(t *task.Task, files []string) {
		for _, file := range files {
			t.Copy(d.Path(d.Local(file)), file)
		}
	})
}

// generatedName names a file, from the theme's folder, after all that decides it.
func generatedName(name string, inputs any) string {
	return path.Join(generatedFolder, filename.Stem(name)+"."+cache.SumValue([]any{inputs, imaging.Backend}).String()+path.Ext(name))
}
