package intake

import (
	"cmp"
	"slices"

	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/workers"
)

// convertAll makes each job's files, or notes why it cannot. The states of one item are done together.
func convertAll(theme string, jobs []*job) error {
	var items [][]*job
	for _, j := range jobs {
		i := slices.IndexFunc(items, func(item []*job) bool { return item[0].row.Group == j.row.Group })
		if i < 0 {
			i, items = len(items), append(items, nil)
		}
		items[i] = append(items[i], j)
	}
	return workers.Each(len(items), func(i int) error {
		// If one state must shrink for the margin, all do, or a symbol would change size as it wins.
		isTight := slices.ContainsFunc(items[i], lacksMargin)
		for _, j := range items[i] {
			j.failed = j.convert(theme, isTight)
		}
		return nil
	})
}

func (j *job) convert(theme string, isTight bool) error {
	data, err := j.originals[0].read()
	if err != nil {
		return err
	}
	if j.passAs != "" {
		j.made = []made{{j.passAs, data}}
		return nil
	}
	spec := j.row.Spec
	if !spec.Takes(j.kind) {
		return phrase.AsError(phrase.Of("add.kind", j.row.Key, checklist.FormatName(spec.Formats[0])))
	}
	stem := filename.Stem(j.row.FileName(theme))
	facts, _, unreadable := media.Probe(data)
	name := stem + "." + facts.Format
	isAsAsked := unreadable == nil && len(spec.Judge(name, facts)) == 0 && !j.isPart && !spec.Sheet
	switch {
	case j.kind == media.Font && !isAsAsked:
		return cmp.Or(unreadable, phrase.AsError(phrase.Of("add.format")))
	case isAsAsked && (j.kind != media.Image || (facts.Format == j.format() || facts.Format == "jpg") && !isTight):
		j.made = []made{{name, data}} // to encode it again would only lose something
		return nil
	case j.kind == media.Image && spec.Sheet:
		return j.makeSheet(stem, isTight)
	case j.kind == media.Image:
		return j.makePicture(stem, isTight)
	case j.kind == media.Audio:
		return j.makeSound(stem)
	}
	return j.makeVideo(stem)
}

// format is the best in which the row takes the job's kind of file.
func (j *job) format() string {
	formats := slices.Concat(j.row.Spec.Formats, j.row.Spec.Beside)
	return formats[slices.IndexFunc(formats, func(format string) bool { return media.KindOf(format) == j.kind })]
}
