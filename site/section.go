// Package site is the contract between the pipeline and its sections.
//
// The folders below it are the three parts of the program: the pipeline, which turns a
// portal folder into a site; the sections, one for each kind of content; and their tools.
package site

import (
	"net/http"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/date"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/picture"
	"github.com/playsite/playsite/site/tools/view"
)

// Section is one kind of content. It never writes to disk, reads the clock or
// imports another section.
type Section struct {
	Name string
	// Folders are the parts of the portal that it reads. No output may go there.
	Folders []string
	// Reach, if set, gives the further folders that the settings have it read. No output may go
	// there either, and Locate is also asked about whatever is in no section's Folders.
	Reach func(r *source.Reader) []string
	// Sealed, if set, recognises what must never be published, so that no symbolic link
	// may lead to it. It gives what the thing is, or "".
	Sealed func(name string) string
	// Survey is a task that takes a quick look at the portal, before any page is made.
	Survey func(t *task.Task, e Edition) Survey
	// Start stands in for Build if a section's first tasks are long. It runs them while the theme is
	// compiled, and so must not use that. It gives the rest of its work.
	Start func(*Build) (rest func(*Build) []view.Shelf)
	// Build runs the section's tasks, if its survey found something, and gives its rows of the home page.
	Build func(*Build) []view.Shelf
	// Locate, if set, says where a file or folder under Folders is published, for links in Markdown.
	Locate func(r *source.Reader, name string) (Location, bool)
	// Entry, if set, finds the page of the game or tool that has an id, for posts to name.
	Entry func(r *source.Reader, id string) (Link, bool)
	// API, if set, answers under /_api/<name>/ while the portal is served.
	// Its argument gives a fresh view of the portal's files.
	API func(look func() *source.Tree) http.Handler
}

// Edition is which version of the site is being made.
type Edition struct {
	Languages []string
	Preview   bool // it is for site serve, and has the drafts
}

// Survey is what the rest of the build must know of a section.
type Survey struct {
	Found  bool // the section has something to build or to report
	Menu   []view.MenuItem
	Assets []string // styles and scripts under static/, for its pages
	Drafts []Draft  // those that it leaves out; none in a preview
	Offer
}

// Offer is what one section has for the pages of others.
type Offer struct {
	Posts    []Post            // those about games or tools, the newest first
	HomeText map[string]string // the Markdown file for the home page, in each language
	OwnPages []string          // the paths of the owner's free pages, to which a page that we add gives way
}

// Link is a page in every language.
type Link struct {
	Path  string // from the root of each language
	Title i18n.Text
}

// Post is a piece of news.
type Post struct {
	Link
	Date    date.Date
	Entries []string // the ids of the games and tools that it is about
}

// Draft is something that only a preview shows.
type Draft struct {
	Sources []string // its files and folders, the main one first
	Pages   []string // the paths that its pages would have, from the root of each language
}

// Build is one run of the pipeline, as a section sees it between its tasks.
type Build struct {
	*task.Runner
	Edition
	Offer
	Theme      *view.Theme
	HasBaseURL bool
}

// Page is a task that renders one page from plain data.
func (b *Build) Page(page view.Page) {
	task.Do(b.Runner, "page", b.Theme.Site.Root(page.Lang)+page.Path, page, view.Render)
}

// Tile publishes a tile's picture and, as Poster does, one for links to its page.
func (b *Build) Tile(original picture.Original, name string) picture.Tile {
	if !b.HasBaseURL {
		return original.PublishTile(b.Runner, "thumbs/"+name)
	}
	return original.PublishTileAndPoster(b.Runner, "thumbs/"+name)
}

// Poster publishes a picture for links to a page, if the site has the full address that they need.
func (b *Build) Poster(original picture.Original, name string) string {
	if !b.HasBaseURL {
		return ""
	}
	return original.PublishPoster(b.Runner, "posters/"+name)
}
