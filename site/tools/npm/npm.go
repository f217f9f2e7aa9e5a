// Package npm finds the file that an import means, as Node and bundlers for the browser do.
//
// esbuild has a resolver of its own, but it reads the disk behind a task's back, and beyond the portal.
package npm

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Folder is where packages are installed.
const Folder = "node_modules"

// IsInstalled reports whether a name lies among installed packages.
func IsInstalled(name string) bool { return strings.Contains("/"+name+"/", "/"+Folder+"/") }

// Use is the way in which a module is asked for. Packages may have a file for each.
type Use string

// The uses, by their names in package.json.
const (
	Import  Use = "import"
	Require Use = "require"
	Style   Use = "style"
)

// Module is what an import leads to.
type Module struct {
	Name    string // with links resolved; "" for one that its package turns off in browsers
	Package string // the folder of the package that was asked for by name, if one was
}

// ErrNoFile means that a path leads to nothing.
var ErrNoFile = errors.New("no such file")

// NotInstalledError names a package that is in no node_modules.
type NotInstalledError struct{ Package string }

func (e NotInstalledError) Error() string { return "'" + e.Package + "' is not installed" }

// Resolver is safe for concurrent use.
type Resolver struct {
	reader   *source.Reader
	packages sync.Map // folder → func() *Package
}

// NewResolver looks at a portal.
func NewResolver(r *source.Reader) *Resolver { return &Resolver{reader: r} }

// IsRelative reports whether an import is a path from its own file.
func IsRelative(specifier string) bool {
	first, _, _ := strings.Cut(specifier, "/")
	return first == "." || first == ".."
}

// Resolve follows an import that is written in a file.
func (r *Resolver) Resolve(from, specifier string, use Use) (Module, error) {
	if IsRelative(specifier) {
		return r.File(path.Join(path.Dir(from), specifier), use)
	}
	own := r.Owner(from)
	if strings.HasPrefix(specifier, "#") {
		target := pick(own.root.Get("imports"), specifier, use)
		if target == "" || strings.HasPrefix(target, "#") {
			return Module{}, fmt.Errorf("'%s' is not among the imports of package.json", specifier)
		}
		return r.Resolve(own.manifest(), target, use)
	}
	if other, replaced := own.replacement(specifier); replaced {
		if other == "" {
			return Module{}, nil
		}
		from, specifier = own.manifest(), other
		if IsRelative(other) {
			return r.Resolve(from, other, use)
		}
	}

	name, rest := Split(specifier)
	if own.root.Get("name").Text() == name && own.root.Get("exports") != nil {
		return r.inPackage(own, name, rest, use)
	}
	for dir := path.Dir(from); ; dir = path.Dir(dir) {
		for _, folder := range []string{path.Join(dir, Folder), path.Join(dir, Folder, name)} {
			if r.reader.Kind(folder) == source.Refused {
				return Module{}, fmt.Errorf("'%s' %s", folder, r.refusal(folder))
			}
		}
		if folder := path.Join(dir, Folder, name); r.reader.Kind(folder) == source.Folder {
			return r.inPackage(r.packageAt(r.reader.Real(folder)), name, rest, use)
		}
		if dir == "." {
			return Module{}, NotInstalledError{name}
		}
	}
}

func (r *Resolver) refusal(name string) string {
	entries, _ := r.reader.List(path.Dir(name))
	i := slices.IndexFunc(entries, func(entry source.Entry) bool { return entry.Name == path.Base(name) })
	return entries[i].Why
}

// Split parts a package's name from the path inside it, which is "." or starts with "./".
func Split(specifier string) (name, rest string) {
	length := 1
	if strings.HasPrefix(specifier, "@") {
		length = 2
	}
	parts := strings.Split(specifier, "/")
	name = strings.Join(parts[:min(length, len(parts))], "/")
	return name, "." + specifier[len(name):]
}

func (r *Resolver) inPackage(p *Package, name, rest string, use Use) (Module, error) {
	if p.err != nil {
		return Module{}, p.err
	}
	if exports := p.root.Get("exports"); exports != nil && exports.Kind != jsondoc.Null {
		target := pick(exports, rest, use)
		if target == "" {
			return Module{}, fmt.Errorf("'%s' does not export '%s' to browsers", name, rest)
		}
		rest = target
	}
	module, err := r.File(path.Join(p.Dir, rest), use)
	module.Package = p.Dir
	return module, err
}

// File finds the module at a name, which may be a folder's or lack its extension.
func (r *Resolver) File(name string, use Use) (Module, error) {
	name = r.reader.Actual(name)
	found := r.withExtension(name, use)
	if found == "" && r.reader.Kind(name) == source.Folder {
		found = r.main(r.packageAt(name), use)
	}
	if found == "" {
		return Module{}, ErrNoFile
	}
	found = r.reader.Real(found)
	own := r.Owner(found)
	other, replaced := own.fileReplacement(found)
	switch {
	case !replaced:
		return Module{Name: found}, nil
	case other == "":
		return Module{}, nil
	}
	if other = r.withExtension(path.Join(own.Dir, other), use); other != "" {
		found = r.reader.Real(other)
	}
	return Module{Name: found}, nil
}

var (
	scriptExtensions = strings.Fields(".mjs .js .mts .ts .jsx .tsx .json .cjs .d.ts")
	// TypeScript has its files imported by the names of their outputs.
	sourceExtensions = map[string][]string{".js": {".ts", ".tsx", ".d.ts"}, ".jsx": {".tsx"}, ".mjs": {".mts"}, ".cjs": {".cts"}}
)

func (r *Resolver) withExtension(name string, use Use) string {
	if r.reader.IsFile(name) {
		return name
	}
	added := scriptExtensions
	if use == Style {
		added = []string{".css"}
	}
	for _, ext := range added {
		if r.reader.IsFile(name + ext) {
			return name + ext
		}
	}
	for _, ext := range sourceExtensions[filename.Ext(name)] {
		if other := filename.Stem(name) + ext; r.reader.IsFile(other) {
			return other
		}
	}
	return ""
}

func (r *Resolver) main(p *Package, use Use) string {
	for _, written := range append(p.mainFiles(use), "index") {
		for _, name := range []string{path.Join(p.Dir, written), path.Join(p.Dir, written, "index")} {
			if found := r.withExtension(name, use); written != "" && found != "" {
				return found
			}
		}
	}
	return ""
}

// mainFiles lists what a package says that it starts from, the best first.
func (p *Package) mainFiles(use Use) []string {
	field := func(key string) string { return p.root.Get(key).Text() }
	switch use {
	case Style:
		return []string{field("style"), field("main")}
	case Require:
		return []string{field("browser"), field("main"), field("module")}
	}
	return []string{field("browser"), field("module"), field("jsnext:main"), field("main")}
}
