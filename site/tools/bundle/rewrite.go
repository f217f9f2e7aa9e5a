package bundle

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/links"
	"github.com/playsite/playsite/site/tools/npm"
	"github.com/playsite/playsite/site/tools/textedit"
)

// rewriter points a project's module at the files that it names in ways that esbuild does not follow.
type rewriter struct {
	*run
	document document
	script   *script
	isOwn    bool // it is the author's, and not a package's

	edits   []textedit.Edit
	helpers []string // declarations for the module's end, where they move no line
}

func (w *rewriter) rewrite() string {
	for _, ref := range w.script.references {
		switch {
		case ref.kind == located, ref.kind == started && w.isOwn:
			w.locate(ref)
		case ref.kind == locatedIn && !ref.isSum:
			w.locateAmong(ref)
		case ref.kind == importedIn || ref.kind == requiredIn:
			w.importAmong(ref)
		}
	}
	for _, call := range w.script.globs {
		w.glob(call)
	}
	if w.isOwn {
		for _, text := range w.script.texts {
			w.followText(text)
		}
		w.checkVariables()
	}
	return string(textedit.Apply(w.script.code, w.edits)) + strings.Join(w.helpers, "\n")
}

func (w *rewriter) replace(at span, text string) { w.edits = append(w.edits, at.replacedBy(text)) }

func (w *rewriter) insert(at int, text string) { w.replace(span{at, at}, text) }

// locate follows new URL("x", import.meta.url), or an address that is given to a loader.
func (w *rewriter) locate(ref reference) {
	name, suffix, local := links.Local(ref.address)
	if !local || strings.HasSuffix(name, "/") && !w.isOwn || path.Clean(name) == "." {
		return
	}
	address := w.addressFor(ref, name)
	switch {
	case address == "":
	case ref.kind == located:
		w.replace(ref.span, w.literal(address, suffix))
	default:
		w.replace(ref.span, w.located(address, suffix))
	}
}

func (w *rewriter) addressFor(ref reference, name string) string {
	from, at := w.document.name, w.document.find(ref.address)
	isPublic := w.isOwn && w.task.Kind(w.public(name)) != source.Missing
	if isPublic && (ref.kind == started || strings.HasPrefix(name, "/")) {
		return links.Resolve("", name)
	}
	spellings := []string{name}
	if !isPath(name) {
		spellings = []string{"./" + name, name}
	}
	if ref.kind == started {
		spellings = append(spellings, "/"+name)
	}
	for _, spelling := range spellings {
		module, err := w.find(from, spelling, npm.Import)
		if err != nil || module.Name == "" || strings.HasSuffix(name, "/") {
			continue
		}
		if !w.mayUse(module.Name, from, ref.address) {
			return ""
		}
		return w.publishFile(module.Name, ref, at)
	}
	switch {
	case !w.isOwn:
	case w.task.Kind(path.Join(path.Dir(from), name)) == source.Folder:
		w.report(at.Warnf("unresolved-import", "'%s' is a folder, which has no address in a bundle; move it to public/", ref.address))
	default:
		w.report(at.Warnf("unresolved-import", "Cannot find '%s'%s", ref.address, nearMiss(w.task.Reader, from, name)))
	}
	return ""
}

// addressInText matches what may be an address: a whole string, or in markup an attribute or a url().
var addressInText = regexp.MustCompile(`(?:^|["'(])(/?[^\s"'()<>?#\\/:][^\s"'()<>?#\\:]*)`)

// followText mends addresses from the root, which Vite leaves to break under a sub-path.
// It also publishes the files that a string names, which Vite's own server would serve.
func (w *rewriter) followText(t text) {
	content := w.script.content(t.span)
	for _, match := range addressInText.FindAllStringSubmatchIndex(content, -1) {
		start, end := match[2], match[3]
		if start == 0 && t.continued {
			continue
		}
		name, _, _ := links.Local(content[start:end])
		isOpen := t.open && end == len(content)
		fromRoot := strings.HasPrefix(name, "/")
		if (fromRoot && w.startsPublic(name, isOpen) || !isOpen && w.bring(name)) && fromRoot {
			slash := t.start + 1 + start
			w.replace(span{slash, slash + 1}, w.fromBase)
		}
	}
}

// startsPublic reports whether a path from the root, or the start of one, leads into the public folder.
func (w *rewriter) startsPublic(name string, isOpen bool) bool {
	first, _, hasMore := strings.Cut(name[1:], "/")
	entries, _ := w.task.List(w.public("."))
	return slices.ContainsFunc(entries, func(entry source.Entry) bool {
		return entry.Name == first || isOpen && !hasMore && strings.HasPrefix(entry.Name, first)
	})
}

// bring publishes the file at a path from the root, if it is one that a game may load.
func (w *rewriter) bring(address string) bool {
	if path.Ext(address) == "" || IsScript(address) || holdback.IsProjectFile(address) || filename.IsPrivate(path.Clean(address)) {
		return false
	}
	name := path.Join(w.Folder, address)
	if !filename.Contains(w.Folder, name) || w.task.IsFile(w.public(address)) || !w.task.IsFile(name) {
		return false
	}
	if held := w.held(name, (*holdback.Selection).Ask); held != nil {
		w.report(links.HeldBack(w.document.find(address), name, held.Why))
		return false
	}
	w.addInPlace(name)
	return true
}

func (w *rewriter) checkVariables() {
	for _, name := range w.script.variables {
		if _, defined := w.environment()[name]; !defined {
			w.report(w.document.find(name).Warnf("environment", "import.meta.env.%s is undefined, for nothing is taken "+
				"from the environment or a .env file; write its value in the code, or give it a default with ??", name))
		}
	}
}
