// Package posts is the section of news and devlogs: each Markdown file in posts/ is published
// at /posts/<name>/, in a list and in the feed.
package posts

import (
	"slices"

	"github.com/playsite/playsite/site"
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
var Section = site.Section{Name: folder, Folders: []string{folder}, Survey: survey, Build: build, Locate: documents.Locate}

const documents document.Folder = folder

func pathOf(slug string) string { return documents.PathOf(slug) }

func find(t *task.Task, edition site.Edition) document.Contents { return documents.Read(t, edition) }

func survey(t *task.Task, edition site.Edition) site.Survey {
	found := find(t, edition)
	s := site.Survey{Found: len(found.Documents) > 0, Menu: []view.MenuItem{{Path: listPath}}, Drafts: found.Drafts}
	for _, doc := range found.Documents {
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
	posts := task.Map(b.Runner, found.Documents, func(doc document.Document) tiles { return publishPost(b, doc) })
	return task.Map(b.Runner, b.Languages, func(lang string) view.Shelf { return publishList(b, lang, posts, found.ListText) })
}
