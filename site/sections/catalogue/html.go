package catalogue

import (
	"cmp"
	"encoding/json"
	"html"
	"maps"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/bundle"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/links"
)

// page follows the links of an author's HTML file. If a script names TypeScript,
// it gives the page pointed at the compiled file; otherwise nil.
func (p *publisher) page(name string, content []byte) []byte {
	text := string(content)
	base, lines := name, diag.NewLines(name, text)
	var set links.Set
	follow := func(address string, offset int) (compiled string) {
		local, suffix, ok := links.Local(address)
		if !ok || base == "" || strings.ContainsAny(local, "{}<>") { // a placeholder in a template
			return ""
		}
		target, at := links.Resolve(base, local), lines.At(offset)
		if strings.HasPrefix(local, "/") {
			meant := target
			if own := links.Resolve(p.selection.Folder+"/", target); p.task.IsFile(preferSource(p.task.Reader, own)) {
				meant = own // tools such as Vite take the game's folder for the root
			}
			p.task.Report(at.Warnf("absolute-link",
				"'%s' starts at the host's root, so it breaks when the portal is under a sub-path; write '%s'",
				address, links.Relative(base, meant)))
		}
		if p.want(target) && bundle.IsSource(p.task.Reader, target) {
			return links.Relative(base, layoutOf(p.task.Reader).Output(target)) + suffix
		}
		if !strings.HasPrefix(local, "/") {
			set.Add(target, at)
		}
		return ""
	}
	followUnchanged := func(address string, offset int) {
		if compiled := follow(address, offset); compiled != "" {
			at := lines.At(offset)
			compiled = strings.TrimPrefix(compiled, "./")
			p.task.Report(at.Warnf("broken-link", "'%s' is TypeScript, which is not published; write './%s'", address, compiled))
		}
	}

	var changed []byte
	done := 0
	for _, tag := range links.Tags(content) {
		if tag.Name == "base" {
			base = rebase(name, tag.Get("href"))
			continue
		}
		for _, attribute := range tag.Attributes {
			for _, address := range links.Addresses(attribute.Name, attribute.Value) {
				if tag.Name != "script" {
					followUnchanged(address, attribute.Start)
				} else if compiled := follow(address, attribute.Start); compiled != "" {
					changed = append(changed, content[done:attribute.Start]...)
					changed = append(changed, html.EscapeString(compiled)...)
					done = attribute.End
				}
			}
		}
		for _, imported := range p.inlineImports(tag) {
			followUnchanged(imported.Address, tag.BodyOffset+imported.Offset)
		}
	}
	p.task.CheckLinks(set)
	if changed == nil {
		return nil
	}
	return append(changed, content[done:]...)
}

// rebase is what links resolve against after a <base>, or "" if that is another site.
func rebase(page, href string) string {
	if local, _, ok := links.Local(href); ok {
		return cmp.Or(links.Resolve(page, local), "index.html")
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
