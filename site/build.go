package site

import (
	"slices"

	"github.com/playsite/playsite/site/task"
	"github.com/playsite/playsite/site/view"
)

// Options changes what a build makes.
type Options struct {
	BaseURL string // replaces the one in site.json
	// Preview includes drafts, and puts off costly files until they are opened.
	Preview bool
	// SearchFrom, if set, is a recent result whose search index is kept as it is. Indexing
	// is the one step whose cost after an edit is that of the whole portal's text.
	SearchFrom *Result
	Progress   func(done, total int)
}

// Build runs the pipeline. What is wrong with the content is in the result's
// problems; an error is a failure of the machine, such as a full disk.
func (p *Portal) Build(options Options) (*Result, error) {
	tree := p.Tree()
	r := p.Runner(tree)
	r.Lazy, r.Progress = options.Preview, options.Progress

	r.Add(&task.Output{Problems: p.miscasedFolders(tree.NewReader())})
	settings := task.Run(r, "settings", settingsFile, options.BaseURL, loadSettings)
	var found []Section
	var menu []view.MenuItem
	var assets []string
	for _, section := range p.sections {
		survey := task.Run(r, "survey", section.Name, SurveyOptions{settings.Languages, options.Preview}, section.Survey)
		if survey.Found {
			found, menu, assets = append(found, section), append(menu, survey.Menu...), append(assets, survey.Assets...)
		}
	}
	theme := view.LoadTheme(r, settings, menu, assets, options.Preview)
	tree.Define(view.Fact, theme.Sum())

	b := &Build{Runner: r, Theme: theme, Languages: settings.Languages, Preview: options.Preview, sections: p.sections}
	shelves := slices.Concat(task.Map(r, found, func(section Section) []view.Shelf { return section.Build(b) })...)
	b.sitewide(shelves, options.SearchFrom)

	result := &Result{Theme: theme, Ran: r.Ran(), Tree: tree, cache: p.Cache, oldSearch: options.SearchFrom != nil}
	result.gather(r.Outputs())
	for _, shelf := range shelves {
		if shelf.Lang == settings.Languages[0] {
			result.Shelves = append(result.Shelves, shelf)
		}
	}
	return result, r.Err()
}
