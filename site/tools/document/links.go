package document

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/links"
	"github.com/playsite/playsite/site/tools/markdown"
	"github.com/playsite/playsite/site/tools/view"
)

// Render renders a file for a page, of which it needs the language and path.
// Its links, written for the portal folder, are pointed at the published site.
func Render(t *task.Task, name string, page view.Page, options markdown.Options) markdown.Document {
	l := linker{task: t, site: view.Current.Get(t).Site, name: name, page: page}
	words := view.Words(t, page.Lang)
	options.Link = l.address
	options.Allows = l.site.Allows
	options.AlertTitle = func(kind string) string { return words.Say("alert." + kind) }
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
	task    *task.Task
	site    view.Site
	name    string
	page    view.Page
	unknown links.Set // root-absolute links to no source file, which may be generated pages
}

// address is where a link leads from the page, or "" if it is to be plain text.
func (l *linker) address(link markdown.Link) string {
	target := links.Resolve(l.name, link.Path)
	name := l.task.Actual(strings.TrimSuffix(target, "/"))
	if name == "" {
		return l.relative(l.site.Root(l.page.Lang))
	}
	if l.leadsToDraft(name) {
		l.task.Report(link.At.Warnf("draft-link", "Link to '%s', which is a draft, is shown as plain text", name))
		return ""
	}
	if l.isSection(name) && !link.Embedded {
		return l.relative(l.site.Root(l.page.Lang) + name + "/")
	}
	location, published := site.Locate(l.task, name)
	if published && !location.Page {
		return l.fileAddress(link, name, location)
	}
	if published && !link.Embedded {
		if lang := l.languageOf(name, location); lang != "" {
			return l.relative(l.site.Root(lang) + location.Path)
		}
	}
	return l.unpublishedAddress(link, name, target)
}

func (l *linker) relative(path string) string {
	return links.Relative(l.site.Root(l.page.Lang)+l.page.Path, path)
}

// isSection reports whether a name is a folder that has a page in the menu, as cards/ has.
func (l *linker) isSection(name string) bool {
	isOwn := func(item view.MenuItem) bool { return item.Label == nil && item.Path == name+"/" }
	return slices.ContainsFunc(view.Current.Get(l.task).Menu, isOwn)
}

func (l *linker) leadsToDraft(name string) bool {
	page := strings.TrimSuffix(name, "/index.html")
	for _, lang := range l.site.Languages {
		if site.IsDraftPage(l.task, strings.TrimPrefix(page, l.site.Root(lang))+"/") {
			return true
		}
	}
	return holdback.Portal.Get(l.task).IsDraft(name)
}

func (l *linker) fileAddress(link markdown.Link, name string, location site.Location) string {
	held := holdback.Select(l.task, location.Scope).Ask(name)
	switch {
	case held == nil && location.OnDemand:
		l.task.Copy(location.Path, name)
	case held == nil:
	case held.Reason != task.Credential && l.site.RepoURL != "":
		return repositoryAddress(l.site.RepoURL, name)
	default:
		l.task.Report(links.HeldBack(link.At, name, held.Why))
		return ""
	}
	return l.relative(location.Path)
}

func (l *linker) unpublishedAddress(link markdown.Link, name, target string) string {
	t, repository := l.task, l.site.RepoURL
	missing := t.Kind(name) == source.Missing
	switch {
	case missing && strings.HasPrefix(link.Path, "/"):
		l.unknown.Add(target, link.At)
		return l.relative(target)
	case missing && t.Spelling(name) != "":
		t.Report(links.Misspelt(link.At, name, t.Spelling(name)))
	case missing && repository != "" && strings.HasPrefix(name, "../"):
		return repositoryAddress(repository, target) // the portal may be one folder of its repository
	case missing:
		t.Report(link.At.Warnf("broken-link", "Link to '%s', which is not in the portal folder; it is shown as plain text", name))
	case repository != "":
		return repositoryAddress(repository, target)
	default:
		t.Report(link.At.Warnf("unpublished-link",
			"Link to '%s', which is not published, is shown as plain text; set 'repoURL' in site.json to link to the repository", name))
	}
	return ""
}

// languageOf is the language in which a link opens a page. That is the linking page's own, except
// between a document's translations: then it is the first that shows that version, or "".
func (l *linker) languageOf(name string, location site.Location) string {
	if location.Path != l.page.Path || name == l.name || filename.Ext(name) != ".md" {
		return l.page.Lang
	}
	stem, _, _ := strings.Cut(path.Base(name), ".")
	versions := Translations(l.task.Reader, path.Dir(name), stem)
	for _, lang := range l.site.Languages {
		if versions.In(lang) == name {
			return lang
		}
	}
	return ""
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
