package site

import (
	"slices"

	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/filename"
)

// Location is a place in the published site.
type Location struct {
	Path string
	Page bool // a generated page, whose path is from the root of each language
	// For an author's file, Scope decides whether it is held back. One that
	// is OnDemand is published only by a link to it.
	Scope    holdback.Scope
	OnDemand bool
	Compiled bool // what is published there is made from a source, whatever the file itself holds
}

// directory lets one section's task find where another section publishes something.
type directory struct {
	DraftPages []string
	sections   []Section // they are part of the program, on which every task depends
}

const currentDirectory task.Shared[directory] = "directory"

// OpenDirectory prepares a build for Locate and IsDraftPage.
func OpenDirectory(r *task.Runner, sections []Section, drafts []Draft) {
	d := directory{sections: sections}
	for _, draft := range drafts {
		d.DraftPages = append(d.DraftPages, draft.Pages...)
	}
	currentDirectory.Set(r, d)
}

// Locate says where a file or folder of the portal is published, unless it is held back.
func Locate(t *task.Task, name string) (Location, bool) {
	holds := func(folder string) bool { return filename.Contains(folder, name) }
	sections := currentDirectory.Get(t).sections
	owner := slices.IndexFunc(sections, func(section Section) bool { return slices.ContainsFunc(section.Folders, holds) })
	for i, section := range sections {
		asked := i == owner || owner < 0 && section.Reach != nil
		if !asked || section.Locate == nil {
			continue
		}
		if location, published := section.Locate(t.Reader, name); published {
			return location, true
		}
	}
	return Location{}, false
}

// Sealed says what a file is if it must never be published, and otherwise gives "".
func Sealed(t *task.Task, name string) string {
	for _, section := range currentDirectory.Get(t).sections {
		if section.Sealed != nil && section.Sealed(name) != "" {
			return section.Sealed(name)
		}
	}
	return ""
}

// FindEntry finds the page of the game or tool that has an id, even if it is a draft.
func FindEntry(t *task.Task, id string) (Link, bool) {
	for _, section := range currentDirectory.Get(t).sections {
		if section.Entry != nil {
			return section.Entry(t.Reader, id)
		}
	}
	return Link{}, false
}

// IsDraftPage reports whether a path, from the root of a language, is a page that only a preview has.
func IsDraftPage(t *task.Task, path string) bool {
	return slices.Contains(currentDirectory.Get(t).DraftPages, path)
}
