package catalogue

import (
	"cmp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/tools/bundle"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/links"
)

// Only the scripts that an entry's page runs are parsed. Its folder may also hold templates and fragments, which need not be code.

var scriptTypes = []string{"", "module", "text/javascript", "application/javascript"}

// runsAs says whether a browser runs a script element, and if so whether as a classic script.
func runsAs(tag links.Tag) (runs, isClassic bool) {
	kind := strings.ToLower(strings.TrimSpace(tag.Get("type")))
	return tag.Name == "script" && slices.Contains(scriptTypes, kind), kind != "module"
}

// checkScript reports what would stop a JavaScript file, or one that it leads to, from running.
func (p *publisher) checkScript(name string, isClassic bool) {
	if ext := filename.Ext(name); ext != ".js" && ext != ".mjs" || p.checked[name] {
		return
	}
	p.checked[name] = true
	if p.place.Name != "" && filename.Contains(libFolder, name) {
		p.shared.Scripts[name] = isClassic // to be parsed once, however many entries run it
		return
	}
	if _, size, _ := p.task.Sum(name); size > holdback.MaxScanned || layoutOf(p.task.Reader).SourceOf(name) != "" {
		return
	}
	text, err := p.task.Text(name)
	if err != nil {
		return // the link check reports a missing file, and an encoding is the browser's to judge
	}
	plain, lines := bundle.Inspect([]byte(text), isClassic), diag.NewLines(name, text)
	p.reportFault(plain.Fault, lines, 0)
	for _, imported := range plain.Imports {
		local, _, ok := links.Local(imported.Address)
		if !ok {
			continue
		}
		from := p.pathOf(name)
		if imported.FromPage {
			from = cmp.Or(p.place.address(), from)
		}
		target := p.nameAt(links.Resolve(from, local))
		if bundle.IsSource(p.task.Reader, target) && p.want(target) {
			output := links.Relative(from, p.pathOf(layoutOf(p.task.Reader).Output(target)))
			p.task.Report(unpublishedSource(lines.At(imported.Offset), imported.Address, output))
		} else if filename.Contains(p.selection.Folder, target) || filename.Contains(libFolder, target) {
			p.checkScript(target, false)
		}
	}
}

// reportFault only warns: the rest of the page may work, and one game must not keep a jam's portal from building.
func (p *publisher) reportFault(fault *bundle.Fault, lines *diag.Lines, start int) {
	if fault != nil {
		p.task.Report(lines.At(start+fault.Offset).Warnf("syntax", "Browsers will not run this script: %s", fault.Message))
	}
}

func unpublishedSource(at diag.Position, address, output string) diag.Problem {
	output = strings.TrimPrefix(output, "./")
	return at.Warnf("broken-link", "'%s' is TypeScript, which is not published; write './%s'", address, output)
}
