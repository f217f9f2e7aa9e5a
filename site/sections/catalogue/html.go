package catalogue

import (
	"cmp"
	"encoding/json"
	"html"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/bundle"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/links"
	"github.com/playsite/playsite/site/tools/textedit"
)

// authorsPage is an HTML file, and the changes with which it is published.
type authorsPage struct {
	name    string
	content []byte
	edits   []textedit.Edit
}

// pageReader follows the links of an author's HTML file.
type pageReader struct {
	*publisher
	authorsPage
	base  string // the path against which its links resolve, or "" if that is on another site
	lines *diag.Lines
	links links.Set
}

func (p *publisher) readPage(name string, content []byte) authorsPage {
	r := pageReader{publisher: p, authorsPage: authorsPage{name: name, content: content}}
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
		for _, imported := range p.inlineImports(tag) {
			offset := tag.BodyOffset + imported.Offset
			r.refuseSource(imported.Address, r.follow(imported.Address, offset, false), offset)
		}
	}
	p.task.CheckLinks(r.links)
	return r.authorsPage
}

// link is where an address in a page leads.
type link struct {
	name     string // in the portal
	mended   string // the address that works, if the one written does not
	compiled bool
}

func (r *pageReader) followAttribute(tag links.Tag, attribute links.Attribute, address string) {
	isWhole := address == attribute.Value
	found := r.follow(address, attribute.Start, isWhole)
	if tag.Name == "a" {
		r.anchors[found.name]++
	}
	if found.compiled && tag.Name != "script" {
		r.refuseSource(address, found, attribute.Start)
	} else if found.mended != "" && isWhole {
		r.edits = append(r.edits, textedit.Edit{Start: attribute.Start, End: attribute.End, Text: html.EscapeString(found.mended)})
	}
}

func (r *pageReader) refuseSource(address string, found link, offset int) {
	if found.compiled {
		r.task.Report(r.lines.At(offset).Warnf("broken-link", "'%s' is TypeScript, which is not published; write './%s'",
			address, strings.TrimPrefix(found.mended, "./")))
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
	if r.want(found.name) && bundle.IsSource(r.task.Reader, found.name) {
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
		published := p.pathOf(page.name)
		page.edits = append(page.edits, p.prelude(page.name, page.content)...)
		if len(page.edits) == 0 {
			p.sizes[page.name] = p.task.Copy(published, page.name)
			continue
		}
		changed := textedit.Apply(page.content, page.edits)
		p.task.Write(published, changed)
		p.sizes[page.name] = int64(len(changed))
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

// inlineImports lists the modules that a script element names, and notes an import map's names.
func (p *publisher) inlineImports(tag links.Tag) []bundle.Import {
	switch strings.ToLower(tag.Get("type")) {
	case "", "module", "text/javascript":
		if strings.Contains(tag.Body, "import") || strings.Contains(tag.Body, "Worker") {
			return bundle.Imports(tag.Body)
		}
	case "importmap":
		var importMap struct{ Imports map[string]string }
		_ = json.Unmarshal([]byte(tag.Body), &importMap) // the names of a broken one are reported where they are used
		var imports []bundle.Import
		for _, key := range slices.Sorted(maps.Keys(importMap.Imports)) {
			p.shared.ImportMap = append(p.shared.ImportMap, key)
			if address := importMap.Imports[key]; !strings.HasSuffix(address, "/") {
				imports = append(imports, bundle.Import{Address: address, Offset: max(strings.Index(tag.Body, address), 0)})
			}
		}
		return imports
	}
	return nil
}
