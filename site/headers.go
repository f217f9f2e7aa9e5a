package site

import (
	"slices"

	"github.com/playsite/playsite/site/diag"
	"github.com/playsite/playsite/site/headers"
	"github.com/playsite/playsite/site/task"
)

const ownHeaders = staticFolder + "/" + headers.File

// headerNeeds describes the site once all its other files are known.
func (b *Build) headerNeeds() headers.Site {
	site := headers.Site{BasePath: b.Theme.Site.BasePath(), Script: string(b.Theme.Early)}
	for _, output := range b.Outputs() {
		site.Isolated = append(site.Isolated, output.Isolated...)
		for _, file := range output.Files {
			if file.Page {
				site.Pages = append(site.Pages, file.Path)
			} else {
				site.Others = append(site.Others, file.Path)
			}
		}
	}
	for _, paths := range []*[]string{&site.Pages, &site.Others, &site.Isolated} {
		slices.Sort(*paths)
		*paths = slices.Compact(*paths)
	}
	return site
}

func writeHeaders(t *task.Task, site headers.Site) {
	name, own := t.Find(staticFolder, headers.File), ""
	if name != "" {
		var err error
		if own, err = t.Text(name); err != nil {
			t.Report(diag.From(name, err))
		}
	}
	text, problems := headers.Generate(site, name, own)
	t.Report(problems...)
	t.Write(headers.File, []byte(text))
}
