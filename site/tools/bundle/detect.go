package bundle

import (
	"bytes"
	"path"
	"regexp"
	"slices"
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

var (
	// The options of Vite that change what a page gets, and have no counterpart here.
	viteOption = regexp.MustCompile(`(?m)(?:^|[{,])\s*(define|root|publicDir)\s*:`)
	// What a configuration may import and still be followed well enough.
	plainImports = []string{"vite", "vitest", "@vitejs/plugin-react", "@vitejs/plugin-react-swc", "@vitejs/plugin-basic-ssl"}
)

// checkSettings warns of what the project's own tools would do, for their settings are code that is never run here.
func (b *builder) checkSettings() {
	if err := b.resolver.Owner(path.Join(b.Folder, npm.Manifest)).Err(); err != nil {
		b.report(diag.From(path.Join(b.Folder, npm.Manifest), err))
	}
	for _, name := range b.task.WithStem(b.Folder, "postcss") {
		b.report(diag.File(name).Warnf("vite-config", "PostCSS is not run; if the styles need it, %s", recipe))
	}
	for _, name := range b.task.WithStem(b.Folder, "vite") {
		if !strings.HasPrefix(path.Base(name), "vite.config.") || !IsScript(name) {
			continue
		}
		text, _ := b.task.Text(name)
		settings := document{name, text}
		compiled := newTranslator(b.Layout, false, func(...diag.Problem) {}).translate(settings)
		if compiled == nil {
			continue
		}
		for _, match := range viteOption.FindAllSubmatch(compiled.code, -1) {
			option := string(match[1])
			b.report(settings.find(option+":").Warnf("vite-config", "'%s' is not followed; if the game needs it, %s", option, recipe))
		}
		for _, ref := range compiled.references {
			tool, _ := npm.Split(ref.address)
			if ref.kind == imported && !npm.IsBuiltIn(tool) && !isPath(ref.address) && !slices.Contains(plainImports, tool) {
				b.report(settings.find(ref.address).Warnf("vite-config", "'%s' is not run; if the game needs it, %s", tool, recipe))
			}
		}
	}
}
