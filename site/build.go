package site

import (
	"errors"
	"slices"

	"github.com/playsite/playsite/site/source"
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

// Attempts is how many times a command starts again when a file changes under it.
const Attempts = 3

// Build runs the pipeline. What is wrong with the content is in the result's
// problems; an error is a failure of the machine, such as a full disk.
func (p *Portal) Build(options Options) (result *Result, err error) {
	for range Attempts {
		if result, err = p.buildOnce(options); !errors.Is(err, source.ErrChanged) {
			break
		}
	}
	if err == nil && !result.Failed(false) {
		p.Cache.UsedWhole()
	}
	return result, err
}

func (p *Portal) buildOnce(options Options) (*Result, error) {
	tree := p.Tree()
	r := p.Runner(tree)
	r.Lazy, r.Progress = options.Preview, options.Progress
	r.Add(&task.Output{Problems: p.miscasedFolders(tree.NewReader())})
	settings := LoadSettings(r, options.BaseURL)

	var shelves []view.Shelf
	r.Guard(func() { shelves = p.runTasks(r, settings, options) })

	result := p.Gather(tree, settings, r.Outputs())
	result.Ran, result.oldSearch = r.Ran(), options.SearchFrom != nil
	result.Shelves = slices.DeleteFunc(shelves, func(shelf view.Shelf) bool { return shelf.Lang != settings.Languages[0] })
	return result, r.Err()
}

// runTasks gives the rows of the home page, in all languages.
func (p *Portal) runTasks(r *task.Runner, settings Settings, options Options) []view.Shelf {
	var found []Section
	var all Survey
	for _, section := range p.sections {
		survey := task.Run(r, "survey", section.Name, SurveyOptions{settings.Languages, options.Preview}, section.Survey)
		all.Drafts = append(all.Drafts, survey.Drafts...)
		if survey.Found {
			found = append(found, section)
			all.Menu = append(all.Menu, survey.Menu...)
			all.Assets = append(all.Assets, survey.Assets...)
		}
	}
	holdBackDrafts(r, settings.Patterns, all.Drafts)
	theme := view.LoadTheme(r, settings.Site, all.Menu, all.Assets, options.Preview)

	b := &Build{Runner: r, Theme: theme, Languages: settings.Languages, Preview: options.Preview, sections: p.sections}
	shelves := slices.Concat(task.Map(r, found, func(section Section) []view.Shelf { return section.Build(b) })...)
	b.sitewide(shelves, options.SearchFrom)
	return shelves
}
