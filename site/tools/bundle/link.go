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

func (s span) replacedBy(text string) textedit.Edit {
	return textedit.Edit{Start: s.start, End: s.end, Text: text}
}

func (l linker) link(compiled *script) []byte {
	var edits []textedit.Edit
	for _, ref := range compiled.references {
		edits = append(edits, l.follow(ref)...)
	}
	return textedit.Apply(compiled.code, edits)
}

func (l linker) follow(ref reference) []textedit.Edit {
	literal := span{ref.start, ref.end}
	if ref.kind == importedIn || ref.kind == locatedIn {
		return []textedit.Edit{literal.replacedBy("`" + l.pattern(ref) + "`")}
	}
	name, suffix, local := links.Local(ref.address)
	if !local {
		return nil
	}
	if ref.kind == imported && !isPath(ref.address) {
		if !l.isMapped(ref.address) {
			l.task.Report(l.at(ref).Errorf("unresolved-import",
				"'%s' is not in the page's import map; add it there, or import a file by a path that starts with ./", ref.address))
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
		l.task.Report(l.at(ref).Errorf("unresolved-import",
			"A browser cannot import '%s'; name it in the page, or get its address with new URL(\"%s\", import.meta.url)", ref.address, name))
	}
	edits := []textedit.Edit{literal.replacedBy(strconv.Quote(l.address(published) + suffix))}
	if ref.kind == started {
		edits[0].Text = "new URL(" + edits[0].Text + ",import.meta.url)"
	}
	// A compiled worker may import, which only a module can; importScripts is the reverse.
	worker := l.modules[target]
	isClassic := worker != nil && bytes.Contains(worker.code, []byte("importScripts("))
	if ref.worker != nil && published != target && !isClassic {
		options := `,{type:"module",`
		if ref.worker.start == ref.worker.end {
			options = `,{type:"module"}`
		}
		edits = append(edits, ref.worker.replacedBy(options))
	}
	return edits
}

func (l linker) isMapped(name string) bool {
	return slices.ContainsFunc(l.ImportMap, func(key string) bool {
		return key == name || strings.HasSuffix(key, "/") && strings.HasPrefix(name, key)
	})
}

// resolve looks from the source's folder, then from its output's, and for a worker also from the page's.
func (l linker) resolve(ref reference, name string) string {
	bases := []string{l.name, l.Layout.Output(l.name)}
	if ref.kind == started {
		bases = append(bases, l.Folder+"/")
	}
	for _, base := range bases {
		target := links.Resolve(base, name)
		if ref.kind == located && strings.HasSuffix(target, "/") && l.task.Kind(path.Clean(target)) == source.Folder {
			return target
		}
		found := l.Layout.Find(target)
		if found == "" {
			continue
		}
		if why := l.Refusal(found); why != "" {
			l.task.Report(l.at(ref).Errorf("unresolved-import", "'%s' is not published: %s", found, why))
			return ""
		}
		return found
	}
	problem := l.at(ref).Errorf("unresolved-import", "Cannot find '%s'%s", ref.address, l.nearMiss(name))
	if ref.kind != imported {
		problem = problem.AsWarning() // it may be made at run time, or come from static/
	}
	l.task.Report(problem)
	return ""
}

func (l linker) nearMiss(name string) string {
	dir, _ := path.Split(name)
	entries, _ := l.task.List(path.Dir(links.Resolve(l.name, name)))
	var siblings []string
	for _, entry := range entries {
		siblings = append(siblings, dir+entry.Name)
	}
	return diag.DidYouMean(name, siblings)
}

func (l linker) checkNames(ref reference, target *script) {
	for _, name := range ref.names {
		if target != nil && !target.exportsAll && !slices.Contains(target.exports, name) {
			l.task.Report(l.at(ref).Errorf("typescript", "'%s' exports no value '%s'%s", ref.address, name,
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

func (l linker) at(ref reference) diag.Position {
	for _, quote := range []string{`"`, "'", "`"} {
		if i := strings.Index(l.text, quote+ref.address+quote); i >= 0 {
			return diag.At(l.name, l.text, i)
		}
	}
	return diag.File(l.name)
}
