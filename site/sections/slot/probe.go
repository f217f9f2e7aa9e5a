package slot

import (
	"image"
	"path"
	"slices"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/atlas"
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// probed is what a file really is, whatever is asked of it.
type probed struct {
	File     string
	Sum      digest.Sum
	Facts    media.Facts
	Drawn    image.Rectangle
	Problems []diag.Problem
	Sheet    probedSheet
}

// probedSheet is the JSON that goes with a sprite sheet's image.
type probedSheet struct {
	File     string
	Sheet    atlas.Sheet
	Problems []diag.Problem
}

func (p probed) size() image.Point { return image.Pt(p.Facts.Width, p.Facts.Height) }

func isJSON(file string) bool { return checklist.FormatOf(file) == "json" }

// probeRow reads each of a row's files, in a task of its own.
func probeRow(r *task.Runner, row checklist.Row) (files []probed) {
	for _, name := range row.Files {
		if isJSON(name) && row.Spec.Sheet {
			files = append(files, probed{File: name}) // it is read with its image
			continue
		}
		file := task.Run(r, "slot-probe", name, name, probeFile)
		if row.Spec.Sheet && len(file.Problems) == 0 {
			file.Sheet = probeSheet(r, file, row.Files)
		}
		files = append(files, file)
	}
	return files
}

func probeFile(t *task.Task, file string) probed {
	if isJSON(file) {
		return probeJSON(t, file)
	}
	data, err := t.Media(file)
	if err != nil {
		return probed{File: file, Problems: []diag.Problem{diag.From(file, err)}}
	}
	facts, drawn, err := media.Probe(data)
	if err != nil {
		problem := media.Explain(err).Error(diag.File(file), "asset-damaged")
		return probed{File: file, Problems: []diag.Problem{problem}}
	}
	return probed{File: file, Sum: digest.Of(data), Facts: facts, Drawn: drawn}
}

func probeJSON(t *task.Task, file string) probed {
	if _, err := jsondoc.Read(t, file); err != nil {
		return probed{File: file, Problems: []diag.Problem{diag.From(file, err)}}
	}
	return probed{File: file}
}

type sheetParams struct {
	JSON, Image string
	Size        image.Point
}

// probeSheet looks among a row's files for the JSON beside an image.
func probeSheet(r *task.Runner, img probed, files []string) probedSheet {
	dir, name := path.Split(img.File)
	i := slices.IndexFunc(files, func(file string) bool { return isJSON(file) && path.Dir(file)+"/" == dir })
	if i < 0 {
		problem := phrase.Of("sheet.no-json", filename.Stem(name)).Error(diag.File(img.File), "sheet")
		return probedSheet{Problems: []diag.Problem{problem}}
	}
	return task.Run(r, "slot-sheet", img.File, sheetParams{files[i], name, img.size()}, readSheet)
}

func readSheet(t *task.Task, p sheetParams) probedSheet {
	root, err := jsondoc.Read(t, p.JSON)
	if err != nil {
		return probedSheet{Problems: []diag.Problem{diag.From(p.JSON, err)}}
	}
	sheet, problems := atlas.ReadSheet(root, p.Image, p.Size)
	return probedSheet{p.JSON, sheet, problems}
}
