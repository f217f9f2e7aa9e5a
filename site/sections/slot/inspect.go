package slot

import (
	"image"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/atlas"
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// maxSide is the most that WebP can hold, and about the most that a graphics card can.
const maxSide = 16383

// probed is what a file really is, whatever is asked of it.
type probed struct {
	Facts    media.Facts
	Drawn    image.Rectangle
	Sum      digest.Sum
	Problems []diag.Problem
}

func (d *Delivery) probe(file string) probed {
	return task.Run(d.runner, "slot-probe", file, file, func(t *task.Task, file string) (p probed) {
		data, err := t.Media(file)
		if err != nil {
			return probed{Problems: []diag.Problem{diag.From(file, err)}}
		}
		p.Sum = digest.Of(data)
		if p.Facts, p.Drawn, err = media.Probe(data); err != nil {
			p.Facts, p.Problems = media.Facts{}, []diag.Problem{diag.File(file).Errorf("asset-damaged", "This file %v", err)}
		}
		return p
	})
}

// inspect judges a row's files. The first that can be used is the asset, and the others go with it or are too many.
func (d *Delivery) inspect(row checklist.Row) *Asset {
	a := &Asset{Row: row, Name: row.FileName(d.ID), Verdict: Verdict{Status: Missing}}
	for _, file := range row.Files {
		if candidate := d.judge(*a, file); a.File == "" || candidate.Status.Usable() {
			a = candidate
		}
		if a.Status.Usable() {
			break
		}
	}
	formats := []string{checklist.FormatOf(a.File)}
	for _, file := range row.Files {
		switch format := checklist.FormatOf(file); {
		case file == a.File || !a.Status.Usable():
		case slices.Contains(formats, format) || !slices.Contains(row.Spec.Beside, format):
			a.note(diag.File(file).Warnf("duplicate-asset", "'%s' is the same asset as '%s', which is the one used; keep only one", d.Local(file), d.Local(a.File)))
		default:
			formats = append(formats, format)
			d.addBeside(a, file)
		}
	}
	return a
}

// judge gives the asset as it would be with one file.
func (d *Delivery) judge(a Asset, file string) *Asset {
	a.File, a.picture, a.Found = file, nil, media.Facts{}
	if checklist.FormatOf(file) == "json" {
		a.Verdict = verdictOf([]diag.Problem{diag.File(file).Errorf("asset-format", "This JSON is of no use without '%s'", a.Name)})
		return &a
	}
	p := d.probe(file)
	problems := slices.Clone(p.Problems)
	if a.Found = p.Facts; len(problems) == 0 {
		problems = a.Spec.Judge(file, p.Facts)
	}
	if drawn := p.Drawn.Size(); a.Spec.Atlas && max(drawn.X, drawn.Y) > atlas.MaxSprite {
		problems = append(problems, diag.File(file).Errorf("asset-size", "This art is %dx%d once trimmed; an atlas page takes at most %d on a side", drawn.X, drawn.Y, atlas.MaxSprite))
	}
	size := image.Pt(p.Facts.Width, p.Facts.Height)
	if max(size.X, size.Y) > maxSide {
		problems = append(problems, diag.File(file).Errorf("limit", "This is %dx%d, over the limit of %d on a side", size.X, size.Y, maxSide))
	}
	if a.Spec.Sheet && !diag.Fail(problems, false) {
		problems = append(problems, d.readSheet(&a, size)...)
	}
	if a.Verdict = verdictOf(problems); a.Status.Usable() && media.KindOf(p.Facts.Format) == media.Image {
		a.picture = &picture{File: file, Sum: p.Sum, Size: size, Drawn: p.Drawn}
	}
	return &a
}

func (d *Delivery) addBeside(a *Asset, file string) {
	if format := checklist.FormatOf(file); format != "json" { // a sheet's JSON is already checked
		if p := d.probe(file); len(p.Problems) > 0 {
			a.note(p.Problems[0])
			return
		} else if p.Facts.Format != format {
			a.note(diag.File(file).Warnf("asset-format", "The format of '%s' is really %s, so it is not used", path.Base(file), checklist.FormatName(p.Facts.Format)))
			return
		}
	}
	a.beside = append(a.beside, file)
}

// readSheet checks the JSON of a sprite sheet, and publishes it as UTF-8.
func (d *Delivery) readSheet(a *Asset, size image.Point) []diag.Problem {
	i := slices.IndexFunc(a.Files, func(file string) bool {
		return checklist.FormatOf(file) == "json" && path.Dir(file) == path.Dir(a.File)
	})
	if i < 0 {
		return []diag.Problem{diag.File(a.File).Errorf("sheet", "This sprite sheet needs '%s.json' beside it", filename.Stem(path.Base(a.File)))}
	}
	type params struct {
		JSON, Image string
		Size        image.Point
	}
	type result struct {
		Sheet    atlas.Sheet
		Problems []diag.Problem
	}
	read := task.Run(d.runner, "slot-sheet", a.File, params{a.Files[i], path.Base(a.File), size}, func(t *task.Task, p params) (r result) {
		root, text, err := readJSON(t, p.JSON)
		if err != nil {
			return result{Problems: []diag.Problem{diag.From(p.JSON, err)}}
		}
		if r.Sheet, r.Problems = atlas.ReadSheet(root, p.Image, p.Size); !diag.Fail(r.Problems, false) {
			t.Write(p.JSON, []byte(text))
		}
		return r
	})
	a.Sheet = read.Sheet
	return read.Problems
}

// readJSON also gives the file's text, since a game can read JSON only as UTF-8.
func readJSON(t *task.Task, name string) (*jsondoc.Node, string, error) {
	text, err := t.Text(name)
	if err != nil {
		return nil, "", err
	}
	root, err := jsondoc.Parse(name, text)
	return root, text, err
}

// crossCheck applies the rules that concern several files.
func (d *Delivery) crossCheck(licences []string) {
	for _, a := range d.Assets {
		d.findStandIns(a)
	}
	frames := map[string]*Asset{}
	for _, a := range d.Assets {
		if i := slices.IndexFunc(d.Strays, func(stray checklist.Stray) bool { return stray.Meant == a.Key }); i >= 0 && a.Status == Missing {
			a.Hint = d.Local(d.Strays[i].File)
		}
		if !a.delivered() {
			continue
		}
		if base := d.byKey[a.Base]; a.Base != "" && (base == nil || base.Status == Missing && !base.Required) {
			a.note(diag.File(a.File).Warnf("lone-state", "This is of no use without '%s'", checklist.Row{Key: a.Base, Spec: a.Spec}.FileName(d.ID)))
		}
		if i := slices.IndexFunc(a.Sheet.Names, func(name string) bool { return frames[name] != nil || d.byKey[name] != nil }); i >= 0 {
			a.note(diag.File(a.File).Warnf("sheet", "The frame name '%s' is used twice in this theme, and PixiJS keeps only one texture by each name", a.Sheet.Names[i]))
		}
		for _, name := range a.Sheet.Names {
			frames[name] = a
		}
		if media.KindOf(a.Found.Format) == media.Font {
			d.findLicence(a, licences)
		}
	}
}

// delivered reports whether the asset has a usable file of its own.
func (a *Asset) delivered() bool { return a.Status.Usable() && slices.Contains(a.Files, a.File) }

// findStandIns looks for a complete set of the keys that may replace an asset.
func (d *Delivery) findStandIns(a *Asset) {
	var partial []*Asset
	var lacking []string
	for _, set := range a.Or {
		var found []*Asset
		var keys, absent []string
		for _, family := range set {
			if i := slices.IndexFunc(d.Assets, func(other *Asset) bool { return other.delivered() && checklist.Matches(family, other.Key) }); i >= 0 {
				found, keys = append(found, d.Assets[i]), append(keys, d.Assets[i].Key)
			} else {
				absent = append(absent, checklist.Row{Key: family, Spec: a.Spec}.FileName(d.ID))
			}
		}
		switch {
		case absent != nil && len(found) > len(partial):
			partial, lacking = found, absent
		case absent == nil && (!a.delivered() || found[0].Spec.Sheet): // an animation is better than a still
			if a.StandIns = keys; a.Status == Missing {
				a.Status, a.File = OK, found[0].File
			}
			return
		}
	}
	if partial != nil && !a.delivered() {
		problem := diag.File(partial[0].File).Warnf("partial-set", "This piece is of no use without %s", strings.Join(lacking, " and "))
		if !slices.Contains(partial[0].Problems, problem) {
			partial[0].note(problem)
		}
	}
}

// findLicence takes any licence but one whose name says that it is for another font.
func (d *Delivery) findLicence(font *Asset, licences []string) {
	names := func(licence string, a *Asset) bool {
		return strings.Contains(strings.ToLower(path.Base(licence)), strings.ReplaceAll(a.Key, ".", "_"))
	}
	own := slices.DeleteFunc(slices.Clone(licences), func(licence string) bool {
		return !names(licence, font) && slices.ContainsFunc(d.Assets, func(other *Asset) bool { return names(licence, other) })
	})
	if len(own) == 0 {
		font.note(diag.File(font.File).Warnf("font-licence", "This font has no licence; it must be an open one, such as the SIL OFL, kept in art-src/licenses/"))
	}
	d.Licences = slices.Compact(slices.Sorted(slices.Values(append(d.Licences, own...))))
}
