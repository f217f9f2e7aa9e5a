package bundle

import (
	"bytes"
	"path"
	"strings"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/links"
	"github.com/playsite/playsite/site/tools/npm"
)

// NeedsBundler reports whether a folder is an npm project whose page would not run as it is.
// One that would is published file by file, like any other folder.
func NeedsBundler(layout Layout, folder, page string) bool {
	if !layout.IsFile(path.Join(folder, npm.Manifest)) {
		return false
	}
	d := detector{Layout: layout, folder: folder, seen: map[string]bool{}}
	d.translator = newTranslator(layout, false, func(...diag.Problem) {}) // whichever way it is built reports them
	d.manifest = npm.NewResolver(layout.Reader).Owner(path.Join(folder, npm.Manifest))
	d.usesVite = d.manifest.Lists("vite")
	hasPublic := layout.Kind(path.Join(folder, PublicFolder)) == source.Folder

	content, _ := layout.ReadFile(page)
	d.namesPublic = bytes.Contains(content, []byte(PublicFolder+"/"))
	tags := links.Tags(content)
	for _, tag := range tags {
		d.importMap = append(d.importMap, ImportMapOf(tag).Names()...)
	}
	for _, tag := range tags {
		name, _, local := links.Local(tag.Get("src"))
		switch {
		case !isModule(tag):
		case !local:
			d.look(document{page, tag.Body})
		case strings.HasPrefix(name, "/"):
			start := layout.Find(path.Join(folder, name))
			d.needed = d.needed || start != "" && (d.usesVite || hasPublic || isTypeScript(start))
			d.visit(start)
		default:
			d.visit(layout.Find(links.Resolve(page, name)))
		}
	}
	return d.needed || d.usesVite && hasPublic && len(d.seen) > 0 && !d.namesPublic
}

type detector struct {
	Layout
	translator *translator
	folder     string
	importMap  []string
	manifest   *npm.Package
	usesVite   bool
	seen       map[string]bool

	needed      bool
	namesPublic bool // it loads public/ under that name
}

func (d *detector) visit(name string) {
	if d.needed || d.seen[name] || !IsScript(name) {
		return
	}
	d.seen[name] = true
	text, _ := d.Text(name)
	d.needed = filename.Ext(name) == ".jsx" || npm.IsInstalled(name) && d.usesVite
	d.look(document{name, text})
}

func (d *detector) look(source document) {
	d.namesPublic = d.namesPublic || strings.Contains(source.text, PublicFolder+"/")
	compiled := d.translator.translate(source)
	if compiled == nil {
		return
	}
	d.needed = d.needed || len(compiled.globs) > 0 || bytes.Contains(compiled.code, []byte("import.meta.env."))
	for _, ref := range compiled.references {
		if !d.needed && !isElsewhere(ref.address) && (ref.kind == imported || ref.loader == worker) {
			d.follow(source.name, ref)
		}
	}
}

func (d *detector) follow(from string, ref reference) {
	specifier, query, _ := strings.Cut(ref.address, "?")
	isCompiled := isTypeScript(from)
	if ref.kind == imported && !isPath(specifier) {
		name, _ := npm.Split(specifier)
		isDynamic := ref.callee.end > 0 // plain JavaScript may never get there
		d.needed = !isMapped(d.importMap, specifier) && (isCompiled || !isDynamic || d.manifest.Lists(name))
		return
	}
	written := links.Resolve(from, specifier)
	if strings.HasPrefix(specifier, "/") {
		written = path.Join(d.folder, specifier)
	}
	found := d.Find(written)
	isCode := IsScript(found) || ref.typed || isCompiled && filename.Ext(found) == ".json"
	isAsWritten := found == written && !isTypeScript(found) || d.SourceOf(written) != ""
	if spaceOf(specifier, query) != sourceSpace || found != "" && (!isCode || !isCompiled && !isAsWritten) {
		d.needed = true
	}
	d.visit(found)
}
