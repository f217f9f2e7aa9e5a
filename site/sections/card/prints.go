package card

import (
	"fmt"
	"path"
	"slices"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/native"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/i18n"
)

// volumeSize is the most cards in one published PDF. It fills whole pages of either
// paper, keeps the file within what static hosts accept, and bounds the work after an edit.
const volumeSize = 48

var papers = []render.Paper{render.A4, render.Letter}

// volume is a part of a set's print, on each paper.
type volume struct {
	First, Last int // counting the printed cards from 1
	Downloads   []download
}

type printing struct {
	Title   string
	Entries []model.Entry
	Paths   []string // for each of papers
}

func printOptions(paper render.Paper, title string) render.PrintOptions {
	o := render.UsualPrint
	o.Paper, o.Title = paper, title
	o.Quality = render.EmbeddedQuality // or a volume could outgrow what hosts accept
	return o
}

func fitsEveryPaper(s *scene.Scene) bool {
	tooSmall := func(paper render.Paper) bool { return !printOptions(paper, "").Fits(s) }
	return !slices.ContainsFunc(papers, tooSmall)
}

func buildPrints(b *site.Build, id, address, title string, cards []shownCard) (volumes []volume) {
	entries := printedEntries(cards)
	var printings []printing
	before := 0
	for _, part := range inVolumes(entries) {
		suffix := ""
		if len(entries) > volumeSize {
			suffix = fmt.Sprint("-", len(volumes)+1)
		}
		v := volume{First: before + 1, Last: before + len(part)}
		before = v.Last
		p := printing{Title: title, Entries: part}
		for _, paper := range papers {
			name := address + id + "-" + paper.Name + suffix + ".pdf"
			p.Paths = append(p.Paths, name)
			v.Downloads = append(v.Downloads, download{name, i18n.Title(paper.Name)})
		}
		volumes = append(volumes, v)
		printings = append(printings, p)
	}
	task.Each(b.Runner, printings, func(p printing) { task.Defer(b.Runner, "card-print", p.Paths[0], p, p.Paths, printVolume) })
	return volumes
}

// inVolumes fills each volume. But a large set also starts afresh at some cards, chosen by their
// ids alone, so that a new card shifts a few volumes rather than all that follow.
func inVolumes(entries []model.Entry) (parts [][]model.Entry) {
	const largeSet = 10 * volumeSize
	start := 0
	for i, entry := range entries {
		startsAfresh := len(entries) > largeSet && digest.Of([]byte(entry.ID))[0] == 0 // one in 256
		if startsAfresh {
			parts = slices.AppendSeq(parts, slices.Chunk(entries[start:i], volumeSize))
			start = i
		}
	}
	return slices.AppendSeq(parts, slices.Chunk(entries[start:], volumeSize))
}

func printedEntries(cards []shownCard) (entries []model.Entry) {
	for _, card := range cards {
		if !card.Printable || card.Quantity == 0 {
			continue
		}
		entry := model.Entry{ID: card.ID}
		for _, face := range card.Faces {
			entry.Faces = append(entry.Faces, face.Ref)
		}
		entries = append(entries, entry)
	}
	return entries
}

func printVolume(t *task.Task, p printing) bool {
	w := native.Workshop(t.Reader).WithBleed(render.UsualPrint.Bleed)
	stacks := w.Stacks(p.Entries)
	for i, paper := range papers {
		data, err := w.Render.Print(stacks, printOptions(paper, p.Title))
		if err != nil {
			folder := path.Dir(p.Entries[0].Faces[0].File)
			t.Report(diag.File(folder).Errorf("render", "Cannot print this set: %v", err))
			return false
		}
		t.Write(p.Paths[i], data)
	}
	return true
}
