package document

import (
	"path"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
)

// Folder is a folder of documents that is published under its own name, with a list of them.
type Folder string

// Contents is a folder's documents.
type Contents struct {
	Documents []Document
	ListText  map[string]string // the file for the top of the list, in each language
	Drafts    []site.Draft
}

// ListPath is where the list is.
func (f Folder) ListPath() string { return string(f) + "/" }

// PathOf follows Hugo, where a folder's index.md is the folder's own page.
func (f Folder) PathOf(slug string) string {
	if name := path.Base(slug); name == "index" || name == "_index" {
		slug = path.Dir(slug)
	}
	return path.Join(string(f), slug) + "/"
}

// Read finds the documents.
func (f Folder) Read(t *task.Task, edition site.Edition) (found Contents) {
	docs, drafts := Find(t, string(f), edition, f.PathOf)
	found.Drafts = drafts
	for _, doc := range docs {
		if f.PathOf(doc.Slug) == f.ListPath() {
			found.ListText = doc.Files
		} else {
			found.Documents = append(found.Documents, doc)
		}
	}
	return found
}

// Locate puts a document's pictures beside its page, however its folder's name is spelt.
func (f Folder) Locate(r *source.Reader, name string) (site.Location, bool) {
	if index := r.Find(name, "index.md"); index != "" {
		name = index
	}
	location, published := Locate(r, string(f), name, f.PathOf)
	if !location.Page {
		location.Path = path.Join(Slug(path.Dir(name)), path.Base(name))
	}
	return location, published
}
