package catalogue

import (
	"cmp"
	"html"
	"path"
	"strings"

	"github.com/playsite/playsite/site/tools/bundle"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/links"
	"github.com/playsite/playsite/site/tools/textedit"
)

// pageReader follows the links of an author's HTML file.
type pageReader struct {
	*publisher
	bundle.Page
	base     string // the path against which its links resolve, or "" if that is on another site
	lines    *diag.Lines
	links    links.Set
	isPlayed bool // it is the entry's own page
}

func (p *publisher) readPage(name string, content []byte) bundle.Page {
	r := pageReader{publisher: p, Page: bundle.Page{Name: name, Content: content}, isPlayed: name == p.place.Page}
	r.base, r.lines = p.pathOf(name), diag.NewLines(name, string(content))
	for _, tag := range links.Tags(content) {
		if tag.Name == "base" {
			r.base = rebase(p.pathOf(name), tag.Get("href"))
			continue
		}
		for _, attribute := range tag.Attributes {
			for _, address := range links.Addresses(attribute.Name, attribute.Value) {
				r.followAttribute(tag, attribute, address)
			}
		}
		r.followInline(tag)
	}
	p.task.CheckLinks(r.links)
	return r.Page
}

// link is where an address in a page leads.
type link struct {
	name      string // in the portal
	mended    string // the address that works, if the one written does not
	published bool
	compiled  bool
}

func (r *pageReader) followAttribute(tag links.Tag, attribute links.Attribute, address string) {
	isWhole := address == attribute.Value
	found := r.follow(address, attribute.Start, isWhole)
	if runs, isClassic := runsAs(tag); runs && r.isPlayed && found.published {
		r.checkScript(found.name, isClassic)
	}
	if tag.Name == "a" {
		r.anchors[found.name]++
	}
	if found.compiled && tag.Name != "script" {
		r.refuseSource(address, found, attribute.Start)
	} else if found.mended != "" && isWhole {
		r.Edits = append(r.Edits, textedit.Edit{Start: attribute.Start, End: attribute.End, Text: html.EscapeString(found.mended)})
	}
}

func (r *pageReader) refuseSource(address string, found link, offset int) {
	if found.compiled {
		r.task.Report(unpublishedSource(r.lines.At(offset), address, found.mended))
	}
}

// follow asks for what an address names. If the caller can mend the address, it says so.
func (r *pageReader) follow(address string, offset int, canMend bool) link {
	local, suffix, ok := links.Local(address)
	if !ok || r.base == "" || strings.ContainsAny(local, "{}<>") { // a placeholder in a template
		return link{}
	}
	target, at := links.Resolve(r.base, local), r.lines.At(offset)
	fromRoot := strings.HasPrefix(local, "/")
	own := links.Resolve(r.selection.Address+"/", target)
	// Tools such as Vite take the game's folder for the root.
	meansOwn := fromRoot && r.task.IsFile(preferSource(r.task.Reader, r.nameAt(own))) && !r.isInSite(target)
	if meansOwn {
		target = own
	}
	found := link{name: r.nameAt(target)}
	found.published = r.want(found.name)
	if found.published && bundle.IsSource(r.task.Reader, found.name) {
		output := r.pathOf(layoutOf(r.task.Reader).Output(found.name))
		found.mended, found.compiled = links.Relative(r.base, output)+suffix, true
		return found
	}

	switch relative := links.Relative(r.base, target); {
	case meansOwn && canMend:
		found.mended = relative + suffix
		r.task.Report(at.Warnf("absolute-link", "'%s' starts at the host's root. The page is mended, "+
			"but such addresses in scripts and styles are not; write '%s'", address, relative))
	case meansOwn, fromRoot && (path.Ext(target) == "" || r.isInSite(target)):
		r.task.Report(at.Warnf("absolute-link",
			"'%s' starts at the host's root, so it breaks when the portal is under a sub-path; write '%s'", address, relative))
	case fromRoot:
		r.task.Report(at.Warnf("absolute-link", "'%s' starts at the host's root, and there is no such file in %s/ or in static/",
			address, r.selection.Folder))
		return found
	}
	r.links.Add(target, at)
	return found
}

// isInSite reports whether one of the portal's files is published at a path from the root.
func (r *pageReader) isInSite(target string) bool {
	name := preferSource(r.task.Reader, r.nameAt(target))
	_, published := scopeOf(r.task.Reader, name)
	return published && r.task.IsFile(name) || r.task.IsFile("static/"+target)
}

// writePages comes last, for a page's prelude depends on all of the entry's code.
func (p *publisher) writePages() {
	for _, page := range p.pages {
		published := p.pathOf(page.Name)
		page.Edits = append(page.Edits, p.prelude(page.Name, page.Content)...)
		if len(page.Edits) == 0 {
			p.sizes[page.Name] = p.task.Copy(published, page.Name)
			continue
		}
		changed := textedit.Apply(page.Content, page.Edits)
		p.task.Write(published, changed)
		p.sizes[page.Name] = int64(len(changed))
	}
}

// rebase is what links resolve against after a <base>, or "" if that is another site.
func rebase(page, href string) string {
	if local, _, ok := links.Local(href); ok {
		return cmp.Or(links.Resolve(page, local), defaultPage)
	}
	if href == "" {
		return page
	}
	return ""
}

// followInline follows what a script element holds, and notes an import map's names.
func (r *pageReader) followInline(tag links.Tag) {
	var imports []bundle.Import
	importMap := bundle.ImportMapOf(tag)
	for _, key := range importMap.Names() {
		r.shared.ImportMap = append(r.shared.ImportMap, key)
		if address := importMap[key]; !strings.HasSuffix(address, "/") {
			imports = append(imports, bundle.Import{Address: address, Offset: max(strings.Index(tag.Body, address), 0)})
		}
	}
	mayImport := strings.Contains(tag.Body, "import") || strings.Contains(tag.Body, "Worker")
	if runs, isClassic := runsAs(tag); runs && (r.isPlayed || mayImport) {
		plain := bundle.Inspect([]byte(tag.Body), isClassic)
		imports = plain.Imports
		if r.isPlayed && tag.Get("src") == "" {
			r.reportFault(plain.Fault, r.lines, tag.BodyOffset)
		}
	}
	for _, imported := range imports {
		offset := tag.BodyOffset + imported.Offset
		found := r.follow(imported.Address, offset, false)
		r.refuseSource(imported.Address, found, offset)
		if r.isPlayed && found.published {
			r.checkScript(found.name, false)
		}
	}
}
