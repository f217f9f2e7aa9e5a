package catalogue

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/bundle"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/document"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

const defaultPage = "index.html"

// Place is where an entry's files are in the portal.
type Place struct {
	_         struct{} `cbor:",toarray"`
	Kind      Kind
	Name      string // of its file or folder, which must be its id
	Folder    string // the manifest's, which a one-file tool shares with others
	Root      string // the folder whose contents are published: Folder, or the one that 'publish' names, or a project's public one
	Project   string // the folder of its package.json, if it is bundled
	Manifest  string
	Page      string // its HTML, or "" if it has none
	Duplicate string // the manifest of an earlier entry with the same name
}

// Playable is false for an entry that is listed, but not played in the browser.
func (p Place) Playable() bool { return p.Page != "" }

func (p Place) oneFile() bool { return p.Folder == p.Kind.Folder() }

// usualPage is the name of the entry's HTML, unless its manifest gives another.
func (p Place) usualPage() string {
	if p.oneFile() {
		return p.Name + ".html"
	}
	return defaultPage
}

// address is where the entry's HTML is published, or "" if it has none.
func (p Place) address() string {
	switch usual := path.Join(cmp.Or(p.Project, p.Root), p.usualPage()); {
	case p.Page == "":
		return ""
	case filename.Fold(p.Page) == filename.Fold(usual):
		return p.pathOf(usual)
	}
	return p.pathOf(p.Page)
}

// extent is all that the entry's page may load as its own: a folder of the site, with its slash, or a file.
func (p Place) extent() string {
	if p.oneFile() {
		return p.address()
	}
	return p.Folder + "/"
}

// pathOf is where a file or folder under Root, or a project's page, is published.
func (p Place) pathOf(name string) string {
	if !filename.Contains(p.Root, name) {
		return p.Folder + strings.TrimPrefix(name, p.Project)
	}
	return p.Folder + strings.TrimPrefix(name, p.Root)
}

// nameAt undoes pathOf.
func (p Place) nameAt(published string) string {
	return p.Root + strings.TrimPrefix(published, p.Folder)
}

// rulesFiles finds the entry's README and its translations, by lower-case language code.
func (p Place) rulesFiles(r *source.Reader) i18n.Text {
	stem := "readme"
	if p.oneFile() {
		stem = p.Name
	}
	return document.Translations(r, p.Folder, stem)
}

// asDeclared applies the manifest's 'publish' and 'page'. It leaves their faults for checkPage to report.
func (p Place) asDeclared(r *source.Reader) Place {
	if text, _ := r.Text(p.Manifest); !strings.Contains(text, `"publish"`) && !strings.Contains(text, `"page"`) {
		return p // which spares parsing most manifests again
	}
	root, _ := jsondoc.Read(r, p.Manifest)
	if folder := p.inner(r, p.Folder, root.Get("publish")); folder != "" && !p.oneFile() {
		p.Root = folder
		p.Page = r.Find(p.Root, defaultPage)
	}
	if page := root.Get("page"); page != nil {
		p.Page = ""
		for _, from := range []string{p.Folder, p.Root} {
			if name := p.inner(r, from, page); filename.Contains(p.Root, name) && bundle.IsPage(name) && r.IsFile(name) {
				p.Page = name
			}
		}
	}
	return p
}

// inner is the name that a field gives from a folder, or "" if that is not in the entry.
func (p Place) inner(r *source.Reader, from string, field *jsondoc.Node) string {
	written := strings.ReplaceAll(field.Text(), `\`, "/")
	name := path.Join(from, written)
	if written == "" || !filename.Contains(p.Folder, name) {
		return ""
	}
	return r.Actual(name)
}

// checkPage reports whether the entry has the folder and the page that its manifest, if it could be read, says it has.
func checkPage(t *task.Task, place Place, manifest *jsondoc.Node) bool {
	publish, page := manifest.Get("publish"), manifest.Get("page")
	var problem diag.Problem
	switch named := publish.Text() != ""; {
	case named && (place.oneFile() || place.inner(t.Reader, place.Folder, publish) == ""):
		problem = publish.Pos().Errorf("invalid-value",
			"'publish' must be a folder inside the entry's own, not %s", publish.Describe())
	case named && t.Kind(place.Root) != source.Folder:
		problem = publish.Pos().Errorf("missing-file",
			"There is no folder %s/ to publish; if a tool makes it, run that first", place.Root)
	case place.Page != "" || page.Value() == false:
		return true
	case page.Text() != "":
		problem = page.Pos().Errorf("missing-file",
			"page %s is not an HTML file in %s/%s", page.Describe(), place.Root, pageHint(t, place))
	default:
		problem = diag.File(place.Manifest).Errorf("missing-file",
			"No %s found in %s/%s", place.usualPage(), place.Root, pageHint(t, place))
	}
	t.Report(problem)
	return false
}

// pageHint names the HTML file that is most likely the entry's page, and the field that would say so.
func pageHint(t *task.Task, place Place) string {
	if place.oneFile() {
		return ""
	}
	pages := slices.DeleteFunc(t.Walk(place.Root, filename.IsPrivate), func(name string) bool { return !bundle.IsPage(name) })
	if len(pages) == 0 {
		return `; if it is not played in the browser, add "page": false`
	}
	likeliest := slices.MinFunc(pages, func(a, b string) int {
		return cmp.Or(strings.Count(a, "/")-strings.Count(b, "/"), pageRank(a)-pageRank(b))
	})
	local := strings.TrimPrefix(likeliest, place.Root+"/")
	if folder := path.Dir(likeliest); folder != place.Root && path.Base(likeliest) == defaultPage {
		return "; to play " + local + `, write "publish": "` + strings.TrimPrefix(folder, place.Folder+"/") + `"`
	}
	return "; to play " + local + `, write "page": "` + local + `"`
}

// pageRank puts an index first, then short names: Godot writes game.offline.html beside game.html.
func pageRank(name string) int {
	if path.Base(name) == defaultPage {
		return 0
	}
	return len(name)
}
