package site

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/bundle"
	"github.com/playsite/playsite/site/diag"
	"github.com/playsite/playsite/site/links"
	"github.com/playsite/playsite/site/markdown"
	"github.com/playsite/playsite/site/source"
	"github.com/playsite/playsite/site/task"
	"github.com/playsite/playsite/site/view"
)

// Markdown renders a file for a page, of which it needs the language and path.
// Its links, written for the portal folder, are pointed at the published site.
func (b *Build) Markdown(t *task.Task, name string, page view.Page, options markdown.Options) markdown.Document {
	t.DependOn(view.Fact)
	l := linker{Build: b, task: t, name: name, page: page}
	options.Link = l.address
	text, err := t.Text(name)
	var doc markdown.Document
	if err == nil {
		doc, err = markdown.Render(name, text, options)
	}
	if err != nil {
		t.Report(diag.From(name, err))
	}
	t.CheckLinks(l.unknown)
	return doc
}

type linker struct {
	*Build
	task    *task.Task
	name    string
	page    view.Page
	unknown links.Set // root-absolute links to no source file, which may be generated pages
}

func (l *linker) address(link markdown.Link) string {
	site, t := l.Theme.Site, l.task
	from := site.Root(l.page.Lang) + l.page.Path
	target := links.Resolve(l.name, link.Path)
	name := strings.TrimSuffix(target, "/")
	if name == "" {
		return links.Relative(from, site.Root(l.page.Lang))
	}
	location, ok := l.locate(name)
	lang := l.page.Lang
	if location.Page && location.Path == l.page.Path && name != l.name && source.Ext(name) == ".md" {
		lang = l.languageOf(name) // a link between a document's translations changes language
	}
	switch {
	case ok && !location.Page:
		return links.Relative(from, location.Path)
	case ok && !link.Embedded && lang != "":
		return links.Relative(from, site.Root(lang)+location.Path)
	}
	switch kind := t.Kind(name); {
	case kind == source.Missing && strings.HasPrefix(link.Path, "/"):
		l.unknown.Add(target, link.At)
		return links.Relative(from, target)
	case kind == source.Missing && t.Spelling(name) != "":
		t.Report(links.WrongCase(link.At, name, t.Spelling(name)))
	case kind == source.Missing && site.RepoURL != "" && strings.HasPrefix(name, "../"):
		return repositoryAddress(site.RepoURL, target) // the portal may be one folder of its repository
	case kind == source.Missing:
		t.Report(link.At.Warnf("broken-link", "Link to '%s', which is not in the portal folder; it is shown as plain text", name))
	case site.RepoURL != "":
		return repositoryAddress(site.RepoURL, target)
	default:
		t.Report(link.At.Warnf("unpublished-link", "Link to '%s', which is not published, is shown as plain text; set 'repoURL' in site.json to link to the repository", name))
	}
	return ""
}

// languageOf is the first of the site's languages that shows this version of a document, or "".
func (l *linker) languageOf(name string) string {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	versions := Translations(l.task, path.Dir(name), stem)
	for _, lang := range l.Languages {
		if versions.In(strings.ToLower(lang)) == name {
			return lang
		}
	}
	return ""
}

func (l *linker) locate(name string) (Location, bool) {
	if inner, ok := strings.CutPrefix(name, staticFolder+"/"); ok {
		return Location{Path: inner}, l.task.IsFile(name) && !slices.ContainsFunc(strings.Split(inner, "/"), isSecret)
	}
	if source.Private(name) || bundle.IsSource(l.task.Reader, name) {
		return Location{}, false
	}
	for _, section := range l.sections {
		if section.Locate != nil && slices.ContainsFunc(section.Folders, func(folder string) bool { return source.Contains(folder, name) }) {
			return section.Locate(l.task, name)
		}
	}
	return Location{}, false
}

// repositoryAddress appends a name to repoURL. A bare repository on one of the
// usual forges is first given the part that leads to its files.
func repositoryAddress(repository, name string) string {
	address, err := url.Parse(strings.TrimSuffix(strings.TrimRight(repository, "/"), ".git"))
	if err != nil {
		return ""
	}
	files := map[string]string{"github.com": "blob/HEAD", "gitlab.com": "-/blob/HEAD"}[address.Host]
	if strings.Count(address.Path, "/") != 2 {
		files = ""
	}
	return address.JoinPath(files, links.Escape(name)).String()
}
