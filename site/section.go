// Package site is the pipeline that turns a portal folder into a site.
//
// Data flows one way: sources, then the sections' tasks, then the site-wide
// pages, then the link check, and last an immutable Result. Building, checking
// and serving differ only in what they do with that result.
package site

import (
	"net/http"

	"github.com/playsite/playsite/site/holdback"
	"github.com/playsite/playsite/site/source"
	"github.com/playsite/playsite/site/task"
	"github.com/playsite/playsite/site/view"
)

// Section is one kind of content. It never writes to disk, reads the clock or
// imports another section.
type Section struct {
	Name string
	// Folders are the parts of the portal that it reads. No output may go there.
	Folders []string
	// Survey is a task that takes a quick look at the portal, before any page is made.
	// Drafts count only in a preview.
	Survey func(t *task.Task, o SurveyOptions) Survey
	// Build runs the section's tasks, if its survey found something, and gives its rows of the home page.
	Build func(*Build) []view.Shelf
	// Locate, if set, says where a file or folder under Folders is published, for
	// links in Markdown.
	Locate func(r *source.Reader, name string) (Location, bool)
	// API, if set, answers under /_api/<name>/ while the portal is served.
	API func(*Portal) http.Handler
}

// SurveyOptions is what a survey may depend on.
type SurveyOptions struct {
	Languages []string
	Preview   bool
}

// Survey is what a section needs of the theme.
type Survey struct {
	Found  bool // the section has something to build or to report
	Menu   []view.MenuItem
	Assets []string // styles and scripts under static/, for its pages
	Drafts []Draft  // those that it leaves out; none in a preview
}

// Draft is something that only a preview shows.
type Draft struct {
	Sources []string // its files and folders, the main one first
	Pages   []string // the paths that its pages would have, from the root of each language
}

// Location is a place in the published site.
type Location struct {
	Path string
	Page bool // a generated page, whose path is from the root of each language
	// For an author's file, Scope decides whether it is held back. One that
	// is OnDemand is published only by a link to it.
	Scope    holdback.Scope
	OnDemand bool
}

// Build is one run of the pipeline, as a section sees it. Inside a task, use only
// Theme's methods and Markdown: they record what the task depends on.
type Build struct {
	*task.Runner
	Theme     *view.Theme
	Languages []string
	Preview   bool // drafts are shown

	sections []Section
}

// Page is a task that renders one page from plain data.
func (b *Build) Page(page view.Page) {
	task.Do(b.Runner, "page", b.Theme.Site.Root(page.Lang)+page.Path, page, b.Theme.Render)
}
