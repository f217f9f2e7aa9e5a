package bundle

import (
	"fmt"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tdewolff/parse/v2/js"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/links"
	"github.com/playsite/playsite/site/tools/npm"
)

// globCall is a call of import.meta.glob.
type globCall struct {
	callee   span
	patterns []string // "" for one that is not written out
	eager    bool
	query    string
	export   string
	unknown  bool // it has options that are not followed
}

func (s *script) glob(n *js.CallExpr) {
	call := globCall{callee: s.spanOf(lastToken(n.X))}
	call.callee.start -= len("import.meta.")
	patterns := []js.Element{{Value: n.Args.List[0].Value}}
	if list, ok := n.Args.List[0].Value.(*js.ArrayExpr); ok {
		patterns = list.List
	}
	for _, pattern := range patterns {
		s.take(pattern.Value)
		call.patterns = append(call.patterns, s.textOf(pattern.Value))
	}
	if len(n.Args.List) > 1 {
		s.globOptions(&call, n.Args.List[1].Value)
	}
	s.globs = append(s.globs, call)
}

func (s *script) globOptions(call *globCall, written js.IExpr) {
	options, ok := written.(*js.ObjectExpr)
	if !ok {
		call.unknown = true
		return
	}
	call.eager = lastName(property(options, "eager")) == "true"
	call.query = strings.TrimPrefix(s.textOf(property(options, "query")), "?")
	call.export = s.textOf(property(options, "import"))
	call.unknown = property(options, "base") != nil || property(options, "query") != nil && call.query == ""
	if as := s.textOf(property(options, "as")); as != "" {
		call.query, call.export = as, "default"
	}
}

// glob writes out the object that import.meta.glob gives.
func (w *rewriter) glob(call globCall) {
	at := w.document.find("import.meta.glob")
	if call.unknown || slices.Contains(call.patterns, "") {
		w.report(at.Errorf("bundle",
			"import.meta.glob needs its patterns, and its options 'eager', 'query' and 'import', written out"))
		return
	}
	var wanted, unwanted []string
	for _, pattern := range call.patterns {
		if rest, negated := strings.CutPrefix(pattern, "!"); negated {
			unwanted = append(unwanted, rest)
		} else {
			wanted = append(wanted, pattern)
		}
	}
	members := map[string]string{}
	for _, pattern := range wanted {
		for key, name := range w.matches(pattern, w.document.find(pattern), unwanted...) {
			members[key] = w.globMember(call, name)
		}
	}
	w.replace(call.callee, w.helper("function %s() { return "+objectOf(members)+" }"))
}

func (w *rewriter) globMember(call globCall, name string) string {
	specifier := w.specifier(name)
	if call.query != "" {
		specifier += "?" + call.query
	}
	switch isWhole := call.export == "" || call.export == "*"; {
	case call.eager && isWhole:
		return w.helper("import * as %s from " + quote(specifier) + ";")
	case call.eager:
		return w.helper("import { " + quote(call.export) + " as %s } from " + quote(specifier) + ";")
	case isWhole:
		return "() => import(" + quote(specifier) + ")"
	}
	return "() => import(" + quote(specifier) + ").then(module => module[" + quote(call.export) + "])"
}

// importAmong bundles all that import(`./levels/${name}.js`) could mean.
func (w *rewriter) importAmong(ref reference) {
	if !isPath(ref.pattern) {
		return
	}
	loaders := map[string]string{}
	pattern, query, _ := strings.Cut(ref.pattern, `\?`)
	if w.isOwn && ref.kind == importedIn && ref.callee.end > 0 {
		loaders = w.loadersFor(pattern, query, w.document.find(ref.address))
	}
	if len(loaders) == 0 {
		w.insert(ref.start, `"".trim()+`) // which hides the path from esbuild, and leaves it to the browser
		return
	}
	w.replace(ref.callee, w.helper("function %s(path) { return "+objectOf(loaders)+
		`[path]?.() ?? Promise.reject(new Error("Cannot find " + path)) }`))
}

func (w *rewriter) loadersFor(pattern, query string, at diag.Position) map[string]string {
	if query != "" {
		query = "?" + query
	}
	ending := path.Ext(pattern[strings.LastIndexByte(pattern, '*')+1:])
	wanted := pattern
	if ending == "" || IsScript(ending) { // a script goes by any of its names
		wanted = strings.TrimSuffix(pattern, ending) + ".{js,mjs,jsx,ts,mts,tsx}"
	}
	loaders := map[string]string{}
	for key, name := range w.matches(wanted, at) {
		loader := "() => import(" + quote(w.specifier(name)+query) + ")"
		for _, spelling := range []string{key, filename.Stem(key), filename.Stem(key) + ".js"} {
			if doublestar.MatchUnvalidated(pattern, spelling) {
				loaders[spelling+query] = loader
			}
		}
	}
	if len(loaders) == 0 {
		w.report(at.Warnf("unresolved-import", "No file matches '%s'", pattern))
	}
	return loaders
}

// locateAmong publishes all that new URL(`./art/${name}.png`, import.meta.url) could mean.
func (w *rewriter) locateAmong(ref reference) {
	if !w.isOwn || strings.HasPrefix(ref.pattern, "*") || isElsewhere(ref.pattern) {
		return
	}
	fixed, _, _ := strings.Cut(ref.address, "${")
	if strings.HasPrefix(fixed, "/") && w.startsPublic(fixed, true) {
		w.replace(span{ref.start + 1, ref.start + 2}, w.fromSelf)
		return
	}
	at := w.document.find(ref.address)
	addresses := map[string]string{}
	for key, name := range w.matches(ref.pattern, at) {
		if !IsScript(name) || IsScript(ref.pattern) {
			addresses[key] = w.literal(w.publishFile(name, ref, at), "")
		}
	}
	if len(addresses) == 0 {
		w.report(at.Warnf("unresolved-import", "No file matches '%s'", ref.pattern))
	}
	w.insert(ref.start, objectOf(addresses)+"[")
	w.insert(ref.end, "]")
}

// Each choice in a pattern can double the work of matching it.
const mostChoices = 8

func hasTooManyChoices(pattern string) bool { return strings.Count(pattern, "{") > mostChoices }

// matches yields the files that a pattern matches, in order, each as the pattern would spell it and by its name.
func (w *rewriter) matches(pattern string, at diag.Position, except ...string) iter.Seq2[string, string] {
	written, rest := doublestar.SplitPattern(pattern)
	folder, prefix := w.folderOf(written), strings.TrimSuffix(written, "/")+"/"
	if !strings.HasPrefix(pattern, prefix) {
		prefix = ""
	}
	isExcepted := func(name string) bool {
		return slices.ContainsFunc(except, func(pattern string) bool {
			written, rest := doublestar.SplitPattern(pattern)
			return doublestar.MatchUnvalidated(rest, strings.TrimPrefix(name, w.folderOf(written)+"/"))
		})
	}
	depth := strings.Count(rest, "/")
	if strings.Contains(rest, "**") {
		depth = -1
	}
	return func(yield func(key, name string) bool) {
		if slices.ContainsFunc(except, hasTooManyChoices) || hasTooManyChoices(pattern) {
			w.report(at.Errorf("limit", "This pattern has more choices in braces than the limit of %d", mostChoices))
			return
		}
		for _, name := range filesUnder(w.task.Reader, folder, depth) {
			local := strings.TrimPrefix(name, folder+"/")
			isMatch := doublestar.MatchUnvalidated(rest, local) && !isExcepted(name) && name != w.document.name
			if isMatch && !strings.HasSuffix(name, declarationsExtension) && w.mayMatch(name, at) && !yield(prefix+local, name) {
				return
			}
		}
	}
}

// folderOf finds the folder with which a pattern starts.
func (w *rewriter) folderOf(written string) string {
	if strings.HasPrefix(written, "/") {
		return path.Join(w.Folder, written)
	}
	if !npm.IsRelative(written) {
		for _, name := range w.translator.configFor(w.document.name).aliases(written + "/") {
			if w.task.Kind(name) == source.Folder {
				return name
			}
		}
	}
	return path.Join(path.Dir(w.document.name), written)
}

// filesUnder goes down some number of folders or, if that is negative, all of them.
func filesUnder(r *source.Reader, folder string, depth int) (files []string) {
	entries, _ := r.List(folder)
	for _, entry := range entries {
		switch name := path.Join(folder, entry.Name); {
		case filename.IsPrivate(entry.Name):
		case entry.Kind == source.File:
			files = append(files, name)
		case depth != 0:
			files = append(files, filesUnder(r, name, depth-1)...)
		}
	}
	return files
}

// specifier imports a file from this module.
func (w *rewriter) specifier(name string) string {
	address, _, _ := links.Local(links.Relative(w.document.name, name))
	return "./" + address
}

// helper adds a declaration, in which the first %s stands for a new name, and gives that name.
func (w *rewriter) helper(declaration string) string {
	name := fmt.Sprint("__matched", len(w.helpers))
	w.helpers = append(w.helpers, strings.Replace(declaration, "%s", name, 1))
	return name
}

// objectOf writes an object whose values are expressions.
func objectOf(members map[string]string) string {
	var written []string
	for _, key := range slices.Sorted(maps.Keys(members)) {
		written = append(written, quote(key)+": "+members[key])
	}
	return "({" + strings.Join(written, ", ") + "})"
}
