package bundle

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/links"
	"github.com/playsite/playsite/site/tools/textedit"
)

// linker points one compiled module at the published files it names.
type linker struct {
	*compiler
	document
}

func (l linker) link(compiled *script) []byte {
	var edits []textedit.Edit
	for _, ref := range compiled.references {
		edits = append(edits, l.follow(ref)...)
	}
	for _, text := range compiled.texts {
		l.checkText(compiled.content(text.span))
	}
	return textedit.Apply(compiled.code, edits)
}

func (l linker) follow(ref reference) []textedit.Edit {
	switch {
	case ref.kind == requiredIn || ref.isSum:
		return nil
	case ref.kind == importedIn || ref.kind == locatedIn:
		return []textedit.Edit{ref.replacedBy("`" + l.pattern(ref) + "`")}
	case ref.kind == started && ref.loader != worker && !l.namesSource(ref):
		return nil // JavaScript, or no code at all, which works as it is written
	}
	name, suffix, local := links.Local(ref.address)
	if !local {
		return nil
	}
	if ref.kind == imported && !isPath(ref.address) {
		if !isMapped(l.ImportMap, ref.address) {
			l.task.Report(l.find(ref.address).Errorf("unresolved-import",
				"'%s' is not in the page's import map; add it there, start a file's path with ./, "+
					"or for a package run 'npm init' and 'npm install' beside the page", ref.address))
		}
		return nil
	}

	target := l.resolve(ref, name)
	if target == "" {
		return nil
	}
	published := target
	if IsSource(l.task.Reader, target) || ref.kind == imported && filename.Ext(target) == ".json" && !ref.typed {
		published = l.Layout.Output(target)
		l.checkNames(ref, l.module(target))
	} else if ref.kind == imported && !ref.typed && !IsScript(target) {
		l.task.Report(l.find(ref.address).Errorf("unresolved-import",
			"A browser cannot import '%s'; name it in the page, or get its address with new URL(\"%s\", import.meta.url)",
			ref.address, name))
	}
	// A compiled worker may import, which only a module can; importScripts is the reverse.
	compiled := l.modules[target]
	isClassic := compiled != nil && bytes.Contains(compiled.code, []byte("importScripts("))
	var edits []textedit.Edit
	if ref.options != nil && published != target && !isClassic {
		edits = append(edits, ref.options.asModule())
	}
	if ref.loader == serviceWorker && published != target {
		published = l.serviceWorker(target, isClassic)
	}
	address := strconv.Quote(l.address(published) + suffix)
	switch {
	case ref.kind != started, ref.loader == importedScript:
	case ref.loader == worker:
		address = "new URL(" + address + ",import.meta.url)"
	default: // the caller may be a classic script, which has no import.meta
		address = strconv.Quote("./" + links.Relative(l.PathOf(l.Folder)+"/", l.PathOf(published)) + suffix)
	}
	return append(edits, ref.replacedBy(address))
}

// serviceWorker gives a compiled worker a file outside dist/, for it controls only the pages of its own folder.
func (l linker) serviceWorker(name string, isClassic bool) (output string) {
	output = path.Join(l.Folder, filename.Stem(path.Base(name))+".worker.js")
	if l.workers[name] {
		return output
	}
	l.workers[name] = true
	address := strconv.Quote("./" + links.Relative(l.PathOf(output), l.PathOf(l.Layout.Output(name))))
	code := "import " + address + ";\n"
	if isClassic {
		code = "importScripts(" + address + ");\n"
	}
	l.task.Write(l.PathOf(output), []byte(code))
	return output
}

// bases are where an address may start: the source's folder, its output's, and unless it is a module's the page's.
func (l linker) bases(kind referenceKind) []string {
	bases := []string{l.name, l.Layout.Output(l.name)}
	if kind == started {
		bases = append(bases, l.Folder+"/")
	}
	return bases
}

func (l linker) namesSource(ref reference) bool {
	name, _, local := links.Local(ref.address)
	return local && IsScript(name) && slices.ContainsFunc(l.bases(started), func(base string) bool {
		return IsSource(l.task.Reader, l.Layout.Find(links.Resolve(base, name)))
	})
}

// checkText warns of a source's path that is kept in a variable, say, where its use cannot be told.
func (l linker) checkText(text string) {
	if ref := (reference{address: text}); isPath(text) && isTypeScript(text) && l.namesSource(ref) {
		l.task.Report(l.find(text).Warnf("broken-link",
			"'%s' is TypeScript, which is not published; to have it compiled, write new URL(\"%s\", import.meta.url)", text, text))
	}
}

func isMapped(importMap []string, name string) bool {
	return slices.ContainsFunc(importMap, func(key string) bool {
		return key == name || strings.HasSuffix(key, "/") && strings.HasPrefix(name, key)
	})
}

func (l linker) resolve(ref reference, name string) string {
	for _, base := range l.bases(ref.kind) {
		target := links.Resolve(base, name)
		if ref.kind == located && strings.HasSuffix(target, "/") && l.task.Kind(path.Clean(target)) == source.Folder {
			return target
		}
		found := l.Layout.Find(target)
		if found == "" {
			continue
		}
		if why := l.Refusal(found); why != "" {
			l.task.Report(l.find(ref.address).Errorf("unresolved-import", "'%s' is not published: %s", found, why))
			return ""
		}
		return found
	}
	hint := nearMiss(l.task.Reader, l.name, name)
	problem := l.find(ref.address).Errorf("unresolved-import", "Cannot find '%s'%s", ref.address, hint)
	if ref.kind != imported {
		problem = problem.AsWarning() // it may be made at run time, or come from static/
	}
	l.task.Report(problem)
	return ""
}

// nearMiss suggests what a path, written in a file, was meant to be.
func nearMiss(r *source.Reader, from, name string) string {
	dir, _ := path.Split(name)
	entries, _ := r.List(path.Dir(links.Resolve(from, name)))
	var siblings []string
	for _, entry := range entries {
		siblings = append(siblings, dir+entry.Name)
	}
	return diag.DidYouMean(name, siblings)
}

func (l linker) checkNames(ref reference, target *script) {
	for _, name := range ref.names {
		if target != nil && !target.exportsAll && !slices.Contains(target.exports, name) {
			l.task.Report(l.find(ref.address).Errorf("typescript", "'%s' exports no value '%s'%s", ref.address, name,
				cmp.Or(diag.DidYouMean(name, target.exports), "; if it is a type, say 'type "+name+"'")))
		}
	}
}

// pattern points `./folder/${name}.js` at its folder, and compiles every source that it could mean.
func (l linker) pattern(ref reference) string {
	template := ref.address
	fixed, _, _ := strings.Cut(template, "${")
	dir, _ := path.Split(fixed)
	if _, _, local := links.Local(dir); !local || ref.kind == importedIn && !isPath(dir) {
		return template
	}
	folder := links.Resolve(l.name, dir)
	if l.task.Kind(path.Clean(folder)) != source.Folder {
		return template
	}
	published, rest := folder, template[len(dir):]
	if ending := rest[strings.LastIndexByte(rest, '}')+1:]; !IsScript(ending) && (ref.kind == locatedIn || path.Ext(ending) != "") {
		return l.address(folder) + rest
	}
	for _, entry := range l.task.Entries(path.Clean(folder)) {
		if name := folder + entry.Name; IsSource(l.task.Reader, name) && !strings.HasSuffix(name, ".d.ts") && l.Refusal(name) == "" {
			l.module(name)
			published = path.Dir(l.Layout.Output(name)) + "/"
		}
	}
	if published != folder {
		rest = strings.TrimSuffix(strings.TrimSuffix(rest, ".ts"), ".js") + ".js"
	}
	return l.address(published) + rest
}

// address leads from this module's output to a published file.
func (l linker) address(published string) string {
	address := links.Relative(l.PathOf(l.Layout.Output(l.name)), l.PathOf(published))
	if !isPath(address) {
		return "./" + address
	}
	return address
}
