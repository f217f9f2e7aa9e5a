// Package posts is the section of news and devlogs: each Markdown file in posts/ is published
// at /posts/<name>/, in a list and in the feed.
package posts

import (
	"path"
	"slices"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/date"
	"github.com/playsite/playsite/site/tools/document"
	"github.com/playsite/playsite/site/tools/view"
)

const (
	folder   = "posts"
	listPath = folder + "/"
)

// Section plugs posts into the pipeline.
var Section = site.Section{Name: folder, Folders: []string{folder}, Survey: survey, Build: build, Locate: locate}

// pathOf follows Hugo, where a folder's index.md is the folder's own page.
func pathOf(slug string) string {
	if name := path.Base(slug); name == "index" || name == "_index" {
		slug = path.Dir(slug)
	}
	return path.Join(folder, slug) + "/"
}

// contents is the folder's documents.
type contents struct {
	Posts    []document.Document
	ListText map[string]string // the file for the top of the list, in each language
	Drafts   []site.Draft
}

func find(t *task.Task, edition site.Edition) (found contents) {
	docs, drafts := document.Find(t, folder, edition, pathOf)
	found.Drafts = drafts
	for _, doc := range docs {
		if pathOf(doc.Slug) == listPath {
			found.ListText = doc.Files
		} else {
			found.Posts = append(found.Posts, doc)
		}
	}
	return found
}

func survey(t *task.Task, edition site.Edition) site.Survey {
	found := find(t, edition)
	s := site.Survey{Found: len(found.Posts) > 0, Menu: []view.MenuItem{{Path: listPath}}, Drafts: found.Drafts}
	for _, doc := range found.Posts {
		front := frontMatter(t, doc, edition.Languages[0])
		if front.Entries == nil {
			continue
		}
		post := site.Post{Link: site.Link{Path: pathOf(doc.Slug), Title: doc.Title(t, nameOf(doc))}, Date: front.Date}
		for _, entry := range front.Entries {
			post.Entries = append(post.Entries, entry.Text)
		}
		s.Posts = append(s.Posts, post)
	}
	slices.SortStableFunc(s.Posts, func(a, b site.Post) int { return date.NewestFirst(a.Date, b.Date) })
	return s
}

func build(b *site.Build) []view.Shelf {
	found := task.Run(b.Runner, "list", folder, b.Edition, find)
	posts := task.Map(b.Runner, found.Posts, func(doc document.Document) tiles { return publishPost(b, doc) })
	return task.Map(b.Runner, b.Languages, func(lang string) view.Shelf { return publishList(b, lang, posts, found.ListText) })
}

// locate puts a post's pictures beside its page, however its folder's name is spelt.
func locate(r *source.Reader, name string) (site.Location, bool) {
	if index := r.Find(name, "index.md"); index != "" {
		name = index
	}
	location, published := document.Locate(r, folder, name, pathOf)
	if !location.Page {
		location.Path = path.Join(document.Slug(path.Dir(name)), path.Base(name))
	}
	return location, published
}
