package bundle

import (
	"errors"
	"net/url"
	"path"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/links"
	"github.com/playsite/playsite/site/tools/npm"
)

// esbuild reads nothing itself. Every module has its name in the portal, in a namespace that says how it is loaded.
const (
	entryPoint = "entry"

	entrySpace  = "entry"
	emptySpace  = "empty"
	sourceSpace = "source"
	publicSpace = "public"
)

// querySpaces are the queries that Vite gives a meaning, each of which is a namespace too. The first that an import has wins.
var querySpaces = []string{"worker", "sharedworker", "raw", "init", "inline", "url", "no-inline"}

func (r *run) setUp(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: ".*"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		return r.resolve(args), nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: ".*"}, r.load)
}

// leftAlone leaves an import as it is written. After a problem, it lets the run go on to find the others.
var leftAlone = api.OnResolveResult{External: true}

func (r *run) resolve(args api.OnResolveArgs) api.OnResolveResult {
	switch {
	case args.Kind == api.ResolveEntryPoint && filename.Ext(r.starts[0]) == ".css":
		return api.OnResolveResult{Namespace: sourceSpace, Path: r.starts[0]}
	case args.Kind == api.ResolveEntryPoint:
		return api.OnResolveResult{Namespace: entrySpace, Path: r.name}
	case args.Namespace == entrySpace:
		return api.OnResolveResult{Namespace: sourceSpace, Path: args.Path}
	case args.Kind == api.ResolveCSSURLToken:
		return api.OnResolveResult{External: true, Path: r.styleAddress(r.document(args.Importer), args.Path, r.fromSelf)}
	case isElsewhere(args.Path):
		return leftAlone
	}

	specifier, query, _ := strings.Cut(args.Path, "?")
	space := spaceOf(specifier, query)
	if strings.HasPrefix(specifier, "/") && space == "url" && r.task.IsFile(r.public(specifier)) {
		return api.OnResolveResult{Namespace: publicSpace, Path: specifier[1:], SideEffects: api.SideEffectsFalse}
	}
	module, err := r.find(args.Importer, specifier, useOf(args.Kind))
	switch {
	case err != nil:
		return r.unresolved(args, specifier, err)
	case module.Name == "":
		return api.OnResolveResult{Namespace: emptySpace, Path: emptySpace}
	case !r.mayUse(module.Name, args.Importer, args.Path):
		return leftAlone
	}
	result := api.OnResolveResult{Namespace: spaceOf(module.Name, query), Path: module.Name}
	if result.Namespace != sourceSpace || IsScript(module.Name) && r.resolver.Owner(module.Name).IsPure(module.Name) {
		result.SideEffects = api.SideEffectsFalse
	}
	if result.Namespace == sourceSpace && !canLoad(module.Name) {
		r.report(r.document(args.Importer).find(args.Path).Errorf("bundle",
			"'%s' is not code that Playsite can bundle; import it with ?url or ?raw, or if it needs a plugin, %s", args.Path, recipe))
		return leftAlone
	}
	return result
}

// recipe ends a sentence about what only the project's own tools can build.
const recipe = `run 'vite build --base ./' yourself and write "publish": "dist" in the manifest`

// isElsewhere recognises a full address, which is left to the browser.
func isElsewhere(specifier string) bool {
	return links.IsRemote(specifier) || strings.HasPrefix(specifier, "data:") || strings.HasPrefix(specifier, "blob:")
}

func useOf(kind api.ResolveKind) npm.Use {
	switch kind {
	case api.ResolveJSRequireCall, api.ResolveJSRequireResolve:
		return npm.Require
	case api.ResolveCSSImportRule, api.ResolveCSSComposesFrom:
		return npm.Style
	}
	return npm.Import
}

func spaceOf(name, query string) string {
	flags, _ := url.ParseQuery(query)
	for _, space := range querySpaces {
		switch {
		case !flags.Has(space):
		case space == "no-inline":
			return "url"
		case strings.HasSuffix(space, "worker") && flags.Has("url"):
			return "worker-url"
		default:
			return space
		}
	}
	if isAsset(name) {
		return "url"
	}
	return sourceSpace
}

// find follows an import from the project's root, from its own file, through tsconfig's paths, or to a package.
func (r *run) find(from, specifier string, use npm.Use) (npm.Module, error) {
	var names []string
	switch {
	case strings.HasPrefix(specifier, "/"):
		names = []string{path.Join(r.Folder, path.Clean(specifier)), r.public(specifier)}
	case !npm.IsRelative(specifier):
		names = r.translator.configFor(from).aliases(specifier)
		if use == npm.Style {
			names = append([]string{path.Join(path.Dir(from), specifier)}, names...)
		}
	}
	for _, name := range names {
		if module, err := r.resolver.File(name, use); err == nil {
			return module, nil
		}
	}
	if strings.HasPrefix(specifier, "/") {
		return npm.Module{}, npm.ErrNoFile
	}
	module, err := r.resolver.Resolve(from, specifier, use)
	r.noteLinked(module.Package)
	return module, err
}

func (r *run) unresolved(args api.OnResolveArgs, specifier string, err error) api.OnResolveResult {
	var missing npm.NotInstalledError
	isMissing, inPackage := errors.As(err, &missing), npm.IsInstalled(args.Importer)
	owner, at := r.resolver.Owner(args.Importer), r.document(args.Importer).find(args.Path)
	isOptional := args.Kind == api.ResolveJSRequireCall || args.Kind == api.ResolveJSDynamicImport
	var problem diag.Problem
	switch {
	case errors.As(err, &problem):
	case errors.Is(err, npm.ErrNoFile):
		problem = at.Errorf("unresolved-import", "Cannot find '%s'%s", specifier, nearMiss(r.task.Reader, args.Importer, specifier))
	case !isMissing:
		problem = at.Errorf("unresolved-import", "%s", err)
	case isMapped(r.imports, specifier):
		return leftAlone
	case owner.Lists(missing.Package) && (!inPackage || owner.Needs(missing.Package)):
		problem = at.Errorf("not-installed", "%s; run 'npm install' in %s/", err, r.Folder)
	case npm.IsBuiltIn(specifier) && (inPackage || isOptional):
		return api.OnResolveResult{Namespace: emptySpace, Path: emptySpace} // for code that also runs in Node
	case npm.IsBuiltIn(specifier):
		problem = at.Errorf("unresolved-import", "'%s' is a part of Node, which browsers do not have", specifier)
	case inPackage && isOptional:
		return leftAlone
	case strings.ContainsAny(specifier[:min(len(specifier), 1)], "~$") || strings.HasPrefix(specifier, "@/"):
		problem = at.Errorf("unresolved-import",
			"Cannot find '%s'; an alias must be in the 'paths' of tsconfig.json or jsconfig.json", specifier)
	default:
		problem = at.Errorf("not-installed", "%s; run 'npm install %s' in %s/", err, missing.Package, r.Folder)
	}
	r.report(problem)
	return leftAlone
}

// styleAddress publishes what a url() names, and gives the address to write for it.
func (r *run) styleAddress(d document, written, toRoot string) string {
	name, suffix, local := links.Local(written)
	if !local {
		return written
	}
	fromRoot := strings.HasPrefix(name, "/")
	if fromRoot && r.task.IsFile(r.public(name)) {
		return toRoot + links.Escape(name[1:]) + suffix
	}
	module, err := r.find(d.name, name, npm.Style)
	switch {
	case err == nil && module.Name != "" && r.mayUse(module.Name, d.name, written):
		return toRoot + links.Escape(r.addAsset(module.Name)) + suffix
	case err != nil && r.task.IsFile(r.public(name)):
		return toRoot + links.Escape(path.Clean("/" + name)[1:]) + suffix
	case err != nil && !npm.IsInstalled(d.name):
		r.report(d.find(written).Warnf("broken-link", "Cannot find '%s'%s", written, nearMiss(r.task.Reader, d.name, name)))
	}
	return written
}
