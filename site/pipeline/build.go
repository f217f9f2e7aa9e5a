// Package pipeline turns a portal folder into a site.
//
// Data flows one way: sources, then the sections' tasks, then the site-wide
// files, then the link check, and last an immutable Result. Building, checking
// and serving differ only in what they do with that result.
package pipeline

import (
	"errors"
	"slices"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/sitewide"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/view"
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

	homeOnly bool
}

// Attempts is how many times a command starts again when a file changes under it.
const Attempts = 3

// Build runs the pipeline. What is wrong with the content is in the result's
// problems; an error is a failure of the machine, such as a full disk.
func (p *Portal) Build(options Options) (result *Result, err error) {
	for range Attempts {
		result, err = p.buildOnce(options)
		if !errors.Is(err, source.ErrChanged) {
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
	r.Report(p.miscasedFolders(tree.NewReader())...)
	settings := LoadSettings(r, options.BaseURL)

	var shelves []view.Shelf
	r.Guard(func() { shelves = p.runTasks(r, settings, options) })

	result := p.Gather(tree, settings, r.Outputs())
	result.Ran, result.runner = r.Ran(), r
	result.Shelves = view.InLanguage(shelves, settings.Languages[0])
	result.oldSearch = options.SearchFrom != nil
	return result, r.Err()
}

// runTasks gives the rows of the home page, in all languages.
func (p *Portal) runTasks(r *task.Runner, settings Settings, options Options) []view.Shelf {
	edition := site.Edition{Languages: settings.Languages, Preview: options.Preview}
	found, all := p.survey(r, edition)
	holdBackDrafts(r, settings.Patterns, all.Drafts)
	site.OpenDirectory(r, p.withStatic(), all.Drafts)
	settings.Image = sitewide.PublishPoster(r, settings.Site, settings.Poster)

	b := &site.Build{Runner: r, Edition: edition, Offer: all.Offer, HasBaseURL: settings.BaseURL != ""}
	r.HomeOnly = options.homeOnly
	task.Together(r,
		func() { found = started(b, found) },
		func() { b.Theme = view.LoadTheme(r, settings.Site, all.Menu, all.Assets, options.Preview) })
	bySection := task.Map(r, found, func(section site.Section) []view.Shelf { return section.Build(b) })
	r.HomeOnly = false
	shelves := slices.Concat(bySection...)

	var oldSearch *task.Output
	if options.SearchFrom != nil {
		oldSearch = sitewide.SearchOutput(options.SearchFrom.Files)
	}
	sitewide.Build(b, shelves, oldSearch)
	return shelves
}

// started is the sections once each has its Build.
func started(b *site.Build, sections []site.Section) []site.Section {
	return task.Map(b.Runner, sections, func(section site.Section) site.Section {
		if section.Start != nil {
			section.Build = section.Start(b)
		}
		return section
	})
}

// survey gives the sections that have something to build, and the sum of what all have said.
func (p *Portal) survey(r *task.Runner, edition site.Edition) (found []site.Section, all site.Survey) {
	for _, section := range p.sections {
		survey := task.Run(r, "survey", section.Name, edition, section.Survey)
		all.Drafts = append(all.Drafts, survey.Drafts...)
		all.Posts = append(all.Posts, survey.Posts...)
		all.OwnPages = append(all.OwnPages, survey.OwnPages...)
		if survey.HomeText != nil {
			all.HomeText = survey.HomeText
		}
		if survey.Found {
			found = append(found, section)
			all.Menu = append(all.Menu, survey.Menu...)
			all.Assets = append(all.Assets, survey.Assets...)
		}
	}
	isReplaced := func(item view.MenuItem) bool { return item.Label == nil && slices.Contains(all.OwnPages, item.Path) }
	all.Menu = slices.DeleteFunc(all.Menu, isReplaced)
	return found, all
}

// holdBackDrafts keeps the drafts out of all that follows.
func holdBackDrafts(r *task.Runner, patterns holdback.Patterns, drafts []site.Draft) {
	policy := holdback.Policy{Patterns: patterns}
	output := &task.Output{}
	for _, draft := range drafts {
		policy.Drafts = append(policy.Drafts, draft.Sources...)
		name := draft.Sources[0]
		output.Held = append(output.Held, task.Held{Name: name, Path: name, Reason: task.Draft, Why: "it is a draft"})
	}
	holdback.Portal.Set(r, policy)
	r.Add(output)
}
